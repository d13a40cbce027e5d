//! Opening, middlegame and endgame, told apart much as lichess does it.

use crate::board::{Color, Kind};
use crate::games::Rules;

/// The opening is over by this move at the latest.
const LAST_OPENING_MOVE: u32 = 14;
/// With at most so many pieces other than pawns and kings, on both sides together.
const MIDDLEGAME_PIECES: usize = 10;
const ENDGAME_PIECES: usize = 6;
/// A side has developed when it has fewer pieces than this on its first rank.
const UNDEVELOPED_PIECES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub const fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }

    pub(super) fn of<G: Rules>(position: &G) -> Self {
        let by_length = if position.move_number() > LAST_OPENING_MOVE {
            Self::Middlegame
        } else {
            Self::Opening
        };
        // The table says little while more tiles are to come.
        if Color::ALL.into_iter().any(|side| position.has_reserves(side)) {
            return by_length;
        }
        let pieces = position.pieces();
        let has_developed = |side: Color| {
            let at_home =
                pieces.iter().filter(|(at, it)| it.color() == side && at.rank == side.pick(1, 8));
            at_home.count() < UNDEVELOPED_PIECES
        };
        match pieces.iter().filter(|(_, it)| Kind::NON_PAWN_PIECES.contains(&it.kind())).count() {
            ..=ENDGAME_PIECES => Self::Endgame,
            count if count <= MIDDLEGAME_PIECES || Color::ALL.into_iter().any(has_developed) => {
                Self::Middlegame
            }
            _ => by_length,
        }
    }
}
