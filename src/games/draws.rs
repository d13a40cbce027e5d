//! How a game values draws. [`Contempt`] is the plainest way.

use super::score::flip;

/// The line that the search is in, as far as a game may ask about it.
pub trait SearchLine<G> {
    /// Whether the position at `ply` has stood before: once within the search, or twice in all.
    fn is_repetition(&self, position: &G, ply: usize) -> bool;

    /// The keys of the earlier positions that could equal the one at `ply`, the latest first.
    fn earlier_keys(&self, position: &G, ply: usize) -> impl Iterator<Item = u64>;

    /// The keys before and after each of the opponent's moves in the search that could still be
    /// undone, the latest first.
    fn opponent_moves(&self, position: &G, ply: usize) -> impl Iterator<Item = [u64; 2]>;

    /// The static evaluation `back` plies before `ply`; none in check or before the root.
    fn static_eval(&self, ply: usize, back: usize) -> Option<i32>;

    /// Asks the evaluator about the position at `ply`.
    fn evaluate(&mut self, position: &G, ply: usize) -> i32;
}

pub trait Draws<G>: Copy + Send + Sync + 'static {
    /// For a side to move at the root that dislikes a draw by so many centipawns.
    fn with_contempt(contempt: i32) -> Self;

    fn contempt(&self) -> i32;

    /// A draw, for the side to move at `ply`.
    #[inline(always)]
    fn score(&self, ply: usize) -> i32 {
        flip(-self.contempt(), ply)
    }

    /// The score of a position that repeats. For one that does not, `alpha` may rise to what the
    /// side to move can be sure of by repeating; if that reaches `cutoff`, it may serve as the score.
    #[inline(always)]
    fn repetition(
        &self,
        line: &impl SearchLine<G>,
        position: &G,
        ply: usize,
        _alpha: &mut i32,
        _cutoff: Option<i32>,
    ) -> Option<i32> {
        line.is_repetition(position, ply).then(|| self.score(ply))
    }

    /// What the nearness of a draw adds to the static evaluation.
    #[inline(always)]
    fn eval_bias(&self, _position: &G, _ply: usize) -> i32 {
        0
    }
}

/// Every draw is worth this much less than zero to the side to move at the root.
#[derive(Clone, Copy, Debug)]
pub struct Contempt(i32);

impl<G> Draws<G> for Contempt {
    fn with_contempt(contempt: i32) -> Self {
        Self(contempt)
    }

    #[inline(always)]
    fn contempt(&self) -> i32 {
        self.0
    }
}
