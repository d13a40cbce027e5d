//! How an engine fails to answer.

use std::time::Duration;

use crate::games::MoveError;

/// What loses a game at once. Its text reads on from the offender's name.
#[derive(Debug, thiserror::Error)]
pub enum Offence {
    #[error("crashes ({0})")]
    Crash(String),
    #[error("hangs (no answer in {:.1} s)", .0.as_secs_f64())]
    Hang(Duration),
    #[error("floods its output")]
    Flood,
    #[error("loses on time")]
    Late,
    #[error("makes an illegal move ({0})")]
    IllegalMove(MoveError),
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Offence(#[from] Offence),
    #[error("is interrupted")]
    CalledOff,
}
