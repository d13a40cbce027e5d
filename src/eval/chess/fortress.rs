//! Draws in which one side has more material and still cannot get anywhere.

use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};

/// Whether the pawns form a wall that can never open: none can capture or be captured, and neither
/// king can get through. Each side may have a bishop that never meets an enemy pawn.
#[inline(always)]
pub fn is_locked(board: &Board) -> bool {
    /// Fewer pawns cannot keep a king from going round them.
    const LEAST_WALL: u32 = 3;
    (board.kind(Kind::Knight) | board.straight_sliders()).is_empty()
        && blocked_pawns(board, Color::White).len() >= LEAST_WALL
        && has_closed_wall(board)
}

/// The pawns that stand face to face with an enemy pawn.
#[inline(always)]
fn blocked_pawns(board: &Board, side: Color) -> Bitboard {
    board.pieces(side, Kind::Pawn) & board.pieces(!side, Kind::Pawn).ahead(!side)
}

#[inline(never)]
fn has_closed_wall(board: &Board) -> bool {
    let blocked = |side| blocked_pawns(board, side);
    // Where a side's pawns stand or can still go, as long as each is stuck behind a blocked one.
    let pawn_squares = |side: Color| {
        board.pieces(side, Kind::Pawn).fill_ahead(side) & blocked(side).fill_ahead(!side)
    };
    let king_squares = |side: Color| {
        let barred = blocked(side) | attacks::pawns(!side, blocked(!side));
        flood(board.king(side).bitboard(), !barred, attacks::kings)
    };
    let is_stuck = |side: Color| {
        let (theirs, bishops) = (pawn_squares(!side), board.pieces(side, Kind::Bishop));
        let diagonal_step = |from| attacks::pawns(side, from) | attacks::pawns(!side, from);
        let bishop_squares = flood(bishops, !blocked(side), diagonal_step);
        (board.pieces(side, Kind::Pawn) & !pawn_squares(side)).is_empty()
            && !bishops.several()
            && (king_squares(side) & theirs).is_empty()
            // Giving up a pawn or the bishop would open the wall too.
            && ((pawn_squares(side) | bishop_squares) & attacks::pawns(!side, theirs)).is_empty()
            && (bishop_squares & theirs).is_empty()
    };
    Color::ALL.into_iter().all(is_stuck)
        && (king_squares(Color::White) & king_squares(Color::Black)).is_empty()
}

/// All squares that any number of steps reach from `start`, over `open` squares.
fn flood(start: Bitboard, open: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    let mut reached = start;
    loop {
        let more = reached | step(reached) & open;
        if more == reached {
            return reached;
        }
        reached = more;
    }
}

/// Whether `us` has a lone queen against a rook's or bishop's pawn on its seventh rank, with the
/// enemy king at hand and its own far away. Stalemate then keeps the queen from gaining the time to
/// bring the king up.
pub fn pawn_holds_queen(board: &Board, us: Color) -> bool {
    let (queen, pawn) = (board.pieces(us, Kind::Queen), board.pieces(!us, Kind::Pawn));
    if board.occupied().len() != 4 || queen.is_empty() || pawn.is_empty() {
        return false;
    }
    // Turn the board so that the pawn is about to promote on a1, b1, c1 or d1.
    let mirror = if pawn.lowest().file() > 3 { 7 } else { 0 };
    let [queen, pawn, king, enemy_king] =
        [queen.lowest(), pawn.lowest(), board.king(us), board.king(!us)]
            .map(|square| Square::from_index(square.seen_by(us).index() ^ mirror));
    let goal = Square::new(pawn.file(), 0);
    matches!(pawn, Square::A2 | Square::C2)
        && (enemy_king.distance(goal) <= 1 || enemy_king == Square::A1)
        && queen != goal
        && king.distance(goal) >= 5
}
