//! What results say about strength: Elo, the SPRT, a match's standings and rating lists.

mod elo;
pub mod ratings;
mod report;
mod sprt;
mod standings;

pub use elo::{Multinomial, Pentanomial, elo_of};
pub use sprt::{EloModel, Sprt};
pub use standings::{EngineTotals, ScoredGame, Standings};
