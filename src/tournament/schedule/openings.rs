//! Where games start: in the lines of a file, or in openings that are made up from a seed.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::Plan;
use super::random_openings::RandomOpenings;
use crate::games::{Conventions, Rules, StartOptions};
use crate::record::{OpeningFile, TypedGame};
use crate::tournament::files::Identity;
use crate::tournament::{MatchConfig, Runner};

pub enum Openings<G: Rules> {
    File(OpeningFile<G>),
    Random(RandomOpenings<G>),
    StartingPosition,
}

impl<G: Rules> Openings<G> {
    pub fn new(
        file: Option<OpeningFile<G>>,
        config: &MatchConfig,
        plan: &Plan,
        identity: &mut Identity,
    ) -> Self {
        // Unlike `StdRng`, a generator with a name stays the same in later releases of `rand`.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(identity.seed());
        let Some(mut file) = file else {
            let has_one_start = Conventions::of(G::VARIANT).has_one_start && !config.chess960;
            if config.like.is_some() && has_one_start {
                return Self::StartingPosition;
            }
            return Self::Random(RandomOpenings::new(
                rng,
                config.chess960,
                identity.uses_chosen_starts,
            ));
        };
        if config.openings.shuffle {
            file.shuffle(&mut rng);
        }
        // fastchess takes one opening for each cycle, though each encounter gets the next of them.
        let count = if config.like == Some(Runner::Fastchess) { plan.cycles() } else { usize::MAX };
        file.narrow(config.openings.first, count);
        Self::File(file)
    }

    /// The opening with this number, from 0. The numbers that are asked for never fall.
    pub fn get(&mut self, number: usize) -> TypedGame<G> {
        match self {
            Self::File(file) => file.get(number),
            Self::Random(random) => random.get(number),
            Self::StartingPosition => TypedGame::new(G::start(StartOptions::default())),
        }
    }
}
