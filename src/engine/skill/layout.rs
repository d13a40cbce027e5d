//! The little that a level must know about a game to play it like the other two.

use crate::board::{Color, Kind, Square};
use crate::games::{Point, Searchable};

/// The defaults are those of a game on the 8x8 board.
pub trait Layout: Searchable {
    /// Two points with the centre halfway between them.
    fn centre(&self) -> [Point; 2] {
        [Square::A1.into(), Square::H8.into()]
    }

    /// The rank on which the pawns of `side` promote.
    fn goal_rank(&self, side: Color) -> i32 {
        side.pick(8, 1)
    }

    /// The rank on which the pieces of `side` start, if there is one.
    fn home_rank(side: Color) -> Option<i32> {
        Some(side.pick(1, 8))
    }

    fn may_castle(&self, _side: Color) -> bool {
        false
    }

    /// How many pieces of a kind `side` has yet to bring into play.
    fn in_reserve(&self, _side: Color, _kind: Kind) -> i32 {
        0
    }
}
