//! Endings whose result is known better than a network could learn it.

use super::{fortress, kpk};
use crate::board::{Bitboard, Board, Color, Kind, Square};
use crate::games::Rules;
use crate::games::chess::Chess;

/// Added for a sure win, so that it stands out from leads that may not be enough.
const KNOWN_WIN: i32 = 600;
/// A pawn that will queen is worth this, and more for each step, yet less than the queen.
const WINNING_PAWN: i32 = 250;
/// With more non-pawn pieces than this, only a bare king is known to lose.
const MAX_NON_PAWN_PIECES: u32 = 3;

/// The `score` for the side to move, corrected if the ending is a known one.
#[inline(always)]
pub fn correct(position: &Chess, score: i32) -> i32 {
    let board = position.board();
    let (pawns, us) = (board.kind(Kind::Pawn), position.side_to_move());
    if fortress::is_locked(board) {
        return 0;
    }
    let leader = if score > 0 { us } else { !us };
    let non_pawns = (board.occupied() & !pawns).len() - 2;
    let is_open =
        non_pawns > MAX_NON_PAWN_PIECES || pawns.several() && has_promising_pawn(board, leader);
    if is_open && board.color(!leader).several() {
        return score;
    }
    correct_ending(position, leader, score)
}

/// Whether neither side can make progress, short of a blunder that the search would see.
pub fn is_dead_draw(position: &Chess) -> bool {
    let board = position.board();
    match pawn_ending_winner(position) {
        Some(winner) => winner.is_none(),
        None => {
            fortress::is_locked(board) || Color::ALL.into_iter().all(|side| cannot_win(board, side))
        }
    }
}

#[inline(never)]
fn correct_ending(position: &Chess, leader: Color, score: i32) -> i32 {
    let (board, us) = (position.board(), position.side_to_move());
    let for_us = |side: Color, lead: i32| if side == us { lead } else { -lead };
    if let Some(winner) = pawn_ending_winner(position) {
        let rank = |side| board.kind(Kind::Pawn).lowest().seen_by(side).rank() as i32;
        return winner.map_or(0, |side| for_us(side, KNOWN_WIN + WINNING_PAWN + 40 * rank(side)));
    }
    if cannot_win(board, leader) || is_like_against_like(board) {
        0
    } else if is_drawish(board, leader) {
        score / 8
    } else if board.non_pawn_material(leader) >= 5 && !board.color(!leader).several() {
        score + for_us(leader, KNOWN_WIN + cornering(board, leader))
    } else {
        score
    }
}

/// In king and pawn against king: the side that wins, if one does.
#[allow(clippy::option_option, reason = "another ending, a draw, or a win")]
fn pawn_ending_winner(position: &Chess) -> Option<Option<Color>> {
    let board = position.board();
    (board.occupied().len() == 3 && board.kind(Kind::Pawn).any()).then(|| {
        let strong =
            if board.pieces(Color::White, Kind::Pawn).any() { Color::White } else { Color::Black };
        kpk::is_won(board, strong, position.side_to_move()).then_some(strong)
    })
}

#[inline(always)]
fn has_promising_pawn(board: &Board, side: Color) -> bool {
    (board.pieces(side, Kind::Pawn) & !(Bitboard::file(0) | Bitboard::file(7))).any()
}

fn cannot_win(board: &Board, us: Color) -> bool {
    let (pawns, non_pawns) = (board.pieces(us, Kind::Pawn), board.non_pawn_pieces(us));
    let is_bare = !board.color(!us).several();
    if pawns.is_empty() {
        let bishops = board.pieces(us, Kind::Bishop);
        let has_one_colour = non_pawns == bishops
            && [bishops, Bitboard::EMPTY].contains(&(bishops & Bitboard::DARK_SQUARES));
        // Two knights mate only a king whose own pawn keeps it from being stalemated.
        let has_two_knights = non_pawns == board.pieces(us, Kind::Knight) && non_pawns.len() == 2;
        return board.non_pawn_material(us) <= 3
            || has_one_colour
            || fortress::pawn_holds_queen(board, us)
            || has_two_knights && board.kind(Kind::Pawn).is_empty();
    }
    is_bare && holds_corner(board, us)
}

/// Whether `us` has only rook pawns of one file and bishops of the wrong colour for its corner, and
/// the other king stands in that corner.
fn holds_corner(board: &Board, us: Color) -> bool {
    let (pawns, bishops) = (board.pieces(us, Kind::Pawn), board.pieces(us, Kind::Bishop));
    [0, 7].into_iter().any(|file| {
        let corner = Square::new(file, 7).seen_by(us);
        let dark = Bitboard::DARK_SQUARES;
        let own_colour = if dark.has(corner) { dark } else { !dark };
        (pawns & !Bitboard::file(file)).is_empty()
            && board.non_pawn_pieces(us) == bishops & !own_colour
            && board.king(!us).distance(corner) <= 1
    })
}

/// A queen against a queen, or a rook against a rook, with nothing else. Only a tactic wins, and the
/// search finds that. A small score would let the correction history add a lead that is not there.
fn is_like_against_like(board: &Board) -> bool {
    let has_one_each = |kind| Color::ALL.into_iter().all(|side| board.pieces(side, kind).any());
    board.occupied().len() == 4 && (has_one_each(Kind::Queen) || has_one_each(Kind::Rook))
}

/// Leads that win only from a few lucky positions, which the search finds.
fn is_drawish(board: &Board, us: Color) -> bool {
    let (ours, theirs) = (board.non_pawn_material(us), board.non_pawn_material(!us));
    if board.pieces(us, Kind::Pawn).any() {
        return theirs == 0 && holds_corner(board, us);
    }
    let beats_knight =
        board.pieces(us, Kind::Bishop).len() == 2 && board.pieces(!us, Kind::Knight).any();
    let has_two_knights = ours == 6 && board.pieces(us, Kind::Knight).len() == 2;
    let beats_minors = ours == 9 && theirs == 6;
    theirs > 0 && ours - theirs <= 3 && !beats_knight && !beats_minors || has_two_knights
}

/// Bishop and knight mate only in a corner of the bishop's colour, and the way there is longer than
/// a search sees. So each step of the king away from the other diagonal counts for much.
fn cornering(board: &Board, us: Color) -> i32 {
    let bishops = board.pieces(us, Kind::Bishop);
    if board.occupied().len() != 4
        || bishops.is_empty()
        || board.pieces(us, Kind::Knight).is_empty()
    {
        return 0;
    }
    let enemy_king = board.king(!us);
    let file = if (bishops & Bitboard::DARK_SQUARES).any() {
        enemy_king.file()
    } else {
        7 - enemy_king.file()
    };
    let distance_to = |kind| board.pieces(us, kind).lowest().distance(enemy_king) as i32;
    90 * (file + enemy_king.rank()).abs_diff(7) as i32
        - 12 * distance_to(Kind::King)
        - 3 * distance_to(Kind::Knight)
}
