//! Colours, kinds of piece, and pieces.

use std::fmt;
use std::ops::Not;

/// One of the two players.
///
/// ```
/// use kachel::Color;
///
/// assert_eq!(!Color::White, Color::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Moves first, toward higher ranks.
    White,
    /// Moves second, toward lower ranks.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White, 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The first value for White, the second for Black.
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("White", "Black"))
    }
}

/// What a piece is, whoever owns it.
///
/// ```
/// use kachel::Kind;
///
/// assert_eq!(Kind::from_letter('n'), Some(Kind::Knight));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    /// From the pawn to the king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    /// All kinds but the pawn and the king.
    pub const NON_PAWN_PIECES: [Self; 4] = [Self::Knight, Self::Bishop, Self::Rook, Self::Queen];
    /// What a pawn can become.
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Knight, Self::Rook, Self::Bishop];

    /// From 0 for a pawn to 5 for a king.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The usual value in pawns. A king counts for nothing.
    #[inline(always)]
    pub const fn value_in_pawns(self) -> u32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }

    /// The upper-case letter.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// Reads a letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// In English and in lower case.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }
}

/// What these pieces are worth together: 78 for both sides at the start of chess.
pub fn material_in_pawns(pieces: impl IntoIterator<Item = Kind>) -> u32 {
    pieces.into_iter().map(Kind::value_in_pawns).sum()
}

/// A kind with an owner. One byte, and so is `Option<Piece>`.
///
/// ```
/// use kachel::{Color, Kind, Piece};
///
/// assert_eq!(Piece::new(Color::Black, Kind::Queen).letter(), 'q');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[rustfmt::skip]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Piece {
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
    WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
}

impl Piece {
    /// The piece of this owner and kind.
    #[inline(always)]
    pub const fn new(color: Color, kind: Kind) -> Self {
        // SAFETY: the variants are numbered 0 to 11, and a kind is at most 5 and a colour at most
        // 1.
        unsafe { std::mem::transmute::<u8, Self>(kind as u8 * 2 + color as u8) }
    }

    /// From 0 to 11, for tables.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The owner.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        match self.index() / 2 {
            0 => Kind::Pawn,
            1 => Kind::Knight,
            2 => Kind::Bishop,
            3 => Kind::Rook,
            4 => Kind::Queen,
            _ => Kind::King,
        }
    }

    /// The FEN letter: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.kind().letter();
        self.color().pick(letter, letter.to_ascii_lowercase())
    }

    /// Reads a FEN letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(Self::new(color, Kind::from_letter(letter)?))
    }
}
