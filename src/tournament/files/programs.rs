//! The files that make an engine what it is. Games must not count for one that has been replaced.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::tournament::client::EngineConfig;

/// An argument with one of these endings is the engine itself, or its network.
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
        let arguments = engine.arguments.iter().filter(|argument| {
            let extension = Path::new(argument).extension().unwrap_or_default();
            PROGRAM_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        });
        let networks = engine.options.iter().filter_map(|(name, value)| {
            NETWORK_OPTIONS.iter().any(|part| name.to_lowercase().contains(part)).then_some(value)
        });
        let directory = Path::new(engine.directory.as_deref().unwrap_or("."));
        let named = arguments.chain(networks).map(|name| directory.join(name));
        engine.program_file().into_iter().chain(named).filter(|path| path.is_file()).collect()
    }

    pub fn has_changed(&self) -> bool {
        stamps(&self.files) != self.stamps && checksum(&self.files) != self.checksum
    }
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
