//! Sliding-gap chess.

mod counts;
mod endings;
mod judgement;
mod rulings;
mod slow;
mod tactics;
mod text;

use kachel::internals::games::gap::Gap;

use crate::conformance::Suite;
use crate::support::{mirror_fen, random_positions, suite};

const START: &str = "rnbqkbnr/pppppppp/8/8/4**2/4**2/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const START_AT_7: &str = "rnbqkbnr/pppppppp/4**2/4**2/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const VECTORS: &str = include_str!("../../vectors/sliding-gap.epd");

/// A random game from each vector: these reach the rare rules far sooner than the start does.
fn sample_positions(plies: usize, seed: u64) -> Vec<Gap> {
    let starts: Vec<Gap> = suite(VECTORS).into_iter().map(|(start, _)| start).collect();
    random_positions(&starts, plies, seed)
}

crate::conformance::conformance_tests!(Suite {
    positions: sample_positions(12, 11),
    chess960: false,
    mirror: mirror_fen,
    moves_tried: 12,
});
