//! Repetitions in a game where either side can force one nearly at will.
//!
//! A slide can always be taken back, so with perfect play it gains nothing but a draw. Scored that
//! way, every line looks alike and two engines repeat in the opening. So a chance to repeat keeps
//! part of the evaluation, and only the third occurrence is a draw.
//!
//! A side that plays to win cannot take a slide back twice, so the engine's own taking back has a
//! price. The opponent's has none: a slide that forces it would look like a gain, and the engine
//! would give up material for what is only a draw.

use super::node::Query;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

/// The centipawns that are given up rather than repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RepetitionPrices {
    /// By the side to move at the root, for the third occurrence.
    pub draw: i32,
    /// By that side and then by its opponent, for taking back a slide.
    pub take_back: [i32; 2],
}

impl RepetitionPrices {
    /// To avoid a repetition, a side must often put up with a king that was dragged into the open.
    /// So it takes much more than to avoid another draw.
    pub const fn for_contempt(contempt: i32) -> Self {
        Self { draw: 6 * contempt, take_back: [3 * contempt, 0] }
    }
}

/// What is left of an evaluation when either side could repeat.
fn damped(evaluation: Option<i32>) -> i32 {
    (evaluation.unwrap_or(0) / 4).clamp(-80, 80)
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of a node that repeats. If it could repeat with one move, alpha rises to that.
    #[inline(always)]
    pub fn score_of_shuffling(&self, position: &G, query: &mut Query) -> Option<i32> {
        let (ply, prices) = (query.ply, &self.shared.request.repetition_prices);
        if self.repeats(position, ply) {
            let chance = damped(self.earlier(ply, 2).evaluation);
            return Some(if self.stands_thrice(position, ply) {
                if ply.is_multiple_of(2) { -prices.draw } else { prices.draw }
            } else if self.key_at(ply, 2) == position.key() {
                chance + prices.take_back[1 - ply % 2]
            } else {
                chance
            });
        }
        if ply > 1 && position.can_take_back() {
            let chance = -damped(self.earlier(ply, 1).evaluation);
            query.alpha = query.alpha.max(chance - prices.take_back[ply % 2]);
        }
        None
    }
}
