//! Both sides' control by Kogge-Stone fills in AVX2: all sliders at once, with no branch to mispredict.

use super::Control;
use crate::board::cpu::Avx2;
use crate::board::lanes::{Axis, Four, Geometry};
use crate::board::{Bitboard, Board, Color, Kind, attacks};

/// What sliders attack, once and twice. The lanes hold White's and Black's bishops or rooks, and then
/// their queens.
#[derive(Clone, Copy)]
struct Reach {
    once: Four,
    twice: Four,
}

impl Reach {
    #[inline(always)]
    fn of(cpu: Avx2, board: &Board, blockers: Bitboard, kind: Kind, axes: [Axis; 2]) -> Self {
        let ([white, black], lesser, queens) =
            (board.colors, board.kind(kind), board.kind(Kind::Queen));
        let sliders = Four::new(cpu, [white, black, white, black])
            & Four::new(cpu, [lesser, lesser, queens, queens]);
        let blockers = Four::new(cpu, [blockers; 4]);
        Self::along(axes[0], sliders, blockers).plus(Self::along(axes[1], sliders, blockers))
    }

    /// In one direction no two sliders reach the same square.
    #[inline(always)]
    fn along(axis: Axis, sliders: Four, blockers: Four) -> Self {
        let [up, down] = sliders.rays(axis, blockers);
        Self { once: up | down, twice: up & down }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let twice = self.twice | other.twice | self.once & other.once;
        Self { once: self.once | other.once, twice }
    }
}

#[inline(always)]
pub fn of_both(cpu: Avx2, board: &Board, blockers: Bitboard) -> [Control; 2] {
    let diagonal = Reach::of(cpu, board, blockers, Kind::Bishop, [Axis::Rising, Axis::Falling]);
    let straight = Reach::of(cpu, board, blockers, Kind::Rook, [Axis::File, Axis::Rank]);
    let Reach { once, twice } = diagonal.plus(straight);
    let [diagonal, straight, once, twice] =
        [diagonal.once.boards(), straight.once.boards(), once.boards(), twice.boards()];

    let mut both = [Control::default(); 2];
    for (side, control) in Color::ALL.into_iter().zip(&mut both) {
        let (lesser, queens) = (side.index(), side.index() + 2);
        control.by_kind[Kind::Bishop.index()] = diagonal[lesser];
        control.by_kind[Kind::Rook.index()] = straight[lesser];
        (control.once, control.twice) = (once[lesser], twice[lesser] | twice[queens]);
        control.add(Kind::Queen, once[queens]);
        control.add_pawns_and_king(board, side);
        for knight in board.pieces(side, Kind::Knight) {
            control.add(Kind::Knight, attacks::knight(knight));
        }
    }
    both
}
