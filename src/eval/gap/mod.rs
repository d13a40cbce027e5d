//! The evaluation of sliding-gap chess: the network, and against a bare king the handcrafted terms.
//! Those are the terms of chess with weights of their own, and more for the gap and the slides.

mod barrier;
mod known;
pub mod rooks;
mod slides;
pub mod terms;
mod weights;

#[cfg(feature = "internals")]
pub use known::material_bonus;
pub use known::{is_dead_draw, moves_until_mated};
pub use terms::GapTerms;

use super::nnue::Aligned;
use super::nnue::{HasNetwork, NnueEvaluator};

static NETWORK: &Aligned<[u8]> = &Aligned(*include_bytes!("gap.nnue"));

pub type GapEvaluator = NnueEvaluator<GapTerms>;

impl HasNetwork for GapTerms {
    fn network_file() -> &'static Aligned<[u8]> {
        NETWORK
    }

    #[inline(always)]
    fn correct(position: &Self::Position, score: i32) -> i32 {
        known::correct(position, score)
    }
}
