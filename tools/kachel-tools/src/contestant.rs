//! An evaluation chosen at run time, so that a new network can be tried without a build. All tools
//! share it, since each type of evaluator costs a copy of the search for every game and CPU path.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use kachel::Variant;
use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::eval::Evaluator;
use kachel::internals::eval::chess::ChessTerms;
use kachel::internals::eval::gap::GapTerms;
use kachel::internals::eval::nnue::{Accumulators, Network};
use kachel::internals::eval::schachen::SchachenTerms;
use kachel::internals::eval::terms::Terms;
use kachel::internals::games::Draws;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::{DrawPrices, Gap};
use kachel::internals::games::schachen::Schachen;

use crate::material::Material;

/// A game with the evaluations that can be trained for it.
pub trait Trainable: Material {
    type Terms: Terms<Position = Self>;

    /// None where the handcrafted evaluation is used instead.
    fn network_score(&self, network: &mut Accumulators, ply: usize) -> Option<i32>;

    /// Whether most games would end in the opening if a repetition were free.
    const REPEATS_AT_WILL: bool = false;

    /// Draws in training: alike for both sides, since one searcher may play both.
    fn draws(_bans_repetitions: bool) -> Self::Draws {
        Self::Draws::with_contempt(0)
    }
}

impl Trainable for Chess {
    type Terms = ChessTerms;

    #[inline(always)]
    fn network_score(&self, network: &mut Accumulators, ply: usize) -> Option<i32> {
        network.judge(AnyCpu::best(), self, ply)
    }
}

impl Trainable for Gap {
    type Terms = GapTerms;

    const REPEATS_AT_WILL: bool = true;

    fn draws(bans_repetitions: bool) -> DrawPrices {
        let (threefold, take_back) = if bans_repetitions { (300, 300) } else { (120, 0) };
        DrawPrices { contempt: 0, threefold, take_back }
    }

    #[inline(always)]
    fn network_score(&self, network: &mut Accumulators, ply: usize) -> Option<i32> {
        network.judge(AnyCpu::best(), self, ply)
    }
}

impl Trainable for Schachen {
    type Terms = SchachenTerms;

    fn network_score(&self, _: &mut Accumulators, _: usize) -> Option<i32> {
        None
    }
}

#[derive(Clone, Default)]
pub enum Contestant {
    #[default]
    Handcrafted,
    Network(Accumulators),
    Material,
}

impl Contestant {
    /// A network, or with none the handcrafted evaluation.
    pub fn new(variant: Variant, network: Option<&Path>) -> Result<Self> {
        let Some(path) = network else { return Ok(Self::Handcrafted) };
        ensure!(variant != Variant::Schachen, "Schachen has no network");
        Ok(Self::Network(Accumulators::new(read_network(path, variant)?.into())))
    }
}

pub fn read_network(path: &Path, variant: Variant) -> Result<Network> {
    Network::open(path, variant).with_context(|| format!("cannot use {}", path.display()))
}

impl<G: Trainable> Evaluator<G> for Contestant {
    fn evaluate(&mut self, position: &G, ply: usize) -> i32 {
        let score = match self {
            Self::Handcrafted => None,
            Self::Network(network) => position.network_score(network, ply),
            Self::Material => Some(position.balance()),
        };
        score.unwrap_or_else(|| G::Terms::score(position))
    }

    fn explain(&mut self, position: &G) -> Vec<String> {
        G::Terms::table(position)
    }
}
