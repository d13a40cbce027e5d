//! A turn of sliding-gap chess: a piece move or a slide.

use arrayvec::ArrayVec;

use super::{Section, Slide};
use crate::board::{Kind, Square};

/// Fifteen queens, a king that castles four ways, and six slides with two promotions each.
const MAX_MOVES: usize = 15 * 27 + 8 + 4 + 6 * 16;

/// The legal moves of a position, on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// The sorts of move in sliding-gap chess.
///
/// ```
/// use kachel::gap::MoveKind;
/// use kachel::{Gap, Rules};
///
/// assert_eq!(Gap::default().parse_uci("e5e3")?.kind(), MoveKind::Slide);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// Any other piece move, with or without a promotion.
    Normal,
    /// Its origin and target are those of the king.
    Castling,
    /// A capture en passant.
    EnPassant,
    /// Its origin and target are the south-west squares of the named section and of the gap.
    Slide,
}

/// A turn of sliding-gap chess: a piece move or a slide.
///
/// ```
/// use kachel::{Gap, Rules, Square};
///
/// let mv = Gap::default().parse_san("Nc3")?;
/// assert_eq!((mv.from(), mv.to(), mv.slide()), (Square::B1, Square::C3, None));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    from: Square,
    to: Square,
    kind: MoveKind,
    /// Three bits for each promotion: the index of a [`Kind`], or 0 for none.
    promotions: u8,
}

impl Move {
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self { from, to, kind, promotions: 0 }
    }

    /// The move with one more promotion, east of the one that it may have.
    #[inline(always)]
    pub(crate) const fn promoting(self, piece: Kind) -> Self {
        let place = if self.promotions == 0 { 0 } else { 3 };
        Self { promotions: self.promotions | (piece as u8) << place, ..self }
    }

    /// Where the piece stands; for a slide, the south-west square of the named section.
    #[inline(always)]
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where it goes; for a slide, the south-west square of the gap.
    #[inline(always)]
    pub const fn to(self) -> Square {
        self.to
    }

    /// The sort of move.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        self.kind
    }

    /// What the mover's own pawns become, the western first. Only a slide has a second.
    #[inline(always)]
    pub fn promotions(self) -> [Option<Kind>; 2] {
        let kind = |bits: u8| Kind::ALL.get(usize::from(bits)).copied().filter(|_| bits != 0);
        [kind(self.promotions & 7), kind(self.promotions >> 3)]
    }

    /// Whether a pawn of the mover's promotes.
    #[inline(always)]
    pub const fn promotes(self) -> bool {
        self.promotions != 0
    }

    /// Whether the move promotes, and to nothing but queens.
    #[inline(always)]
    pub(crate) const fn makes_only_queens(self) -> bool {
        const QUEEN: u8 = Kind::Queen as u8;
        self.promotions == QUEEN || self.promotions == QUEEN | QUEEN << 3
    }

    /// The slide, if the move is one.
    #[inline(always)]
    pub fn slide(self) -> Option<Slide> {
        let (named, gap) = (Section::containing(self.from), Section::containing(self.to));
        (self.kind == MoveKind::Slide).then(|| Slide::new(named, gap))
    }

    /// Tells the legal moves of one position apart. The origin is in the low six bits.
    #[inline(always)]
    pub(super) const fn packed(self) -> u16 {
        let (from, promotions) = (self.from as u16, self.promotions as u16);
        match self.kind {
            // All slides end in the gap, so the target's bits are free for two promotions.
            MoveKind::Slide => from | promotions << 6 | Self::PACKED_SLIDE,
            _ => from | (self.to as u16) << 6 | promotions << 12,
        }
    }

    pub(super) const PACKED_SLIDE: u16 = 1 << 15;
}
