//! Kachel plays chess, sliding-gap chess and Schachen. This library has their rules, PGN and the
//! engine. With `default-features = false` it leaves out the program.
//!
//! | for | take |
//! | --- | --- |
//! | positions, legal moves, FEN and SAN | [`Chess`], [`Gap`] or [`Schachen`], through [`Rules`] |
//! | a game with repetitions and undo | [`TypedGame`] |
//! | the same with moves as text, for any variant | [`Game`] |
//! | best moves, scores and opponents of any strength | [`Engine`] |
//! | reading, editing and writing records | [`pgn`] |
//! | an evaluation of your own | [`Board`], [`Bitboard`] and [`attacks`] |
//!
//! ```
//! use kachel::{Engine, Gap, Limits, Rules, TypedGame};
//!
//! let mut game = TypedGame::<Gap>::default();
//! game.play_uci("e5e3")?; // Slides the section e5-f6 down into the gap.
//! let reply = Engine::new()?.best_move(&game, Limits::nodes(10_000))?.expect("Black has a move");
//! println!("Black plays {}", game.position().san(reply));
//! game.play(reply)?;
//! # Ok::<(), kachel::Error>(())
//! ```
//!
//! `docs/architecture.md` in the repository has a map of the source.

// `internals` makes everything public, so the build without it is the one that checks.
#![cfg_attr(not(feature = "internals"), deny(missing_docs))]
// Parts of the records and of the engine serve only the program, whose build finds what is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]

#[macro_use]
mod platform;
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
#[cfg(feature = "board")]
mod web;

pub use api::{Error, Game};
pub use board::{Bitboard, Board, Color, Kind, Piece, Square};
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use engine::skill::Level;
pub use engine::{Engine, EngineError, Event, Go, Info, SearchRoot};
pub use games::chess::Chess;
pub use games::gap::Gap;
pub use games::schachen::Schachen;
pub use games::{
    MoveError, MoveParts, Parsed, Point, PositionError, Rules, StartOptions, Status,
    UnknownVariant, Variant,
};
pub use record::TypedGame;
pub use search::{Bound, Clock, Limits, Score, Signals};

/// PGN for all three games: [`Games`](pgn::Games) reads it, and a [`Tree`](pgn::Tree) holds, edits
/// and writes one game.
pub mod pgn {
    pub use crate::record::pgn::{
        EditError, Fault, GameResult, Games, Node, NodeId, ReadError, Reason, Step, Tags, Tree,
    };
}

/// The moves of [`Chess`].
pub mod chess {
    pub use crate::games::chess::{Move, MoveKind, MoveList};
}

/// The moves and sections of sliding-gap chess: see [`Gap`].
pub mod gap {
    pub use crate::games::gap::{Direction, Move, MoveKind, MoveList, Section, Slide};
}

/// The turns and hands of [`Schachen`].
pub mod schachen {
    pub use crate::games::schachen::{Drop, Move, Pile, Stock, Tile};
}

/// The squares that a piece attacks on the 8x8 board.
///
/// ```
/// use kachel::{Bitboard, Color, Kind, Square, attacks};
///
/// assert_eq!(attacks::of(Color::White, Kind::Rook, Square::A1, Bitboard::EMPTY).len(), 14);
/// ```
pub mod attacks {
    pub use crate::board::attacks::{between, king, knight, of, pawn, pawns};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// Everything, for our own tools, tests and benches. Any release may change it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident)+) => {$(pub mod $module { pub use crate::$module::*; })+};
    }
    open!(board engine eval games perft platform record search);
    #[cfg(feature = "cli")]
    open!(tournament uci);
    #[cfg(feature = "board")]
    open!(web);
}

/// The paths that `with_cpu!` and `with_rules!` name.
#[cfg(not(feature = "internals"))]
mod internals {
    pub(crate) use crate::{board, games};
}
