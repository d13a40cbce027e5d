//! The key by which a Polyglot book knows a position.

use super::numbers::{CASTLING, EN_PASSANT, NUMBERS, PIECES, WHITE_TO_MOVE};
use crate::board::{Bitboard, Color, Kind, Square, attacks};
use crate::games::Rules;
use crate::games::chess::Chess;
use crate::games::chess::movegen::en_passant_takers;
use crate::record::TypedGame;

/// The keys that the game's position may be listed under, the likeliest first.
///
/// En passant counts here whenever a pawn stands ready, even a pinned one, while a [`Chess`]
/// keeps only a legal capture. The last move settles it. If there is none, each pawn that might
/// just have stepped twice gives a key; the legal moves are the same under all of them.
pub fn keys(game: &TypedGame<Chess>) -> Vec<u64> {
    let position = game.position();
    let (board, us, key) = (position.board(), position.side_to_move(), key_of_board(position));
    let with_en_passant = |crossed: Square| key ^ NUMBERS[EN_PASSANT + crossed.file()];
    if let Some(crossed) = position.en_passant() {
        return vec![with_en_passant(crossed)];
    }
    let empty = !board.occupied();
    let crossable = board.pieces(!us, Kind::Pawn).ahead(us)
        & Bitboard::rank_of(us, 5)
        & attacks::pawns(us, board.pieces(us, Kind::Pawn))
        & empty
        & empty.ahead(!us);
    if let Some(last) = game.moves().last() {
        let is_crossed = |&it: &Square| last.from() == it.ahead(us) && last.to() == it.ahead(!us);
        return vec![crossable.into_iter().find(is_crossed).map_or(key, with_en_passant)];
    }
    let was_dropped = |&crossed: &Square| {
        position.halfmove_clock() == 0
            && en_passant_takers(board, us, crossed, board.occupied()).is_empty()
    };
    crossable.into_iter().filter(was_dropped).map(with_en_passant).chain([key]).collect()
}

/// The key but for en passant.
fn key_of_board(position: &Chess) -> u64 {
    let pieces = position.placement().pieces().map(|(square, piece)| {
        PIECES + 64 * (2 * piece.kind().index() + piece.color().pick(1, 0)) + square.index()
    });
    let rights = position.castling_rooks().into_iter().map(|rook| {
        let owner = if rook.rank() == 0 { Color::White } else { Color::Black };
        CASTLING + 2 * owner.index() + usize::from(rook < position.board().king(owner))
    });
    let turn = position.side_to_move().pick(Some(WHITE_TO_MOVE), None);
    pieces.chain(rights).chain(turn).fold(0, |key, index| key ^ NUMBERS[index])
}
