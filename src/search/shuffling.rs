//! Draws in a game where either side can force a repetition nearly at will.
//!
//! A slide can always be taken back, so with perfect play it gains nothing but a draw. Scored that
//! way, every line looks alike and two engines repeat in the opening. So a chance to repeat keeps
//! part of the evaluation, and only the third occurrence is a draw.

use super::node::Query;
use super::score::flip;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

/// To avoid a draw, a side must often put up with a king that was dragged into the open. So it
/// takes much more than in other games.
pub(super) const CONTEMPT_FACTOR: i32 = 8;

/// The centipawns that are given up rather than repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RepetitionPrices {
    /// By the side to move at the root, for the third occurrence.
    pub draw: i32,
    /// By either side, for taking back a slide. It suits only games in which no one may repeat:
    /// in a real one, a slide that forces it would look like a gain.
    pub take_back: i32,
}

impl RepetitionPrices {
    pub const fn for_contempt(contempt: i32) -> Self {
        Self { draw: CONTEMPT_FACTOR * contempt, take_back: 0 }
    }
}

/// What is left of the root side's evaluation when either side could repeat. A deficit that it
/// would play on with counts in full: the chance of a draw that it does not want is no comfort.
fn damped(evaluation: i32, draw_score: i32) -> i32 {
    let accepted = evaluation.max(draw_score).min(0);
    accepted + ((evaluation - accepted) / 4).clamp(-80, 80)
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of a node that repeats. If it could repeat with one move, alpha rises to that.
    #[inline(always)]
    pub fn score_of_shuffling(&self, position: &G, query: &mut Query) -> Option<i32> {
        let (ply, prices) = (query.ply, &self.shared.request.repetition_prices);
        if self.repeats(position, ply) {
            return Some(if self.stands_thrice(position, ply) {
                flip(-prices.draw, ply)
            } else if self.key_at(ply, 2) == position.key() {
                self.chance_to_repeat(ply, 2) + prices.take_back
            } else {
                self.chance_to_repeat(ply, 2)
            });
        }
        if ply > 1 && position.can_take_back() {
            query.alpha = query.alpha.max(self.chance_to_repeat(ply, 1) - prices.take_back);
        }
        None
    }

    /// For the side to move at `ply`, the worth of a return to the position `back` plies before.
    #[inline(always)]
    fn chance_to_repeat(&self, ply: usize, back: usize) -> i32 {
        let evaluation = self.earlier(ply, back).evaluation.unwrap_or(0);
        flip(damped(flip(evaluation, ply + back), self.draw_score(0)), ply)
    }

    /// The share of the draw's score that a position has earned by its exchanges. Few endings can
    /// be won, so a side that plays to win keeps men on the board.
    #[inline(always)]
    pub fn drift_toward_draw(&self, position: &G, ply: usize) -> i32 {
        self.draw_score(ply) * position.men_gone() / 32
    }
}

#[cfg(test)]
mod tests {
    use super::damped;

    #[test]
    fn without_contempt_both_sides_are_damped_alike() {
        assert_eq!([-1000, -100, 100, 1000].map(|e| damped(e, 0)), [-80, -25, 25, 80]);
    }

    #[test]
    fn a_deficit_counts_in_full_down_to_the_score_of_a_draw() {
        assert_eq!([-1000, -200, -100, 100].map(|e| damped(e, -160)), [-240, -170, -100, 25]);
    }

    #[test]
    fn a_side_that_likes_a_draw_accepts_no_deficit() {
        assert_eq!([-100, 100].map(|e| damped(e, 160)), [-25, 25]);
    }
}
