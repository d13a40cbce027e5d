//! Where games start: in the lines of a file, or in openings that are made up from a seed.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::MatchConfig;
use super::random_openings::RandomOpenings;
use crate::games::Rules;
use crate::record::{Game, OpeningFile};

pub enum Openings<G: Rules> {
    File(OpeningFile<G>),
    Random(RandomOpenings<G>),
}

impl<G: Rules> Openings<G> {
    pub fn new(file: Option<OpeningFile<G>>, config: &MatchConfig, seed: u64) -> Self {
        // Unlike `StdRng`, a generator with a name stays the same in later releases of `rand`.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let Some(mut file) = file else {
            return Self::Random(RandomOpenings::new(rng, config.chess960));
        };
        if config.shuffle {
            file.shuffle(&mut rng);
        }
        Self::File(file)
    }

    /// The opening with this number, from 0. The numbers that are asked for never fall.
    pub fn get(&mut self, number: usize) -> Game<G> {
        match self {
            Self::File(file) => file.get(number),
            Self::Random(random) => random.get(number),
        }
    }
}
