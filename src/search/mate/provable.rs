//! What the proof search needs to know of a game.

use crate::board::attacks;
use crate::games::Rules;
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::{CERTAIN, Schachen};

pub trait Provable: Rules {
    /// The moves that the attacker surely has, or all that the defender might have.
    #[inline(always)]
    fn for_each_try(&self, _is_attacker: bool, visit: impl FnMut(Self::Move)) {
        self.for_each_move(visit);
    }

    /// How many squares the king of the side to move could flee to, if the game can tell quickly.
    #[inline(always)]
    fn flights(&self) -> u32 {
        0
    }
}

impl Provable for Chess {
    #[inline(always)]
    fn flights(&self) -> u32 {
        let (board, us) = (self.board(), self.side_to_move());
        let king = board.king(us);
        let (blockers, mut flights) = (board.occupied() ^ king.bitboard(), 0);
        for square in attacks::king(king) & !board.color(us) {
            flights += u32::from((board.attackers(square, blockers) & board.color(!us)).is_empty());
        }
        flights
    }
}

impl Provable for Gap {}

impl Provable for Schachen {
    fn for_each_try(&self, is_attacker: bool, visit: impl FnMut(Self::Move)) {
        let kinds =
            if is_attacker { self.kinds_with_chance(CERTAIN) } else { self.possible_kinds() };
        self.for_each_turn(kinds, visit);
    }
}
