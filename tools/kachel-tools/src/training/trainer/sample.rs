//! A training position in 32 bytes.

use arrayvec::ArrayVec;
use kachel::internals::board::{Bitboard, Color, Kind, Piece, Square};
use kachel::internals::eval::nnue::OnBoard;
use kachel::internals::eval::nnue::inputs::{Perspective, output_for};

use crate::training::data::Label;

#[derive(Clone, Copy)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for each piece, from a1 to h8.
    pieces: [u8; 16],
    /// The south-west square of the gap.
    gap: Option<Square>,
    /// The side to move's king, then the other.
    kings: [Square; 2],
    /// The output's number, doubled, plus 1 if Black is to move.
    output_and_side: u8,
    /// The points to expect.
    pub target: f32,
}

/// The active inputs for the side to move, then for the other side.
pub type Inputs = ArrayVec<[u16; 2], 36>;

impl Sample {
    pub fn new(position: &impl OnBoard, label: Label) -> Self {
        let (board, side) = (position.placement().board(), position.side_to_move());
        let mut pieces = [0; 16];
        for (place, (_, piece)) in position.placement().pieces().enumerate() {
            pieces[place / 2] |= (piece.index() as u8) << (place % 2 * 4);
        }
        Self {
            occupied: board.occupied(),
            pieces,
            gap: position.missing().into_iter().next(),
            kings: [board.king(side), board.king(!side)],
            output_and_side: (2 * output_for(board) + side.index()) as u8,
            target: label.target,
        }
    }

    #[inline(always)]
    pub fn output(&self) -> usize {
        usize::from(self.output_and_side / 2)
    }

    #[inline(always)]
    pub fn inputs(&self) -> Inputs {
        let side = Color::ALL[usize::from(self.output_and_side % 2)];
        let (ours, theirs) =
            (Perspective::new(side, self.kings[0]), Perspective::new(!side, self.kings[1]));
        let both =
            |piece, square| [ours.input(piece, square) as u16, theirs.input(piece, square) as u16];
        let mut inputs = Inputs::new();
        for (place, square) in self.occupied.into_iter().enumerate() {
            let index = usize::from(self.pieces[place / 2] >> (place % 2 * 4) & 15);
            inputs
                .push(both(Some(Piece::new(Color::ALL[index % 2], Kind::ALL[index / 2])), square));
        }
        if let Some(corner) = self.gap {
            inputs.extend([0, 1, 8, 9].map(|steps| both(None, corner.offset(steps))));
        }
        inputs
    }
}
