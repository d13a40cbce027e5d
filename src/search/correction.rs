//! Correction history: how far searches ended from the static evaluation in similar positions.
//!
//! An error that goes with a structure is the same in every line, so all threads learn those
//! together. A race can lose an update, which does no harm.

use std::sync::Arc;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::history::{Continuations, apply_gravity};
use super::params;
use crate::board::memory::prefetch;
use crate::games::Searchable;

const SLOTS: usize = 16_384;
/// The tables that go by structure. The others have so few slots in use that threads would fight
/// over their cache lines.
const SHARED_TABLES: usize = 3;

/// For each side to move: by pawns, by White's pieces, by Black's, by the last two moves, and by
/// the last one.
pub struct CorrectionHistory([Arc<[AtomicI16; 2 * SLOTS]>; 5]);

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(std::array::from_fn(|_| {
            let table: Arc<[_]> = (0..2 * SLOTS).map(|_| AtomicI16::new(0)).collect();
            table.try_into().unwrap_or_else(|_| unreachable!("the table has that many slots"))
        }))
    }
}

impl CorrectionHistory {
    /// One for a further thread.
    pub fn for_helper(&self) -> Self {
        let mut helper = Self::default();
        helper.0[..SHARED_TABLES].clone_from_slice(&self.0[..SHARED_TABLES]);
        helper
    }

    pub fn clear(&self) {
        for counter in self.0.iter().flat_map(|table| table.iter()) {
            counter.store(0, Relaxed);
        }
    }

    #[inline(always)]
    fn counters<G: Searchable>(
        &self,
        position: &G,
        continuations: Continuations,
    ) -> [&AtomicI16; 5] {
        let [pawns, white, black] = position.structure_keys();
        let last = continuations[0].index() as u64;
        let moves = last * 1021 + continuations[1].index() as u64 * 37;
        let (keys, side) = ([pawns, white, black, moves, last], position.side_to_move().index());
        std::array::from_fn(|table| &self.0[table][keys[table] as usize % SLOTS * 2 + side])
    }

    #[inline(always)]
    pub fn prefetch<G: Searchable>(&self, position: &G, continuations: Continuations) {
        for counter in self.counters(position, continuations) {
            prefetch(counter);
        }
    }

    /// Centipawns to add to the static evaluation.
    #[inline(always)]
    pub fn of<G: Searchable>(&self, position: &G, continuations: Continuations) -> i32 {
        let counters = self.counters(position, continuations);
        let error = |table: usize| i32::from(counters[table].load(Relaxed));
        let weighted = error(0) * params::correction_pawns()
            + (error(1) + error(2)) * params::correction_pieces()
            + error(3) * params::correction_moves()
            + error(4) * params::correction_last_move();
        weighted / 8192
    }

    /// Learns that a search of `depth` ended `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update<G: Searchable>(
        &self,
        position: &G,
        continuations: Continuations,
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth * 3).clamp(-4000, 4000);
        for counter in self.counters(position, continuations) {
            let mut value = counter.load(Relaxed);
            apply_gravity(&mut value, bonus);
            counter.store(value, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_teaches_the_main_thread_of_structures_but_not_of_moves() {
        let main = CorrectionHistory::default();
        for table in &main.for_helper().0 {
            table[7].store(5, Relaxed);
        }
        let learned = || main.0.each_ref().map(|table| table[7].load(Relaxed));
        assert_eq!(learned(), [5, 5, 5, 0, 0]);
        main.clear();
        assert_eq!(learned(), [0; 5]);
    }
}
