//! Text files as people save them, read line by line in bounded memory.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, or Latin-1 in a line that is not UTF-8.
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The encoding of a file that starts with `head`, and the length of a UTF-16 byte order mark.
    fn guess(head: &[u8]) -> (Self, usize) {
        // Our files are mostly ASCII, so in UTF-16 most of every second byte is zero.
        let mostly_zero = |first: usize| {
            head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() * 8 > head.len()
        };
        match (head, mostly_zero(0), mostly_zero(1)) {
            ([0xff, 0xfe, ..], ..) => (Self::Utf16Le, 2),
            ([0xfe, 0xff, ..], ..) => (Self::Utf16Be, 2),
            (_, false, true) => (Self::Utf16Le, 0),
            (_, true, false) => (Self::Utf16Be, 0),
            _ => (Self::Bytes, 0),
        }
    }

    /// `text` as the bytes that continue a file in this encoding.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Reads lines that end in LF, CRLF or CR, in UTF-8, Latin-1 or UTF-16, with or without a BOM.
pub struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    name: String,
    encoding: Encoding,
    bytes: Vec<u8>,
    line: String,
    number: usize,
    offset: u64,
    trailing_line_ends: usize,
    max_mebibytes: u64,
}

impl<'a> Lines<'a> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|error| FileError::new(path, error))?;
        Self::new(file, path)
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
    pub fn new(mut source: impl Read + 'a, name: &Path) -> Result<Self, FileError> {
        let mut head = Vec::new();
        source.by_ref().take(512).read_to_end(&mut head).map_err(|e| FileError::new(name, e))?;
        let (encoding, mark) = Encoding::guess(&head);
        let whole = Cursor::new(head.split_off(mark)).chain(source);
        let mut decoder = DecodeReaderBytesBuilder::new();
        let source: Box<dyn Read> = match encoding {
            Encoding::Bytes => Box::new(whole),
            Encoding::Utf16Le => Box::new(decoder.encoding(Some(UTF_16LE)).build(whole)),
            Encoding::Utf16Be => Box::new(decoder.encoding(Some(UTF_16BE)).build(whole)),
        };
        Ok(Self {
            source: Box::new(BufReader::with_capacity(1 << 16, source)),
            name: name.display().to_string(),
            encoding,
            bytes: Vec::new(),
            line: String::new(),
            number: 0,
            offset: mark as u64,
            trailing_line_ends: 0,
            max_mebibytes: u64::MAX,
        })
    }

    /// The next line, without its line end.
    pub fn next_line(&mut self) -> Result<Option<&str>, FileError> {
        self.number += 1;
        self.read_bytes().map_err(|error| self.error(error))?;
        if self.bytes.is_empty() {
            self.number -= 1;
            return Ok(None);
        }
        // Files that were joined have a BOM in the middle.
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        let text = decode(bytes);
        self.offset += match self.encoding {
            Encoding::Bytes => self.bytes.len(),
            _ => decode(&self.bytes).encode_utf16().count() * 2,
        } as u64;
        self.check_size(self.offset)?;
        self.line.clear();
        // DOS programs end a file with Ctrl-Z, and a power cut may leave zeros there.
        self.line.push_str(text.trim_end_matches(['\n', '\r', '\x1a', '\0']));
        let before = if self.line.is_empty() { self.trailing_line_ends } else { 0 };
        self.trailing_line_ends = before + usize::from(text.ends_with(['\n', '\r']));
        Ok(Some(&self.line))
    }

    /// Reads one line with its line end into `bytes`.
    fn read_bytes(&mut self) -> io::Result<()> {
        self.bytes.clear();
        loop {
            let available = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                available => available?,
            };
            let length = if self.bytes.last() == Some(&b'\r') {
                usize::from(available.first() == Some(&b'\n'))
            } else {
                let end = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
                end.map_or(available.len(), |end| end + 1)
            };
            self.bytes.extend_from_slice(&available[..length]);
            self.source.consume(length);
            if self.bytes.len() > MAX_LINE_BYTES {
                let limit = MAX_LINE_BYTES >> 20;
                return Err(io::Error::other(format!("the line is over the limit of {limit} MiB")));
            }
            if length == 0 || self.bytes.last() == Some(&b'\n') {
                return Ok(());
            }
        }
    }

    /// The line that was read last, also after the end of the file.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The number of the line that was read last, from 1.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// How many bytes of the source the lines so far took.
    pub const fn offset(&self) -> u64 {
        self.offset
    }

    /// How many line ends in a row stand just before [`Self::offset`].
    pub const fn trailing_line_ends(&self) -> usize {
        self.trailing_line_ends
    }

    pub const fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// An error in the line that was read last.
    pub fn error(&self, reason: impl Display) -> FileError {
        self.error_at(self.number, reason)
    }

    pub fn error_at(&self, line: usize, reason: impl Display) -> FileError {
        FileError { file: self.name.clone(), line: Some(line), reason: reason.to_string() }
    }
}

/// Reads UTF-8, or else Latin-1 with the marks that Windows adds to it, such as `…`.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    std::str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Into::into)
}
