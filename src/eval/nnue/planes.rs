//! Accumulators for a game that states its inputs outright, as planes of 64 bits.
//!
//! Each ply keeps the last planes evaluated there. New ones start from their parent's or their
//! sibling's accumulator, and the bits that differ name the rows to add and to take away.

use std::sync::Arc;

use super::layers::{Changes, output, update};
use super::network::{Block, Network};
use super::vector::{Vector, with_vector};
use crate::board::cpu::AnyCpu;
use crate::board::{Bitboard, Color};

pub const PLANES: usize = 25;

/// What one side sees.
#[derive(Clone, Copy, Default)]
pub struct Planes(pub [Bitboard; PLANES]);

impl Planes {
    #[inline(always)]
    pub fn set(&mut self, input: usize, is_active: bool) {
        self.0[input / 64].0 |= u64::from(is_active) << (input % 64);
    }

    /// Visits the inputs that are active here and not in `other`.
    #[inline(always)]
    pub fn inputs_beyond(&self, other: &Self, mut visit: impl FnMut(u16)) {
        let mut new: [_; PLANES] = std::array::from_fn(|plane| self.0[plane] & !other.0[plane]);
        let mut planes =
            (0..PLANES).fold(0, |bits, plane| bits | u32::from(new[plane].any()) << plane);
        // One loop for all planes, so that only its end is hard to predict.
        while planes != 0 {
            let plane = (planes.trailing_zeros() as usize).min(PLANES - 1);
            let square = new[plane].lowest();
            new[plane] ^= square.bitboard();
            planes ^= u32::from(new[plane].is_empty()) << plane;
            visit((64 * plane + square.index()) as u16);
        }
    }

    #[inline(always)]
    fn distance(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(&own, other)| (own ^ other).len()).sum()
    }
}

#[derive(Clone)]
pub struct PlaneAccumulators {
    network: Arc<Network>,
    /// For each side at each ply, and before those a parent for the root.
    seen: Vec<Planes>,
    /// A row for each of those.
    sums: Vec<Block>,
}

impl PlaneAccumulators {
    pub const fn new(network: Arc<Network>) -> Self {
        Self { network, seen: Vec::new(), sums: Vec::new() }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Centipawns for `side`, which is to move. `views` are White's and Black's.
    #[inline(always)]
    pub fn judge(
        &mut self,
        cpu: AnyCpu,
        views: &[Planes; 2],
        (side, bucket): (Color, usize),
        ply: usize,
    ) -> i32 {
        while self.seen.len() < 2 * (ply + 2) {
            self.seen.push(Planes::default());
            self.sums.extend_from_slice(self.network.row(self.network.shape.bias_row()));
        }
        let rows = [side, !side].map(|viewer| 2 * (ply + 1) + viewer.index());
        with_vector!(cpu, V => {
            self.bring_to::<V>(&views[side.index()], rows[0]);
            self.bring_to::<V>(&views[(!side).index()], rows[1]);
            output::<V>(&self.network, &self.sums, rows, bucket)
        })
    }

    /// # Safety
    ///
    /// The CPU must have the instructions of `V`.
    #[inline(always)]
    unsafe fn bring_to<V: Vector>(&mut self, now: &Planes, target: usize) {
        let (parent, sibling) = (target - 2, target);
        let is_nearer = now.distance(&self.seen[parent]) < now.distance(&self.seen[sibling]);
        let source = if is_nearer { parent } else { sibling };
        let mut changes = Changes::new();
        self.seen[source].inputs_beyond(now, |input| changes.gone.pieces.push([input]));
        now.inputs_beyond(&self.seen[source], |input| changes.come.pieces.push([input]));
        self.seen[target] = *now;
        // SAFETY: the caller vouches for the instructions.
        unsafe { update::<V, 1>(&self.network, &mut self.sums, ([source], [target]), &changes) };
    }
}
