//! The counter in lanes against the generator that the search uses, on every CPU path.

use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::games::Rules;
use kachel::internals::games::chess::{Chess, count::Counter};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::NEVER;

fn generated(position: &Chess, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    moves.into_iter().map(|mv| generated(&position.play(mv), depth - 1)).sum()
}

/// Depth 1 tries the counter alone, depth 2 fills all its lanes, and depth 3 also plays in all.
fn assert_agreement(counter: &mut Counter, position: &Chess, max_depth: u32) {
    for depth in 1..=max_depth {
        let expected = Some(generated(position, depth));
        for path in AnyCpu::available() {
            let leaves =
                kachel::with_cpu!(path, cpu => counter.leaves(cpu, position, depth, &NEVER));
            assert_eq!(leaves, expected, "{path:?}, depth {depth}: {}", position.fen());
        }
    }
}

/// Counter and generator share their masks, so a third party checks those, where it can.
fn assert_cozy_chess_agrees(position: &Chess) {
    let Ok(board) = cozy_chess::Board::from_fen(&position.fen(), true) else { return };
    let mut count = 0;
    board.generate_moves(|moves| {
        count += moves.len();
        false
    });
    assert_eq!(position.legal_moves().len(), count, "{}", position.fen());
}

/// Scatters pieces of the given letters, and claims every right that the board might allow.
fn scattered(letters: &'static str, most: usize) -> impl Strategy<Value = Chess> {
    let piece = (select(letters.as_bytes()), 0..64_usize);
    let kings = (prop_oneof![0..64_usize, 56..64_usize], prop_oneof![0..64_usize, 0..8_usize]);
    let parts = (prop::collection::vec(piece, 0..most), kings, any::<bool>());
    parts.prop_filter_map("not a valid position", |(pieces, kings, white)| {
        let mut squares = [b'1'; 64];
        for (letter, square) in pieces {
            if !letter.eq_ignore_ascii_case(&b'p') || (8..56).contains(&square) {
                squares[square] = letter;
            }
        }
        (squares[kings.0], squares[kings.1]) = (b'K', b'k');
        let rows: Vec<_> = squares.chunks(8).map(String::from_utf8_lossy).collect();
        let (side, rank) = if white { ('w', 6) } else { ('b', 3) };
        let with_en_passant = |file| {
            let fen = format!("{} {side} KQkq {file}{rank}", rows.join("/"));
            Chess::parse(&fen, true).ok().map(|parsed| parsed.position)
        };
        ('a'..='h').filter_map(with_en_passant).max_by_key(|found| found.en_passant().is_some())
    })
}

fn seeded(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(960);
    Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn they_agree_in_random_games(
        start in prop_oneof![Just(518), 0..960_u32],
        choices in prop::collection::vec(any::<Index>(), 0..200),
    ) {
        let (mut counter, mut position) = (Counter::default(), Chess::numbered_chess960(start));
        for (ply, choice) in choices.into_iter().enumerate() {
            assert_agreement(&mut counter, &position, if ply % 8 == 0 { 3 } else { 2 });
            assert_cozy_chess_agrees(&position);
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            position = position.play(*choice.get(&moves));
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn they_agree_in_odd_positions(position in prop_oneof![
        scattered("PNBRQpnbrq", 32),
        scattered("PPPPppppRrBb", 28),
        scattered("RRRrrrNn", 14),
        scattered("QQQQQQQnp", 24),
        scattered("Qq", 20),
    ]) {
        assert_agreement(&mut Counter::default(), &position, 3);
        assert_cozy_chess_agrees(&position);
    }
}
