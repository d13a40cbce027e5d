//! The evaluation of chess: its network, and the endings that are known better.

mod fortress;
mod known;
mod kpk;

pub use known::is_dead_draw;

use super::nnue::{Aligned, HasNetwork, NnueEvaluator};
use crate::games::chess::Chess;

#[cfg(not(other_network))]
static NETWORK: &Aligned<[u8]> = &Aligned(*include_bytes!("chess.nnue"));
#[cfg(other_network)]
static NETWORK: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("KACHEL_NETWORK")));

pub type ChessEvaluator = NnueEvaluator<Chess>;

impl HasNetwork for Chess {
    fn network_file() -> &'static Aligned<[u8]> {
        NETWORK
    }

    #[inline(always)]
    fn correct(&self, score: i32) -> i32 {
        known::correct(self, score)
    }
}
