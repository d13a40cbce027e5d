//! Evaluating a position from the accumulator of one that is nearly the same.
//!
//! Each ply keeps the last position evaluated there. A new one starts from the accumulator of its
//! parent, sibling or grandparent, and applies whatever differs on the board. So the search need
//! not tell of its moves, and castling, promotions and slides need no code of their own.
//!
//! A king that changes its bucket or crosses the middle changes every input of its side. That side
//! then starts from a cache (a "Finny table") of the last position that it saw in the same way.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::inputs::{OnBoard, Perspective, Snapshot, output_bucket};
use super::layers::{Changes, output, update};
use super::network::{Block, Network};
use super::vector::{Vector, with_vector};
use crate::board::cpu::AnyCpu;
use crate::board::{Bitboard, Color};
use crate::eval::mop_up;

/// A position, and how each side saw it.
#[derive(Clone, Default)]
struct PlyView {
    snapshot: Snapshot,
    perspectives: [Option<Perspective>; 2],
}

#[derive(Clone)]
pub struct Accumulators {
    network: Arc<Network>,
    /// One more than there are plies, so that the root has a parent.
    seen: Vec<PlyView>,
    /// By perspective.
    cache: Vec<Snapshot>,
    /// A row for each entry of the cache, then one for each side at each ply.
    sums: Vec<Block>,
}

impl<const N: usize> Changes<N> {
    /// The rows of the inputs that have gone were in use a moment ago. The others are fetched while
    /// the listing goes on.
    #[inline(always)]
    fn list(
        &mut self,
        network: &Network,
        old: &Snapshot,
        new: &Snapshot,
        unlike: Bitboard,
        viewers: [Perspective; N],
    ) {
        new.inputs_beyond(old, unlike, viewers, &mut self.come, Some(network));
        old.inputs_beyond(new, unlike, viewers, &mut self.gone, None);
    }
}

impl Accumulators {
    pub const fn new(network: Arc<Network>) -> Self {
        Self { network, seen: Vec::new(), cache: Vec::new(), sums: Vec::new() }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Centipawns for the side to move. None where the [`mop_up`] terms apply instead.
    #[inline(always)]
    pub fn judge(&mut self, cpu: AnyCpu, position: &impl OnBoard, ply: usize) -> Option<i32> {
        if mop_up::strong_side(position).is_some() {
            return None;
        }
        if self.seen.len() < ply + 2 {
            self.grow(ply + 2);
        }
        Some(with_vector!(cpu, V => self.evaluate_in::<V>(cpu, position, ply)))
    }

    /// New sums are those of an empty board.
    #[cold]
    fn grow(&mut self, plies: usize) {
        let biases = self.network.row(self.network.shape.bias_row());
        self.seen.resize(plies, PlyView::default());
        self.cache.resize(Perspective::COUNT, Snapshot::default());
        while self.sums.len() < (Perspective::COUNT + 2 * plies) * biases.len() {
            self.sums.extend_from_slice(biases);
        }
    }

    /// # Safety
    ///
    /// The CPU must have the instructions of `V`.
    #[inline(always)]
    unsafe fn evaluate_in<V: Vector>(
        &mut self,
        cpu: AnyCpu,
        position: &impl OnBoard,
        ply: usize,
    ) -> i32 {
        let (network, sums) = (&*self.network, &mut self.sums[..]);
        let (board, missing) = (position.placement().board(), position.missing());
        let now = Snapshot::new(
            cpu,
            &network.shape,
            position.placement(),
            missing,
            position.castling_rooks(),
            position.side_to_move(),
        );
        let viewers = [
            Perspective::new(&network.shape, Color::White, board.king(Color::White)),
            Perspective::new(&network.shape, Color::Black, board.king(Color::Black)),
        ];
        let (mut nearest, mut unlike) = (ply, Bitboard::FULL);
        // The grandparent serves if the parent was in check, or its evaluation was in the table.
        for place in [ply, ply + 1, ply.saturating_sub(1)] {
            let squares = self.seen[place].snapshot.squares_unlike(board, missing);
            (nearest, unlike) = select_unpredictable(
                squares.len() < unlike.len(),
                (place, squares),
                (nearest, unlike),
            );
        }
        let row = |place: usize, side: usize| Perspective::COUNT + 2 * place + side;

        let (sources, targets) =
            ([0, 1].map(|side| row(nearest, side)), [0, 1].map(|side| row(ply + 1, side)));
        let near = &self.seen[nearest];
        // As a rule both sides look at the board as before, and are updated in one pass.
        if near.perspectives == viewers.map(Some) {
            let mut changes = Changes::new();
            changes.list(network, &near.snapshot, &now, unlike, viewers);
            // SAFETY: the caller vouches for the instructions.
            unsafe { update::<V, 2>(network, sums, (sources, targets), &changes) };
        } else {
            for (side, viewer) in viewers.into_iter().enumerate() {
                let is_alike = near.perspectives[side] == Some(viewer);
                let cached = usize::from(viewer.number);
                let (old, source, unlike) = if is_alike {
                    (&near.snapshot, sources[side], unlike)
                } else {
                    let old = &self.cache[cached];
                    (old, cached, old.squares_unlike(board, missing))
                };
                let mut changes = Changes::new();
                changes.list(network, old, &now, unlike, [viewer]);
                // SAFETY: the caller vouches for the instructions.
                unsafe { update::<V, 1>(network, sums, ([source], [targets[side]]), &changes) };
                if !is_alike {
                    let (width, target) = (network.shape.blocks_per_row(), targets[side]);
                    sums.copy_within(target * width..(target + 1) * width, cached * width);
                    self.cache[cached] = now;
                }
            }
        }
        let seen = &mut self.seen[ply + 1];
        (seen.snapshot, seen.perspectives) = (now, [Some(viewers[0]), Some(viewers[1])]);

        let side = position.side_to_move();
        let rows = [row(ply + 1, side.index()), row(ply + 1, (!side).index())];
        // SAFETY: the caller vouches for the instructions.
        unsafe { output::<V>(network, sums, rows, output_bucket(board.occupied().len())) }
    }
}
