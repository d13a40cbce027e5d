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

const TAKE_BACK_PRICE_PER_CONTEMPT: i32 = 3;

/// What is left of an evaluation when either side could repeat.
fn damped(evaluation: Option<i32>) -> i32 {
    (evaluation.unwrap_or(0) / 4).clamp(-80, 80)
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of a node that repeats. If it could repeat with one move, alpha rises to that.
    #[inline(always)]
    pub fn score_of_shuffling(&self, position: &G, query: &mut Query) -> Option<i32> {
        let (ply, price) = (query.ply, self.shared.request.repetition_price);
        if self.repeats(position, ply) {
            let chance = damped(self.earlier(ply, 2).evaluation);
            return Some(if self.stands_thrice(position, ply) {
                if ply.is_multiple_of(2) { -price } else { price }
            } else if self.key_at(ply, 2) == position.key() {
                chance + self.take_back_price(ply - 1)
            } else {
                chance
            });
        }
        if ply > 1 && position.can_take_back() {
            let chance = -damped(self.earlier(ply, 1).evaluation);
            query.alpha = query.alpha.max(chance - self.take_back_price(ply));
        }
        None
    }

    /// What the side to move at `ply` pays to take back a slide.
    #[inline(always)]
    fn take_back_price(&self, ply: usize) -> i32 {
        let contempt = if ply.is_multiple_of(2) { self.shared.request.contempt } else { 0 };
        TAKE_BACK_PRICE_PER_CONTEMPT * contempt
    }
}
