//! A set of squares in one machine word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of squares, with the operators `&`, `|`, `^` and `!`. Bit 0 is a1, bit 7 is h1, and bit 63
/// is h8.
///
/// ```
/// use kachel::{Bitboard, Square};
///
/// let crossing = Bitboard::file(4) & Bitboard::rank(3);
/// assert!(crossing.into_iter().eq([Square::E4]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// All squares.
    pub const FULL: Self = Self(!0);
    /// The squares of the same colour as a1.
    pub const DARK_SQUARES: Self = Self(0xaa55_aa55_aa55_aa55);
    /// The first and the eighth rank.
    pub const BACK_RANKS: Self = Self(0xff00_0000_0000_00ff);

    /// A file, from 0 to 7.
    #[inline(always)]
    pub const fn file(file: usize) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// A rank, from 0 to 7.
    #[inline(always)]
    pub const fn rank(rank: usize) -> Self {
        Self(0xff << (8 * rank))
    }

    /// A rank counted from `color`'s side of the board.
    #[inline(always)]
    pub const fn rank_of(color: Color, rank: usize) -> Self {
        Self::rank(rank ^ (color.index() * 7))
    }

    /// Whether it has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has a square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it has more than one square.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether it has this square.
    #[inline(always)]
    pub const fn has(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// How many squares it has.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest square of a set that the caller knows is not empty.
    #[inline(always)]
    pub const fn lowest(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// Every square one rank further as `color` sees it.
    #[inline(always)]
    pub fn ahead(self, color: Color) -> Self {
        Self(color.pick(self.0 << 8, self.0 >> 8))
    }

    /// Every square one file toward h.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self(self.0 << 1 & !Self::file(0).0)
    }

    /// Every square one file toward a.
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self(self.0 >> 1 & !Self::file(7).0)
    }

    /// These squares and all that lie ahead of them, as `color` sees it.
    #[inline(always)]
    pub fn fill_ahead(self, color: Color) -> Self {
        let spread = |bits: u64, steps: u32| bits | color.pick(bits << steps, bits >> steps);
        Self(spread(spread(spread(self.0, 8), 16), 32))
    }
}

/// Yields a bitboard's squares from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let rest = self.0;
        self.0.0 &= rest.0.wrapping_sub(1);
        rest.any().then(|| rest.lowest())
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
