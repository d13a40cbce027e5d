//! An engine in this process, set to a level or a rating.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use kachel::Variant;
use kachel::internals::engine::Limits;
use kachel::internals::engine::skill::Level;
use kachel::internals::games::Rules;
use kachel::internals::record::TypedGame;
use rand::{RngExt, SeedableRng};

use super::Random;
use crate::player::Player;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Conditions {
    /// Positions or games for each figure
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pub count: u32,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 50)]
    move_time: u64,
    /// Stops Crazy after this many nodes, so that a busy machine changes nothing
    #[arg(long)]
    crazy_nodes: Option<u64>,
    /// Plays without the opening book
    #[arg(long)]
    no_book: bool,
    /// Another seed gives other positions and games
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Conditions {
    pub fn rng(&self) -> Random {
        Random::seed_from_u64(self.seed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Level(Level),
    Elo(u32),
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => f.pad(Level::NAMES[*level as usize]),
            Self::Elo(elo) => elo.fmt(f),
        }
    }
}

pub struct Opponent(Player);

impl Opponent {
    pub fn new(strength: Strength, variant: Variant, conditions: &Conditions) -> Result<Self> {
        let limits = Limits {
            move_time: Some(Duration::from_millis(conditions.move_time)),
            nodes: conditions.crazy_nodes.filter(|_| strength == Strength::Level(Level::Crazy)),
            ..Limits::default()
        };
        let mut player = Player::new(variant, limits)?;
        let (engine, is_rated) = (&mut player.engine, matches!(strength, Strength::Elo(_)));
        engine.set_option("OwnBook", &(!conditions.no_book).to_string())?;
        engine.set_option("UCI_LimitStrength", &is_rated.to_string())?;
        engine.set_option(if is_rated { "UCI_Elo" } else { "Level" }, &strength.to_string())?;
        Ok(Self(player))
    }

    pub fn choose<G: Rules>(
        &mut self,
        game: &TypedGame<G>,
        rng: &mut Random,
    ) -> Result<Option<G::Move>> {
        self.0.engine.set_option("Seed", &rng.random_range(1..=i32::MAX).to_string())?;
        self.0.choose(game)
    }
}
