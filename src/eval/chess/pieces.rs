//! Terms for where the pieces stand and what they attack.

use super::terms::{
    BAD_BISHOP, BISHOP_PAIR, KING_ATTACKERS, KING_ATTACKS, MATERIAL, MOBILITY, OUTPOSTS,
    ROOK_FILES, SAFE_CHECKS, SQUARES, THREATS,
};
use crate::board::control::Control;
use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};
use crate::eval::terms::Tally;

/// Where each kind's terms start within `MOBILITY`.
const MOBILITY_STARTS: [usize; 4] = [0, 9, 9 + 14, 9 + 14 + 15];

#[inline(always)]
pub fn count(board: &Board, missing: Bitboard, us: Color, tally: &mut impl Tally) -> Control {
    let king = board.king(us);
    let mirror = if king.file() < 4 { 7 } else { 0 };
    for kind in Kind::ALL {
        let pieces = board.pieces(us, kind);
        if kind != Kind::King {
            tally.add(us, MATERIAL + kind.index(), pieces.len() as i32);
        }
        for square in pieces {
            tally.add(us, SQUARES + 64 * kind.index() + (square.seen_by(us).index() ^ mirror), 1);
        }
    }
    count_posts(board, us, tally);

    let (pawns, occupied) = (board.pieces(us, Kind::Pawn), board.occupied() | missing);
    let blocked_pawns = pawns & occupied.ahead(!us);
    let enemy_pawn_attacks = attacks::pawns(!us, board.pieces(!us, Kind::Pawn));
    let safe = !(enemy_pawn_attacks | blocked_pawns | king.bitboard() | missing);
    let enemy_king_zone = attacks::king(board.king(!us)) & !missing;
    let mut king_attackers = 0;
    let control = Control::visiting(board, us, occupied, |kind, targets| {
        let slot = kind.index() - Kind::Knight.index();
        tally.add(us, MOBILITY + MOBILITY_STARTS[slot] + (targets & safe).len() as usize, 1);
        tally.add(us, KING_ATTACKS + slot, (targets & enemy_king_zone).len() as i32);
        king_attackers += usize::from((targets & enemy_king_zone).any());
    });
    let has_queen = board.pieces(us, Kind::Queen).any();
    tally.add(us, KING_ATTACKERS + king_attackers.min(4), has_queen.into());
    control
}

/// Pieces judged by the pawns around them.
#[inline(always)]
fn count_posts(board: &Board, us: Color, tally: &mut impl Tally) {
    let (pawns, enemy_pawns) = (board.pieces(us, Kind::Pawn), board.pieces(!us, Kind::Pawn));
    let bishops = board.pieces(us, Kind::Bishop);
    tally.add(us, BISHOP_PAIR, bishops.several().into());
    for colour in [Bitboard::DARK_SQUARES, !Bitboard::DARK_SQUARES] {
        tally.add(us, BAD_BISHOP, ((bishops & colour).len() * (pawns & colour).len()) as i32);
    }

    let forward = Square::A4.seen_by(us).rank();
    let outposts = Bitboard::rank(forward).fill_ahead(us)
        & attacks::pawns(us, pawns)
        & !attacks::pawns(!us, enemy_pawns).fill_ahead(!us);
    tally.add(us, OUTPOSTS, (outposts & board.pieces(us, Kind::Knight)).len() as i32);
    tally.add(us, OUTPOSTS + 1, (outposts & bishops).len() as i32);

    let files = |pawns: Bitboard| pawns.fill_ahead(us).fill_ahead(!us);
    let unblocked_rooks = board.pieces(us, Kind::Rook) & !files(pawns);
    tally.add(us, ROOK_FILES, (unblocked_rooks & !files(enemy_pawns)).len() as i32);
    tally.add(us, ROOK_FILES + 1, (unblocked_rooks & files(enemy_pawns)).len() as i32);
}

/// Threats against the enemy's pieces and king.
#[inline(always)]
pub fn count_pressure(
    board: &Board,
    missing: Bitboard,
    us: Color,
    ours: &Control,
    theirs: &Control,
    tally: &mut impl Tally,
) {
    let [pawns, knights, bishops, rooks, ..] = ours.by_kind;
    for (threat, attacked) in
        [pawns, knights | bishops, rooks, ours.once & !theirs.once].into_iter().enumerate()
    {
        for victim in &Kind::ALL[..5] {
            let victims = attacked & board.pieces(!us, *victim);
            tally.add(us, THREATS + 5 * threat + victim.index(), victims.len() as i32);
        }
    }

    let safe = !(theirs.once | board.color(us) | missing);
    let checking = attacks::checking_squares(us, board.king(!us), board.occupied() | missing);
    for (slot, kind) in Kind::NON_PAWN_PIECES.into_iter().enumerate() {
        let checks = checking[kind.index()] & ours.by(kind) & safe;
        tally.add(us, SAFE_CHECKS + slot, checks.len() as i32);
    }
}
