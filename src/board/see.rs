//! Static exchange evaluation: who gains if both sides keep capturing on one square.

use super::{Bitboard, Board, Color, Kind, Piece, Placement, Square, attacks};

/// The worth of a piece in an exchange. The king never takes part as a victim.
#[inline(always)]
pub const fn value(kind: Kind) -> i32 {
    [100, 320, 330, 500, 950, 0][kind.index()]
}

/// The state just after the first move of an exchange.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    pub square: Square,
    pub mover: Color,
    /// What the first move won.
    pub gain: i32,
    /// The piece that now stands on the square.
    pub standing: Kind,
    /// All that stops a slider, without the pieces that the first move lifted.
    pub blockers: Bitboard,
}

impl Exchange {
    /// The exchange that the piece on `from` starts by going to `to`, where it may be promoted. A
    /// pawn that takes en passant has its `victim` on another square.
    #[inline(always)]
    pub fn after_move(
        placement: &Placement,
        blockers: Bitboard,
        (from, to): (Square, Square),
        victim: Square,
        promotion: Option<Kind>,
    ) -> Self {
        let piece = placement.at(from).unwrap_or(Piece::new(Color::White, Kind::Pawn));
        let standing = promotion.unwrap_or(piece.kind());
        Self {
            square: to,
            mover: piece.color(),
            gain: placement.kind_at(victim).map_or(0, value) + value(standing)
                - value(piece.kind()),
            standing,
            blockers: blockers ^ from.bitboard() ^ victim.bitboard() & !to.bitboard(),
        }
    }

    /// Whether the mover ends with at least `threshold`. Each side takes with its cheapest piece
    /// and may stop at any time. Pins are ignored.
    #[inline(always)]
    pub fn see_ge(mut self, board: &Board, threshold: i32) -> bool {
        if self.gain < threshold {
            return false;
        }
        // How far the side that captured last stays above its goal even if it is taken back.
        let mut cushion = self.gain - threshold - value(self.standing);
        if cushion >= 0 {
            return true;
        }
        let mut attackers = board.attackers(self.square, self.blockers);
        let mut leader = self.mover;
        loop {
            attackers &= self.blockers;
            let answers = attackers & board.color(!leader);
            let Some(kind) = Kind::ALL.into_iter().find(|&kind| (answers & board.kind(kind)).any())
            else {
                break;
            };
            if kind == Kind::King && (attackers & board.color(leader)).any() {
                break;
            }
            leader = !leader;
            cushion = -cushion - 1 - value(kind);
            if cushion >= 0 {
                break;
            }
            self.blockers ^= (answers & board.kind(kind)).lowest().bitboard();
            if matches!(kind, Kind::Pawn | Kind::Bishop | Kind::Queen) {
                attackers |= attacks::bishop(self.square, self.blockers) & board.diagonal_sliders();
            }
            if matches!(kind, Kind::Rook | Kind::Queen) {
                attackers |= attacks::rook(self.square, self.blockers) & board.straight_sliders();
            }
        }
        leader == self.mover
    }
}
