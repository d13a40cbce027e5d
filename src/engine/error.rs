//! Why the engine refused a request.

use crate::board::memory::OutOfMemory;
use crate::games::{MoveError, PositionError};

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("unknown option '{0}'")]
    UnknownOption(String),
    #[error("bad value '{value}' for option {name}: expected {expected}")]
    BadValue { name: &'static str, value: String, expected: String },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("cannot get the memory for {0} threads")]
    TooManyThreads(usize),
    #[error("cannot use the book '{file}': {reason}")]
    Book { file: String, reason: String },
    #[error("cannot use the network '{file}': {cause}")]
    Network { file: String, cause: crate::eval::nnue::NetworkError },
    #[error("SyzygyPath: {0}")]
    Syzygy(#[from] crate::engine::syzygy::SyzygyError),
    #[error("bad position: {0}")]
    Position(#[from] PositionError),
    #[error("move {number} of the list: {cause}")]
    Move { number: usize, cause: MoveError },
    #[error("there is no position, since the last one was refused")]
    Stale,
    #[error("searchmoves: {0}")]
    SearchMove(MoveError),
    #[error("cannot start a thread: {0}")]
    NoThread(std::io::Error),
}
