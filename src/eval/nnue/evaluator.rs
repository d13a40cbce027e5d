//! The evaluator of the games on the 8x8 board: a network, the mop-up terms against a bare king,
//! and what the game knows of its endings.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use super::{Accumulators, Network, NetworkError, OnBoard};
use crate::board::cpu::AnyCpu;
use crate::eval::{Evaluator, mop_up};
use crate::platform::Aligned;

/// A game with a built-in network.
pub trait HasNetwork: OnBoard {
    fn network_file() -> &'static Aligned<[u8]>;

    /// The `score` for the side to move, corrected in endings that the game knows better.
    fn correct(&self, score: i32) -> i32;
}

#[derive(Clone)]
pub struct NnueEvaluator<G>(Accumulators, PhantomData<fn() -> G>);

impl<G: HasNetwork> NnueEvaluator<G> {
    pub fn new(network: Network) -> Self {
        Self(Accumulators::new(Arc::new(network)), PhantomData)
    }

    #[inline(always)]
    fn uncorrected(&mut self, position: &G, ply: usize) -> i32 {
        let score = self.0.judge(AnyCpu::best(), position, ply);
        score.unwrap_or_else(|| mop_up::score(position))
    }
}

impl<G: HasNetwork> Default for NnueEvaluator<G> {
    fn default() -> Self {
        Self::new(Network::built_in(G::network_file()))
    }
}

impl<G: HasNetwork> Evaluator<G> for NnueEvaluator<G> {
    #[inline(always)]
    fn evaluate(&mut self, position: &G, ply: usize) -> i32 {
        position.correct(self.uncorrected(position, ply))
    }

    fn with_network_file(path: &Path) -> Result<Self, NetworkError> {
        Network::open(path, G::VARIANT).map(Self::new)
    }

    fn explain(&mut self, position: &G) -> Vec<String> {
        let (board, sign) = (position.placement().board(), position.side_to_move().pick(1, -1));
        let plain = self.uncorrected(position, 0);
        let mut lines = vec![format!("Network: {}", self.0.network().shape())];
        if let Some(strong) = mop_up::strong_side(position) {
            for (name, term) in mop_up::terms(board, strong) {
                lines.push(format!("{name:<24}{:>+8}", strong.pick(term, -term)));
            }
            lines.push(format!(
                "Mop-up evaluation against a bare king: {:+} cp for White",
                sign * plain
            ));
        } else {
            lines.push(format!("Network evaluation: {:+} cp for White", sign * plain));
        }
        let known = sign * position.correct(plain);
        lines.push(format!(
            "Final evaluation, with what is known of endings: {known:+} cp for White"
        ));
        lines
    }
}
