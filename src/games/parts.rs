//! Squares and moves in terms that fit all three games.

use std::fmt;

use crate::board::{Kind, Square};

/// A square of any game. Schachen's table has no edges, so both numbers may be zero or less.
///
/// ```
/// use kachel::{Point, Square};
///
/// assert_eq!(Point::from(Square::A1), Point { file: 1, rank: 1 });
/// let beyond = Point { file: 0, rank: -2 };
/// assert_eq!((beyond.to_string(), beyond.square()), ("_a-2".into(), None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The a-file is 1.
    pub file: i32,
    /// The first rank is 1.
    pub rank: i32,
}

impl Point {
    /// The same square of the 8x8 board, if it lies on that.
    #[inline]
    pub const fn square(self) -> Option<Square> {
        match (self.file, self.rank) {
            (1..=8, 1..=8) => Some(Square::new(self.file as usize - 1, self.rank as usize - 1)),
            _ => None,
        }
    }
}

impl From<Square> for Point {
    #[inline]
    fn from(square: Square) -> Self {
        Self { file: square.file() as i32 + 1, rank: square.rank() as i32 + 1 }
    }
}

/// Files run `a … z aa ab …` to the right, and `_a _b …` to the left of `a`.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn letters(number: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let Some(index) = number.checked_sub(1) else { return Ok(()) };
            letters(index / 26, f)?;
            write!(f, "{}", char::from(b'a' + (index % 26) as u8))
        }
        if self.file > 0 {
            letters(self.file.unsigned_abs(), f)?;
        } else {
            f.write_str("_")?;
            letters(self.file.unsigned_abs() + 1, f)?;
        }
        write!(f, "{}", self.rank)
    }
}

/// What a move of any game does.
///
/// ```
/// use kachel::{Chess, Kind, Rules, Square};
///
/// let position = Chess::from_fen("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1")?;
/// let parts = position.parts(position.parse_san("exd5")?);
/// assert_eq!((parts.to, parts.captured), (Square::D5.into(), Some(Kind::Pawn)));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveParts {
    /// The piece that moves; none for a slide.
    pub mover: Option<Kind>,
    /// Where it stands. For a slide, the south-west square of the named section.
    pub from: Point,
    /// Where it goes; in castling, the king. For a slide, the south-west square of the gap.
    pub to: Point,
    /// The piece that is taken.
    pub captured: Option<Kind>,
    /// Whether it is taken en passant.
    pub is_en_passant: bool,
    /// For castling, where the rook stood.
    pub castling_rook: Option<Point>,
    /// The mover's own promotions. Only a slide has a second.
    pub promotions: [Option<Kind>; 2],
    /// In Schachen, the tile that is dropped, and where.
    pub drop: Option<(Kind, Point)>,
}

impl MoveParts {
    /// Whether it is a slide of sliding-gap chess.
    pub const fn is_slide(&self) -> bool {
        self.mover.is_none()
    }

    /// A move that only goes from one point to another.
    #[doc(hidden)]
    pub const fn plain(mover: Option<Kind>, from: Point, to: Point) -> Self {
        Self {
            mover,
            from,
            to,
            captured: None,
            is_en_passant: false,
            castling_rook: None,
            promotions: [None; 2],
            drop: None,
        }
    }
}
