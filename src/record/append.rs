//! Adds text to the end of a user's file, and changes none of the bytes that it has.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Archives, programs, images and books all have a control byte this early.
const HEAD_BYTES: u64 = 1024;

/// Opens a file of lines, such as a log, and ends its last line. One that is not text is refused.
pub fn open_to_append(path: &Path) -> io::Result<File> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.len() > 0 {
        let mut old = File::open(path)?;
        refuse_unless_text(&mut old, metadata.len())?;
        if line_ends_at_end(&mut old, metadata.len())? == 0 {
            file.write_all(b"\n")?;
        }
    }
    Ok(file)
}

/// Fails unless a file of this length can take more text in ASCII.
pub fn refuse_unless_text(file: &mut File, length: u64) -> io::Result<()> {
    let head = read_range(file, 0, length.min(HEAD_BYTES))?;
    // Bell to carriage return, the Ctrl-Z with which DOS ends a file, and the escape of colours.
    let is_text = |byte: &u8| matches!(byte, 7..=13 | 26 | 27 | 32..);
    let reason = match head[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "the file is in UTF-16: save it as UTF-8",
        _ if head.iter().all(is_text) => return Ok(()),
        _ => "the file is not text",
    };
    Err(io::Error::new(io::ErrorKind::InvalidData, format!("{reason}; it is left as it is")))
}

/// How many line ends, up to two, stand at the end of a file of this length.
pub fn line_ends_at_end(file: &mut File, length: u64) -> io::Result<usize> {
    Ok(match read_range(file, length.saturating_sub(3), length)?[..] {
        [.., b'\n', b'\n'] | [b'\n', b'\r', b'\n'] => 2,
        [.., b'\n'] => 1,
        _ => 0,
    })
}

pub fn read_range(file: &mut File, start: u64, end: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(end - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Appends all of `bytes` or none: a part that a full disk has taken is cut off again.
pub fn append_whole(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let mut written = 0;
    let error = loop {
        match file.write(&bytes[written..]) {
            Ok(count) if written + count == bytes.len() => return Ok(()),
            Ok(0) => break io::ErrorKind::WriteZero.into(),
            Ok(count) => written += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => break error,
        }
    };
    // What another program has appended meanwhile must stay.
    if let (Ok(end), Ok(metadata)) = (file.stream_position(), file.metadata())
        && end == metadata.len()
        && let Some(start) = end.checked_sub(written as u64)
    {
        let _ = file.set_len(start);
    }
    Err(error)
}
