//! The engine, as the board's opponent and as its analyst.

#[cfg(not(site))]
mod thread;
#[cfg(site)]
mod worker;

use std::time::Duration;

#[cfg(not(site))]
pub use self::thread::BoardEngine;
#[cfg(site)]
pub use self::worker::{BoardEngine, deliver_events, run_job};
use super::settings::{ClockSetting, Opponent};
use crate::engine::{Engine, Go, Limits};
use crate::games::Variant;
use crate::record::AnyGame;
use crate::web::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(site, derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    Play(Opponent),
    Hint,
    BestLines,
}

impl Role {
    fn limits(self) -> Limits {
        let timed = |time| Limits { move_time: Some(time), ..Limits::default() };
        match self {
            // The levels below Crazy count nodes, and are done long before this.
            Self::Play(_) => timed(Duration::from_millis(1500)),
            Self::Hint => timed(Duration::from_millis(700)),
            // A timed search would play a forced move at once, with a score that means nothing.
            Self::BestLines => Limits { nodes: Some(30_000_000), ..Limits::default() },
        }
    }

    fn go(self, clock: Option<TimeLeft>) -> Go {
        Go {
            times: [clock.map(|(left, _)| Duration::from_millis(left.into())); 2],
            increments: [clock.map(|(_, it)| Duration::from_secs(it.increment.into())); 2],
            ..self.limits().into()
        }
    }

    fn options(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Play(Opponent::Crazy) => Vec::new(),
            Self::Play(Opponent::Rating(rating)) => {
                vec![("UCI_LimitStrength", "true".into()), ("UCI_Elo", rating.to_string())]
            }
            Self::Play(level) => vec![("Level", level.to_string())],
            Self::Hint => vec![("UCI_AnalyseMode", "true".into())],
            Self::BestLines => vec![("MultiPV", "3".into())],
        }
    }
}

/// The milliseconds on the engine's clock, and how that clock is set.
pub type TimeLeft = (u32, ClockSetting);

/// The engine's move.
#[cfg_attr(site, derive(serde::Serialize, serde::Deserialize))]
pub struct Choice {
    /// In UCI text.
    pub best: String,
    /// What it costs on the clock.
    pub time: Duration,
}

impl Choice {
    fn new(best: Option<String>, time: Duration) -> Result<Self, Refusal> {
        Ok(Self { best: best.ok_or("The engine has found no move.")?, time })
    }
}

/// What an engine was set up for.
#[derive(PartialEq, Eq)]
struct Purpose {
    variant: Variant,
    start: String,
    chess960: bool,
    role: Role,
}

impl Purpose {
    fn of(game: &AnyGame, role: Role) -> Self {
        let (variant, start, chess960) = (game.variant(), game.start_fen(), game.is_chess960());
        Self { variant, start, chess960, role }
    }

    /// The variant comes with the game. To set it here would load a network that no level uses.
    fn engine(&self) -> Result<Engine, Refusal> {
        let mut engine = Engine::new()?;
        engine.set_option("UCI_Chess960", &self.chess960.to_string())?;
        for (name, value) in self.role.options() {
            engine.set_option(name, &value)?;
        }
        Ok(engine)
    }
}
