//! The engine, as the board's opponent and as its analyst.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::settings::{ClockSetting, Opponent};
use crate::engine::{Background, Engine, Event, Go, Limits};
use crate::games::Variant;
use crate::record::AnyGame;
use crate::web::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Keeps its engine, and what that has learned, for as long as the game and the role stay the same.
#[derive(Default)]
pub struct BoardEngine {
    current: Option<(Purpose, Background)>,
}

#[derive(PartialEq, Eq)]
struct Purpose {
    variant: Variant,
    start: String,
    chess960: bool,
    role: Role,
}

impl Purpose {
    fn engine(&self) -> Result<Engine, Refusal> {
        let mut engine = Engine::new()?;
        engine.set_option("UCI_Variant", self.variant.name())?;
        engine.set_option("UCI_Chess960", &self.chess960.to_string())?;
        for (name, value) in self.role.options() {
            engine.set_option(name, &value)?;
        }
        Ok(engine)
    }
}

impl BoardEngine {
    /// Waits for the best move, in UCI text. `clock` has the milliseconds that are left.
    pub fn think(
        &mut self,
        game: &AnyGame,
        role: Role,
        clock: Option<(u32, ClockSetting)>,
    ) -> Result<String, Refusal> {
        let best = self.start(game, role, clock)?.into_iter().find_map(|event| match event {
            Event::BestMove { best, .. } => best,
            _ => None,
        });
        Ok(best.ok_or("The engine has found no move.")?)
    }

    /// Ends any earlier search. The engine looks only at what the side to move may know.
    pub fn start(
        &mut self,
        game: &AnyGame,
        role: Role,
        clock: Option<(u32, ClockSetting)>,
    ) -> Result<Receiver<Event>, Refusal> {
        self.stop();
        let (variant, start, chess960) = (game.variant(), game.start_fen(), game.is_chess960());
        let purpose = Purpose { variant, start, chess960, role };
        let engine = match self.current.take() {
            Some((earlier, engine)) if earlier == purpose => engine,
            _ => Background::new(purpose.engine()?),
        };
        let (_, engine) = self.current.insert((purpose, engine));

        let go = Go {
            times: [clock.map(|(left, _)| Duration::from_millis(left.into())); 2],
            increments: [clock.map(|(_, it)| Duration::from_secs(it.increment.into())); 2],
            ..role.limits().into()
        };
        let (sender, events) = mpsc::channel();
        engine.go(game.clone().into(), go, move |event| drop(sender.send(event)))?;
        Ok(events)
    }

    pub fn stop(&self) {
        self.current.iter().for_each(|(_, engine)| engine.signals().stop());
    }
}
