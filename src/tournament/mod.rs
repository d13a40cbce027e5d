//! The referee of `kachel match`: it runs UCI engines as child processes and judges their games.
//!
//! [`run`] hands the games of the schedule to workers that play in parallel. Each finished game
//! goes into the match file, a PGN from which the match can resume, and into the standings.

mod adjudication;
pub mod client;
mod config;
mod ending;
mod game_loop;
mod game_text;
mod identity;
mod match_file;
mod mating_material;
mod openings;
mod position_command;
mod pv_check;
mod random_openings;
pub mod ratings;
mod report;
mod resume;
mod run;
mod schedule;
mod sprt;
mod standings;
mod statistics;
mod suspension;
mod tablebase;
mod workers;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use config::{MatchConfig, OpeningsConfig, PgnConfig, Runner, ScheduleConfig};
pub use ending::GameEnd;
pub use game_text::CommentField;
use run::MatchError;
pub use run::{MatchProgress, run};
pub use sprt::{EloModel, Sprt};
pub use standings::{EngineTotals, Standings};
pub use statistics::{Multinomial, Pentanomial, elo_of};
pub use tablebase::{TablebaseResults, TablebaseRule};
