//! Whether one given move is legal, in a fraction of the time that it takes to list all.

use super::movegen::ALL;
use super::{Chess, Move, MoveKind};
use crate::board::{Bitboard, Kind, attacks};

#[inline(always)]
pub fn is_legal(position: &Chess, mv: Move) -> bool {
    let (board, us, from, to) = (position.board(), position.side, mv.from(), mv.to());
    if mv != Move::new(from, to, MoveKind::Normal) {
        return is_generated(position, mv);
    }
    let Some(piece) = position.placement.at(from).filter(|piece| piece.color() == us) else {
        return false;
    };
    let (occupied, theirs) = (board.occupied(), board.color(!us));
    let reach = if piece.kind() == Kind::Pawn {
        let single = from.bitboard().ahead(us) & !occupied;
        let double = single.ahead(us) & !occupied & Bitboard::rank_of(us, 3);
        (single | double | attacks::pawn(us, from) & theirs) & !Bitboard::BACK_RANKS
    } else {
        attacks::of(us, piece.kind(), from, occupied) & !board.color(us)
    };
    let king = if piece.kind() == Kind::King { to } else { board.king(us) };
    if position.checkers.is_empty() && king != to && !attacks::lines_through(king).has(from) {
        return reach.has(to);
    }
    let attackers = board.attackers(king, occupied ^ from.bitboard() | to.bitboard());
    reach.has(to) && (attackers & theirs & !to.bitboard()).is_empty()
}

/// For castling, en passant and promotions, which are rare.
fn is_generated(position: &Chess, mv: Move) -> bool {
    let mut found = false;
    position.generate::<ALL>(&position.masks(), mv.from().bitboard(), |legal| found |= legal == mv);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Rules;

    #[test]
    fn of_all_bit_patterns_only_the_listed_moves_are_legal() {
        for fen in [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        ] {
            let root = Chess::from_fen(fen).unwrap();
            for position in root.legal_moves().iter().map(|&mv| root.play(mv)) {
                let mut listed = position.legal_moves();
                listed.sort_by_key(|mv| mv.0);
                let legal = (0..=u16::MAX).map(Move).filter(|&mv| is_legal(&position, mv));
                assert!(legal.eq(listed), "{position}");
            }
        }
    }
}
