//! A log of what engines are told and what they say.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// Clones write to the same place, each line whole and after the milliseconds since the start.
#[derive(Clone)]
pub struct DialogueLog {
    start: Instant,
    sink: Arc<Mutex<io::Result<Box<dyn Write + Send>>>>,
}

impl DialogueLog {
    pub fn new(sink: impl Write + Send + 'static) -> Self {
        Self { start: Instant::now(), sink: Arc::new(Mutex::new(Ok(Box::new(sink)))) }
    }

    /// The first error ends the log.
    pub fn write(&self, line: impl fmt::Display) {
        let mut sink = self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        let line = format!("{} {line}\n", self.start.elapsed().as_millis());
        if let Ok(Err(error)) = sink.as_mut().map(|sink| sink.write_all(line.as_bytes())) {
            *sink = Err(error);
        }
    }

    /// Why the log has ended, if it has.
    pub fn error(&self) -> Option<String> {
        let sink = self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        sink.as_ref().err().map(ToString::to_string)
    }
}

impl fmt::Debug for DialogueLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DialogueLog")
    }
}

/// The logs of one process, which they call `name(number)` as Cute Chess does.
#[derive(Clone)]
pub struct ProcessLogs {
    pub label: String,
    pub logs: Vec<DialogueLog>,
}

impl ProcessLogs {
    /// `direction` is `>` for what the engine is told, and `<` for what it says.
    pub fn write(&self, direction: char, lines: &str) {
        for log in &self.logs {
            for line in lines.lines() {
                log.write(format_args!("{direction}{}: {line}", self.label));
            }
        }
    }
}
