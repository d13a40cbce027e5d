//! The sixteen 2x2 sections of the board.

use std::fmt;

use crate::board::{Bitboard, Square};

/// One of the sixteen places for a section of 2x2 squares. Places never move.
///
/// ```
/// use kachel::Square;
/// use kachel::gap::Section;
///
/// let section = Section::containing(Square::F4);
/// assert_eq!((section.number(), section.corner()), (11, Square::E3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Section(Square);

impl Section {
    /// The south-west squares of all sections.
    pub(crate) const CORNERS: Bitboard = Bitboard(0x0055_0055_0055_0055);

    /// Columns count from the west and rows from the south, both from 0.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(column: usize, row: usize) -> Self {
        Self(Square::new(2 * column, 2 * row))
    }

    /// The section that a square lies in.
    #[inline(always)]
    pub const fn containing(square: Square) -> Self {
        Self(Square::from_index(square.index() & 0o66))
    }

    /// The section that players call `number`: 1 in the north-west to 16 in the south-east.
    pub fn numbered(number: usize) -> Option<Self> {
        let index = number.checked_sub(1).filter(|&index| index < 16)?;
        Some(Self::new(index % 4, 3 - index / 4))
    }

    /// From 1 in the north-west to 16 in the south-east.
    pub const fn number(self) -> usize {
        (3 - self.row()) * 4 + self.column() + 1
    }

    /// From 0 in the west to 3.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.0.file() / 2
    }

    /// From 0 in the south to 3.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.0.rank() / 2
    }

    /// 0 in the south-west to 15 in the north-east, for tables.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.row() * 4 + self.column()
    }

    /// How many rows and columns away `other` is.
    #[inline(always)]
    pub const fn steps_to(self, other: Self) -> usize {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    /// The squares of all four sections in this one's row.
    #[inline(always)]
    pub const fn row_squares(self) -> Bitboard {
        Bitboard(0xffff << (16 * self.row()))
    }

    /// The south-west square.
    #[inline(always)]
    pub const fn corner(self) -> Square {
        self.0
    }

    /// The four squares.
    #[inline(always)]
    pub const fn squares(self) -> Bitboard {
        Self::squares_at(self.0.bitboard())
    }

    /// All squares of the sections whose south-west squares are `corners`.
    #[inline(always)]
    pub(crate) const fn squares_at(corners: Bitboard) -> Bitboard {
        Bitboard(corners.0 * 0x0303)
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number())
    }
}
