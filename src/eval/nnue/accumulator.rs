//! Evaluating a position from the accumulator of one that is nearly the same.
//!
//! Each ply keeps the last position evaluated there. A new one starts from its parent's or its
//! sibling's accumulator and applies whatever differs on the board. So the search need not tell of
//! its moves, and castling, promotions and slides need no code of their own.

use arrayvec::ArrayVec;

use super::inputs::{INPUTS, OnBoard, Perspective, output_for};
use super::network::{CENTIPAWNS, Network, QA, QB, Row};
use super::vector::{Plain, Vector};
#[cfg(target_arch = "x86_64")]
use crate::board::cpu::Tier;
use crate::board::cpu::{AnyCpu, Cpu};
use crate::board::{Bitboard, Color, Placement};

/// How many vectors are summed in registers at a time.
const TILE: usize = 8;

/// A position and its hidden sums, by side.
#[derive(Clone)]
struct Slot {
    sums: [Row; 2],
    placement: Placement,
    missing: Bitboard,
    perspectives: [Option<Perspective>; 2],
}

impl Slot {
    #[inline(always)]
    fn squares_unlike(&self, position: &impl OnBoard) -> Bitboard {
        let (old, new) = (self.placement.board(), position.placement().board());
        let mut unlike = old.colors[0] ^ new.colors[0] | self.missing ^ position.missing();
        for kind in 0..old.kinds.len() {
            unlike |= old.kinds[kind] ^ new.kinds[kind];
        }
        unlike
    }
}

#[derive(Clone)]
pub struct Accumulators {
    network: &'static Network,
    /// One more than there are plies, so that the root has a parent.
    slots: Vec<Slot>,
}

/// At most 32 pieces and a gap of four squares.
type Inputs = ArrayVec<u16, 36>;

impl Accumulators {
    pub const fn new(network: &'static Network) -> Self {
        Self { network, slots: Vec::new() }
    }

    /// Centipawns for the side to move. None against a bare king: all such positions look equally
    /// won to a network, while handcrafted terms lead the way to the mate.
    #[inline(always)]
    pub fn judge(&mut self, cpu: AnyCpu, position: &impl OnBoard, ply: usize) -> Option<i32> {
        let board = position.placement().board();
        let is_hunted = |side| !board.color(side).several() && board.officers(!side).any();
        if is_hunted(Color::White) || is_hunted(Color::Black) {
            return None;
        }
        Some(with_cpu!(cpu, cpu => cpu.run(
            #[inline(always)]
            || self.evaluate(cpu, position, ply),
        )))
    }

