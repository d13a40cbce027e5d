//! Counting the legal moves without listing them.

use super::group::Group;
use crate::board::lanes::{Axis, Geometry};
use crate::board::{Bitboard, Color};
use crate::games::chess::masks::{Masks, PawnTargets, Pieces};

impl<L: Geometry> Group<L> {
    /// The number of legal moves in each lane.
    #[inline(always)]
    pub fn count_moves(&self, us: Color, masks: &Masks<L>) -> L {
        // Each of these rare moves has a piece of its own to stand for it.
        let mut movers = self.en_passant_takers(us, masks);
        self.castlings(
            us,
            masks,
            #[inline(always)]
            |castling| movers = movers | castling.rook,
        );
        self.count_piece_moves(us, masks, &self.pawn_targets(us, masks), movers)
    }

    /// The moves of the pawns to their `targets`, of the king and the non-pawn pieces, and one for
    /// each of the `others`.
    #[inline(always)]
    pub fn count_piece_moves(
        &self,
        us: Color,
        masks: &Masks<L>,
        targets: &PawnTargets<L>,
        others: L,
    ) -> L {
        let mut tally = Self::tally_pawns(us, targets)
            .plus(self.king_targets(masks).tally())
            .plus(others.tally());
        if L::WIDTH == 1 {
            // With tables, piece by piece is faster than direction by direction.
            self.piece_targets(
                masks,
                #[inline(always)]
                |_, targets| tally = tally.plus(targets.tally()),
            );
        } else {
            tally = tally.plus(self.tally_knights(masks)).plus(self.tally_sliders(masks));
        }
        tally.settle()
    }

    #[inline(always)]
    fn tally_pawns(us: Color, targets: &PawnTargets<L>) -> L {
        let &PawnTargets { single, double, west, east } = targets;
        // A double step never lands where a single one does.
        let tally = (single | double).tally().plus(west.tally()).plus(east.tally());
        let last_rank = Bitboard::rank_of(us, 7);
        if !(single | west | east).within(last_rank).any() {
            return tally;
        }
        // Three more moves for each promotion. Each way to get there takes a rank of its own.
        let stacked = single.within(last_rank).ahead(!us) | west.within(last_rank);
        let promotions = (stacked.ahead(!us) | east.within(last_rank)).tally();
        tally.plus(promotions).plus(promotions).plus(promotions)
    }

    #[inline(always)]
    fn tally_knights(&self, masks: &Masks<L>) -> L {
        let knights = self.pieces.ours & self.pieces.knights & !masks.pins();
        let allowed = masks.check & !self.pieces.ours;
        let mut tally = knights.splat(Bitboard::EMPTY);
        for from in knights.singles() {
            tally = tally.plus((from.knight_attacks() & allowed).tally());
        }
        tally
    }

    #[inline(always)]
    fn tally_sliders(&self, masks: &Masks<L>) -> L {
        let Pieces { ours, straight, diagonal, .. } = self.pieces;
        let mut tally = ours.splat(Bitboard::EMPTY);
        if (ours & straight).any() {
            tally = tally.plus(self.tally_axis(Axis::File, ours & straight, masks));
            tally = tally.plus(self.tally_axis(Axis::Rank, ours & straight, masks));
        }
        if (ours & diagonal).any() {
            tally = tally.plus(self.tally_axis(Axis::Rising, ours & diagonal, masks));
            tally = tally.plus(self.tally_axis(Axis::Falling, ours & diagonal, masks));
        }
        tally
    }

    /// A pinned slider keeps just the axis on which the line of its pin goes on.
    #[inline(always)]
    fn tally_axis(&self, axis: Axis, sliders: L, masks: &Masks<L>) -> L {
        let pins = match axis {
            Axis::File | Axis::Rank => masks.straight_pins,
            Axis::Rising | Axis::Falling => masks.diagonal_pins,
        };
        let (files, ranks) = axis.step();
        let along_axis = pins & (pins | self.king()).step(files, ranks);
        let movers = sliders & (!masks.pins() | along_axis);
        let [up, down] = movers.rays(axis, self.occupied());
        let allowed = masks.check & !self.pieces.ours;
        (up & allowed).tally().plus((down & allowed).tally())
    }
}
