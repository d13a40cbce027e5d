//! The evaluation of chess: the network, and against a bare king the handcrafted terms.

mod ending;
mod fortress;
mod known;
mod kpk;
mod pawns;
mod pieces;
pub mod terms;
mod weights;

pub use known::is_dead_draw;
pub use terms::ChessTerms;

use super::nnue::Aligned;
use super::nnue::{HasNetwork, NnueEvaluator};

#[cfg(not(other_network))]
static NETWORK: &Aligned<[u8]> = &Aligned(*include_bytes!("chess.nnue"));
#[cfg(other_network)]
static NETWORK: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("KACHEL_NETWORK")));

pub type ChessEvaluator = NnueEvaluator<ChessTerms>;

impl HasNetwork for ChessTerms {
    fn network_file() -> &'static Aligned<[u8]> {
        NETWORK
    }

    #[inline(always)]
    fn correct(position: &Self::Position, score: i32) -> i32 {
        known::correct(position, score)
    }
}
