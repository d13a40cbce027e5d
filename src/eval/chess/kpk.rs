//! King and pawn against king, solved backward from the promotion in well under a millisecond.
//!
//! The pawn is White's. For each pawn and white king, one bitboard holds all black kings at once.

use once_cell::sync::Lazy;

use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};

/// By pawn, white king and side to move: the squares on which the black king loses.
static LOSSES: Lazy<Vec<[[Bitboard; 2]; 64]>> = Lazy::new(|| {
    let mut losses = vec![[[Bitboard::EMPTY; 2]; 64]; 64];
    for pawn in (8..64).rev().map(Square::from_index) {
        losses[pawn.index()] = if pawn.rank() == 7 { promoted(pawn) } else { solve(pawn, &losses) };
    }
    losses
});

/// Whether the side with the pawn wins.
pub fn is_won(board: &Board, strong: Color, side_to_move: Color) -> bool {
    let [pawn, king, bare_king] =
        [board.kind(Kind::Pawn).lowest(), board.king(strong), board.king(!strong)]
            .map(|square| square.seen_by(strong));
    LOSSES[pawn.index()][king.index()][usize::from(side_to_move != strong)].has(bare_king)
}

/// The new piece wins unless it is taken at once: where a queen would stalemate, a rook or a move
/// of the king before the promotion does not.
fn promoted(piece: Square) -> [[Bitboard; 2]; 64] {
    std::array::from_fn(|king| {
        let king = Square::from_index(king);
        let guarded = attacks::king(king) | king.bitboard();
        let takers = if guarded.has(piece) { Bitboard::EMPTY } else { attacks::king(piece) };
        [Bitboard::EMPTY, !(guarded | takers | piece.bitboard())]
    })
}

/// The losses with the pawn on one square, given those with the pawn further up.
fn solve(pawn: Square, known: &[[[Bitboard; 2]; 64]]) -> [[Bitboard; 2]; 64] {
    let (mut losses, step) = ([[Bitboard::EMPTY; 2]; 64], pawn.offset(8));
    loop {
        let before = losses;
        for king in !pawn.bitboard() {
            let guarded = attacks::king(king) | king.bitboard();
            let (stands, safe) =
                (!(guarded | pawn.bitboard()), !(guarded | attacks::pawn(Color::White, pawn)));
            let mut wins = Bitboard::EMPTY;
            for to in attacks::king(king) {
                wins |= losses[to.index()][1];
            }
            if king != step {
                wins |= known[step.index()][king.index()][1];
                if pawn.rank() == 1 && king != step.offset(8) {
                    wins |= known[step.offset(8).index()][king.index()][1] & !step.bitboard();
                }
            }
            wins &= stands & safe;
            // Black must have a move, and none that escapes. Taking the pawn is an escape.
            losses[king.index()] =
                [wins, stands & attacks::kings(safe) & !attacks::kings(safe & !wins)];
        }
        if losses == before {
            return losses;
        }
    }
}
