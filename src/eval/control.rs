//! Which squares a side attacks or defends, with what, and how often.

use crate::board::{Bitboard, Board, Color, Kind, attacks};

#[derive(Clone, Copy, Default)]
pub struct Control {
    pub by_kind: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    /// A side's pawns count as one attacker. Networks have learned it so.
    #[inline(always)]
    pub fn of(board: &Board, side: Color, blockers: Bitboard) -> Self {
        let mut control = Self::of_pawns_and_king(board, side);
        for kind in Kind::OFFICERS {
            for from in board.pieces(side, kind) {
                control.add(kind, attacks::of(side, kind, from, blockers));
            }
        }
        control
    }

    #[inline(always)]
    pub fn of_pawns_and_king(board: &Board, side: Color) -> Self {
        let mut control = Self::default();
        control.add(Kind::Pawn, attacks::pawns(side, board.pieces(side, Kind::Pawn)));
        control.add(Kind::King, attacks::king(board.king(side)));
        control
    }

    /// Counts one more attacker.
    #[inline(always)]
    pub fn add(&mut self, kind: Kind, attacked: Bitboard) {
        self.by_kind[kind.index()] |= attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }

    #[inline(always)]
    pub const fn by(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares that do not rest on the king or the queen alone.
    #[inline(always)]
    pub fn firmly(&self) -> Bitboard {
        let [pawns, knights, bishops, rooks, ..] = self.by_kind;
        self.twice | pawns | knights | bishops | rooks
    }
}