    #[inline(always)]
    fn evaluate<C: Cpu>(&mut self, _cpu: C, position: &impl OnBoard, ply: usize) -> i32 {
        let side = position.side_to_move();
        if self.slots.len() < ply + 2 {
            self.grow(ply + 2);
        }
        // SAFETY: the token proves that the CPU has the instructions of its tier.
        unsafe {
            match C::TIER {
                #[cfg(target_arch = "x86_64")]
                Tier::Avx512 => self.evaluate_in::<std::arch::x86_64::__m512i>(position, side, ply),
                #[cfg(target_arch = "x86_64")]
                Tier::Avx2 => self.evaluate_in::<std::arch::x86_64::__m256i>(position, side, ply),
                _ => self.evaluate_in::<Plain>(position, side, ply),
            }
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let blank = Slot {
            sums: [self.network.hidden_biases; 2],
            placement: Placement::default(),
            missing: Bitboard::EMPTY,
            perspectives: [None; 2],
        };
        self.slots.resize(len, blank);
    }

    /// # Safety
    ///
    /// The CPU must have the instructions of `V`.
    #[inline(always)]
    unsafe fn evaluate_in<V: Vector>(
        &mut self,
        position: &impl OnBoard,
        side: Color,
        ply: usize,
    ) -> i32 {
        let network = self.network;
        let [parent, slot] = &mut self.slots[ply..ply + 2] else { return 0 };
        let (placement, board) = (position.placement(), position.placement().board());
        let (from_parent, from_sibling) =
            (parent.squares_unlike(position), slot.squares_unlike(position));
        let uses_parent = from_parent.len() <= from_sibling.len();
        let unlike = if uses_parent { from_parent } else { from_sibling };
        let present = board.occupied() | position.missing();

        for viewer in Color::ALL {
            let perspective = Perspective::new(viewer, board.king(viewer));
            let source = if uses_parent { &*parent } else { &*slot };
            let (start, gone, come) = if source.perspectives[viewer.index()] == Some(perspective) {
                let was_present = source.placement.board().occupied() | source.missing;
                let start = uses_parent.then_some(&parent.sums[viewer.index()]);
                (start, unlike & was_present, unlike & present)
            } else {
                // The king has crossed the middle, which mirrors every input.
                (Some(&network.hidden_biases), Bitboard::EMPTY, present)
            };
            let gone = inputs(perspective, &source.placement, gone);
            let come = inputs(perspective, placement, come);
            // SAFETY: the caller vouches for the instructions.
            unsafe { update::<V>(network, start, &mut slot.sums[viewer.index()], &gone, &come) };
            slot.perspectives[viewer.index()] = Some(perspective);
        }
        (slot.placement, slot.missing) = (*placement, position.missing());

        let sums = [&slot.sums[side.index()], &slot.sums[(!side).index()]];
        // SAFETY: the caller vouches for the instructions.
        unsafe { output::<V>(network, sums, output_for(board)) }
    }
}

#[inline(always)]
fn inputs(perspective: Perspective, placement: &Placement, squares: Bitboard) -> Inputs {
    let mut inputs = Inputs::new();
    for square in squares {
        inputs.push(perspective.input(placement.at(square), square) as u16);
    }
    inputs
}

/// Sets `sums` to `start`, or if none to itself, without the `gone` inputs and with those `come`.
///
/// # Safety
///
/// The CPU must have the instructions of `V`.
#[inline(always)]
unsafe fn update<V: Vector>(
    network: &Network,
    start: Option<&Row>,
    sums: &mut Row,
    gone: &[u16],
    come: &[u16],
) {
    for tile in 0..V::of(sums).len() / TILE {
        let tile_of = |row| &V::of(row).as_chunks::<TILE>().0[tile];
        let weights = |input: u16| &network.input_weights[usize::from(input).min(INPUTS - 1)];
        let mut registers = V::of(start.unwrap_or(sums)).as_chunks::<TILE>().0[tile];
        for &input in gone {
            for (register, &weight) in registers.iter_mut().zip(tile_of(weights(input))) {
                // SAFETY: the caller vouches for the instructions.
                *register = unsafe { register.sub(weight) };
            }
        }
        for &input in come {
            for (register, &weight) in registers.iter_mut().zip(tile_of(weights(input))) {
                // SAFETY: the caller vouches for the instructions.
                *register = unsafe { register.add(weight) };
            }
        }
        V::of_mut(sums).as_chunks_mut::<TILE>().0[tile] = registers;
    }
}

/// # Safety
///
/// The CPU must have the instructions of `V`.
#[inline(always)]
unsafe fn output<V: Vector>(network: &Network, sums: [&Row; 2], output: usize) -> i32 {
    // SAFETY: the caller vouches for the instructions.
    let total = unsafe {
        let mut products = V::no_sums();
        for (sums, weights) in sums.into_iter().zip(&network.output_weights[output]) {
            for (&sum, &weight) in V::of(sums).iter().zip(V::of(weights)) {
                products = sum.add_screlu(weight, products);
            }
        }
        V::total(products)
    };
    let (qa, qb) = (i64::from(QA), i64::from(QB));
    let total = i64::from(total) / qa + i64::from(network.output_biases[output]);
    (total * i64::from(CENTIPAWNS) / (qa * qb)) as i32
}
