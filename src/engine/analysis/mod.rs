//! Going over games: a verdict on each move, and what a player's verdicts add up to.
//!
//! A [`Review`] has an [`Analyst`] search a game's positions, and gives a [`Verdict`] on each move.
//! `kachel analyse` and the board both stand on this, so only the pool uses threads.

mod analyst;
mod cause;
mod evaluation;
mod grading;
#[cfg(feature = "cli")]
mod pool;
mod question;
mod review;

pub use analyst::Analyst;
pub use cause::{Cause, Theme};
pub use evaluation::Evaluation;
pub use grading::{Accuracy, Mark, MoveScores};
#[cfg(feature = "cli")]
pub use pool::AnalystPool;
pub use review::{Review, Verdict};
