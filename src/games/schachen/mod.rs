//! Schachen: chess with tiles, on a table with no edges, with hidden hands.
//!
//! The [`Table`] is a list of 32 coordinates, so nothing here grows with the distance between
//! tiles. A [`Stock`] holds a player's other tiles. A [`Move`] is a whole turn, drop included.

#![allow(clippy::needless_bitwise_bool, reason = "tests of all slots at once must not branch")]

mod cache;
mod diagram;
mod drops;
mod fen;
mod geometry;
mod grid;
mod guessing;
mod mate;
mod movegen;
mod moves;
mod notation;
mod packing;
pub mod policy;
mod policy_weights;
mod position;
mod proof;
mod see;
mod shortlist;
mod stock;
pub mod table;
mod tactics;

pub use guessing::HiddenTiles;
pub use moves::{Drop, Move};
pub use notation::parse_point;
pub use position::Schachen;
pub use stock::{CERTAIN, LOOSE_KINDS, Pile, Stock, Tile};
pub use table::Table;
