//! The files of lines that a match appends to: last positions and logs.

use std::fs::File;
use std::path::{self, Path};

use super::Program;
use crate::record::{FileError, append};
use crate::tournament::{MatchConfig, OutputFile};

impl OutputFile {
    pub fn open(&self) -> Result<File, FileError> {
        append::open_to_append(&self.path).map_err(|error| FileError::new(&self.path, error))
    }

    /// For when the file is open, and nothing else can keep the match from beginning.
    pub fn empty_if_asked(&self) -> Result<(), FileError> {
        if !self.overwrites || !self.path.is_file() {
            return Ok(());
        }
        let emptied = File::options().write(true).truncate(true).open(&self.path);
        emptied.map(drop).map_err(|error| FileError::new(&self.path, error))
    }
}

impl MatchConfig {
    /// A file that the match would write to, though it has another purpose too.
    pub fn file_with_two_purposes(&self) -> Option<&Path> {
        let is_same = |one: &Path, other: &Path| {
            if one.exists() {
                // Opening a pipe would wait for its other end.
                one.is_file()
                    && other.is_file()
                    && same_file::is_same_file(one, other).unwrap_or(false)
            } else {
                path::absolute(one).ok() == path::absolute(other).ok()
            }
        };
        let epd = self.epd.as_ref().map(|file| &*file.path);
        let records: Vec<&Path> = self.pgn.file.as_deref().into_iter().chain(epd).collect();
        // Logs may share a file.
        let logs = self.engines.iter().filter_map(|engine| engine.stderr.as_deref().map(Path::new));
        let logs = logs.chain(self.log.as_ref().map(|file| &*file.path));
        let mut inputs: Vec<_> = self.engines.iter().flat_map(Program::files_of).collect();
        inputs.extend(self.openings.file.clone());
        let mut outputs = records.iter().copied().chain(logs).enumerate();
        let (_, file) = outputs.find(|&(at, output)| {
            let mut others =
                records.iter().copied().take(at).chain(inputs.iter().map(|path| &**path));
            others.any(|other| is_same(output, other))
        })?;
        Some(file)
    }
}
