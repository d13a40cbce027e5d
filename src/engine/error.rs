//! Why the engine refused a request.

use crate::board::memory::OutOfMemory;
use crate::games::MoveError;

/// Why an [`Engine`](crate::Engine) refused an option or a search.
///
/// ```
/// use kachel::{Engine, EngineError};
///
/// let refusal = Engine::new()?.set_option("Hash", "plenty");
/// assert!(matches!(refusal, Err(EngineError::BadValue { name: "Hash", .. })));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No option has this name.
    #[error("unknown option '{0}'")]
    UnknownOption(String),
    /// The option does not take this value.
    #[error("bad value '{value}' for option {name}: expected {expected}")]
    BadValue {
        /// The option.
        name: &'static str,
        /// What was given.
        value: String,
        /// What the option takes, in words.
        expected: String,
    },
    /// The system has not so many MiB for the transposition table.
    #[error("{}", OutOfMemory(*.0))]
    OutOfMemory(usize),
    /// The system has not the memory for so many threads.
    #[error("cannot get the memory for {0} threads")]
    TooManyThreads(usize),
    /// `BookFile` names no book that can be read.
    #[error("cannot use the book '{file}': {reason}")]
    Book {
        /// The path.
        file: String,
        /// What is wrong with it.
        reason: String,
    },
    /// `EvalFile` names no network of the present variant.
    #[error("cannot use the network '{file}': {reason}")]
    Network {
        /// The path.
        file: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The tablebases of `SyzygyPath` cannot be opened, for this reason.
    #[error("SyzygyPath: {0}")]
    Syzygy(String),
    /// One of the moves to choose among is not legal.
    #[error("searchmoves: {0}")]
    SearchMove(MoveError),
    /// The search would never end.
    #[error("the search has no limit, and nothing could stop it")]
    NoLimit,
    /// The system refused a thread, for this reason.
    #[error("cannot start a thread: {0}")]
    NoThread(String),
}

impl EngineError {
    #[expect(clippy::needless_pass_by_value, reason = "it is made for `map_err`")]
    pub(crate) fn no_thread(cause: std::io::Error) -> Self {
        Self::NoThread(cause.to_string())
    }
}

impl From<OutOfMemory> for EngineError {
    fn from(OutOfMemory(mebibytes): OutOfMemory) -> Self {
        Self::OutOfMemory(mebibytes)
    }
}
