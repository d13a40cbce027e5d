//! Checks and threats on the 8x8 board, worked out once for all moves of a position.

use super::masks::Masks;
use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};
use crate::games::Step;

pub struct CheckInfo {
    pub masks: Masks,
    /// By kind, the squares from which a piece would give check.
    pub checking: [Bitboard; 6],
}

impl CheckInfo {
    #[inline(always)]
    pub fn new(board: &Board, us: Color, blockers: Bitboard, masks: Masks) -> Self {
        Self { masks, checking: attacks::checking_squares(us, board.king(!us), blockers) }
    }

    /// Whether the piece itself gives check from there.
    #[inline(always)]
    pub fn gives_check(&self, mover: Kind, to: Square) -> bool {
        self.checking[mover.index()].has(to)
    }

    #[inline(always)]
    pub fn step(&self, mover: Kind, from: Square, to: Square) -> Step {
        let threats = (self.masks.danger.has(from), self.masks.danger.has(to));
        Step::new(mover, (from as u8, to as u8), threats)
    }
}
