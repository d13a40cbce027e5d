//! A neural network that is updated move by move (NNUE).
//!
//! Each side sees the board from its own end. What it sees are the `inputs` of one hidden layer,
//! whose sums, the `accumulator`, change by only a few rows of weights when a piece moves. Both
//! sides' sums, clipped and squared, feed one output that is chosen by the number of pieces.
//! A game that is not on the 8x8 board gives its inputs as `planes`.

mod accumulator;
mod castling;
mod evaluator;
mod file;
pub mod finder;
pub mod inputs;
mod layers;
pub mod network;
pub mod patterns;
pub mod planes;
pub mod tactics;
mod vector;

pub use accumulator::Accumulators;
pub use evaluator::{HasNetwork, NnueEvaluator};
pub use file::NetworkError;
pub use inputs::OnBoard;
#[cfg(feature = "internals")]
pub use layers::InputList;
pub use network::Network;
#[cfg(feature = "internals")]
pub use network::{FeatureSet, Shape};
