//! Lets related inputs learn together. What a knight on one square teaches also holds in part for
//! the knights on its file, on its rank and around it, and with little data that must not be wasted.

use kachel::internals::eval::nnue::inputs::INPUTS;
use kachel::internals::eval::nnue::network::HIDDEN;

use super::adam::Adam;
use super::model::add;

/// For each piece: the whole board, 8 files, 8 ranks and 16 sections of four squares.
const GROUPS_PER_PIECE: usize = 1 + 8 + 8 + 16;
const GROUPS: usize = INPUTS / 64 * GROUPS_PER_PIECE;

/// An optimiser for groups of inputs. A group's step is added to the weights of all its members.
pub struct Kinship {
    adam: Adam,
    gradient: Vec<[f32; HIDDEN]>,
    steps: Vec<[f32; HIDDEN]>,
}

impl Kinship {
    pub fn new() -> Self {
        let rows = vec![[0.0; HIDDEN]; GROUPS];
        Self { adam: Adam::new(GROUPS * HIDDEN), gradient: rows.clone(), steps: rows }
    }

    /// Both slices start with one row for each input.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.gradient.fill([0.0; HIDDEN]);
        self.steps.fill([0.0; HIDDEN]);
        for (input, slopes) in gradient.as_chunks().0[..INPUTS].iter().enumerate() {
            for group in groups_of(input) {
                add(&mut self.gradient[group], slopes);
            }
        }
        self.adam.step(self.steps.as_flattened_mut(), self.gradient.as_flattened(), rate, 0.0);
        for (input, weights) in weights.as_chunks_mut().0[..INPUTS].iter_mut().enumerate() {
            for group in groups_of(input) {
                add(weights, &self.steps[group]);
            }
        }
    }
}

#[inline(always)]
fn groups_of(input: usize) -> [usize; 4] {
    let (piece, rank, file) = (input / 64, input / 8 % 8, input % 8);
    [0, 1 + file, 9 + rank, 17 + rank / 2 * 4 + file / 2]
        .map(|group| piece * GROUPS_PER_PIECE + group)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_moves_its_kin_by_the_number_of_groups_that_they_share() {
        let [a1, b1, b2, h1, h8, other_piece] = [0, 1, 9, 7, 63, 64].map(|input| input * HIDDEN);
        let mut weights = vec![0.0; INPUTS * HIDDEN];
        let mut gradient = weights.clone();
        gradient[a1] = -1.0;
        Kinship::new().step(&mut weights, &gradient, 1.0);
        let moved = [a1, b1, b2, h1, h8, other_piece].map(|weight| weights[weight].round() as i32);
        assert_eq!(moved, [4, 3, 2, 2, 1, 0]);
    }
}
