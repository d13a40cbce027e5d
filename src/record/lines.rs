//! Text files as people save them, read line by line in bounded memory.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::text::{Encoding, TextSource};

/// The longest line that is read: room for a game of the greatest length, with comments.
pub const MAX_LINE_BYTES: usize = 4 << 20;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: String,
    pub line: Option<usize>,
    pub reason: String,
}

impl FileError {
    /// An error that belongs to no one line.
    pub fn new(path: &Path, reason: impl Display) -> Self {
        Self { file: path.display().to_string(), line: None, reason: reason.to_string() }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.reason),
            None => write!(f, "{}: {}", self.file, self.reason),
        }
    }
}

/// The numbered lines of a file in any usual encoding. They may end in LF, CRLF or CR.
pub struct Lines<'a> {
    source: TextSource<'a>,
    name: String,
    /// From the line that was read last, or earlier, to the end of what has been decoded.
    text: String,
    line: Range<usize>,
    /// Where the next line begins in `text`.
    next: usize,
    number: usize,
    /// Of the lines so far in UTF-8, with an LF each.
    length: u64,
    max_mebibytes: u64,
}

impl<'a> Lines<'a> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|error| FileError::new(path, error))?;
        Ok(Self::new(file, path))
    }

    /// Refuses a larger file at once, and a pipe as soon as it has given that much.
    pub fn open_within(path: &Path, max_mebibytes: u64) -> Result<Self, FileError> {
        let lines = Self { max_mebibytes, ..Self::open(path)? };
        lines.check_size(path.metadata().map_or(0, |metadata| metadata.len()))?;
        Ok(lines)
    }

    fn check_size(&self, bytes: u64) -> Result<(), FileError> {
        if bytes.div_ceil(1 << 20) <= self.max_mebibytes {
            return Ok(());
        }
        let reason = format!("the file is over the limit of {} MiB", self.max_mebibytes);
        Err(FileError::new(Path::new(&self.name), reason))
    }

    /// Reads any source. Errors call it `name`.
    pub fn new(source: impl Read + 'a, name: &Path) -> Self {
        Self {
            source: TextSource::new(source),
            name: name.display().to_string(),
            text: String::new(),
            line: 0..0,
            next: 0,
            number: 0,
            length: 0,
            max_mebibytes: u64::MAX,
        }
    }

    /// Names the encoding, before the first line is read. With none, it is guessed.
    pub fn with_encoding(mut self, encoding: Option<Encoding>) -> Self {
        if let Some(encoding) = encoding {
            self.source.set_encoding(encoding);
        }
        self
    }

    /// The next line, without its line end.
    pub fn next_line(&mut self) -> Result<Option<&str>, FileError> {
        let Some(mut line) = self.find_line()? else { return Ok(None) };
        let bytes = self.text.as_bytes();
        // DOS programs end a file with Ctrl-Z, and a power cut may leave zeros there.
        while !line.is_empty() && matches!(bytes[line.end - 1], 0x1a | 0) {
            line.end -= 1;
        }
        // Files that were joined have a byte order mark in the middle.
        if bytes[line.clone()].starts_with(BYTE_ORDER_MARK.as_bytes()) {
            line.start += BYTE_ORDER_MARK.len();
        }
        self.number += 1;
        self.length += line.len() as u64 + 1;
        self.line = line;
        self.check_size(self.length)?;
        if self.number == 1 && self.line().bytes().take(2).any(|byte| byte == 0) {
            return Err(self
                .error("this is no text, or UTF-16 that lacks its BOM: try --encoding utf-16le"));
        }
        Ok(Some(self.line()))
    }

    /// Decodes until `text` holds the next line, and moves on past it.
    #[inline]
    fn find_line(&mut self) -> Result<Option<Range<usize>>, FileError> {
        let mut length = 0;
        loop {
            let bytes = self.text.as_bytes();
            if self.next > 0 && bytes.get(self.next - 1..=self.next) == Some(b"\r\n") {
                self.next += 1;
            }
            let rest = &bytes[self.next + length..];
            let end = memchr::memchr2(b'\n', b'\r', rest);
            length += end.unwrap_or(rest.len());
            if length > MAX_LINE_BYTES {
                let reason = format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20);
                return Err(self.error_at(self.number + 1, reason));
            } else if end.is_some() || !self.read_more()? {
                let line = self.next..self.next + length;
                self.next = line.end + usize::from(end.is_some());
                return Ok((end.is_some() || length > 0).then_some(line));
            }
        }
    }

    fn read_more(&mut self) -> Result<bool, FileError> {
        let done = self.text.drain(..self.line.start).as_str().len();
        (self.line, self.next) = (0..self.line.len(), self.next - done);
        self.source.read_into(&mut self.text).map_err(|error| self.error_at(self.number + 1, error))
    }

    /// The line that was read last, also after the end of the file.
    #[inline]
    pub fn line(&self) -> &str {
        &self.text[self.line.clone()]
    }

    /// The number of the line that was read last, from 1.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// An error in the line that was read last.
    pub fn error(&self, reason: impl Display) -> FileError {
        self.error_at(self.number, reason)
    }

    pub fn error_at(&self, line: usize, reason: impl Display) -> FileError {
        FileError { file: self.name.clone(), line: Some(line), reason: reason.to_string() }
    }
}
