//! Bitboards of several positions side by side, so that one instruction serves them all.
//!
//! Code that is generic over [`Lanes`] is written as if for one position. It may branch only to
//! skip work that no lane needs. [`Bitboard`] is the case of one lane.

#[cfg(target_arch = "x86_64")]
mod x86;

mod geometry;
mod scalar;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub use geometry::{Axis, Geometry};
#[cfg(target_arch = "x86_64")]
pub use x86::Four;

use super::cpu::Cpu;
use super::{Bitboard, Color};

/// The most lanes that any CPU has.
pub const MAX_WIDTH: usize = 8;

/// One bitboard for each of [`Self::WIDTH`] positions. Lanes never affect each other.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const WIDTH: usize;

    /// `squares` in every lane. It takes `self` as proof that the CPU has such lanes.
    fn splat(self, squares: Bitboard) -> Self;

    /// Whether any lane has a square.
    fn any(self) -> bool;

    /// Keeps the lanes in which `test` has a square, and empties the others.
    fn if_any(self, test: Self) -> Self;

    /// Keeps the lanes in which `test` is empty, and empties the others.
    fn if_none(self, test: Self) -> Self;

    /// Adds the lanes as numbers, wrapping round.
    fn plus(self, other: Self) -> Self;

    /// Subtracts the lanes as numbers, wrapping round.
    fn minus(self, other: Self) -> Self;

    /// Shifts toward h8, or toward a1 if `bits` is negative.
    fn shift(self, bits: i32) -> Self;

    /// Shifts each lane toward h8 by its own number. One outside 0 to 63 leaves nothing.
    fn shift_up_by(self, bits: Self) -> Self;

    /// The same toward a1.
    fn shift_down_by(self, bits: Self) -> Self;

    /// The number of squares, in whatever form is cheapest. Tallies may be added up while no rank
    /// has more than 255 squares in all.
    fn tally(self) -> Self;

    /// Turns a sum of tallies into a plain number.
    #[inline(always)]
    fn settle(self) -> Self {
        self
    }

    /// Writes the lanes in which `keep` has a square to the front of `column`, and says how many
    /// they are. It may overwrite all of the first [`Self::WIDTH`] entries.
    fn pack(self, keep: Self, column: &mut [Bitboard; MAX_WIDTH]) -> usize;

    /// The squares that are also in `squares`.
    #[inline(always)]
    fn within(self, squares: Bitboard) -> Self {
        self & self.splat(squares)
    }

    /// Subtracts one, which turns a single square into all squares below it.
    #[inline(always)]
    fn decrement(self) -> Self {
        self.plus(self.splat(Bitboard::FULL))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.decrement()
    }

    /// Every square moved by so many files (at most two) and ranks. Those that leave the board
    /// are lost.
    #[inline(always)]
    fn step(self, files: i32, ranks: i32) -> Self {
        self.shift(ranks * 8 + files).within(landing_squares(files))
    }

    /// Every square one rank further as `color` sees it.
    #[inline(always)]
    fn ahead(self, color: Color) -> Self {
        color.pick(self.shift(8), self.shift(-8))
    }

    /// Takes the squares one at a time. A lane that has run out stays empty until all have.
    #[inline(always)]
    fn singles(self) -> Singles<Self> {
        Singles(self)
    }
}

/// Where a step by so many files can land without having wrapped round the edge.
#[inline(always)]
const fn landing_squares(files: i32) -> Bitboard {
    let rank = if files < 0 { u8::MAX >> -files } else { u8::MAX << files };
    Bitboard(rank as u64 * Bitboard::file(0).0)
}

pub struct Singles<L>(L);

impl<L: Lanes> Iterator for Singles<L> {
    type Item = L;

    #[inline(always)]
    fn next(&mut self) -> Option<L> {
        let all = self.0;
        self.0 = all.without_lowest();
        all.any().then_some(all ^ self.0)
    }
}

/// A CPU's widest lanes.
pub trait HasLanes: Cpu {
    type Lanes: Geometry;

    /// Fills the lanes from the front of `column`.
    fn load(self, column: &[Bitboard; MAX_WIDTH]) -> Self::Lanes;
}
