//! Static evaluation: one evaluator for each game.

#[macro_use]
pub mod terms;

pub mod chess;
pub mod gap;
mod learned;
pub mod nnue;
pub mod schachen;

use crate::board::cpu::Cpu;
use crate::games::Rules;

/// No evaluation goes beyond this many centipawns; the scores above it are proofs.
pub const MAX_EVALUATION: i32 = 20_000;

/// Judges positions without searching. Each search thread has its own, so it may keep state.
pub trait Evaluator<G: Rules>: Clone + Default + Send + 'static {
    /// Centipawns for the side to move. `ply` is the distance from the root of the search: an
    /// evaluator that works incrementally finds the work on the position's ancestors by it. The
    /// result depends on the position alone.
    fn evaluate<C: Cpu>(&mut self, cpu: C, position: &G, ply: usize) -> i32;

    /// The lines that the `eval` command prints.
    fn explain(&mut self, position: &G) -> Vec<String>;
}
