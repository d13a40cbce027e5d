//! What the network sees of a position.

use crate::board::{Bitboard, Board, Color, Piece, Placement, Square};
use crate::games::Rules;
use crate::games::chess::Chess;
use crate::games::gap::Gap;

/// One input for each square and piece, then one for each square that may be missing.
pub const INPUTS: usize = 13 * 64;
pub const OUTPUTS: usize = 8;

/// A position that a network can judge.
pub trait OnBoard: Rules {
    fn placement(&self) -> &Placement;

    fn missing(&self) -> Bitboard;
}

impl OnBoard for Chess {
    #[inline(always)]
    fn placement(&self) -> &Placement {
        self.placement()
    }

    #[inline(always)]
    fn missing(&self) -> Bitboard {
        Bitboard::EMPTY
    }
}

impl OnBoard for Gap {
    #[inline(always)]
    fn placement(&self) -> &Placement {
        self.placement()
    }

    #[inline(always)]
    fn missing(&self) -> Bitboard {
        self.gap()
    }
}

/// How one side looks at the board: from its own end, mirrored so that its king is on the west
/// half. Positions that differ only by colour or by that mirror then share their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    side: Color,
    /// Turns a square's number by XOR.
    turn: usize,
}

impl Perspective {
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        Self { side, turn: side.pick(0, 56) | if king.file() > 3 { 7 } else { 0 } }
    }

    /// The input for a piece on a square, or with no piece, for the square being missing.
    #[inline(always)]
    pub fn input(self, piece: Option<Piece>, square: Square) -> usize {
        let plane = piece.map_or(12, |piece| piece.index() ^ self.side.index());
        plane * 64 + (square.index() ^ self.turn)
    }
}

#[inline(always)]
pub fn output_for(board: &Board) -> usize {
    (board.occupied().len() as usize - 1) / 4 % OUTPUTS
}
