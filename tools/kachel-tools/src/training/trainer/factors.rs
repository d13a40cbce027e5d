//! The factoriser: related rows of weights share factors, which are added to them.
//!
//! What a knight on one square teaches also holds in the other king buckets, and in part for the
//! knights on its file, on its rank and around it. With little data that must not be wasted.

use std::collections::HashMap;

use kachel::Variant;
use kachel::internals::eval::nnue::Shape;
use kachel::internals::eval::nnue::inputs::ATTACK_INPUTS;

/// What the rows that share a factor have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    Piece(usize, Region),
    PieceInBucket(usize, usize),
    /// An attacker and a victim.
    Threat(usize, Region),
    /// A victim and the attacker's side, on a square.
    Victim(usize, usize),
    /// All outputs, for one side's neurons.
    Output(usize),
}

impl Factor {
    /// What its change counts for. The more rows share a factor, the more its noise harms, and
    /// the lower that would keep the learning rate of all else.
    const fn scale(self) -> f32 {
        match self {
            Self::Piece(_, Region::Board) | Self::Threat(_, Region::Board) => 0.15,
            Self::Piece(_, Region::Square(_)) | Self::Output(_) => 1.0,
            _ => 0.3,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Region {
    Board,
    File(usize),
    Rank(usize),
    /// Four squares.
    Patch(usize),
    Square(usize),
}

pub struct Factoriser {
    /// The numbers of each row's factors.
    pub of_row: Vec<Vec<usize>>,
    /// By number: what a factor's change counts for.
    pub scales: Vec<f32>,
}

impl Factoriser {
    pub fn new(shape: &Shape) -> Self {
        let (mut numbers, mut scales) = (HashMap::new(), Vec::new());
        let mut number = |factor: Factor| {
            *numbers.entry(factor).or_insert_with(|| {
                scales.push(factor.scale());
                scales.len() - 1
            })
        };
        let numbered = |row| factors_of(shape, row).into_iter().map(&mut number).collect();
        let of_row = (0..shape.rows()).map(numbered).collect();
        Self { of_row, scales }
    }

    /// What a row's own change counts for. An input that has factors leaves part of the work to them.
    #[inline(always)]
    pub fn own_scale(&self, shape: &Shape, row: usize) -> f32 {
        if row < shape.inputs() && !self.of_row[row].is_empty() { 0.5 } else { 1.0 }
    }
}

fn factors_of(shape: &Shape, row: usize) -> Vec<Factor> {
    let (square, rank, file) = (row % 64, row / 8 % 8, row % 8);
    if shape.variant == Variant::Schachen && (12 * 64..shape.inputs()).contains(&row) {
        // These planes are no squares.
        Vec::new()
    } else if row < shape.first_threat() {
        let (bucket, piece) =
            (row / shape.inputs_per_bucket(), row % shape.inputs_per_bucket() / 64);
        let patch = Region::Patch(rank / 2 * 4 + file / 2);
        let regions = [Region::Board, Region::File(file), Region::Rank(rank), patch];
        let mut factors = regions.map(|region| Factor::Piece(piece, region)).to_vec();
        if shape.king_buckets > 1 {
            factors.extend([
                Factor::Piece(piece, Region::Square(square)),
                Factor::PieceInBucket(piece, bucket),
            ]);
        }
        factors
    } else if shape.threat_of_row(row).is_some_and(|threat| threat >= ATTACK_INPUTS) {
        // A pattern, tactical or castling feature has no square.
        Vec::new()
    } else if row < shape.inputs() {
        // A plane is numbered by the attacker's kind, the victim's kind, and then their two colours.
        let plane = (row - shape.first_threat()) / 64;
        let regions = [Region::Board, Region::File(file), Region::Rank(rank)];
        let threats = regions.map(|region| Factor::Threat(plane, region));
        threats.into_iter().chain([Factor::Victim(plane % 20, square)]).collect()
    } else {
        row.checked_sub(shape.output_row(0))
            .map(|place| Factor::Output(place % 2))
            .into_iter()
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use kachel::internals::eval::nnue::FeatureSet;

    use super::*;

    #[test]
    fn the_nearer_two_inputs_are_the_more_factors_they_share() {
        let shape = Shape {
            king_buckets: 8,
            features: FeatureSet::Threats,
            ..Shape::plain(Variant::Chess)
        };
        let rows = Factoriser::new(&shape).of_row;
        let [a1, b1, b2, h1, h8, other_piece, other_bucket] = [0, 1, 9, 7, 63, 64, 768];
        let shared = [a1, b1, b2, h1, h8, other_piece, other_bucket]
            .map(|row| rows[row].iter().filter(|factor| rows[a1].contains(factor)).count());
        assert_eq!(shared, [6, 4, 3, 3, 2, 0, 5]);
    }
}
