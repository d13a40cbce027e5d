//! Passed pawns.

use super::{Bitboard, Board, Color, Kind, Square};

/// The pawns that no enemy pawn can block or take on their way.
#[inline(always)]
pub fn passers(board: &Board, side: Color) -> Bitboard {
    let barred = board.pieces(!side, Kind::Pawn).ahead(!side).fill_ahead(!side);
    board.pieces(side, Kind::Pawn) & !(barred | barred.east() | barred.west())
}

/// The rule of the square: the enemy king is too far to catch the pawn, and has only pawns to help.
#[inline(always)]
pub fn is_unstoppable(board: &Board, side: Color, pawn: Square, has_move: bool) -> bool {
    let steps = 7 - pawn.seen_by(side).rank().max(2);
    let goal = Square::new(pawn.file(), 7).seen_by(side);
    board.non_pawn_pieces(!side).is_empty()
        && steps + usize::from(!has_move) < board.king(!side).distance(goal)
}
