//! The piece moves that differ from chess, for one position or for one in each lane.

use crate::board::lanes::Geometry;
use crate::board::{Bitboard, Color};
use crate::games::chess::masks::{Masks, PawnTargets};

/// Where `pawns` may legally go, en passant aside. The `unmoved` ones step twice from any rank.
#[inline(always)]
pub fn pawn_targets<L: Geometry>(
    masks: &Masks<L>,
    (pawns, unmoved): (L, L),
    us: Color,
    blockers: L,
    victims: L,
) -> PawnTargets<L> {
    // A pawn that steps twice need not answer a check with its first step.
    let pins_only = Masks { check: pawns.splat(Bitboard::FULL), ..*masks };
    let steps = pins_only.pawn_targets(pawns, us, blockers, victims).single;
    let double = (steps & unmoved.ahead(us)).ahead(us) & !blockers & masks.check;
    PawnTargets { double, ..masks.pawn_targets(pawns, us, blockers, victims) }
}

/// One way to castle. `rook` is empty in the lanes where it is not legal.
pub struct Castling<L> {
    pub rook: L,
    pub king_to: L,
    pub rook_to: L,
}

/// Visits the directions in which `king` may castle with one of the unmoved `rooks`.
#[inline(always)]
pub fn castlings<L: Geometry>(
    masks: &Masks<L>,
    (king, rooks): (L, L),
    blockers: L,
    mut visit: impl FnMut(Castling<L>),
) {
    // A rook in line with its king is pinned only from behind, which forbids castling.
    let rooks = rooks & !masks.straight_pins;
    if !rooks.any() {
        return;
    }
    let safe = !(blockers | masks.danger);
    for (files, ranks) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let rook_to = (king & !masks.danger).step(files, ranks) & safe;
        let king_to = rook_to.step(files, ranks) & safe;
        let third = king_to.step(files, ranks);
        let fourth = (third & !blockers).step(files, ranks);
        visit(Castling { rook: (third | fourth) & rooks, king_to, rook_to });
    }
}
