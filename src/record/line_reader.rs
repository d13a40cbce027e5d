//! The lines that another program sends, each as soon as it is whole.

use std::borrow::Cow;
use std::io::{self, BufRead};

use super::decode;

/// A line past the limit, known by its first word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLong(pub String);

/// Reads lines that end in LF, CRLF or CR, in bounded memory. It never waits for more than a line.
pub struct LineReader<R> {
    source: R,
    max_bytes: usize,
    bytes: Vec<u8>,
    follows_cr: bool,
    is_skipping: bool,
}

impl<R: BufRead> LineReader<R> {
    pub const fn new(source: R, max_bytes: usize) -> Self {
        Self { source, max_bytes, bytes: Vec::new(), follows_cr: false, is_skipping: false }
    }

    /// The next line without its end. One that is too long is reported at once, and then skipped.
    pub fn next_line(&mut self) -> io::Result<Option<Result<Cow<'_, str>, TooLong>>> {
        self.bytes.clear();
        loop {
            let available = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!self.bytes.is_empty()).then(|| Ok(decode(&self.bytes)))),
                available => available?,
            };
            if std::mem::take(&mut self.follows_cr) && available[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', available);
            let length = end.unwrap_or(available.len());
            if !self.is_skipping {
                self.bytes.extend_from_slice(&available[..length]);
            }
            self.follows_cr = end.is_some_and(|end| available[end] == b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if self.bytes.len() > self.max_bytes {
                self.is_skipping = end.is_none();
                let first_word = decode(&self.bytes).split_whitespace().next().map(Into::into);
                return Ok(Some(Err(TooLong(first_word.unwrap_or_default()))));
            } else if end.is_some() && !std::mem::take(&mut self.is_skipping) {
                return Ok(Some(Ok(decode(&self.bytes))));
            }
        }
    }
}

/// The lines until the source ends or fails.
impl<R: BufRead> Iterator for LineReader<R> {
    type Item = Result<String, TooLong>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_line().ok()??.map(Cow::into_owned))
    }
}
