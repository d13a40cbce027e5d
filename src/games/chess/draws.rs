//! Draws in chess: plain contempt, and upcoming repetitions, which are seen one move before they happen.

use super::Chess;
use super::movegen::QUIET;
use crate::board::{Bitboard, zobrist};
use crate::games::{Draws, SearchLine, Searchable};

#[derive(Clone, Copy, Debug)]
pub struct ChessDraws {
    contempt: i32,
}

impl Draws<Chess> for ChessDraws {
    fn with_contempt(contempt: i32) -> Self {
        Self { contempt }
    }

    #[inline(always)]
    fn contempt(&self) -> i32 {
        self.contempt
    }

    #[inline(always)]
    fn repetition(
        &self,
        line: &impl SearchLine<Chess>,
        position: &Chess,
        ply: usize,
        _alpha: &mut i32,
        cutoff: Option<i32>,
    ) -> Option<i32> {
        let score = self.score(ply);
        let is_drawn = line.is_repetition(position, ply)
            || cutoff.is_some_and(|cutoff| score >= cutoff)
                && position.has_upcoming_repetition(line.opponent_moves(position, ply));
        is_drawn.then_some(score)
    }
}

impl Chess {
    /// Whether one move returns to where the opponent made one of these. That takes an opponent
    /// whose moves since then cancel out, which is so rare that no cuckoo table is needed.
    #[inline(always)]
    fn has_upcoming_repetition(&self, opponent_moves: impl Iterator<Item = [u64; 2]>) -> bool {
        let mut displaced = 0;
        for [before, after] in opponent_moves {
            displaced ^= before ^ after ^ zobrist::BLACK_TO_MOVE;
            if displaced == 0 && self.can_return_to(before) {
                return true;
            }
        }
        false
    }

    #[cold]
    fn can_return_to(&self, key: u64) -> bool {
        let mut returns = false;
        let visit = |mv| returns |= self.likely_key_after(mv) == Some(key);
        self.generate::<QUIET>(&self.masks(), Bitboard::FULL, visit);
        returns
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Rules;

    const ROOK: &str = "7k/8/8/8/8/8/8/R3K3 b - - 0 1";

    fn can_repeat(start: &str, moves: &str) -> bool {
        let mut position = Chess::parse(start, false).unwrap().position;
        let mut keys = vec![position.key()];
        for mv in moves.split(' ') {
            position = position.play(position.parse_uci(mv).unwrap());
            keys.push(position.key());
        }
        position.has_upcoming_repetition(keys.as_rchunks().1.iter().rev().copied())
    }

    #[test]
    fn the_opponent_must_have_come_back_by_whatever_way() {
        assert!(can_repeat(ROOK, "h8g8 a1a5 g8h8"));
        assert!(can_repeat(ROOK, "h8g8 a1a5 g8g7 a5a3 g7h8"));
        assert!(can_repeat(ROOK, "h8h7 e1e2 h7g7 a1a5 g7h7"));
        assert!(!can_repeat(ROOK, "h8g8 a1a5 g8g7"));
    }

    #[test]
    fn one_legal_move_must_lead_back() {
        assert!(!can_repeat(ROOK, "h8g8 a1a5 g8g7 a5b5 g7h8"));
        // The right to castle does not come back, and a pawn does not either.
        assert!(!can_repeat("7k/8/8/8/8/8/8/R3K3 b Q - 0 1", "h8g8 a1a5 g8h8"));
        assert!(!can_repeat("7k/8/8/8/8/8/P7/4K3 b - - 0 1", "h8g8 a2a3 g8h8"));
    }
}
