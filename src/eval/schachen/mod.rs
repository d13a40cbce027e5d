//! The evaluation of Schachen: handcrafted terms, and a network that has learned what they miss.

mod inputs;
mod material;
mod surroundings;
mod terms;
mod weights;
mod window;

use std::path::Path;

pub use inputs::Inputs;
pub use terms::SchachenTerms;

use super::Evaluator;
use super::nnue::planes::PlaneAccumulators;
use super::nnue::{Network, NetworkError};
use super::terms::Terms;
use crate::board::cpu::{AnyCpu, Cpu};
use crate::games::Rules;
use crate::games::schachen::Schachen;

#[derive(Clone)]
pub struct SchachenEvaluator(PlaneAccumulators);

impl SchachenEvaluator {
    pub fn new(network: Network) -> Self {
        Self(PlaneAccumulators::new(network.into()))
    }

    pub fn judge(&mut self, cpu: AnyCpu, position: &Schachen, ply: usize) -> i32 {
        let Inputs { views, bucket, handcrafted } = with_narrow_cpu!(cpu, cpu => cpu.run(
            #[inline(always)]
            || Inputs::of(position),
        ));
        handcrafted + self.0.judge(cpu, &views, (position.side_to_move(), bucket), ply)
    }
}

impl Default for SchachenEvaluator {
    fn default() -> Self {
        Self::new(Network::built_in(large_file!("schachen.nnue")))
    }
}

impl Evaluator<Schachen> for SchachenEvaluator {
    fn evaluate(&mut self, position: &Schachen, ply: usize) -> i32 {
        self.judge(AnyCpu::best(), position, ply)
    }

    fn with_network_file(path: &Path) -> Result<Self, NetworkError> {
        Network::open(path, Schachen::VARIANT).map(Self::new)
    }

    /// Explains the view, which is what the search evaluates.
    fn explain(&mut self, position: &Schachen) -> Vec<String> {
        let view = position.seen_by(position.side_to_move());
        let for_white = position.side_to_move().pick(1, -1) * self.evaluate(&view, 0);
        let mut lines = SchachenTerms::table(&view);
        lines.push(format!("Network: {}", self.0.network().shape()));
        lines.push(format!("Final evaluation, with the network: {for_white:+} cp for White"));
        lines
    }
}
