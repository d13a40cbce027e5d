//! The whole engine in this process, asked about typed games.

use anyhow::Result;
use kachel::Variant;
use kachel::internals::engine::{Engine, Info, Limits};
use kachel::internals::games::Rules;
use kachel::internals::record::TypedGame;

pub struct Player {
    pub engine: Engine,
    pub limits: Limits,
}

impl Player {
    pub fn new(variant: Variant, limits: Limits) -> Result<Self> {
        let mut engine = Engine::new()?;
        engine.set_option("UCI_Variant", variant.name())?;
        Ok(Self { engine, limits })
    }

    /// The last report of each line, best first.
    pub fn search<G: Rules>(&mut self, game: &TypedGame<G>) -> Result<Vec<Info<G::Move>>> {
        Ok(self.engine.search(game, self.limits)?)
    }

    /// None if there is no legal move.
    pub fn choose<G: Rules>(&mut self, game: &TypedGame<G>) -> Result<Option<G::Move>> {
        Ok(self.engine.best_move(game, self.limits)?)
    }
}
