//! The coach on the board: a report on a player's games in the library, and their puzzles.

pub mod puzzle;
pub mod reading;
pub mod report;
