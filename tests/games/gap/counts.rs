//! The generator against the vectors, and against the slow one.

use std::sync::atomic::AtomicBool;

use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::games::Rules;
use kachel::internals::games::gap::Gap;
use kachel::internals::perft::{Settings, count};

use super::slow::Slow;
use super::{START, START_AT_7, VECTORS, sample_positions};
use crate::support::{check_vector_games, perft, position, random_positions, suite};

const OWN_SUITE: &str = include_str!("suite.epd");

/// Asserts each count of a suite that is at most `limit`.
fn check_counts(lines: &str, limit: u64, counter: impl Fn(&Gap, u32) -> u64) {
    let entries = suite::<Gap>(lines);
    assert!(entries.len() >= 20);
    for (start, counts) in entries {
        for (depth, leaves) in counts.into_iter().filter(|&(_, leaves)| leaves <= limit) {
            assert_eq!(counter(&start, depth), leaves, "depth {depth} of {}", start.fen());
        }
    }
}

fn slow_perft(start: &Gap, depth: u32) -> u64 {
    Slow::from_fen(&start.fen()).perft(depth)
}

#[test]
fn the_vectors_match() {
    check_counts(VECTORS, 300_000, perft);
}

#[test]
fn perft_agrees_with_the_generator_on_every_cpu_path() {
    let paths = AnyCpu::available().into_iter().map(|cpu| Settings { cpu, ..Settings::default() });
    let paths: Vec<_> = paths.collect();
    let stop = AtomicBool::new(false);
    for settings in &paths {
        let counter = |start: &Gap, depth| count(start, depth, settings, &stop).unwrap();
        check_counts(VECTORS, 1_000_000, counter);
        check_counts(OWN_SUITE, u64::MAX, counter);
    }
    for start in sample_positions(8, 8) {
        let expected = perft(&start, 3);
        for settings in &paths {
            assert_eq!(count(&start, 3, settings, &stop), Some(expected), "{}", start.fen());
        }
    }
}

#[test]
fn the_slow_generator_matches_the_vectors() {
    check_counts(VECTORS, 5_000, slow_perft);
}

#[test]
fn both_generators_match_our_own_suite() {
    check_counts(OWN_SUITE, u64::MAX, perft);
    check_counts(OWN_SUITE, 5_000, slow_perft);
}

#[test]
#[ignore = "takes ten seconds or more"]
fn every_count_matches_at_full_depth() {
    check_counts(VECTORS, u64::MAX, perft);
    check_counts(OWN_SUITE, u64::MAX, slow_perft);
}

#[test]
fn the_vector_games_end_as_listed() {
    assert!(check_vector_games::<Gap>() >= 30);
}

#[test]
fn both_generators_agree_on_random_games() {
    let starts = [START, START_AT_7].repeat(3).into_iter().map(position).collect::<Vec<Gap>>();
    for fast in [random_positions(&starts, 200, 5), sample_positions(16, 6)].concat() {
        let describe = |mv| (fast.uci(mv), fast.play(mv).fen());
        let mut listed: Vec<_> = fast.legal_moves().into_iter().map(describe).collect();
        listed.sort();
        let slow = Slow::from_fen(&fast.fen()).moves();
        let expected: Vec<_> = slow.into_iter().map(|(text, next)| (text, next.fen())).collect();
        assert_eq!(listed, expected, "{}", fast.fen());
    }
}
