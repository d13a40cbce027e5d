//! Terms for the pawn structure and the king's shelter.

use super::terms::{
    CONNECTED_PAWNS, KING_SHELTER, PASSED_PAWNS, PASSER_ESCORT, UNSTOPPABLE_PAWN, WEAK_PAWNS,
};
use crate::board::passers::{is_unstoppable, passers};
use crate::board::{Bitboard, Board, Color, Kind, attacks};
use crate::eval::terms::Tally;

/// `danger` is all that the enemy attacks.
#[inline(always)]
pub fn count(
    board: &Board,
    missing: Bitboard,
    us: Color,
    has_move: bool,
    danger: Bitboard,
    tally: &mut impl Tally,
) {
    let pawns = board.pieces(us, Kind::Pawn);
    let files = pawns.fill_ahead(us).fill_ahead(!us);
    let doubled = pawns & pawns.ahead(!us).fill_ahead(!us);
    tally.add(us, WEAK_PAWNS, (pawns & !(files.east() | files.west())).len() as i32);
    tally.add(us, WEAK_PAWNS + 1, doubled.len() as i32);
    for square in pawns & attacks::pawns(us, pawns) {
        tally.add(us, CONNECTED_PAWNS + square.seen_by(us).rank(), 1);
    }
    for square in pawns & pawns.east() {
        tally.add(us, CONNECTED_PAWNS + 8 + square.seen_by(us).rank(), 1);
    }

    for square in passers(board, us) & !doubled {
        let (rank, stop) = (square.seen_by(us).rank(), square.ahead(us));
        let is_blocked = (board.occupied() | missing).has(stop);
        let freedom = if is_blocked { 0 } else { 2 - usize::from(danger.has(stop)) };
        tally.add(us, PASSED_PAWNS + 8 * freedom + rank, 1);
        tally.add(us, PASSER_ESCORT + rank, board.king(us).distance(stop) as i32);
        tally.add(us, PASSER_ESCORT + 8 + rank, board.king(!us).distance(stop) as i32);
        tally.add(us, UNSTOPPABLE_PAWN, is_unstoppable(board, us, square, has_move).into());
    }
    count_shelter(board, us, tally);
}

#[inline(always)]
fn count_shelter(board: &Board, us: Color, tally: &mut impl Tally) {
    let king = board.king(us);
    let in_front = Bitboard::rank(king.rank()).fill_ahead(us);
    let middle = king.file().clamp(1, 6);
    for file in middle - 1..=middle + 1 {
        for (start, owner) in [(KING_SHELTER, us), (KING_SHELTER + 8, !us)] {
            let pawns = board.pieces(owner, Kind::Pawn) & in_front & Bitboard::file(file);
            // With no pawn the lowest square wraps to a1, so rank 0 stands for an open file.
            let nearest = Bitboard(us.pick(pawns.0, pawns.0.swap_bytes())).lowest();
            tally.add(us, start + nearest.rank(), 1);
        }
    }
}
