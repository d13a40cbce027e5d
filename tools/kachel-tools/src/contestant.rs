//! An evaluation chosen at run time, so that a new network can be tried without a build. All tools
//! share it, since each type of evaluator costs a copy of the search for every game and CPU path.

use std::path::Path;

use anyhow::{Context, Result};
use kachel::Variant;
use kachel::internals::board::cpu::{AnyCpu, Cpu};
use kachel::internals::eval::chess::ChessTerms;
use kachel::internals::eval::gap::GapTerms;
use kachel::internals::eval::nnue::{Accumulators, Network};
use kachel::internals::eval::schachen::{SchachenEvaluator, SchachenTerms};
use kachel::internals::eval::terms::Terms;
use kachel::internals::eval::{Evaluator, HasNetwork};
use kachel::internals::games::Draws;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::{DrawPrices, Gap};
use kachel::internals::games::schachen::Schachen;

use crate::material::Material;

/// A game with the evaluations that can be trained for it.
pub trait Trainable: Material {
    type Terms: Terms<Position = Self>;

    /// None where the handcrafted evaluation is used instead.
    fn network_score(&self, contestant: &mut Contestant, ply: usize) -> Option<i32>;

    /// What is left of a score in an ending that the game knows better.
    fn correct(&self, score: i32) -> i32 {
        score
    }

    /// Whether most games would end in the opening if a repetition were free.
    const REPEATS_AT_WILL: bool = false;

    /// Draws in training: alike for both sides, since one searcher may play both.
    fn draws(_bans_repetitions: bool) -> Self::Draws {
        Self::Draws::with_contempt(0)
    }
}

impl Trainable for Chess {
    type Terms = ChessTerms;

    fn correct(&self, score: i32) -> i32 {
        ChessTerms::correct(self, score)
    }

    #[inline(always)]
    fn network_score(&self, contestant: &mut Contestant, ply: usize) -> Option<i32> {
        let Contestant::OnBoard(network) = contestant else { return None };
        network.judge(AnyCpu::best(), self, ply)
    }
}

impl Trainable for Gap {
    type Terms = GapTerms;

    const REPEATS_AT_WILL: bool = true;

    fn correct(&self, score: i32) -> i32 {
        GapTerms::correct(self, score)
    }

    fn draws(bans_repetitions: bool) -> DrawPrices {
        let (threefold, take_back) = if bans_repetitions { (300, 300) } else { (120, 0) };
        DrawPrices { contempt: 0, threefold, take_back }
    }

    #[inline(always)]
    fn network_score(&self, contestant: &mut Contestant, ply: usize) -> Option<i32> {
        let Contestant::OnBoard(network) = contestant else { return None };
        network.judge(AnyCpu::best(), self, ply)
    }
}

impl Trainable for Schachen {
    type Terms = SchachenTerms;

    fn network_score(&self, contestant: &mut Contestant, ply: usize) -> Option<i32> {
        let Contestant::OnTable(network) = contestant else { return None };
        Some(network.evaluate(self, ply))
    }
}

#[derive(Clone, Default)]
pub enum Contestant {
    #[default]
    Handcrafted,
    /// A network for chess or sliding-gap.
    OnBoard(Accumulators),
    OnTable(SchachenEvaluator),
    Material,
}

impl Contestant {
    /// A network, or with none the handcrafted evaluation.
    pub fn new(variant: Variant, network: Option<&Path>) -> Result<Self> {
        let Some(path) = network else { return Ok(Self::Handcrafted) };
        let network = read_network(path, variant)?;
        Ok(match variant {
            Variant::Schachen => Self::OnTable(SchachenEvaluator::new(network)),
            _ => Self::OnBoard(Accumulators::new(network.into())),
        })
    }
}

pub fn read_network(path: &Path, variant: Variant) -> Result<Network> {
    Network::open(path, variant).with_context(|| format!("cannot use {}", path.display()))
}

impl<G: Trainable> Evaluator<G> for Contestant {
    fn evaluate(&mut self, position: &G, ply: usize) -> i32 {
        let score = match self {
            Self::Material => return position.balance(),
            _ => position.network_score(self, ply),
        };
        position.correct(score.unwrap_or_else(|| {
            kachel::with_narrow_cpu!(AnyCpu::best(), cpu => cpu.run(
                #[inline(always)]
                || G::Terms::score(position),
            ))
        }))
    }

    fn explain(&mut self, position: &G) -> Vec<String> {
        G::Terms::table(position)
    }
}
