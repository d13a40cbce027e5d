//! The PGN file of a match: each game is appended whole, and a later run goes on from them.
//!
//! No byte of the file is ever changed. Resuming cuts off only our own unfinished game.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::identity::Identity;
use super::resume::{self, Resumed};
use crate::record::{FileError, append};
use crate::tournament::MatchConfig;
use crate::tournament::schedule::Plan;

pub struct MatchFile {
    file: File,
    path: PathBuf,
    /// What we have left in it.
    length: u64,
    /// The line ends that must come before the next game, to leave a blank line.
    separator: &'static str,
    /// A file in another code page takes only ASCII, which is the same in all of them.
    is_utf8: bool,
    checksum: crc32fast::Hasher,
}

impl MatchFile {
    /// Opens the file for appending, and gives the games from which the match goes on.
    pub fn open(
        path: &Path,
        config: &MatchConfig,
        names: &[&str],
        identity: &mut Identity,
        plan: &Plan,
    ) -> Result<(Self, Resumed), FileError> {
        let io_error = |error: io::Error| FileError::new(path, error);
        let (pgn, mut file) = (&config.pgn, open_alone(path).map_err(io_error)?);
        let metadata = file.metadata().map_err(io_error)?;
        let old_length = if metadata.is_file() { metadata.len() } else { 0 };
        let (mut resumed, mut length) = (Resumed::default(), old_length);
        if length > 0 && config.resume {
            (resumed, length) = resume::read(&mut file, path, identity, plan, pgn)?;
        } else if length > 0 {
            append::refuse_unless_text(&mut file, length).map_err(io_error)?;
            if pgn.overwrites {
                length = 0;
            } else if !pgn.is_shared {
                let reason = "the file exists; add --resume to go on from it, or name another";
                return Err(FileError::new(path, reason));
            }
        }

        let (mut is_utf8, mut checksum, mut separator) = (true, crc32fast::Hasher::new(), "");
        if length > 0 {
            is_utf8 = scan(&mut file, length, &mut checksum).map_err(io_error)?;
            separator = &"\n\n"[append::line_ends_at_end(&mut file, length).map_err(io_error)?..];
        }
        let mut tags = names.iter().copied().chain([&*pgn.event]).chain(pgn.site.as_deref());
        if let Some(text) = tags.find(|text| !is_utf8 && !text.is_ascii()) {
            let reason = format!(
                "the file is not in UTF-8, and cannot take '{}': save it as UTF-8; it is left as it is",
                crate::games::excerpt(text)
            );
            return Err(FileError::new(path, reason));
        }
        if length < old_length {
            file.set_len(length).map_err(io_error)?;
        }
        if old_length > 0 {
            file.seek(SeekFrom::End(0)).map_err(io_error)?;
        }
        Ok((Self { file, path: path.into(), length, separator, is_utf8, checksum }, resumed))
    }

    pub fn append(&mut self, game: &str) -> Result<(), FileError> {
        self.check()?;
        // Only what a comment quotes of an engine's output is left to replace.
        let game: Cow<str> = if self.is_utf8 {
            game.into()
        } else {
            game.replace(|c: char| !c.is_ascii(), "?").into()
        };
        let text = [self.separator, &game].concat();
        append::append_whole(&mut self.file, text.as_bytes())
            .map_err(|error| FileError::new(&self.path, error))?;
        // A pipe, and some network drives, cannot do this.
        let _ = self.file.sync_data();
        (self.length, self.separator) = (self.length + text.len() as u64, "");
        self.checksum.update(text.as_bytes());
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

    /// The CRC-32 of the whole file.
    pub fn checksum(&self) -> u32 {
        self.checksum.clone().finalize()
    }
}

/// Adds the first `length` bytes to the checksum, and says whether they are UTF-8.
fn scan(file: &mut File, length: u64, checksum: &mut crc32fast::Hasher) -> io::Result<bool> {
    file.rewind()?;
    let (mut file, mut block, mut is_utf8) = (file.take(length), Vec::new(), true);
    loop {
        // A block may end within a character, whose first bytes are then carried over.
        let carried = block.len();
        if file.by_ref().take(1 << 20).read_to_end(&mut block)? == 0 {
            return Ok(is_utf8 && carried == 0);
        }
        checksum.update(&block[carried..]);
        match str::from_utf8(&block) {
            Err(error) if error.error_len().is_none() => drop(block.drain(..error.valid_up_to())),
            outcome => {
                is_utf8 &= outcome.is_ok();
                block.clear();
            }
        }
    }
}

/// Opens a file so that others can read it, but no second match can write to it.
fn open_alone(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // Windows cannot shorten a file that is open for appending, and lets no other writer in.
    options.write(true).append(cfg!(unix)).create(true).truncate(false);
    // A pipe that we held open for reading would never tell us that its reader has gone.
    options.read(path.is_file() || !path.exists());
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
