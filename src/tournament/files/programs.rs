//! The files that make an engine what it is. Games must not count for one that has been replaced.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::tournament::client::{EngineConfig, find_program};

/// An argument that can be run, or has one of these endings, is the engine itself, or its network.
const PROGRAM_EXTENSIONS: [&str; 10] =
    ["py", "js", "mjs", "jar", "sh", "rb", "lua", "dll", "exe", "nnue"];
/// An option with one of these in its name gives a network. Other files may be logs, which change.
const NETWORK_OPTIONS: [&str; 4] = ["evalfile", "weights", "nnue", "network"];

/// One engine's program, with any script that it runs and any network that it is given.
pub struct Program {
    files: Vec<PathBuf>,
    /// The length and the time of each file.
    stamps: Vec<Option<(u64, SystemTime)>>,
    pub checksum: u32,
}

impl Program {
    pub fn of(engine: &EngineConfig) -> Self {
        let files = Self::files_of(engine);
        Self { stamps: stamps(&files), checksum: checksum(&files), files }
    }

    pub fn files_of(engine: &EngineConfig) -> Vec<PathBuf> {
        let directory = Path::new(engine.directory.as_deref().unwrap_or("."));
        let arguments = engine.arguments.iter().filter_map(|argument| {
            let file = directory.join(argument);
            // A launcher such as `nice` takes the engine as an argument, and may look it up.
            let file = if file.is_file() { file } else { find_program(argument.as_ref())? };
            let is_known = |extension: &OsStr| {
                PROGRAM_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
            };
            (is_executable(&file) || file.extension().is_some_and(is_known)).then_some(file)
        });
        let networks = engine.options.iter().filter_map(|(name, value)| {
            NETWORK_OPTIONS.iter().any(|part| name.to_lowercase().contains(part)).then_some(value)
        });
        let named = arguments.chain(networks.map(|name| directory.join(name)));
        engine.program_file().into_iter().chain(named).filter(|path| path.is_file()).collect()
    }

    pub fn has_changed(&self) -> bool {
        stamps(&self.files) != self.stamps && checksum(&self.files) != self.checksum
    }
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    // Some drives mark every file so. A log, which changes, must not count there.
    let is_log = file.extension().is_some_and(|it| it == "log" || it == "txt");
    !is_log && file.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(u64, SystemTime)>> {
    let stamp = |path: &PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    };
    files.iter().map(stamp).collect()
}

fn checksum(files: &[PathBuf]) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    let mut add = |path| {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        while let block @ [_, ..] = file.fill_buf()? {
            checksum.update(block);
            let length = block.len();
            file.consume(length);
        }
        io::Result::Ok(())
    };
    for path in files {
        // A program that may be run but not read still plays.
        let _ = add(path);
    }
    checksum.finalize()
}
