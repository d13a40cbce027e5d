//! The PGN file of a match: each game is appended whole, and a later run goes on from them.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::identity::Identity;
use super::resume::{self, Resumed};
use crate::record::pgn::Reader;
use crate::record::{FileError, Lines};
use crate::tournament::MatchConfig;
use crate::tournament::schedule::Plan;

pub struct MatchFile {
    file: File,
    path: PathBuf,
    /// What we have left in it.
    length: u64,
    checksum: Option<crc32fast::Hasher>,
}

impl MatchFile {
    /// Opens the file for appending, and gives the games from which the match goes on.
    pub fn open(
        path: &Path,
        config: &MatchConfig,
        identity: &mut Identity,
        plan: &Plan,
    ) -> Result<(Self, Resumed), FileError> {
        let io_error = |error: io::Error| FileError::new(path, error);
        let (mut file, mut resumed) = (open_alone(path).map_err(io_error)?, Resumed::default());
        let is_empty = file.metadata().map_err(io_error)?.len() == 0;
        if !is_empty && (config.resume || config.pgn.is_shared && !config.pgn.overwrites) {
            let mut lines = Lines::open(path)?;
            if config.resume {
                let mut reader = Reader::new(lines);
                resumed = resume::read(&mut reader, identity, plan, &config.pgn)?;
                lines = reader.into_lines();
            }
            while lines.next_line()?.is_some() {}
            if resumed.cut_off.is_some() || !is_as_written(&mut file, lines.length()) {
                let kept_lines = resumed.cut_off.map_or(usize::MAX, |line| line - 1);
                mend(&mut file, path, kept_lines).map_err(io_error)?;
            }
        } else if !is_empty && config.pgn.overwrites {
            file.set_len(0).map_err(io_error)?;
        } else if !is_empty {
            let reason = "the file exists; add --resume to go on from it, or name another";
            return Err(FileError::new(path, reason));
        }
        let length = file.metadata().map_err(io_error)?.len();
        let checksum = config.pgn.has_checksum.then(|| checksum_of(path, length));
        let checksum = checksum.transpose().map_err(io_error)?;
        Ok((Self { file, path: path.into(), length, checksum }, resumed))
    }

    pub fn append(&mut self, game: &str) -> Result<(), FileError> {
        self.check()?;
        self.file.write_all(game.as_bytes()).map_err(|error| FileError::new(&self.path, error))?;
        // A pipe, and some network drives, cannot do this.
        let _ = self.file.sync_data();
        self.length += game.len() as u64;
        self.checksum.iter_mut().for_each(|checksum| checksum.update(game.as_bytes()));
        Ok(())
    }

    /// Fails if the path no longer leads to what we wrote: games would go where nobody finds them.
    pub fn check(&self) -> Result<(), FileError> {
        let is_ours = || {
            let metadata = self.file.metadata()?;
            io::Result::Ok(
                !metadata.is_file()
                    || metadata.len() == self.length
                        && Handle::from_file(self.file.try_clone()?)?
                            == Handle::from_path(&self.path)?,
            )
        };
        let reason = "another program has changed, replaced or removed the file during the match; \
            add --resume to go on from what it holds now";
        if is_ours().unwrap_or(false) { Ok(()) } else { Err(FileError::new(&self.path, reason)) }
    }

    /// The CRC-32 of the whole file, if that is wanted.
    pub fn checksum(&self) -> Option<u32> {
        self.checksum.clone().map(crc32fast::Hasher::finalize)
    }
}

fn checksum_of(path: &Path, length: u64) -> io::Result<crc32fast::Hasher> {
    let (mut file, mut checksum) =
        (BufReader::new(File::open(path)?.take(length)), crc32fast::Hasher::new());
    while let block @ [_, ..] = file.fill_buf()? {
        checksum.update(block);
        let length = block.len();
        file.consume(length);
    }
    Ok(checksum)
}

/// Opens a file so that others can read it, but no second match can write to it.
fn open_alone(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    // A lock on Windows would keep readers out too.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1); // FILE_SHARE_READ
    let file = options.open(path)?;
    if cfg!(unix)
        && file.metadata()?.is_file()
        && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
    {
        return Err(io::Error::other("another match is writing to this file"));
    }
    Ok(file)
}

/// Whether a file is its text in UTF-8, and ends in a blank line. It then stands at its end.
fn is_as_written(file: &mut File, text_length: u64) -> bool {
    let mut tail = [0; 2];
    file.seek(SeekFrom::End(-2)).is_ok_and(|place| place + 2 == text_length)
        && file.read_exact(&mut tail).is_ok()
        && tail == *b"\n\n"
}

/// Leaves the first lines, in UTF-8, and a blank one. They are safe in a copy meanwhile.
fn mend(file: &mut File, path: &Path, kept_lines: usize) -> io::Result<()> {
    let copy_path = path.with_added_extension("copy");
    let copy = File::create_new(&copy_path).map_err(|error| FileError::new(&copy_path, error));
    let copy = copy.map_err(io::Error::other)?;
    if let Err(error) = copy_lines(path, kept_lines, &copy) {
        drop(copy);
        return fs::remove_file(copy_path).and(Err(error));
    }
    drop(copy);
    file.rewind()?;
    let length = io::copy(&mut File::open(&copy_path)?, file)?;
    file.set_len(length)?;
    file.sync_data()?;
    fs::remove_file(copy_path)
}

fn copy_lines(path: &Path, count: usize, copy: &File) -> io::Result<()> {
    let mut lines = Lines::open(path).map_err(io::Error::other)?;
    // Blank lines wait until text follows them.
    let (mut out, mut last_text) = (BufWriter::new(copy), 0);
    while lines.number() < count && lines.next_line().map_err(io::Error::other)?.is_some() {
        if !lines.line().is_empty() {
            let blank_lines =
                lines.number() - std::mem::replace(&mut last_text, lines.number()) - 1;
            writeln!(out, "{}{}", "\n".repeat(blank_lines), lines.line())?;
        }
    }
    out.write_all(if last_text > 0 { b"\n" } else { b"" })?;
    out.flush()?;
    copy.sync_data()
}
