//! The 64 squares.

use std::fmt;

use super::{Bitboard, Color};

/// A square of the 8x8 board, numbered a1, b1 … h8. Being an enum, it indexes a table of 64 with
/// no bounds check.
///
/// ```
/// use kachel::Square;
///
/// assert_eq!(Square::parse("e4"), Some(Square::E4));
/// assert_eq!((Square::E4.file(), Square::E4.rank()), (4, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[rustfmt::skip]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Square {
    A1, B1, C1, D1, E1, F1, G1, H1,
    A2, B2, C2, D2, E2, F2, G2, H2,
    A3, B3, C3, D3, E3, F3, G3, H3,
    A4, B4, C4, D4, E4, F4, G4, H4,
    A5, B5, C5, D5, E5, F5, G5, H5,
    A6, B6, C6, D6, E6, F6, G6, H6,
    A7, B7, C7, D7, E7, F7, G7, H7,
    A8, B8, C8, D8, E8, F8, G8, H8,
}

impl Square {
    /// The square whose number is the low six bits of `index`.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        // SAFETY: the variants are numbered 0 to 63, and the mask keeps the value in that range.
        unsafe { std::mem::transmute::<u8, Self>(index as u8 & 63) }
    }

    /// File and rank count from 0.
    #[inline(always)]
    pub const fn new(file: usize, rank: usize) -> Self {
        Self::from_index(rank * 8 + file)
    }

    /// From 0 for a1 to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// From 0 for the a-file to 7.
    #[inline(always)]
    pub const fn file(self) -> usize {
        self.index() % 8
    }

    /// From 0 for the first rank to 7.
    #[inline(always)]
    pub const fn rank(self) -> usize {
        self.index() / 8
    }

    /// The set of this square alone.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square `steps` further in number. The caller knows that it is on the board.
    #[inline(always)]
    pub const fn offset(self, steps: isize) -> Self {
        Self::from_index(self.index().wrapping_add_signed(steps))
    }

    /// One rank further as `color` sees it. The caller knows that it is on the board.
    #[inline(always)]
    pub fn ahead(self, color: Color) -> Self {
        self.offset(color.pick(8, -8))
    }

    /// The square as `color` sees it: Black's ranks run the other way.
    #[inline(always)]
    pub const fn seen_by(self, color: Color) -> Self {
        Self::from_index(self.index() ^ (color.index() * 56))
    }

    /// How many king steps it takes to reach `other`.
    #[inline(always)]
    pub fn distance(self, other: Self) -> usize {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// From `a` to `h`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file() as u8) as char
    }

    /// From `1` to `8`.
    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank() as u8) as char
    }

    /// Reads a name such as `e4` or `E4`.
    pub fn parse(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        let file = usize::from(file.to_ascii_lowercase().wrapping_sub(b'a'));
        let rank = usize::from(rank.wrapping_sub(b'1'));
        (file < 8 && rank < 8).then(|| Self::new(file, rank))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}
