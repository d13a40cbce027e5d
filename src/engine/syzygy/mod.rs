//! Syzygy endgame tablebases, the format by Ronald de Man.
//!
//! A `material` names a `file`; its `index` numbers the positions; `pairs` unpacks the value under
//! a number; `probe` turns values into results; `root` ranks moves by them. The `verifier` sees
//! to it that a file is used only once it has passed its `checksum`.

mod checksum;
mod file;
mod index;
mod material;
mod pairs;
mod probe;
mod root;
mod verifier;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::time::Duration;

use crate::games::excerpt;
use file::{Metric, TableFile};
use material::Material;
use verifier::Verifier;

/// The smallest files are verified when they are opened, up to this much in all. That is every
/// table of four pieces and many of five, and takes a hundredth of a second.
const VERIFIED_AT_ONCE: u64 = 24 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SyzygyError {
    #[error("cannot read '{}': {cause}", shown(path))]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("the tablebase file '{}' is damaged or incomplete", shown(.0))]
    Damaged(PathBuf),
    #[error("the tablebase file '{}' is damaged: its checksum is wrong", shown(.0))]
    Checksum(PathBuf),
    #[error("cannot start the thread that verifies the tablebase files: {0}")]
    NoThread(std::io::Error),
    #[error("there is no tablebase file (*.rtbw) in '{}'", shown(.0))]
    NoFiles(PathBuf),
}

/// The end of a path says the most, so a long one loses its start.
fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    let start = text.char_indices().rev().nth(96).map_or(0, |(start, _)| start);
    format!("{}{}", if start > 0 { "..." } else { "" }, excerpt(&text[start..]))
}

#[derive(Default)]
pub struct Syzygy {
    files: HashMap<(Material, Metric), TableFile>,
    verifier: Verifier,
    most_pieces: u32,
    /// No position with more pieces is probed.
    pub probe_limit: AtomicU32,
}

impl Syzygy {
    /// Opens the files in a list of folders, separated as in `PATH`: by `;` on Windows, else by
    /// `:`.
    pub fn open(folders: &Path) -> Result<Self, SyzygyError> {
        Self::open_verifying(folders, VERIFIED_AT_ONCE)
    }

    /// As [`Self::open`], with another number of `bytes` to verify at once.
    pub fn open_verifying(folders: &Path, mut bytes: u64) -> Result<Self, SyzygyError> {
        let mut tables = Self { probe_limit: u32::MAX.into(), ..Self::default() };
        for folder in std::env::split_paths(folders).filter(|folder| folder != Path::new("")) {
            let unreadable = |cause| SyzygyError::Unreadable { path: folder.clone(), cause };
            for entry in folder.read_dir().map_err(unreadable)? {
                tables.add(&entry.map_err(unreadable)?.path())?;
            }
        }
        if tables.most_pieces == 0 {
            return Err(SyzygyError::NoFiles(folders.into()));
        }
        let mut files: Vec<_> = tables.files.values().map(|file| &file.verification).collect();
        files.sort_unstable_by_key(|file| file.bytes);
        for file in files {
            let Some(left) = bytes.checked_sub(file.bytes) else { break };
            file.run(|| false)?;
            bytes = left;
        }
        Ok(tables)
    }

    /// Repeats a `probe` until the files that it needs have been verified, or until it `gives_up`.
    pub fn when_verified<T>(
        &self,
        probe: impl Fn() -> Option<T>,
        mut gives_up: impl FnMut() -> bool,
    ) -> Option<T> {
        loop {
            let verified = self.verifier.count();
            let answer = probe();
            if answer.is_some() || self.verifier.is_idle_at(verified) || gives_up() {
                return answer;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The files that have failed their verification since the last call. They are never used.
    pub fn take_failures(&self) -> Vec<SyzygyError> {
        self.verifier.take_failures()
    }

    /// Adds a file if its name is that of a table.
    fn add(&mut self, path: &Path) -> Result<(), SyzygyError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
        let (material, metric) = match name.split_once('.') {
            Some((stem, "RTBW")) => (Material::parse(stem), Metric::Wdl),
            Some((stem, "RTBZ")) => (Material::parse(stem), Metric::Dtz),
            _ => return Ok(()),
        };
        if let Some(material) = material {
            self.files.insert((material, metric), TableFile::open(path, material, metric)?);
            if metric == Metric::Wdl {
                self.most_pieces = self.most_pieces.max(material.pieces() as u32);
            }
        }
        Ok(())
    }
}
