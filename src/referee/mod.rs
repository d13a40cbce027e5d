//! The referee of `kachel match`: it runs UCI engines as child processes and judges their games.
//!
//! [`run`] hands the games of the schedule to workers that play in parallel. Each finished game
//! goes into the match file, a PGN from which the match can resume, and into the standings.

mod adjudication;
mod config;
mod ending;
mod game_loop;
mod identity;
mod match_file;
mod openings;
mod position_command;
mod random_openings;
mod report;
mod run;
mod schedule;
mod standings;
mod statistics;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use config::MatchConfig;
pub use run::{MatchProgress, run};
#[cfg(feature = "internals")]
pub use statistics::Pentanomial;
pub use statistics::Sprt;
