//! The evaluation of sliding-gap chess: its network, and the endings that have been solved.

mod known;
pub mod rooks;

#[cfg(feature = "internals")]
pub use known::material_bonus;
pub use known::{is_dead_draw, moves_until_mated};

use super::nnue::{HasNetwork, NnueEvaluator};
use crate::games::gap::Gap;
use crate::platform::Aligned;

pub type GapEvaluator = NnueEvaluator<Gap>;

impl HasNetwork for Gap {
    fn network_file() -> &'static Aligned<[u8]> {
        large_file!("gap.nnue")
    }

    #[inline(always)]
    fn correct(&self, score: i32) -> i32 {
        known::correct(self, score)
    }
}
