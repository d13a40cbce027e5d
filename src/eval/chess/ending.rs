//! Endings: driving a bare king to its mate, and leads that are hard to convert.

use super::terms::BARE_KING;
use crate::board::{Bitboard, Board, Color, Kind, Square};
use crate::eval::terms::{FULL_SCALE, Tally};

#[inline(always)]
pub fn count_bare_king(board: &Board, us: Color, tally: &mut impl Tally) {
    if board.color(!us).several() || board.non_pawn_pieces(us).is_empty() {
        return;
    }
    let king = board.king(!us);
    let steps_to = |other: Square| {
        (king.file().abs_diff(other.file()) + king.rank().abs_diff(other.rank())) as i32
    };
    let from_middle = |line: usize| line.max(7 - line) as i32 - 4;
    tally.add(us, BARE_KING, from_middle(king.file()) + from_middle(king.rank()));
    tally.add(us, BARE_KING + 1, steps_to(board.king(us)));
    let bishops = board.kind(Kind::Bishop);
    if bishops.len() == 1 && board.straight_sliders().is_empty() {
        let is_dark = (bishops & Bitboard::DARK_SQUARES).any();
        let [near, far] = if is_dark { [Square::A1, Square::H8] } else { [Square::H1, Square::A8] };
        tally.add(us, BARE_KING + 2, 7 - steps_to(near).abs_diff(steps_to(far)) as i32 / 2);
    }
}

/// How much of a lead of `us` counts, out of [`FULL_SCALE`].
#[inline(always)]
pub fn scale(board: &Board, us: Color) -> i32 {
    let (ours, theirs) = (board.non_pawn_material(us), board.non_pawn_material(!us));
    let pawns = board.pieces(us, Kind::Pawn).len() as i32;
    let has_only_knights = board.non_pawn_pieces(us) == board.pieces(us, Kind::Knight);
    match pawns {
        0 if ours <= 3 || ours == 6 && has_only_knights => 0,
        0 if ours - theirs <= 3 => FULL_SCALE / 6,
        _ if (ours, theirs) == (3, 3) && board.has_opposite_bishops() => FULL_SCALE / 4 + 4 * pawns,
        _ if ours - theirs > 3 => FULL_SCALE,
        _ => (FULL_SCALE * 5 / 8 + 6 * pawns).min(FULL_SCALE),
    }
}
