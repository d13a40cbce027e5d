//! The searches of `kachel play`, each engine on a thread of its own.

use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::{Choice, Purpose, Role, TimeLeft};
use crate::engine::{Background, Event};
use crate::record::AnyGame;
use crate::web::Refusal;

/// Keeps its engine, and what that has learned, for as long as the game and the role stay the same.
#[derive(Default)]
pub struct BoardEngine {
    current: Option<(Purpose, Background)>,
}

impl BoardEngine {
    /// Waits for the best move.
    pub fn think(
        &mut self,
        game: &AnyGame,
        role: Role,
        clock: Option<TimeLeft>,
    ) -> Result<Choice, Refusal> {
        let started = Instant::now();
        let best = self.start(game, role, clock)?.into_iter().find_map(|event| match event {
            Event::BestMove { best, .. } => best,
            _ => None,
        });
        Choice::new(best, started.elapsed())
    }

    /// Ends any earlier search. The engine looks only at what the side to move may know.
    pub fn start(
        &mut self,
        game: &AnyGame,
        role: Role,
        clock: Option<TimeLeft>,
    ) -> Result<Receiver<Event>, Refusal> {
        self.stop();
        let purpose = Purpose::of(game, role);
        let engine = match self.current.take() {
            Some((earlier, engine)) if earlier == purpose => engine,
            _ => Background::new(purpose.engine()?),
        };
        let (_, engine) = self.current.insert((purpose, engine));
        let (sender, events) = mpsc::channel();
        engine.go(game.clone().into(), role.go(clock), move |event| drop(sender.send(event)))?;
        Ok(events)
    }

    pub fn stop(&self) {
        self.current.iter().for_each(|(_, engine)| engine.signals().stop());
    }
}
