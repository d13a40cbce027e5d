//! A training position: in 32 bytes while it waits, and as inputs when its batch comes.

use kachel::internals::board::{Bitboard, Color, Kind, Piece, Placement, Square};
use kachel::internals::eval::nnue::inputs::{Perspective, Snapshot, output_bucket};
use kachel::internals::eval::nnue::{OnBoard, Shape};

use crate::training::data::Label;

#[derive(Clone, Copy)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for each piece, from a1 to h8.
    pieces: [u8; 16],
    /// The south-west square of the gap.
    gap: Option<Square>,
    side_to_move: Color,
    target: f32,
}

#[derive(Clone, Default)]
pub struct Example {
    /// Each as the side to move has it, then as the other side has.
    pub inputs: Vec<[u16; 2]>,
    pub output: usize,
    /// The points to expect.
    pub target: f32,
}

impl Sample {
    pub fn new(position: &impl OnBoard, label: Label) -> Self {
        let mut pieces = [0; 16];
        for (place, (_, piece)) in position.placement().pieces().enumerate() {
            pieces[place / 2] |= (piece.index() as u8) << (place % 2 * 4);
        }
        let (occupied, gap) =
            (position.placement().board().occupied(), position.missing().into_iter().next());
        Self { occupied, pieces, gap, side_to_move: position.side_to_move(), target: label.target }
    }

    /// The inputs come from the engine's own code, so the two cannot disagree.
    pub fn unpack(&self, shape: &Shape, example: &mut Example) {
        let mut placement = Placement::default();
        for (place, square) in self.occupied.into_iter().enumerate() {
            let index = usize::from(self.pieces[place / 2] >> (place % 2 * 4) & 15);
            placement.put(Piece::new(Color::ALL[index % 2], Kind::ALL[index / 2]), square);
        }
        let missing = Bitboard(self.gap.map_or(0, |corner| 0x303 << corner.index()));
        let viewers = [self.side_to_move, !self.side_to_move]
            .map(|side| Perspective::new(shape, side, placement.board().king(side)));
        example.inputs.clear();
        let snapshot = Snapshot::new(shape, &placement, missing);
        snapshot.inputs_beyond(&Snapshot::default(), viewers, |inputs| example.inputs.push(inputs));
        (example.output, example.target) = (output_bucket(placement.board()), self.target);
    }
}
