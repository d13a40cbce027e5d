//! Perft for sliding-gap, in the lanes and batches of chess.
//!
//! A position fits the eight bitboards of a chess [`Group`]. The gap is four pieces of no kind
//! that belong to both sides: so they block, and nobody lands on them. The rights are the unmoved
//! pawns and rooks, and the one empty square that a pawn has just crossed.

mod children;
mod safety;
mod slides;

use super::Gap;
use super::targets::{Castling, castlings, pawn_targets};
use crate::board::lanes::Geometry;
use crate::board::{Bitboard, Color, Square};
use crate::games::chess::count::{Batch, Group, InLanes};
use crate::games::chess::masks::{Masks, PawnTargets, Pieces};
use safety::KingLines;

impl InLanes for Gap {
    fn group(&self) -> Group<Bitboard> {
        let mut pieces = Pieces::new(self.board(), self.side);
        pieces.ours |= self.gap();
        pieces.theirs |= self.gap();
        let crossed = self.en_passant.map_or(Bitboard::EMPTY, Square::bitboard);
        Group { pieces, rights: self.unmoved | crossed }
    }

    #[inline(always)]
    fn push_children<L: Geometry>(group: &Group<L>, us: Color, batch: &mut Batch) {
        GapGroup(*group).push_children(us, batch);
    }

    #[inline(always)]
    fn count_in_lanes<L: Geometry>(group: &Group<L>, us: Color, masks: &Masks<L>) -> L {
        GapGroup(*group).count_moves(us, masks)
    }
}

/// Sliding-gap positions with the same side to move.
#[derive(Clone, Copy)]
struct GapGroup<L>(Group<L>);

impl<L: Geometry> GapGroup<L> {
    #[inline(always)]
    fn gap(&self) -> L {
        self.0.pieces.ours & self.0.pieces.theirs
    }

    #[inline(always)]
    fn crossed(&self) -> L {
        self.0.rights & !self.0.occupied()
    }

    #[inline(always)]
    fn pawn_targets(&self, us: Color, masks: &Masks<L>) -> PawnTargets<L> {
        let Pieces { ours, theirs, pawns, .. } = self.0.pieces;
        pawn_targets(masks, (ours & pawns, self.0.rights), us, self.0.occupied(), theirs & !ours)
    }

    #[inline(always)]
    fn castlings(&self, masks: &Masks<L>, visit: impl FnMut(Castling<L>)) {
        let rooks = self.0.rights & self.0.pieces.ours & self.0.pieces.straight;
        castlings(masks, (self.0.king(), rooks), self.0.occupied(), visit);
    }

    /// The pawns that may legally take en passant. The victim may have promoted, so it is tried out.
    #[inline(always)]
    fn en_passant_takers(&self, us: Color) -> L {
        let to = self.crossed();
        let mut takers = to.pawn_attacks(!us) & self.0.pieces.ours & self.0.pieces.pawns;
        for from in takers.singles() {
            let mut after = self.0.without(from | to.ahead(!us)).pieces;
            after.ours = after.ours | to;
            takers = takers ^ from.if_any(KingLines::new(self.0.king(), us).attackers(&after));
        }
        takers
    }

    /// The number of legal moves in each lane.
    #[inline(always)]
    fn count_moves(&self, us: Color, masks: &Masks<L>) -> L {
        // A double step may promote like a single one, and never shares a target with it.
        let PawnTargets { single, double, west, east } = self.pawn_targets(us, masks);
        let pawns = PawnTargets { single: single | double, double, west, east };
        let mut movers = self.en_passant_takers(us);
        self.castlings(
            masks,
            #[inline(always)]
            |castling| movers = movers | castling.rook,
        );
        self.0.count_piece_moves(us, masks, &pawns, movers).plus(self.count_slides(us))
    }
}
