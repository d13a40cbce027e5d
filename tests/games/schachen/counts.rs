//! The move generator against the vectors, against a second generator, and against itself.

use kachel::internals::games::Rules;
use kachel::internals::games::schachen::Schachen;

use super::{VECTORS, shifted, slow, varied_positions};
use crate::support::{check_vector_games, perft, position, sorted_moves, suite};

/// Checks the counts that are small enough for a quick test; `kachel perft --suite` does the rest.
fn check_suite(lines: &str) -> usize {
    let entries = suite::<Schachen>(lines);
    for (position, counts) in &entries {
        for &(depth, leaves) in counts.iter().filter(|(_, leaves)| *leaves < 200_000) {
            assert_eq!(perft(position, depth), leaves, "depth {depth} of {}", position.fen());
        }
    }
    entries.len()
}

#[test]
fn perft_vectors_match() {
    assert!(check_suite(VECTORS) > 80);
}

#[test]
fn both_generators_match_our_own_suite() {
    fn slow_perft(position: &Schachen, depth: u32) -> u64 {
        let turns = slow::turns(position);
        let below = |turn: &String| {
            slow_perft(&position.play(position.parse_uci(turn).unwrap()), depth - 1)
        };
        if depth == 1 { turns.len() as u64 } else { turns.iter().map(below).sum() }
    }
    let lines = include_str!("suite.epd");
    assert!(check_suite(lines) > 20);
    for (position, counts) in suite::<Schachen>(lines) {
        for (depth, leaves) in counts {
            assert_eq!(slow_perft(&position, depth), leaves, "{}", position.fen());
        }
    }
}

#[test]
fn game_vectors_match() {
    assert!(check_vector_games::<Schachen>() > 20);
}

#[test]
fn the_slow_generator_agrees() {
    for position in varied_positions(12, 6) {
        let turns = slow::turns(&position);
        assert_eq!(sorted_moves(&position), turns, "{}", position.fen());
        assert_eq!(position.count_moves(), turns.len() as u64, "{}", position.fen());
        assert_eq!(position.in_check(), slow::is_in_check(&position), "{}", position.fen());
    }
}

#[test]
fn a_shift_changes_no_count() {
    let offsets = [(1, 0), (-3, -7), (29, 31), (-256, 255), (4096, -4096), (-19_000, 19_000)];
    let is_central = |position: &Schachen| {
        position.pieces().iter().all(|(point, _)| point.file.abs().max(point.rank.abs()) < 900)
    };
    let positions = varied_positions(2, 0).into_iter().filter(is_central);
    for (original, (files, ranks)) in positions.zip(offsets.into_iter().cycle()) {
        let moved = position::<Schachen>(&shifted(&original.fen(), files, ranks));
        assert_ne!(moved, original);
        assert_eq!(perft(&moved, 2), perft(&original, 2), "{}", moved.fen());
    }
}
