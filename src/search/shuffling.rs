//! Repetitions in a game where either side can force one nearly at will.
//!
//! A slide can always be taken back, so with perfect play it gains nothing but a draw. Scored that
//! way, every line looks alike and two engines repeat in the opening. But a side that plays to win
//! cannot take a slide back twice. So taking back has a price, a chance to repeat keeps part of the
//! evaluation, and only the third occurrence is a draw.

use super::node::Query;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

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
                chance + price
            } else {
                chance
            });
        }
        if ply > 1 && position.can_take_back() {
            query.alpha = query.alpha.max(-damped(self.earlier(ply, 1).evaluation) - price);
        }
        None
    }
}
