//! Sliding-gap chess: chess on a 15-puzzle.
//!
//! The bitboard code is that of chess. The gap is four blockers that nobody owns, and a slide is a
//! masked shift of each bitboard.

mod count;
mod draws;
mod fen;
mod movegen;
mod moves;
mod notation;
mod position;
mod section;
mod slide;
mod symmetry;
mod tactics;
mod targets;

pub use draws::DrawPrices;
pub use moves::{Move, MoveKind, MoveList};
pub use position::Gap;
pub use section::Section;
pub use slide::{Direction, Slide};
pub use symmetry::Symmetry;
