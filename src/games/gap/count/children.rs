//! Playing the legal moves, one in each lane at a time.

use super::GapGroup;
use crate::board::lanes::Geometry;
use crate::board::{Bitboard, Color, Kind};
use crate::games::chess::count::{Batch, Group};
use crate::games::chess::masks::PawnTargets;
use crate::games::gap::targets::Castling;

impl<L: Geometry> GapGroup<L> {
    /// Adds the position after each legal move of each lane to `batch`.
    #[inline(always)]
    pub fn push_children(&self, us: Color, batch: &mut Batch) {
        let (masks, crossed) = (self.0.masks(us), self.crossed());
        let base = Group { rights: self.0.rights ^ crossed, ..self.0 };

        let targets = self.pawn_targets(us, &masks);
        let double = targets.double.within(!Bitboard::BACK_RANKS);
        for to in (targets.double ^ double).singles() {
            let mut lifted = base.without(to.ahead(!us).ahead(!us));
            lifted.rights = lifted.rights | to.ahead(!us);
            push_promotions(lifted, to, batch);
        }
        base.push_pawn_moves(us, &PawnTargets { double, ..targets }, batch);
        base.push_piece_moves(&masks, batch);
        for from in self.en_passant_takers(us).singles() {
            base.push_en_passant(us, from, crossed, batch);
        }

        let rights = base.rights & (base.pieces.theirs | base.pieces.pawns);
        let kingless = Group { rights, ..base }.without(base.king());
        for to in base.king_targets(&masks).singles() {
            batch.push(&kingless.without(to).with(Kind::King, to).handed_over(), to);
        }
        self.castlings(
            &masks,
            #[inline(always)]
            |Castling { rook, king_to, rook_to }| {
                let child = kingless.without(rook).with(Kind::King, king_to);
                batch.push(&child.with(Kind::Rook, rook_to).handed_over(), rook);
            },
        );

        Self(base).for_each_slide(
            us,
            #[inline(always)]
            |after, legal| {
                let pawns = after.pieces.ours & after.pieces.pawns;
                let arrived = pawns.within(Bitboard::rank_of(us, 7)).if_any(legal);
                batch.push(&after.handed_over(), legal.if_none(arrived));
                if arrived.any() {
                    push_promotions(after.without(arrived), arrived, batch);
                }
            },
        );
    }
}

/// Adds `lifted` with each choice of pieces on the one or two empty `squares` of each lane.
#[inline(always)]
fn push_promotions<L: Geometry>(lifted: Group<L>, squares: L, batch: &mut Batch) {
    let second = squares.without_lowest();
    for choice in 0..if second.any() { 16 } else { 4 } {
        let child = lifted
            .with(Kind::PROMOTIONS[choice % 4], squares ^ second)
            .with(Kind::PROMOTIONS[choice / 4], second);
        batch.push(&child.handed_over(), if choice < 4 { squares } else { second });
    }
}
