//! The referee of `kachel match`: it runs UCI engines as child processes and judges their games.
//!
//! [`run`] hands the games of the schedule to workers that play in parallel. Each finished game
//! goes into the match file, a PGN from which the match can resume, and into the standings.
//!
//! - `client` speaks UCI with one engine, and `game` judges one game.
//! - `schedule` says who plays whom, and from which opening.
//! - `files` writes the games, and reads them to resume.
//! - `stats` has the standings, Elo, the SPRT and the rating lists of `kachel ratings`.
//! - `runners` reads the command lines of cutechess-cli and fastchess, and writes their reports.
//! - `suite` tests one engine without games, for `kachel solve` and `kachel perft --against`.

mod bookkeeper;
pub mod client;
mod config;
mod files;
mod game;
mod run;
pub mod runners;
mod schedule;
pub mod stats;
pub mod suite;
mod suspension;
mod workers;

pub use config::{
    Faults, MatchConfig, OpeningPolicy, OpeningsConfig, OutputFile, PgnConfig, PvChecks, Runner,
    ScheduleConfig,
};
pub use files::CommentField;
pub use game::{Adjudication, DrawRule, GameEnd, ResignRule, TablebaseResults, TablebaseRule};
use run::MatchError;
pub use run::{MatchEnd, MatchProgress, run};
#[cfg(feature = "internals")]
pub use stats::Pentanomial;
pub use stats::{EloModel, Sprt, Standings};
