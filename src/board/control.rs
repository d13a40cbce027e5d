//! Which squares a side attacks or defends, with what, and how often.

use super::{Bitboard, Board, Color, Kind, attacks};

#[derive(Clone, Copy, Default)]
pub struct Control {
    pub by_kind: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn of(board: &Board, side: Color, blockers: Bitboard) -> Self {
        Self::visiting(board, side, blockers, |_, _| ())
    }

    /// Shows `visit` the attacks of each officer. A side's pawns count as one attacker, since
    /// networks have learned it so.
    #[inline(always)]
    pub fn visiting(
        board: &Board,
        side: Color,
        blockers: Bitboard,
        visit: impl FnMut(Kind, Bitboard),
    ) -> Self {
        let mut control = Self::default();
        control.add(Kind::Pawn, attacks::pawns(side, board.pieces(side, Kind::Pawn)));
        control.add(Kind::King, attacks::king(board.king(side)));
        control.add_officers(|kind| board.pieces(side, kind), blockers, visit);
        control
    }

    /// Counts the officers among `pieces`, and shows `visit` the attacks of each.
    #[inline(always)]
    pub fn add_officers(
        &mut self,
        pieces: impl Fn(Kind) -> Bitboard,
        blockers: Bitboard,
        mut visit: impl FnMut(Kind, Bitboard),
    ) {
        for kind in Kind::OFFICERS {
            for from in pieces(kind) {
                // Only a pawn's attacks depend on its colour.
                let attacked = attacks::of(Color::White, kind, from, blockers);
                self.add(kind, attacked);
                visit(kind, attacked);
            }
        }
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

    /// The squares attacked by less than an officer of this kind.
    #[inline(always)]
    pub fn by_lesser(&self, kind: Kind) -> Bitboard {
        let [pawns, knights, bishops, rooks, ..] = self.by_kind;
        match kind {
            Kind::Queen => pawns | knights | bishops | rooks,
            Kind::Rook => pawns | knights | bishops,
            _ => pawns,
        }
    }

    /// The squares that do not rest on the king or the queen alone.
    #[inline(always)]
    pub fn firmly(&self) -> Bitboard {
        self.twice | self.by_lesser(Kind::Queen)
    }
}
