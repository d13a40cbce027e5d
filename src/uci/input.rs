//! The lines that a client sends.

use std::io::BufRead;

use crate::record::LineReader;
pub use crate::record::TooLong;

pub const MAX_LINE_BYTES: usize = 1 << 20;

pub const fn lines<R: BufRead>(reader: R) -> LineReader<R> {
    LineReader::new(reader, MAX_LINE_BYTES)
}
