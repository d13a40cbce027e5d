//! The Universal Chess Interface: lines in, lines out.
//!
//! One thread reads `input`; the `dialogue` turns each `command` into calls of the `session`;
//! searches write their `output` from their own thread.

pub mod command;
mod dialogue;
mod genfens;
pub mod input;
pub mod log;
mod output;
mod session;

use std::sync::mpsc;
use std::time::Instant;

use crate::engine::EngineError;
use dialogue::{Dialogue, Message};
pub use session::Session;

/// Speaks UCI on the standard streams until `quit` or the end of input. `first_lines` come before
/// what stdin has.
pub fn run(first_lines: Vec<String>) -> Result<(), EngineError> {
    // A short queue holds the reader back, so that a flood of input takes no memory.
    let (sender, messages) = mpsc::sync_channel(4);
    let mut dialogue = Dialogue::new(sender.clone())?;
    let read = move || {
        let lines = first_lines.into_iter().map(Ok).chain(input::lines(std::io::stdin().lock()));
        let _ = lines
            .map(|line| Message::Line(line, Instant::now()))
            .chain([Message::EndOfInput])
            .try_for_each(|message| sender.send(message));
    };
    std::thread::Builder::new().name("input".into()).spawn(read).map_err(EngineError::no_thread)?;
    for message in &messages {
        dialogue.receive(message);
        if dialogue.is_over() {
            break;
        }
    }
    Ok(())
}
