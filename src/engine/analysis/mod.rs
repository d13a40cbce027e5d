//! Going over games: a verdict on each move, and what a player's verdicts add up to.
//!
//! A [`Review`] has an [`Analyst`] search a game's positions, and gives a [`Verdict`] on each move.
//! [`annotate`] writes those into the game's tree, and [`ReviewedGame`] reads them back for the [`coach`].
//! `kachel analyse` and the board both stand on this, so only the pool uses threads.

mod analyst;
mod annotation;
mod cause;
pub mod coach;
mod comments;
mod evaluation;
mod grading;
#[cfg(feature = "cli")]
mod pool;
mod question;
mod review;
mod reviewed;

pub use analyst::Analyst;
pub use annotation::{annotate, main_games};
pub use cause::{Cause, Theme};
pub use evaluation::Evaluation;
pub use grading::{Accuracy, Mark, MoveScores};
#[cfg(feature = "cli")]
pub use pool::AnalystPool;
pub use review::{Review, Verdict};
pub use reviewed::{ReviewedGame, ReviewedMove};
