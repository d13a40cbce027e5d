//! The referee of `kachel match`: it runs UCI engines as child processes and judges their games.
//!
//! [`run`] hands the games of the schedule to tables that play in parallel. Each finished game
//! goes into the journal, a PGN file from which the match can resume, and into the standings.

mod adjudication;
mod briefing;
mod clock;
mod config;
mod ending;
mod identity;
mod journal;
mod listener;
mod openings;
mod options;
mod player;
mod process;
mod random_openings;
mod report;
mod run;
mod schedule;
mod standings;
mod statistics;
mod table;
mod tether;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use config::{EngineConfig, MatchConfig};
pub use run::{Progress, run};
#[cfg(feature = "internals")]
pub use statistics::Pairs;
pub use statistics::Sprt;
