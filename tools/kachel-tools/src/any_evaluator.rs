//! An evaluation chosen at run time, so that a new network can be tried without a build. All tools
//! share it, since each type of evaluator costs a copy of the search for every game and CPU path.

use std::path::Path;

use anyhow::{Context, Result};
use kachel::Variant;
use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::eval::nnue::{Accumulators, Network, OnBoard};
use kachel::internals::eval::schachen::{SchachenEvaluator, SchachenTerms};
use kachel::internals::eval::terms::Terms;
use kachel::internals::eval::{Evaluator, HasNetwork, mop_up};
use kachel::internals::games::Draws;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::{DrawPrices, Gap};
use kachel::internals::games::schachen::Schachen;

use crate::material::Material;

/// A game with the evaluations that can be trained for it.
pub trait Trainable: Material {
    /// What plays where there is no network. Only Schachen has more than material and the mop-up.
    fn handcrafted_score(&self) -> i32;

    /// None where the handcrafted evaluation is used instead.
    fn network_score(&self, evaluator: &mut AnyEvaluator, ply: usize) -> Option<i32>;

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
    fn handcrafted_score(&self) -> i32 {
        material_or_mop_up(self)
    }

    fn correct(&self, score: i32) -> i32 {
        HasNetwork::correct(self, score)
    }

    #[inline(always)]
    fn network_score(&self, evaluator: &mut AnyEvaluator, ply: usize) -> Option<i32> {
        let AnyEvaluator::OnBoard(network) = evaluator else { return None };
        network.judge(AnyCpu::best(), self, ply)
    }
}

impl Trainable for Gap {
    const REPEATS_AT_WILL: bool = true;

    fn handcrafted_score(&self) -> i32 {
        material_or_mop_up(self)
    }

    fn correct(&self, score: i32) -> i32 {
        HasNetwork::correct(self, score)
    }

    fn draws(bans_repetitions: bool) -> DrawPrices {
        let (threefold, take_back) = if bans_repetitions { (300, 300) } else { (120, 0) };
        DrawPrices { contempt: 0, threefold, take_back }
    }

    #[inline(always)]
    fn network_score(&self, evaluator: &mut AnyEvaluator, ply: usize) -> Option<i32> {
        let AnyEvaluator::OnBoard(network) = evaluator else { return None };
        network.judge(AnyCpu::best(), self, ply)
    }
}

impl Trainable for Schachen {
    fn handcrafted_score(&self) -> i32 {
        SchachenTerms::score(self)
    }

    fn network_score(&self, evaluator: &mut AnyEvaluator, ply: usize) -> Option<i32> {
        let AnyEvaluator::OnTable(network) = evaluator else { return None };
        Some(network.evaluate(self, ply))
    }
}

fn material_or_mop_up(position: &(impl OnBoard + Material)) -> i32 {
    match mop_up::strong_side(position) {
        Some(_) => mop_up::score(position),
        None => position.balance(),
    }
}

#[derive(Clone, Default)]
pub enum AnyEvaluator {
    #[default]
    Handcrafted,
    /// A network for chess or sliding-gap.
    OnBoard(Accumulators),
    OnTable(SchachenEvaluator),
    Material,
}

impl AnyEvaluator {
    /// A network, or with none the handcrafted evaluation.
    pub fn new(variant: Variant, network: Option<&Path>) -> Result<Self> {
        let Some(path) = network else { return Ok(Self::Handcrafted) };
        let network = read_network(path, variant)?;
        Ok(match variant {
            Variant::Schachen => Self::OnTable(SchachenEvaluator::new(network)),
            Variant::Chess | Variant::SlidingGap => {
                Self::OnBoard(Accumulators::new(network.into()))
            }
        })
    }
}

pub fn read_network(path: &Path, variant: Variant) -> Result<Network> {
    Network::open(path, variant).with_context(|| format!("cannot use {}", path.display()))
}

impl<G: Trainable> Evaluator<G> for AnyEvaluator {
    fn evaluate(&mut self, position: &G, ply: usize) -> i32 {
        let score = match self {
            Self::Material => return position.balance(),
            _ => position.network_score(self, ply),
        };
        position.correct(score.unwrap_or_else(|| position.handcrafted_score()))
    }

    fn explain(&mut self, position: &G) -> Vec<String> {
        vec![format!("{:+} cp for the side to move", self.evaluate(position, 0))]
    }
}
