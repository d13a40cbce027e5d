//! Text files as people save them, read line by line in bounded memory.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::LineReader;

/// The longest line that is read: room for a game of the greatest length, with comments.
pub const MAX_LINE_BYTES: usize = 4 << 20;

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

/// The numbered lines of a file in UTF-8, Latin-1, or UTF-16 with a BOM.
pub struct Lines<'a> {
    reader: LineReader<BufReader<Box<dyn Read + 'a>>>,
    name: String,
    line: String,
    number: usize,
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
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let source = BufReader::with_capacity(1 << 16, Box::new(source) as Box<dyn Read>);
        let (reader, name) = (LineReader::new(source, MAX_LINE_BYTES), name.display().to_string());
        Self { reader, name, line: String::new(), number: 0, length: 0, max_mebibytes: u64::MAX }
    }

    /// The next line, without its line end.
    pub fn next_line(&mut self) -> Result<Option<&str>, FileError> {
        let reason = match self.reader.next_line() {
            Ok(None) => return Ok(None),
            Ok(Some(Ok(text))) => {
                // DOS programs end a file with Ctrl-Z, and a power cut may leave zeros there.
                text.trim_end_matches(['\x1a', '\0']).clone_into(&mut self.line);
                self.number += 1;
                self.length += self.line.len() as u64 + 1;
                self.check_size(self.length)?;
                if self.number == 1 && self.line.bytes().take(2).any(|byte| byte == 0) {
                    return Err(self.error("this is no text, or UTF-16 that lacks its BOM"));
                }
                return Ok(Some(&self.line));
            }
            Ok(Some(Err(_))) => {
                format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20)
            }
            Err(error) => error.to_string(),
        };
        Err(self.error_at(self.number + 1, reason))
    }

    /// The line that was read last, also after the end of the file.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The number of the line that was read last, from 1.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// How many bytes the lines so far take in UTF-8, with an LF each.
    pub const fn length(&self) -> u64 {
        self.length
    }

    /// An error in the line that was read last.
    pub fn error(&self, reason: impl Display) -> FileError {
        self.error_at(self.number, reason)
    }

    pub fn error_at(&self, line: usize, reason: impl Display) -> FileError {
        FileError { file: self.name.clone(), line: Some(line), reason: reason.to_string() }
    }
}
