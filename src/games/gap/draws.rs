//! Draws in a game where either side can force a repetition nearly at will.
//!
//! A slide can always be taken back, so with perfect play it gains nothing but a draw. Scored that
//! way, every line looks alike and two engines repeat in the opening. So a chance to repeat keeps
//! part of the evaluation, and only the third occurrence is a draw.

use super::Gap;
use crate::games::score::flip;
use crate::games::{Draws, Rules, SearchLine};

/// To avoid a draw, a side must often put up with a king that was dragged into the open. So it
/// takes much more than in other games.
const CONTEMPT_FACTOR: i32 = 8;

/// The centipawns that are given up rather than draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawPrices {
    pub contempt: i32,
    /// By the side to move at the root, for the third occurrence.
    pub threefold: i32,
    /// By either side, for taking back a slide. It suits only games in which no one may repeat:
    /// in a real one, a slide that forces it would look like a gain.
    pub take_back: i32,
}

impl Draws<Gap> for DrawPrices {
    fn with_contempt(contempt: i32) -> Self {
        Self { contempt, threefold: CONTEMPT_FACTOR * contempt, take_back: 0 }
    }

    fn contempt(&self) -> i32 {
        self.contempt
    }

    #[inline(always)]
    fn score(&self, ply: usize) -> i32 {
        flip(-CONTEMPT_FACTOR * self.contempt, ply)
    }

    #[inline(always)]
    fn repetition(
        &self,
        line: &impl SearchLine<Gap>,
        position: &Gap,
        ply: usize,
        alpha: &mut i32,
        _cutoff: Option<i32>,
    ) -> Option<i32> {
        if line.is_repetition(position, ply) {
            let equals = || line.earlier_keys(position, ply).map(|key| key == position.key());
            return Some(if equals().filter(|&is_equal| is_equal).count() >= 2 {
                flip(-self.threefold, ply)
            } else {
                let took_back = equals().next() == Some(true);
                self.chance_to_repeat(line, ply, 2) + i32::from(took_back) * self.take_back
            });
        }
        // Taking back a slide is always legal: the king was safe before it.
        if ply > 1 && position.trail.take_back.is_some() {
            *alpha = (self.chance_to_repeat(line, ply, 1) - self.take_back).max(*alpha);
        }
        None
    }

    /// The share of the draw's score that a position has earned by its exchanges. Few endings can
    /// be won, so a side that plays to win keeps pieces on the board.
    #[inline(always)]
    fn eval_bias(&self, position: &Gap, ply: usize) -> i32 {
        self.score(ply) * (32 - position.board().occupied().len() as i32).max(0) / 32
    }
}

impl DrawPrices {
    /// For the side to move at `ply`, the worth of a return to the position `back` plies before.
    #[inline(always)]
    fn chance_to_repeat(&self, line: &impl SearchLine<Gap>, ply: usize, back: usize) -> i32 {
        let evaluation = line.static_eval(ply, back).unwrap_or(0);
        flip(damped(flip(evaluation, ply + back), self.score(0)), ply)
    }
}

/// What is left of the root side's evaluation when either side could repeat. A deficit that it
/// would play on with counts in full: the chance of a draw that it does not want is no comfort.
fn damped(evaluation: i32, draw_score: i32) -> i32 {
    let accepted = evaluation.max(draw_score).min(0);
    accepted + ((evaluation - accepted) / 2).clamp(-80, 80)
}

#[cfg(test)]
mod tests {
    use super::damped;

    #[test]
    fn without_contempt_both_sides_are_damped_alike() {
        assert_eq!([-1000, -100, 100, 1000].map(|e| damped(e, 0)), [-80, -50, 50, 80]);
    }

    #[test]
    fn a_deficit_counts_in_full_down_to_the_score_of_a_draw() {
        assert_eq!([-1000, -200, -100, 100].map(|e| damped(e, -160)), [-240, -180, -100, 50]);
    }

    #[test]
    fn a_side_that_likes_a_draw_accepts_no_deficit() {
        assert_eq!([-100, 100].map(|e| damped(e, 160)), [-50, 50]);
    }
}
