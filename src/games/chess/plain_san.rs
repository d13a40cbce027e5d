//! Finds the move of a plain SAN word from its target square, without generating moves.
//!
//! Nearly all of a database is such words, in no order that a CPU could predict. So tables stand
//! where branches would.

use super::{Chess, Move, MoveKind};
use crate::board::{Bitboard, Kind, Square};

/// For each symbol, the origins that it allows: a file, a rank, or all for an `x`.
static ORIGINS: [Bitboard; 256] = {
    let (mut origins, mut line) = ([Bitboard::EMPTY; 256], 0);
    while line < 8 {
        origins[b'a' as usize + line] = Bitboard::file(line);
        origins[b'1' as usize + line] = Bitboard::rank(line);
        line += 1;
    }
    origins[b'x' as usize] = Bitboard::FULL;
    origins
};

/// For each first symbol, the piece that moves.
static MOVERS: [Kind; 256] = {
    let (mut movers, mut index) = ([Kind::Pawn; 256], 1);
    while index < Kind::ALL.len() {
        movers[Kind::ALL[index].letter() as usize] = Kind::ALL[index];
        index += 1;
    }
    movers
};

/// The one legal move that `e4`, `exd5`, `Nf3` or `Nbxd7` names. Castling, promotion, en passant,
/// a rival that is pinned, any other spelling and any mistake give nothing.
#[inline(always)]
pub fn find(position: &Chess, word: &[u8]) -> Option<Move> {
    let (&[.., file, rank], length @ ..=5) = (word, word.len()) else { return None };
    let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
    if file | rank >= 8 {
        return None;
    }
    let (board, us, to) = (position.board(), position.side, Square::new(file.into(), rank.into()));
    let (occupied, theirs, target) = (board.occupied(), board.color(!us), to.bitboard());
    let only_if = |holds: bool, squares: Bitboard| Bitboard(squares.0 * u64::from(holds));
    let allowed = |at: usize| {
        ORIGINS[usize::from(word[at.min(length - 1)])] | only_if(at + 2 >= length, Bitboard::FULL)
    };

    let mover = MOVERS[usize::from(word[0])];
    let attackers = board.attackers(to, occupied) & allowed(1) & allowed(2);
    let behind = (target & !occupied & !Bitboard::BACK_RANKS).ahead(!us);
    let pushers = behind | (behind & !occupied & Bitboard::rank_of(us, 2)).ahead(!us);
    let takes =
        only_if(word[1] == b'x', only_if(length == 4, theirs & !Bitboard::BACK_RANKS)).has(to);
    let pawns = (only_if(length == 2, pushers) | only_if(takes, attackers))
        & only_if(matches!(word[0], b'a'..=b'h'), ORIGINS[usize::from(word[0])]);
    let pieces = only_if((mover != Kind::Pawn) & !board.color(us).has(to), attackers);

    let origins = (pawns | pieces) & board.pieces(us, mover);
    if origins.is_empty() || origins.several() {
        return None;
    }
    let king = board.pieces(us, Kind::King) & !origins | only_if(mover == Kind::King, target);
    let checkers = board.attackers(king.lowest(), occupied ^ origins | target) & theirs & !target;
    checkers.is_empty().then(|| Move::new(origins.lowest(), to, MoveKind::Normal))
}
