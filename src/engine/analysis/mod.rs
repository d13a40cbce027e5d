//! Going over a game: an evaluation for each move, and a name for each that throws chances away.
//!
//! An [`Analyst`] searches; a [`Review`] asks it for what it needs to judge one move, and remembers
//! the answers. `kachel analyse` and the board both stand on these two.

mod analyst;
mod evaluation;
mod pool;
mod review;

pub use analyst::Analyst;
pub use evaluation::Evaluation;
pub use pool::{AnalystPool, PendingReview};
pub use review::{Judgement, Mark, Review, accuracy};
