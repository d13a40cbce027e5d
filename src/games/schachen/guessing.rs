//! Turns that rest on a guess at a hidden tile.
//!
//! Taken at face value, they let a player hold whatever serves best. Many lines then end in a mate
//! that will seldom come, and the engine gives up material to put it off. So a guess may gain only
//! so much, and the more the better its chance is.

use super::{CERTAIN, Move, Schachen, proof};
use crate::games::score::{MAX_EVALUATION, mated_at};
use crate::games::{Hidden, SearchLine, Searched};

/// A mate in reply to the engine's very next move is worth much to avoid, whatever its chance.
const IMMINENT_MATE_GAIN: i32 = 1000;

/// The most that a guess gains: 165 centipawns at a chance of 35%, and 1,200 at 90%.
#[inline(always)]
const fn greatest_gain(chance: u32) -> i32 {
    (400 * chance / (1200 - chance)) as i32
}

impl Schachen {
    /// If the turn drops a tile that the hand may not hold: the chance that it does, in
    /// thousandths.
    #[doc(hidden)]
    #[inline(always)]
    pub fn chance_of_guess(&self, mv: Move) -> Option<u32> {
        let chance = self.stock(self.side).chance_of(&self.table, self.side, mv.drop?.kind);
        (chance < CERTAIN).then_some(chance)
    }
}

/// Remembers the last proofs, which are costly.
#[derive(Default)]
pub struct HiddenTiles {
    /// The plies of a mate that holds in every deal.
    proven: Option<u32>,
    /// The plies of one that could not be proven, and the budget that was not enough.
    doubted: (u32, u64),
}

impl Hidden<Schachen> for HiddenTiles {
    const EXISTS: bool = true;

    #[inline(always)]
    fn known_part(position: &Schachen, mv: Move) -> Move {
        if position.chance_of_guess(mv).is_some() { mv.with(None) } else { mv }
    }

    /// The step without the drop counts in full, so `search` may be asked for its score.
    #[inline(always)]
    fn final_score<L: SearchLine<Schachen>>(
        Searched { position, ply, static_eval, alpha, beta, mv, score }: Searched<Schachen>,
        line: &mut L,
        search: impl FnOnce(&mut L, Move) -> i32,
    ) -> i32 {
        let Some(chance) = position.chance_of_guess(mv).filter(|_| score > alpha) else {
            return score;
        };
        let now = static_eval.unwrap_or_else(|| line.evaluate(position, ply));
        // A player who sacrifices to prepare the move has seen the tile, and so risks nothing.
        let standing = now.max(line.static_eval(ply, 2).unwrap_or(now));
        let dread = if ply == 1 && score == -mated_at(2) { IMMINENT_MATE_GAIN } else { 0 };
        let ceiling = (standing + greatest_gain(chance) + dread).min(MAX_EVALUATION);
        if score <= ceiling || ceiling >= beta {
            score.min(ceiling)
        } else {
            search(line, mv.with(None)).max(ceiling)
        }
    }

    fn proves_mate(&mut self, position: &Schachen, plies: u32, budget: u64) -> bool {
        let was_in_vain = self.doubted.0 == plies && budget < 2 * self.doubted.1;
        if self.proven != Some(plies) && !was_in_vain {
            self.doubted = (plies, budget);
            if proof::mate_is_certain(position, plies, &mut { budget }) {
                self.proven = Some(plies);
            }
        }
        self.proven == Some(plies)
    }
}
