//! Checks and threats on the 8x8 board, worked out once for all moves of a position.

use super::masks::Masks;
use crate::board::lanes::Geometry;
use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};
use crate::games::Step;

/// What a quiet check on an unguarded square adds to its history when moves are ordered.
const SAFE_CHECK_PRIOR: i32 = 8000;
/// By kind: what it adds to leave a square that a cheaper piece attacks, and costs to enter one.
const THREAT_PRIORS: [i32; 6] = [0, 9200, 9200, 14_500, 21_000, 0];

pub struct CheckInfo {
    pub masks: Masks,
    /// By kind, the squares from which a piece would give check.
    checking: [Bitboard; 6],
    /// By kind, the squares that a cheaper piece of the opponent attacks.
    unsafe_for: [Bitboard; 6],
}

impl CheckInfo {
    #[inline(always)]
    pub fn new(board: &Board, us: Color, blockers: Bitboard, masks: Masks) -> Self {
        let checking = attacks::checking_squares(us, board.king(!us), blockers);
        let theirs = |kind| board.pieces(!us, kind);
        let by_pawns = attacks::pawns(!us, theirs(Kind::Pawn));
        let by_minors = by_pawns
            | theirs(Kind::Knight).knight_attacks()
            | theirs(Kind::Bishop).diagonal_attacks(blockers);
        let by_rooks = by_minors | theirs(Kind::Rook).straight_attacks(blockers);
        let unsafe_for =
            [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY];
        Self { masks, checking, unsafe_for }
    }

    /// Whether the piece itself gives check from there.
    #[inline(always)]
    pub fn gives_check(&self, mover: Kind, to: Square) -> bool {
        self.checking[mover.index()].has(to)
    }

    #[inline(always)]
    pub fn quiet_prior(&self, mover: Kind, from: Square, to: Square) -> i32 {
        let safe_checks = self.checking[mover.index()] & !self.masks.danger;
        let threatened = self.unsafe_for[mover.index()];
        let escape = i32::from(threatened.has(from)) - i32::from(threatened.has(to));
        i32::from(safe_checks.has(to)) * SAFE_CHECK_PRIOR + escape * THREAT_PRIORS[mover.index()]
    }

    #[inline(always)]
    pub fn step(&self, mover: Kind, from: Square, to: Square) -> Step {
        let threats = (self.masks.danger.has(from), self.masks.danger.has(to));
        Step::new(mover, (from as u8, to as u8), threats)
    }
}
