//! The evaluation of Schachen.

mod forces;
mod surroundings;
mod terms;
mod weights;
mod window;

pub use terms::SchachenTerms;

use super::Evaluator;
use super::terms::Terms;
use crate::board::cpu::{AnyCpu, Cpu};
use crate::games::Rules;
use crate::games::schachen::Schachen;

#[derive(Clone, Default)]
pub struct SchachenEvaluator;

impl Evaluator<Schachen> for SchachenEvaluator {
    fn evaluate(&mut self, position: &Schachen, _ply: usize) -> i32 {
        with_narrow_cpu!(AnyCpu::best(), cpu => cpu.run(
            #[inline(always)]
            || SchachenTerms::score(position),
        ))
    }

    /// Explains the view, which is what the search evaluates.
    fn explain(&mut self, position: &Schachen) -> Vec<String> {
        SchachenTerms::table(&position.seen_by(position.side_to_move()))
    }
}
