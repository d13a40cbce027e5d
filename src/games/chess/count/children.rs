//! Playing the legal moves, one in each lane at a time.

use super::batch::Batch;
use super::group::{CastlingLanes, Group};
use crate::board::lanes::Geometry;
use crate::board::{Bitboard, Color, Kind};
use crate::games::chess::masks::{Masks, PawnTargets, Pieces};

impl<L: Geometry> Group<L> {
    /// Adds the position after each legal move of each lane to `batch`.
    #[inline(always)]
    pub fn push_children(&self, us: Color, batch: &mut Batch) {
        let masks = self.masks(us);
        // What all children have in common: the chance to take en passant has passed.
        let base = Self { rights: self.rights.within(Bitboard::BACK_RANKS), ..*self };
        base.push_pawn_moves(us, &self.pawn_targets(us, &masks), batch);
        base.push_piece_moves(&masks, batch);

        let target = self.en_passant_target();
        for from in self.en_passant_takers(us, &masks).singles() {
            base.push_en_passant(us, from, target, batch);
        }

        let kingless =
            Self { rights: base.rights & self.pieces.theirs, ..base }.without(self.king());
        for to in self.king_targets(&masks).singles() {
            batch.push(&kingless.without(to).with(Kind::King, to).handed_over(), to);
        }
        self.castlings(
            us,
            &masks,
            #[inline(always)]
            |CastlingLanes { rook, king_to, rook_to }| {
                let child =
                    kingless.without(rook).with(Kind::King, king_to).with(Kind::Rook, rook_to);
                batch.push(&child.handed_over(), rook);
            },
        );
    }

    #[inline(always)]
    pub fn push_piece_moves(&self, masks: &Masks<L>, batch: &mut Batch) {
        self.piece_targets(
            masks,
            #[inline(always)]
            |from, targets| {
                for to in targets.singles() {
                    batch.push(&self.moved(from, to), to);
                }
            },
        );
    }

    #[inline(always)]
    pub fn push_en_passant(&self, us: Color, from: L, to: L, batch: &mut Batch) {
        batch.push(&self.without(from | to.ahead(!us)).with(Kind::Pawn, to).handed_over(), from);
    }

    #[inline(always)]
    pub fn push_pawn_moves(&self, us: Color, targets: &PawnTargets<L>, batch: &mut Batch) {
        let Pieces { theirs, pawns, .. } = self.pieces;
        let &PawnTargets { single, double, west, east } = targets;
        for (targets, files_back) in [(single, 0), (west, 1), (east, -1)] {
            for to in targets.within(!Bitboard::BACK_RANKS).singles() {
                let lifted = self.without(to.ahead(!us).shift(files_back) | to);
                batch.push(&lifted.with(Kind::Pawn, to).handed_over(), to);
            }
            for to in targets.within(Bitboard::BACK_RANKS).singles() {
                let lifted = self.without(to.ahead(!us).shift(files_back) | to);
                for kind in Kind::PROMOTIONS {
                    batch.push(&lifted.with(kind, to).handed_over(), to);
                }
            }
        }
        let watched = (theirs & pawns).pawn_attacks(!us);
        for to in double.singles() {
            let crossed = to.ahead(!us);
            let mut child = self.without(crossed.ahead(!us)).with(Kind::Pawn, to);
            child.rights = child.rights | crossed & watched;
            batch.push(&child.handed_over(), to);
        }
    }

    /// The positions after a knight, bishop, rook or queen has moved.
    #[inline(always)]
    fn moved(&self, from: L, to: L) -> Self {
        let Pieces { knights, diagonal, straight, .. } = self.pieces;
        let mut child = self.without(from | to);
        child.pieces.ours = child.pieces.ours | to;
        child.pieces.knights = child.pieces.knights | to.if_any(from & knights);
        child.pieces.diagonal = child.pieces.diagonal | to.if_any(from & diagonal);
        child.pieces.straight = child.pieces.straight | to.if_any(from & straight);
        child.handed_over()
    }

    /// Empties `squares`. A rook takes its right to castle along.
    #[inline(always)]
    pub fn without(&self, squares: L) -> Self {
        let columns = self.columns();
        Self::from_columns(
            #[inline(always)]
            |column| columns[column] & !squares,
        )
    }

    /// Puts a piece of ours on an empty square.
    #[inline(always)]
    pub fn with(mut self, kind: Kind, square: L) -> Self {
        let pieces = &mut self.pieces;
        pieces.ours = pieces.ours | square;
        match kind {
            Kind::Pawn => pieces.pawns = pieces.pawns | square,
            Kind::Knight => pieces.knights = pieces.knights | square,
            Kind::King => pieces.kings = pieces.kings | square,
            Kind::Bishop | Kind::Rook | Kind::Queen => {}
        }
        if matches!(kind, Kind::Bishop | Kind::Queen) {
            pieces.diagonal = pieces.diagonal | square;
        }
        if matches!(kind, Kind::Rook | Kind::Queen) {
            pieces.straight = pieces.straight | square;
        }
        self
    }

    #[inline(always)]
    pub fn handed_over(mut self) -> Self {
        std::mem::swap(&mut self.pieces.ours, &mut self.pieces.theirs);
        self
    }
}
