//! Turns bitboards into a byte for each square, so that one load tells which of them have it.

use super::{Bitboard, Square};

/// How many groups of bitboards are transposed side by side. They fill two AVX2 vectors.
pub const GROUPS: usize = 8;

/// By file, group and rank.
pub struct Transposed([[[u8; 8]; GROUPS]; 8]);

impl Transposed {
    /// `boards[bit][group]` has the squares whose byte in that group gets that bit.
    #[inline(always)]
    pub fn new(mut boards: [[Bitboard; GROUPS]; 8]) -> Self {
        // Each round of delta swaps exchanges one bit of a file's number with that of a board's.
        swap::<1>(&mut boards, 0x5555_5555_5555_5555);
        swap::<2>(&mut boards, 0x3333_3333_3333_3333);
        swap::<4>(&mut boards, 0x0f0f_0f0f_0f0f_0f0f);
        let mut bytes = [[[0; 8]; GROUPS]; 8];
        for (bytes, board) in bytes.as_flattened_mut().iter_mut().zip(boards.as_flattened()) {
            *bytes = board.0.to_le_bytes();
        }
        Self(bytes)
    }

    #[inline(always)]
    pub const fn at(&self, group: usize, square: Square) -> u8 {
        self.0[square.file()][group][square.rank()]
    }
}

/// Swaps the `files` of each board with those to their east in the board `DISTANCE` before it.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "with iterators the search is slower")]
fn swap<const DISTANCE: usize>(boards: &mut [[Bitboard; GROUPS]; 8], files: u64) {
    for pair in 0..4 {
        let low = pair + (pair & !(DISTANCE - 1));
        for group in 0..GROUPS {
            let delta =
                (boards[low][group].0 >> DISTANCE ^ boards[low + DISTANCE][group].0) & files;
            boards[low][group].0 ^= delta << DISTANCE;
            boards[low + DISTANCE][group].0 ^= delta;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::zobrist::scramble;

    #[test]
    fn a_square_has_the_bits_of_the_boards_that_have_it() {
        let random = |bit, group| Bitboard(scramble((1 + bit * GROUPS + group) as u64));
        let boards = std::array::from_fn(|bit| std::array::from_fn(|group| random(bit, group)));
        let transposed = Transposed::new(boards);
        for square in Bitboard::FULL {
            for group in 0..GROUPS {
                let bits = (0..8).map(|bit| u8::from(random(bit, group).has(square)) << bit);
                assert_eq!(transposed.at(group, square), bits.sum::<u8>(), "{square} in {group}");
            }
        }
    }
}
