//! An engine that is set up to tell the truth about positions of any game.

use crate::engine::{Engine, EngineError, Facts, Go, Info, Limits};
use crate::games::Variant;
use crate::record::AnyGame;

pub struct Analyst {
    engine: Engine,
    limits: Limits,
    options: Vec<(String, String)>,
}

impl Analyst {
    /// `limits` hold for each position; with none, a number of nodes suits each game. `options` are
    /// those of UCI.
    pub fn new(
        variant: Variant,
        limits: Limits,
        options: &[(String, String)],
    ) -> Result<Self, EngineError> {
        let mut engine = Engine::new()?;
        engine.set_option("UCI_Variant", variant.name())?;
        engine.set_option("UCI_AnalyseMode", "true")?;
        engine.set_option("Move Overhead", "0")?;
        for (name, value) in options {
            engine.set_option(name, value)?;
        }
        Ok(Self { engine, limits, options: options.to_vec() })
    }

    pub const fn threads(&self) -> usize {
        self.engine.options().threads
    }

    /// After this, no earlier search has a say in the next.
    pub fn forget(&mut self) {
        self.engine.new_game();
    }

    /// The best line of the side to move, by what it can see; among `only_moves` if there are any.
    pub fn search(
        &mut self,
        game: &AnyGame,
        mut only_moves: Vec<String>,
    ) -> Result<Option<Info>, EngineError> {
        if game.variant() != self.engine.options().variant {
            *self = Self::new(game.variant(), self.limits, &self.options)?;
        }
        // A timed search answers a forced move at once, with a score that means nothing.
        if let [forced] = &game.legal_moves()[..] {
            only_moves = vec![forced.clone()];
        }
        let mut limits = self.limits;
        if limits == Limits::default() {
            limits.nodes = Some(Facts::of(game.variant()).analysis_nodes);
        }
        self.engine.set_game(game.clone());
        Ok(self.engine.search(Go { search_moves: only_moves, ..limits.into() })?.into_iter().next())
    }
}
