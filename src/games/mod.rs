//! The three games behind two traits: [`Rules`] for everyone, [`Searchable`] for the search.

#[macro_use]
mod term_numbers;
#[macro_use]
mod variant;

pub mod chess;
mod conventions;
mod draws;
mod error;
pub mod fen;
pub mod gap;
mod hidden;
mod parts;
pub mod policy;
mod rules;
pub mod san;
pub mod schachen;
pub mod score;
mod searchable;
mod status;
mod std_traits;

pub use conventions::Conventions;
pub use draws::{Contempt, Draws, SearchLine};
pub use error::{MoveError, PositionError, excerpt};
pub use hidden::{Hidden, Nothing, Searched};
pub use parts::{MoveParts, Point};
pub use rules::{Legal, Parsed, Rules, StartOptions};
pub use searchable::{MoveFacts, Searchable, Step, promotion_prior};
pub use status::Status;
pub use variant::{UnknownVariant, Variant};
