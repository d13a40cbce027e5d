//! One refereed game: the engines' turns, and the ways in which it ends.

mod adjudication;
mod ending;
mod mating_material;
mod play;
mod position_command;
mod pv_check;
mod tablebase;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use ending::GameEnd;
pub use play::{PlayedGame, play};
pub use tablebase::{TablebaseResults, TablebaseRule};
