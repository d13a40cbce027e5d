//! A training position: small while it waits, and as inputs when its batch comes. The inputs come
//! from the engine's own code, so the two cannot disagree.

use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::board::{Bitboard, Color, Kind, Piece, Placement, Square};
use kachel::internals::eval::gap::material_bonus;
use kachel::internals::eval::nnue::inputs::{Perspective, Snapshot, output_bucket};
use kachel::internals::eval::nnue::network::CENTIPAWNS;
use kachel::internals::eval::nnue::planes::Planes;
use kachel::internals::eval::nnue::{InputList, OnBoard, Shape};
use kachel::internals::eval::schachen::Inputs;
use kachel::internals::games::Rules;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;
use rayon::prelude::*;

use crate::training::data::Label;

#[derive(Clone, Default)]
pub struct Example {
    /// Those of the side to move, and of the other side.
    pub inputs: [Vec<u16>; 2],
    pub output: usize,
    /// What is added to the network's output.
    pub base: f32,
    /// The points to expect.
    pub target: f32,
}

pub trait Sample: Send + Sync {
    /// Fills an example that has no inputs yet.
    fn unpack(&self, shape: &Shape, example: &mut Example);

    fn target_mut(&mut self) -> &mut f32;
}

/// Fills a `batch`, whose memory is used again.
pub fn unpack(samples: &[impl Sample], shape: &Shape, batch: &mut Vec<Example>) {
    batch.resize(samples.len(), Example::default());
    batch.par_iter_mut().zip(samples).for_each(|(example, sample)| {
        example.inputs.iter_mut().for_each(Vec::clear);
        sample.unpack(shape, example);
    });
}

/// In place of a piece's index: a white rook that may castle. The next number is a black one.
const CASTLING_ROOK: usize = 12;

/// In 32 bytes.
#[derive(Clone, Copy)]
pub struct BoardSample {
    occupied: Bitboard,
    /// Four bits for each piece, from a1 to h8.
    pieces: [u8; 16],
    /// The south-west square of the gap.
    gap: Option<Square>,
    side_to_move: Color,
    /// The centipawns that the engine adds to the network's.
    base: i16,
    target: f32,
}

impl BoardSample {
    pub fn new(position: &impl OnBoard, label: Label) -> Self {
        let mut pieces = [0; 16];
        for (place, (square, piece)) in position.placement().pieces().enumerate() {
            let may_castle = position.castling_rooks().has(square);
            let index =
                if may_castle { CASTLING_ROOK + piece.color().index() } else { piece.index() };
            pieces[place / 2] |= (index as u8) << (place % 2 * 4);
        }
        let (occupied, gap) =
            (position.placement().board().occupied(), position.missing().into_iter().next());
        Self {
            occupied,
            pieces,
            gap,
            side_to_move: position.side_to_move(),
            base: 0,
            target: label.target,
        }
    }

    pub fn with_gap(position: &Gap, label: Label) -> Self {
        Self { base: material_bonus(position) as i16, ..Self::new(position, label) }
    }
}

impl Sample for BoardSample {
    fn unpack(&self, shape: &Shape, example: &mut Example) {
        let (mut placement, mut castling_rooks) = (Placement::default(), Bitboard::EMPTY);
        for (place, square) in self.occupied.into_iter().enumerate() {
            let index = usize::from(self.pieces[place / 2] >> (place % 2 * 4) & 15);
            let kind = Kind::ALL.get(index / 2).copied().unwrap_or(Kind::Rook);
            placement.put(Piece::new(Color::ALL[index % 2], kind), square);
            if index >= CASTLING_ROOK {
                castling_rooks |= square.bitboard();
            }
        }
        let missing = Bitboard(self.gap.map_or(0, |corner| 0x303 << corner.index()));
        let viewers = [self.side_to_move, !self.side_to_move]
            .map(|side| Perspective::new(shape, side, placement.board().king(side)));
        let snapshot = Snapshot::new(
            AnyCpu::best(),
            shape,
            &placement,
            missing,
            castling_rooks,
            self.side_to_move,
        );
        let mut list = InputList::default();
        snapshot.inputs_beyond(&Snapshot::default(), Bitboard::FULL, viewers, &mut list, None);
        for (viewer, inputs) in example.inputs.iter_mut().enumerate() {
            inputs.extend(list.pieces.iter().map(|piece| piece[viewer]));
            inputs.extend(
                list.threats.iter().map(|threat| shape.first_threat() as u16 + threat[viewer]),
            );
        }
        example.base = f32::from(self.base) / CENTIPAWNS as f32;
        (example.output, example.target) = (output_bucket(self.occupied.len()), self.target);
    }

    fn target_mut(&mut self) -> &mut f32 {
        &mut self.target
    }
}

pub struct TableSample(Schachen, f32);

impl TableSample {
    pub const fn new(position: &Schachen, label: Label) -> Self {
        Self(*position, label.target)
    }
}

impl Sample for TableSample {
    fn unpack(&self, _shape: &Shape, example: &mut Example) {
        let (Inputs { views, bucket, handcrafted }, side) =
            (Inputs::of(&self.0), self.0.side_to_move());
        for (inputs, viewer) in example.inputs.iter_mut().zip([side, !side]) {
            views[viewer.index()].inputs_beyond(&Planes::default(), |input| inputs.push(input));
        }
        example.base = handcrafted as f32 / CENTIPAWNS as f32;
        (example.output, example.target) = (bucket, self.1);
    }

    fn target_mut(&mut self) -> &mut f32 {
        &mut self.1
    }
}
