//! What the proof search needs to know of a game.

use crate::games::Rules;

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
