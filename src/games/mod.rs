//! The three games behind two traits: [`Rules`] for everyone, [`Searchable`] for the search.

#[macro_use]
mod variant;

pub mod chess;
mod conventions;
mod error;
pub mod fen;
pub mod gap;
mod parts;
mod rules;
pub mod san;
pub mod schachen;
mod searchable;
mod status;

pub use conventions::Conventions;
pub use error::{MoveError, PositionError, excerpt};
pub use parts::{MoveParts, Point};
pub use rules::{Parsed, Rules, StartOptions};
pub use searchable::{Guess, MoveFacts, Searchable, Step};
pub use status::Status;
pub use variant::{UnknownVariant, Variant};
