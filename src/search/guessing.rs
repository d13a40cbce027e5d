//! Moves that rest on a guess at something hidden.
//!
//! Taken at face value, they let a player hold whatever serves best. Many lines then end in a mate
//! that will seldom come, and the engine gives up material to put it off. So a guess may gain only
//! so much, and the more the better its odds are.

use super::node::Node;
use super::score::mated_at;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::{Evaluator, MAX_EVALUATION};
use crate::games::Searchable;

/// A mate in reply to the engine's very next move is worth much to avoid, whatever its odds.
const IMMINENT_MATE_GAIN: i32 = 1000;

/// The most that a guess gains: 165 centipawns at odds of 35%, and 1,200 at 90%.
#[inline(always)]
const fn greatest_gain(odds: u32) -> i32 {
    (400 * odds / (1200 - odds)) as i32
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// What counts of a move's score. The part of the move that needs no guess counts in full, so
    /// `search` may be asked for its score.
    #[inline(always)]
    pub fn weigh_guess(
        &mut self,
        node: &Node<G>,
        (mv, score): (G::Move, i32),
        alpha: i32,
        search: impl FnOnce(&mut Self, G::Move) -> i32,
    ) -> i32 {
        let Some(guess) = node.position.guess(mv).filter(|_| score > alpha) else { return score };
        let ply = node.query.ply;
        let now = node.evaluation.unwrap_or_else(|| self.evaluate(node.position, ply));
        // A player who sacrifices to prepare the move has seen the tile, and so risks nothing.
        let standing = now.max(self.earlier(ply, 2).evaluation.unwrap_or(now));
        let dread = if ply == 1 && score == -mated_at(2) { IMMINENT_MATE_GAIN } else { 0 };
        let ceiling = (standing + greatest_gain(guess.odds) + dread).min(MAX_EVALUATION);
        if score <= ceiling || ceiling >= node.query.beta {
            score.min(ceiling)
        } else {
            search(self, guess.sure_part).max(ceiling)
        }
    }
}
