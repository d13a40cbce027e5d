//! Correction history: how far searches ended from the static evaluation in similar positions.

use super::history::{Continuations, apply_gravity, zeroed};
use super::params;
use crate::board::memory::prefetch;
use crate::games::Searchable;

const SLOTS: usize = 16_384;

/// For each side to move: by pawns, by White's pieces, by Black's, by the last two moves, and by
/// the last one.
pub struct CorrectionHistory(Box<[[i16; 2 * SLOTS]; 5]>);

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(zeroed())
    }
}

#[inline(always)]
fn slots<G: Searchable>(position: &G, continuations: Continuations) -> [usize; 5] {
    let [pawns, white, black] = position.structure_keys();
    let last = continuations[0].index() as u64;
    let moves = last * 1021 + continuations[1].index() as u64 * 37;
    let side = position.side_to_move().index();
    [pawns, white, black, moves, last].map(|key| key as usize % SLOTS * 2 + side)
}

impl CorrectionHistory {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn prefetch<G: Searchable>(&self, position: &G, continuations: Continuations) {
        for (table, slot) in self.0.iter().zip(slots(position, continuations)) {
            prefetch(&table[slot]);
        }
    }

    /// Centipawns to add to the static evaluation.
    #[inline(always)]
    pub fn of<G: Searchable>(&self, position: &G, continuations: Continuations) -> i32 {
        let slots = slots(position, continuations);
        let error = |table: usize| i32::from(self.0[table][slots[table]]);
        let weighted = error(0) * params::correction_pawns()
            + (error(1) + error(2)) * params::correction_pieces()
            + error(3) * params::correction_moves()
            + error(4) * params::correction_last_move();
        weighted / 8192
    }

    /// Learns that a search of `depth` ended `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update<G: Searchable>(
        &mut self,
        position: &G,
        continuations: Continuations,
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth * 3).clamp(-4000, 4000);
        for (table, slot) in self.0.iter_mut().zip(slots(position, continuations)) {
            apply_gravity(&mut table[slot], bonus);
        }
    }
}
