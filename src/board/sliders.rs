//! The attacks of bishops and rooks, by hyperbola quintessence.
//!
//! Magic bitboards take fewer instructions, but their 840 KiB compete with the network for the
//! cache, and the search is slower with them. These tables have 3.5 KiB.

use super::attacks::ray;
use super::{Bitboard, Square};

/// For each square, the other squares of its two diagonals, its file and its rank.
static LINES: [[u64; 4]; 64] = lines();
/// Each square's bit, and the same on a board that is turned over. Perft is slower if it shifts.
static BITS: [[u64; 2]; 64] = bits();
/// By the blockers on the six inner squares of a rank, and by a rook's file: what it attacks there.
static RANK_ATTACKS: [[u8; 8]; 64] = rank_attacks();

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling, ..] = LINES[from.index()];
    along(rising, from, occupied) | along(falling, from, occupied)
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let ([_, _, file, _], west_end) = (LINES[from.index()], 8 * from.rank());
    let on_rank = RANK_ATTACKS[(occupied.0 >> west_end >> 1) as usize % 64][from.file()];
    along(file, from, occupied) | Bitboard(u64::from(on_rank) << west_end)
}

/// The squares strictly between two squares; none unless they share a rank, file or diagonal.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    let (ours, theirs) = (&LINES[from.index()], &LINES[to.index()]);
    let shared = ours.iter().zip(theirs).fold(0, |shared, (ours, theirs)| shared | ours & theirs);
    Bitboard(shared & (u64::MAX << from.index() ^ u64::MAX << to.index()))
}

/// The attacks along a line that has at most one square on each rank.
///
/// When the slider's bit is subtracted from the blockers, the borrow flips all bits up to the first
/// blocker. Swapping the bytes turns the board over, so that the same finds the way down.
#[inline(always)]
fn along(line: u64, from: Square, occupied: Bitboard) -> Bitboard {
    let (blockers, [bit, turned_bit]) = (occupied.0 & line, BITS[from.index()]);
    let up = blockers.wrapping_sub(bit);
    let down = blockers.swap_bytes().wrapping_sub(turned_bit).swap_bytes();
    Bitboard((up ^ down) & line)
}

const fn both_ways(from: Square, step: (i8, i8), blockers: Bitboard) -> u64 {
    ray(from, step, blockers).0 | ray(from, (-step.0, -step.1), blockers).0
}

const fn lines() -> [[u64; 4]; 64] {
    let mut table = [[0; 4]; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (from, line) = (entry / 4, entry % 4);
        let step = [(1, 1), (1, -1), (0, 1), (1, 0)][line];
        table[from][line] = both_ways(Square::from_index(from), step, Bitboard::EMPTY);
        entry += 1;
    }
    table
}

const fn bits() -> [[u64; 2]; 64] {
    let mut table = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = [1 << square, (1_u64 << square).swap_bytes()];
        square += 1;
    }
    table
}

const fn rank_attacks() -> [[u8; 8]; 64] {
    let mut table = [[0; 8]; 64];
    let mut entry = 0;
    while entry < 64 * 8 {
        let (inner, file) = (entry / 8, entry % 8);
        let blockers = Bitboard((inner as u64) << 1);
        table[inner][file] = both_ways(Square::from_index(file), (1, 0), blockers) as u8;
        entry += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::attacks::KING_STEPS;

    const STRAIGHT_STEPS: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    const DIAGONAL_STEPS: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

    fn walk(from: Square, steps: &[(i8, i8)], blockers: Bitboard) -> Bitboard {
        steps.iter().fold(Bitboard::EMPTY, |all, &step| all | ray(from, step, blockers))
    }

    #[test]
    fn a_slider_stops_where_a_walk_does_for_any_blockers_on_a_line() {
        for from in Bitboard::FULL {
            for line in LINES[from.index()] {
                let mut some = 0_u64;
                loop {
                    for blockers in [some, !some].map(Bitboard) {
                        assert_eq!(bishop(from, blockers), walk(from, &DIAGONAL_STEPS, blockers));
                        assert_eq!(rook(from, blockers), walk(from, &STRAIGHT_STEPS, blockers));
                    }
                    // The borrow ripples through the unused bits, which counts through all subsets.
                    some = some.wrapping_sub(line) & line;
                    if some == 0 {
                        break;
                    }
                }
            }
        }
    }

    #[test]
    fn the_squares_between_are_those_that_a_walk_passes() {
        for from in Bitboard::FULL {
            for to in Bitboard::FULL {
                let rays = KING_STEPS.map(|step| ray(from, step, to.bitboard()));
                let way = rays.into_iter().find(|ray| ray.has(to)).unwrap_or_default();
                assert_eq!(between(from, to), way & !to.bitboard(), "{from} to {to}");
            }
        }
    }
}
