//! Tests of one engine without games: EPD suites that it must solve, and its perft against ours.

mod perft_peer;
mod problem;
mod results;
mod solver;

pub use perft_peer::{Counted, Counter, PeerConfig, PerftPeer, Verdict};
pub use results::{SolveAttempt, SuiteResult};
pub use solver::{Solver, solving_engine};
