//! A neural network that is updated move by move (NNUE), for chess and sliding-gap.
//!
//! Each side sees the board from its own end. What it sees are the `inputs` of one hidden layer,
//! whose sums, the `accumulator`, change by only a few rows of weights when a piece moves. Both
//! sides' sums, clipped and squared, feed one output that is chosen by the number of pieces.

mod accumulator;
mod file;
pub mod inputs;
pub mod network;
mod vector;

pub use accumulator::Accumulators;
pub use file::{Aligned, NetworkError};
pub use inputs::OnBoard;
pub use network::Network;
#[cfg(feature = "internals")]
pub use network::Shape;
