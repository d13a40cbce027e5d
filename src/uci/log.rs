//! Logs: to stderr as `RUST_LOG` asks, and the dialogue to the file that an option names.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::engine::options::unless_empty;
use crate::games::excerpt;
use crate::record::append::open_to_append;

pub const OPTION: &str = "Debug Log File";
const DIALOGUE: &str = "kachel::dialogue";

fn file() -> MutexGuard<'static, Option<File>> {
    static FILE: Mutex<Option<File>> = Mutex::new(None);
    FILE.lock().unwrap_or_else(PoisonError::into_inner)
}

struct DialogueFile;

impl Write for DialogueFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        file().as_mut().map_or(Ok(bytes.len()), |file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Starts logging, unless the program around us has a subscriber of its own.
pub fn init() {
    let wanted = std::env::var("RUST_LOG").ok().and_then(|directives| directives.parse().ok());
    let wanted: Targets = wanted.unwrap_or_else(|| Targets::new().with_default(Level::WARN));
    let to_stderr = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_filter(wanted);
    let to_file = tracing_subscriber::fmt::layer()
        .with_writer(|| DialogueFile)
        .with_target(false)
        .with_level(false)
        .with_filter(Targets::new().with_target(DIALOGUE, Level::DEBUG));
    let _ = tracing_subscriber::registry().with(to_stderr).with(to_file).try_init();
}

/// Appends the dialogue to `path` from now on; an empty path ends that.
pub fn set_file(path: &str) -> Result<(), String> {
    *file() =
        match unless_empty(path) {
            None => None,
            Some(path) => Some(open_to_append(path.as_ref()).map_err(|cause| {
                format!("cannot open the log file '{}': {cause}", excerpt(path))
            })?),
        };
    Ok(())
}

pub fn received(line: &str) {
    tracing::debug!(target: DIALOGUE, "<< {line}");
}

pub fn sent(text: &str) {
    for line in text.lines() {
        tracing::debug!(target: DIALOGUE, ">> {line}");
    }
}
