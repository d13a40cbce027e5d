//! Kachel plays chess, sliding-gap chess and Schachen. It is mainly a UCI engine; as a library it
//! offers the rules, perft and a best move through [`Game`].
//!
//! ```
//! use kachel::{Game, Variant};
//!
//! assert_eq!(Game::new(Variant::Chess).perft(4)?, 197_281);
//!
//! let mut game = Game::new(Variant::SlidingGap);
//! game.play("e5e3")?; // Slides the section e5-f6 down into the gap.
//! let reply = game.best_move(10_000)?.expect("Black has a move");
//! assert!(game.legal_moves().contains(&reply));
//! # Ok::<(), kachel::Error>(())
//! ```
//!
//! `docs/architecture.md` in the repository has a map of the source.

// Parts of the records and of the engine serve only the program, whose build finds what is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]

#[macro_use]
mod board;
#[macro_use]
mod games;
#[macro_use]
mod record;

mod api;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod eval;
mod perft;
mod search;
#[cfg(feature = "cli")]
mod tournament;
#[cfg(feature = "cli")]
mod uci;
#[cfg(feature = "cli")]
mod web;

pub use api::{Error, Game};
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use engine::skill::Level;
pub use engine::{Engine, EngineError, Event, Go, Info, SearchRoot};
pub use games::{MoveError, PositionError, Status, UnknownVariant, Variant};
pub use search::{Bound, Clock, Limits, Score, Signals};

/// PGN for all three games: [`Games`](pgn::Games) reads it, and a [`Tree`](pgn::Tree) holds, edits
/// and writes one game.
pub mod pgn {
    pub use crate::record::pgn::{
        EditError, Fault, GameResult, Games, Node, NodeId, ReadError, Reason, Step, Tags, Tree,
    };
}

/// Everything, for our own tools, tests and benches. Any release may change it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident)+) => {$(pub mod $module { pub use crate::$module::*; })+};
    }
    open!(board engine eval games perft record search);
    #[cfg(feature = "cli")]
    open!(tournament uci web);
}

/// The paths that `with_cpu!` and `with_rules!` name.
#[cfg(not(feature = "internals"))]
mod internals {
    pub(crate) use crate::{board, games};
}
