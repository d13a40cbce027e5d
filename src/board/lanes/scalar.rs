//! One lane: a plain bitboard, with attacks from the tables.

use super::{Geometry, HasLanes, Lanes, MAX_WIDTH};
use crate::board::cpu::Portable;
use crate::board::{Bitboard, Square, attacks};

impl HasLanes for Portable {
    type Lanes = Bitboard;

    #[inline(always)]
    fn load(self, column: &[Bitboard; MAX_WIDTH]) -> Bitboard {
        column[0]
    }
}

impl Lanes for Bitboard {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(self, squares: Self) -> Self {
        squares
    }

    #[inline(always)]
    fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        if test.is_empty() { Self::EMPTY } else { self }
    }

    #[inline(always)]
    fn if_none(self, test: Self) -> Self {
        if test.is_empty() { self } else { Self::EMPTY }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        Self(if bits < 0 { self.0 >> -bits } else { self.0 << bits })
    }

    #[inline(always)]
    fn shift_up_by(self, bits: Self) -> Self {
        Self(if bits.0 < 64 { self.0 << bits.0 } else { 0 })
    }

    #[inline(always)]
    fn shift_down_by(self, bits: Self) -> Self {
        Self(if bits.0 < 64 { self.0 >> bits.0 } else { 0 })
    }

    #[inline(always)]
    fn tally(self) -> Self {
        Self(self.len().into())
    }

    #[inline(always)]
    fn pack(self, keep: Self, column: &mut [Self; MAX_WIDTH]) -> usize {
        column[0] = self;
        keep.any().into()
    }
}

impl Geometry for Bitboard {
    #[inline(always)]
    fn knight_attacks(self) -> Self {
        union(self, attacks::knight)
    }

    #[inline(always)]
    fn one_king_attacks(self) -> Self {
        debug_assert_eq!(self.len(), 1, "`attacks::kings` takes a set");
        attacks::king(self.lowest())
    }

    #[inline(always)]
    fn straight_attacks(self, occupied: Self) -> Self {
        union(self, |from| attacks::rook(from, occupied))
    }

    #[inline(always)]
    fn diagonal_attacks(self, occupied: Self) -> Self {
        union(self, |from| attacks::bishop(from, occupied))
    }

    #[inline(always)]
    fn open_lines(self, walls: Self) -> [Self; 2] {
        [attacks::rook(self.lowest(), walls), attacks::bishop(self.lowest(), walls)]
    }

    #[inline(always)]
    fn between(self, other: Self) -> Self {
        attacks::between(self.lowest(), other.lowest()).if_any(other)
    }
}

#[inline(always)]
fn union(pieces: Bitboard, attacks: impl Fn(Square) -> Bitboard) -> Bitboard {
    let mut all = Bitboard::EMPTY;
    for from in pieces {
        all |= attacks(from);
    }
    all
}
