//! Reading lines of any length and encoding in bounded memory.

use std::io::{BufRead, Read};

use crate::record::decode;

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A line past the limit, known by its first word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLong(pub String);

/// The lines of `reader`, until it ends or fails. A line that is too long is reported as soon as it
/// passes the limit, and the rest of it is skipped.
pub fn lines(mut reader: impl BufRead) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut is_within_line = false;
    std::iter::from_fn(move || {
        if std::mem::take(&mut is_within_line) {
            reader.skip_until(b'\n').ok()?;
        }
        let mut bytes = Vec::new();
        let limit = (MAX_LINE_BYTES + "\r\n".len()) as u64;
        if reader.by_ref().take(limit).read_until(b'\n', &mut bytes).ok()? == 0 {
            return None;
        }
        let has_end = bytes.pop_if(|&mut last| last == b'\n').is_some();
        bytes.pop_if(|&mut last| last == b'\r');
        let is_too_long = bytes.len() > MAX_LINE_BYTES;
        is_within_line = is_too_long && !has_end;
        let line = decode(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).into_owned();
        Some(if is_too_long {
            Err(TooLong(line.split_whitespace().next().unwrap_or_default().into()))
        } else {
            Ok(line)
        })
    })
}
