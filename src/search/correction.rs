//! Correction history: how far searches ended from the static evaluation in similar positions.

use super::history::{Context, nudge, zeroed};
use super::params;
use crate::board::memory::prefetch;
use crate::games::Searchable;

const SLOTS: usize = 16_384;

/// For each side to move: by pawns, by White's pieces, by Black's, and by the last two moves.
pub struct Corrections(Box<[[i16; 2 * SLOTS]; 4]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(zeroed())
    }
}

#[inline(always)]
fn slots<G: Searchable>(position: &G, context: Context) -> [usize; 4] {
    let [pawns, white, black] = position.structure_keys();
    let moves = (context[0].index() * 1021 + context[1].index() * 37) as u64;
    let side = position.side_to_move().index();
    [pawns, white, black, moves].map(|key| key as usize % SLOTS * 2 + side)
}

impl Corrections {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn prefetch<G: Searchable>(&self, position: &G, context: Context) {
        for (table, slot) in self.0.iter().zip(slots(position, context)) {
            prefetch(&table[slot]);
        }
    }

    /// Centipawns to add to the static evaluation.
    #[inline(always)]
    pub fn of<G: Searchable>(&self, position: &G, context: Context) -> i32 {
        let slots = slots(position, context);
        let error = |table: usize| i32::from(self.0[table][slots[table]]);
        let weighted = error(0) * params::correction_pawns()
            + (error(1) + error(2)) * params::correction_pieces()
            + error(3) * params::correction_moves();
        weighted / 8192
    }

    /// Learns that a search of `depth` ended `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update<G: Searchable>(
        &mut self,
        position: &G,
        context: Context,
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth * 3).clamp(-4000, 4000);
        for (table, slot) in self.0.iter_mut().zip(slots(position, context)) {
            nudge(&mut table[slot], bonus);
        }
    }
}
