//! An alpha-beta search for any [`Searchable`](crate::games::Searchable) game.
//!
//! From the outside in: `threads` starts a worker per thread; `deepening` searches the `root` one
//! ply deeper each time; `node` decides what a position needs, with `pruning` before any move is
//! tried and `move_loop` for the moves; `qsearch` plays out captures at the horizon.

mod correction;
mod deepening;
mod draws;
mod history;
mod learning;
mod limits;
mod lmr;
pub mod mate;
mod move_loop;
mod node;
pub mod params;
mod picker;
mod pruning;
mod qsearch;
mod report;
mod root;
mod signals;
mod singular;
mod tablebase;
mod threads;
mod time;
mod tt;
mod votes;
mod worker;

pub use crate::games::score::{self, Bound, Score};
pub use limits::{Clock, Limits, Request};
pub use report::{Listener, Outcome, Report, Update, ends_in_draw, shown_pv};
pub use signals::Signals;
pub use tablebase::{RootRank, RootRanks, Tablebase, Wdl};
pub use threads::{STACK_BYTES, Searcher, THREAD_MEBIBYTES};
pub use time::TimeLimits;
pub use tt::TranspositionTable;
#[cfg(feature = "internals")]
pub use tt::TtEntry;
