//! One alpha-beta search for all three games.
//!
//! From the outside in: `threads` starts a worker per thread; `deepening` searches the `root` one
//! ply deeper each time; `node` decides what a position needs, with `pruning` before any move is
//! tried and `branches` for the moves; `quiescence` plays out captures at the horizon.

mod branches;
mod correction;
mod deepening;
mod guessing;
mod history;
mod learning;
mod limits;
mod node;
mod opinions;
mod oracle;
pub mod params;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
pub mod score;
mod selectivity;
mod shuffling;
mod signals;
mod table;
mod threads;
mod time;
mod worker;

pub use limits::{Clock, Limits, Request};
pub use oracle::{Oracle, Verdict};
pub use report::{Outcome, Report, shown_line};
pub use score::{Bound, Score};
pub use shuffling::RepetitionPrices;
pub use signals::Signals;
pub use table::Table;
pub use threads::{STACK_BYTES, Searcher, THREAD_MEBIBYTES};
pub use time::Budget;
