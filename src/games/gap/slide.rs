//! What a slide does to the bitboards.

use super::Section;
use crate::board::{Bitboard, Board, Color, Kind, Square};

/// The way that the sections go, as White sees it.
///
/// ```
/// assert_eq!(kachel::gap::Direction::Up.arrow(), '↑');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i8)]
pub enum Direction {
    /// Toward the eighth rank.
    Up = 16,
    /// Toward the first rank.
    Down = -16,
    /// Toward the h-file.
    Right = 2,
    /// Toward the a-file.
    Left = -2,
}

impl Direction {
    /// The arrow of a game record.
    pub const fn arrow(self) -> char {
        match self {
            Self::Up => '↑',
            Self::Down => '↓',
            Self::Right => '→',
            Self::Left => '←',
        }
    }

    /// Reads an arrow, or what people type for one.
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            '↑' | '^' | 'U' => Some(Self::Up),
            '↓' | 'V' | 'D' => Some(Self::Down),
            '→' | '>' | 'R' => Some(Self::Right),
            '←' | '<' | 'L' => Some(Self::Left),
            _ => None,
        }
    }
}

/// One to three sections that shift one place toward the gap.
///
/// ```
/// use kachel::gap::Direction;
/// use kachel::{Gap, Rules};
///
/// let slide = Gap::default().parse_uci("e5e3")?.slide().expect("a slide");
/// assert_eq!((slide.named.number(), slide.direction), (7, Direction::Down));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The section furthest from the gap. The gap ends here.
    pub named: Section,
    /// The way that they go.
    pub direction: Direction,
    /// The squares that move, where they are before the slide.
    pub carried: Bitboard,
}

static BY_GAP: [[Slide; 6]; 16] = {
    let mut table = [[Slide::new(Section::new(1, 0), Section::new(0, 0)); 6]; 16];
    let mut entry = 0;
    while entry < 16 * 3 {
        let (column, row, other) = (entry % 4, entry / 4 % 4, entry / 16);
        let gap = Section::new(column, row);
        let in_row = Section::new(other + (other >= column) as usize, row);
        let in_column = Section::new(column, other + (other >= row) as usize);
        table[gap.index()][other] = Slide::new(in_row, gap);
        table[gap.index()][other + 3] = Slide::new(in_column, gap);
        entry += 1;
    }
    table
};

impl Slide {
    /// The slide of a section that the caller knows is in line with the gap.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(named: Section, gap: Section) -> Self {
        let (from, to) = (named.corner().bitboard().0, gap.corner().bitboard().0);
        let (row, column) = (Bitboard::FULL, Bitboard::file(gap.corner().file()));
        let (direction, line) = match (named.row() == gap.row(), from < to) {
            (true, true) => (Direction::Right, row),
            (true, false) => (Direction::Left, row),
            (false, true) => (Direction::Up, column),
            (false, false) => (Direction::Down, column),
        };
        // The difference of two single bits is the run of bits between them.
        let span = (from.abs_diff(to) | from) & !to;
        let carried = Section::squares_at(Bitboard(span & line.0 & Section::CORNERS.0));
        Self { named, direction, carried }
    }

    /// The three slides of the gap's row from the west, then those of its column from the south.
    #[doc(hidden)]
    #[inline(always)]
    pub fn all(gap: Section) -> &'static [Self; 6] {
        &BY_GAP[gap.index()]
    }

    /// Where `squares` are after the slide.
    #[doc(hidden)]
    #[inline(always)]
    pub fn shift(self, squares: Bitboard) -> Bitboard {
        let moved = (squares & self.carried).0.rotate_left(self.direction as u32 % 64);
        squares & !self.carried | Bitboard(moved)
    }

    /// Where a carried square goes.
    #[inline(always)]
    pub(crate) const fn destination(self, square: Square) -> Square {
        square.offset(self.direction as isize)
    }

    /// The squares where the slide promotes pawns of `color`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn promotions(self, board: &Board, color: Color) -> Bitboard {
        self.shift(board.pieces(color, Kind::Pawn)) & Bitboard::rank_of(color, 7)
    }

    /// The board after the slide, with a queen for each pawn that promotes.
    #[doc(hidden)]
    #[inline(always)]
    pub fn apply(self, board: &Board) -> Board {
        let mut after = *board;
        for squares in after.kinds.iter_mut().chain(&mut after.colors) {
            *squares = self.shift(*squares);
        }
        let promoted = pawns_on_last_ranks(&after);
        after.kinds[Kind::Pawn.index()] ^= promoted;
        after.kinds[Kind::Queen.index()] ^= promoted;
        after
    }

    /// Whether the king of `color` is attacked after the slide.
    #[inline(always)]
    pub(crate) fn leaves_in_check(self, board: &Board, color: Color) -> bool {
        let after = self.apply(board);
        after.checkers(color, after.occupied() | self.named.squares()).any()
    }
}

#[inline(always)]
pub fn pawns_on_last_ranks(board: &Board) -> Bitboard {
    board.pieces(Color::White, Kind::Pawn) & Bitboard::rank(7)
        | board.pieces(Color::Black, Kind::Pawn) & Bitboard::rank(0)
}
