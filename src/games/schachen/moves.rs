//! A turn: a move on the table, then perhaps a drop.

use crate::board::Kind;
use crate::games::Point;

/// A tile that is put on the table from the hand.
///
/// ```
/// use kachel::{Kind, Rules, Schachen};
///
/// let drop = Schachen::default().parse_uci("e3e4,N@e3")?.drop.expect("a drop");
/// assert_eq!((drop.kind, drop.to.to_string()), (Kind::Knight, "e3".into()));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drop {
    /// The tile.
    pub kind: Kind,
    /// Where it is put.
    pub to: Point,
}

/// A whole turn: a move on the table, then perhaps a drop. It fits every view of a position.
///
/// ```
/// use kachel::{Kind, Rules, Schachen};
///
/// let start = Schachen::default();
/// let turn = start.parse_uci("e3e4,N@e3")?;
/// assert_eq!((turn.mover, turn.is_capture), (Kind::Pawn, false));
/// assert_eq!(start.san(turn.with(None)), "e3-e4");
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The tile that moves.
    pub mover: Kind,
    /// Where it stands.
    pub from: Point,
    /// Where it goes.
    pub to: Point,
    /// Whether it takes a tile.
    pub is_capture: bool,
    /// The lost tile that a pawn is exchanged for.
    pub promotion: Option<Kind>,
    /// The drop that follows.
    pub drop: Option<Drop>,
}

impl Move {
    /// The same move on the table with another drop, or none.
    #[inline(always)]
    pub const fn with(self, drop: Option<Drop>) -> Self {
        Self { drop, ..self }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn is_noisy(self) -> bool {
        self.is_capture || self.promotion == Some(Kind::Queen)
    }

    /// The kind that stands on `to` afterwards.
    #[inline(always)]
    pub fn arrival(self) -> Kind {
        self.promotion.unwrap_or(self.mover)
    }
}
