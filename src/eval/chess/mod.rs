//! The evaluation of chess: its network, and the endings that are known better.

mod fortress;
mod known;
mod kpk;

pub use known::is_dead_draw;

use super::nnue::{HasNetwork, NnueEvaluator};
use crate::games::chess::Chess;
use crate::platform::Aligned;

pub type ChessEvaluator = NnueEvaluator<Chess>;

impl HasNetwork for Chess {
    #[cfg(not(other_network))]
    fn network_file() -> &'static Aligned<[u8]> {
        large_file!("chess.nnue")
    }

    #[cfg(other_network)]
    fn network_file() -> &'static Aligned<[u8]> {
        large_file!(env!("KACHEL_NETWORK"))
    }

    #[inline(always)]
    fn correct(&self, score: i32) -> i32 {
        known::correct(self, score)
    }
}
