//! The evaluator of a game that has a network: that, and against a bare king the handcrafted terms.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use super::{Accumulators, Aligned, Network, NetworkError, OnBoard};
use crate::board::cpu::AnyCpu;
use crate::eval::Evaluator;
use crate::eval::terms::Terms;
use crate::games::Rules;

/// Handcrafted terms that a built-in network takes over from.
pub trait HasNetwork: Terms<Position: OnBoard> + Clone + 'static {
    fn network_file() -> &'static Aligned<[u8]>;

    /// What is left of a score in an ending that the game knows better.
    #[inline(always)]
    fn correct(_position: &Self::Position, score: i32) -> i32 {
        score
    }
}

#[derive(Clone)]
pub struct NnueEvaluator<T>(Accumulators, PhantomData<fn() -> T>);

impl<T> NnueEvaluator<T> {
    pub fn new(network: Network) -> Self {
        Self(Accumulators::new(Arc::new(network)), PhantomData)
    }
}

impl<T: HasNetwork> Default for NnueEvaluator<T> {
    fn default() -> Self {
        Self::new(Network::built_in(T::network_file()))
    }
}

impl<T: HasNetwork> Evaluator<T::Position> for NnueEvaluator<T> {
    #[inline(always)]
    fn evaluate(&mut self, position: &T::Position, ply: usize) -> i32 {
        let score = self.0.judge(AnyCpu::best(), position, ply);
        T::correct(position, score.unwrap_or_else(|| score_seldom::<T>(position)))
    }

    fn with_network_file(path: &Path) -> Result<Self, NetworkError> {
        Network::open(path, T::Position::VARIANT).map(Self::new)
    }

    fn explain(&mut self, position: &T::Position) -> Vec<String> {
        let mut lines = T::table(position);
        lines.push(format!("Network: {}", self.0.network().shape()));
        lines.push(match self.0.judge(AnyCpu::best(), position, 0) {
            Some(score) => {
                let for_white = position.side_to_move().pick(score, -score);
                format!("Network evaluation, which the search uses: {for_white:+} cp for White")
            }
            None => "The search uses the handcrafted evaluation against a bare king".into(),
        });
        let plain = self.0.judge(AnyCpu::best(), position, 0).unwrap_or_else(|| T::score(position));
        let known = position.side_to_move().pick(1, -1) * T::correct(position, plain);
        if known.abs() != plain.abs() {
            lines.push(format!("What is known of this ending makes that {known:+} cp for White"));
        }
        lines
    }
}

/// One copy for all CPU paths, out of the way of the network's code.
#[cold]
#[inline(never)]
fn score_seldom<T: Terms>(position: &T::Position) -> i32 {
    T::score(position)
}
