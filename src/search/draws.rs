//! Draws by rule and by repetition. What one is worth is for the game to say.

use super::node::Query;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{Draws, SearchLine, Searchable};

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of a position that is drawn.
    #[inline(always)]
    pub fn score_if_drawn(&self, position: &G, query: &mut Query) -> Option<i32> {
        // No cutoff by an upcoming repetition in a PV node, whose line must show the move, nor in a
        // singular search, which may have excluded that move.
        let cutoff = (!query.is_pv() && query.excluded == 0).then_some(query.beta);
        self.draws.repetition(self, position, query.ply, &mut query.alpha, cutoff).or_else(|| {
            let is_drawn = position.has_insufficient_material()
                || position.halfmove_clock() >= 100 && !is_mated(position);
            is_drawn.then(|| self.draws.score(query.ply))
        })
    }

    /// How many plies back a position may be the same.
    #[inline(always)]
    fn repetition_window(&self, position: &G, ply: usize) -> usize {
        position.repetition_window().min(self.earlier(ply, 0).plies_from_null)
    }
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> SearchLine<G> for Worker<'_, G, E, C> {
    /// One repetition within the search is enough: whoever could do better would have. A position
    /// from before the root has to stand for the third time.
    #[inline(always)]
    fn is_repetition(&self, position: &G, ply: usize) -> bool {
        let (mut back, mut seen_before) = (0, false);
        for key in self.earlier_keys(position, ply) {
            back += 2;
            if key == position.key() && (back < ply || std::mem::replace(&mut seen_before, true)) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn earlier_keys(&self, position: &G, ply: usize) -> impl Iterator<Item = u64> {
        let window = self.repetition_window(position, ply);
        (0..window / 2).map(move |moves| self.key_at(ply, 2 * moves + 2))
    }

    /// The move at the root is left out: to return to the root is not yet a draw.
    #[inline(always)]
    fn opponent_moves(&self, position: &G, ply: usize) -> impl Iterator<Item = [u64; 2]> {
        let window = self.repetition_window(position, ply).min(ply.saturating_sub(1));
        (0..window.div_ceil(2))
            .map(move |moves| [self.key_at(ply, 2 * moves + 1), self.key_at(ply, 2 * moves)])
    }

    #[inline(always)]
    fn static_eval(&self, ply: usize, back: usize) -> Option<i32> {
        self.earlier(ply, back).static_eval
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &G, ply: usize) -> i32 {
        self.raw_eval(position, ply)
    }
}

#[cold]
fn is_mated<G: Searchable>(position: &G) -> bool {
    position.in_check() && !position.has_legal_move()
}
