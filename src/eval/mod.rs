//! Static evaluation: one evaluator for each game.

#[macro_use]
pub mod terms;

pub mod chess;
pub mod gap;
pub mod mop_up;
pub mod nnue;
pub mod schachen;

use std::path::Path;

#[cfg(feature = "internals")]
pub use nnue::HasNetwork;

use crate::games::Rules;
use nnue::NetworkError;

/// Judges positions without searching. Each search thread has its own, so it may keep state.
pub trait Evaluator<G: Rules>: Clone + Default + Send + 'static {
    /// Centipawns for the side to move. `ply` is the distance from the root of the search: an
    /// evaluator that works incrementally finds the work on the position's ancestors by it. The
    /// result depends on the position alone. An evaluator chooses its own CPU path.
    fn evaluate(&mut self, position: &G, ply: usize) -> i32;

    /// The evaluator with the network in a file in place of the built-in one.
    fn with_network_file(_path: &Path) -> Result<Self, NetworkError> {
        Err(NetworkError::OtherGame(G::VARIANT))
    }

    /// The lines that the `eval` command prints.
    fn explain(&mut self, position: &G) -> Vec<String>;
}
