//! The engine, as the board's opponent and as its analyst.

use std::sync::mpsc;
use std::time::Duration;

use super::Refusal;
use super::settings::Opponent;
use crate::engine::{Engine, Event, Go, Limits, Score};
use crate::games::Variant;
use crate::record::AnyGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Play(Opponent),
    Hint,
    Review,
}

impl Role {
    fn limits(self) -> Limits {
        let timed = |time| Limits { move_time: Some(time), ..Limits::default() };
        match self {
            // The levels below Crazy count nodes, and are done long before this.
            Self::Play(_) => timed(Duration::from_millis(1500)),
            Self::Hint => timed(Duration::from_millis(700)),
            // A timed search would play a forced move at once, with a score that means nothing.
            Self::Review => Limits { nodes: Some(150_000), ..Limits::default() },
        }
    }

    fn options(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Play(Opponent::Crazy) => Vec::new(),
            Self::Play(Opponent::Rating(rating)) => {
                vec![("UCI_LimitStrength", "true".into()), ("UCI_Elo", rating.to_string())]
            }
            Self::Play(level) => vec![("Level", level.to_string())],
            Self::Hint | Self::Review => vec![("UCI_AnalyseMode", "true".into())],
        }
    }
}

pub struct ScoredMove {
    /// In UCI text.
    pub best: String,
    pub score: Score,
}

/// Keeps its engine, and what that has learned, for as long as the game and the role stay the same.
#[derive(Default)]
pub struct BoardEngine {
    current: Option<(Purpose, Engine)>,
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
    /// Blocks until the search ends. The engine looks only at what the side to move may know.
    pub fn think(&mut self, game: &AnyGame, role: Role) -> Result<ScoredMove, Refusal> {
        self.think_among(Vec::new(), game, role)
    }

    /// Chooses only among `search_moves`, unless there are none.
    pub fn think_among(
        &mut self,
        search_moves: Vec<String>,
        game: &AnyGame,
        role: Role,
    ) -> Result<ScoredMove, Refusal> {
        let purpose = Purpose {
            variant: game.variant(),
            start: game.start_fen(),
            chess960: game.is_chess960(),
            role,
        };
        let engine = match self.current.take() {
            Some((earlier, engine)) if earlier == purpose => engine,
            _ => purpose.engine()?,
        };
        let (purpose, engine) = self.current.insert((purpose, engine));
        let moves = game.moves();
        let moves: Vec<_> = moves.iter().map(String::as_str).collect();
        engine.set_position(Some(&purpose.start), &moves)?;

        let (sender, events) = mpsc::channel();
        let go = Go { search_moves, ..role.limits().into() };
        engine.go(go, move |event| drop(sender.send(event)))?;
        let (mut best, mut score) = (None, Score::Centipawns(0));
        for event in events {
            match event {
                Event::Info(info) => score = info.score,
                Event::BestMove { best: found, .. } => best = found,
                Event::Remark(_) | Event::CurrMove { .. } => {}
            }
        }
        Ok(ScoredMove { best: best.ok_or("The engine has found no move.")?, score })
    }
}
