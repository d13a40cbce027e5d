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
    pub fn search<G: Rules>(&mut self, game: &TypedGame<G>) -> Result<Vec<Info>> {
        let moves: Vec<_> = game.history().map(|(position, mv)| position.uci(mv)).collect();
        let moves: Vec<_> = moves.iter().map(String::as_str).collect();
        self.engine.set_position(Some(&game.start().fen()), &moves)?;
        Ok(self.engine.search(self.limits.into())?)
    }

    /// None if there is no legal move.
    pub fn choose<G: Rules>(&mut self, game: &TypedGame<G>) -> Result<Option<G::Move>> {
        let lines = self.search(game)?;
        let best = lines.first().and_then(|best| best.pv.first());
        Ok(best.map(|mv| game.position().parse_uci(mv)).transpose()?)
    }
}
