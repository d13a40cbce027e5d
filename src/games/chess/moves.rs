//! A chess move in 16 bits.

use std::fmt;

use crate::board::{Kind, Square};

/// The sorts of move in chess.
///
/// ```
/// use kachel::chess::MoveKind;
/// use kachel::{Chess, Rules};
///
/// let position = Chess::from_fen("4k3/8/8/8/8/8/8/4K2R w K - 0 1")?;
/// assert_eq!(position.parse_san("O-O")?.kind(), MoveKind::Castling);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// Any move or capture but the next three.
    Normal,
    /// Its target is the rook's square, which is unambiguous in Chess960 too.
    Castling,
    /// A capture en passant.
    EnPassant,
    /// A pawn's step or capture to the last rank.
    Promotion,
}

/// A move of chess, in 16 bits. [`Rules::parts`](crate::Rules::parts) tells more of it.
///
/// ```
/// use kachel::{Chess, Kind, Rules, Square};
///
/// let position = Chess::from_fen("8/P6k/8/8/8/8/8/K7 w - - 0 1")?;
/// let mv = position.parse_uci("a7a8q")?;
/// assert_eq!((mv.from(), mv.to(), mv.promotion()), (Square::A7, Square::A8, Some(Kind::Queen)));
/// assert_eq!(position.san(mv), "a8=Q");
/// assert!(Chess::default().try_play(mv).is_err());
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(
    /// From the lowest bit: origin (6), target (6), promotion piece (2), [`MoveKind`] (2).
    pub(super) u16,
);

impl Move {
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self(from as u16 | (to as u16) << 6 | (kind as u16) << 14)
    }

    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, piece: Kind) -> Self {
        Self(Self::new(from, to, MoveKind::Promotion).0 | (piece as u16 - 1) << 12)
    }

    /// Where the piece stands.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    /// Where it goes; for castling, the square of the rook.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.0 as usize >> 6)
    }

    /// The sort of move.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.0 >> 14 {
            0 => MoveKind::Normal,
            1 => MoveKind::Castling,
            2 => MoveKind::EnPassant,
            _ => MoveKind::Promotion,
        }
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Kind> {
        match self.kind() {
            MoveKind::Promotion => Some(Kind::ALL[1 + (self.0 as usize >> 12 & 3)]),
            _ => None,
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Move");
        fields.field("from", &(*self).from()).field("to", &self.to()).field("kind", &self.kind());
        fields.field("promotion", &self.promotion()).finish()
    }
}
