//! The pattern and tactical features among a network's inputs. Their numbers are part of the format
//! of its file.

use kachel::internals::board::Color;
use kachel::internals::board::control::Control;
use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::eval::nnue::OnBoard;
use kachel::internals::eval::nnue::finder::Finder;
use kachel::internals::eval::nnue::patterns::pattern_features;
use kachel::internals::eval::nnue::tactics::tactical_features;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;

/// White's pattern features, and the tactical features with White to move.
fn found_in<G: OnBoard>(rows: &str) -> (u64, u32) {
    let position = G::parse(&format!("{rows} w - -"), false).unwrap().position;
    let (board, missing) = (position.placement().board(), position.missing());
    let control = Control::of_both(AnyCpu::best(), board, board.occupied() | missing);
    let [white, black] = Color::ALL.map(|side| Finder::new(board, missing, &control, side));
    (pattern_features(&white), tactical_features(&white, &black))
}

fn white_has<G: OnBoard>(number: u32, rows: &str) -> bool {
    found_in::<G>(rows).0 >> number & 1 == 1
}

#[test]
fn a_pattern_is_found_where_it_holds_and_not_in_a_near_miss() {
    for (name, number, holds, near_miss) in [
        ("a knight's check", 0, "4k3/8/8/3N4/8/8/8/K7", "3bk3/8/8/3N4/8/8/8/K7"),
        ("two of them", 1, "4k3/8/8/3N4/8/8/8/K7", "4k3/6p1/8/3N4/8/8/8/K7"),
        ("a rook's check", 4, "6k1/5ppp/8/8/8/8/8/K2R4", "5rk1/5ppp/8/8/8/8/8/K2R4"),
        ("a queen's, backed", 6, "6k1/5ppp/8/6N1/8/7Q/8/K7", "5rk1/5ppp/8/8/8/7Q/8/K7"),
        ("no flight", 8, "6rk/6pp/8/8/8/8/8/K7", "6rk/6p1/8/8/8/8/8/K7"),
        ("a pin", 9, "4k3/4n3/8/8/8/8/8/K3R3", "4k3/4n3/4p3/8/8/8/8/K3R3"),
        ("a pawn attacks it", 10, "4k3/4n3/3P4/8/8/8/8/K3R3", "4k3/4n3/8/3P4/8/8/8/K3R3"),
        ("a discovered check", 13, "4k3/8/8/8/4N3/8/8/K3R3", "4k3/8/8/8/4N3/8/8/K2R4"),
        ("a loose knight", 16, "7k/8/8/3n4/8/8/8/K2R4", "7k/8/4p3/3n4/8/8/8/K2R4"),
        ("a rook for less", 18, "7k/8/4p3/3r4/8/8/B7/K7", "7k/8/4p3/3r4/8/8/Q7/K7"),
        ("outnumbered", 21, "3r3k/8/8/3p4/8/8/B7/K2R4", "3r3k/8/2p5/3p4/8/8/B7/K2R4"),
        ("a fork", 23, "r3k3/8/8/3N4/8/8/8/1K6", "r2bk3/8/8/3N4/8/8/8/1K6"),
        ("a passer", 24, "7k/p7/8/2P5/8/8/8/K7", "7k/1p6/8/2P5/8/8/8/K7"),
        ("its way is free", 29, "7k/8/2P5/8/8/8/8/K7", "6rk/8/2P5/8/8/8/8/K7"),
        ("the bishop pair", 40, "7k/8/8/8/8/8/8/KBB5", "7k/8/8/8/8/8/8/KBN5"),
        ("two pawns' worth up", 52, "6nk/8/8/8/8/8/8/KR6", "6nk/7p/8/8/8/8/8/KR6"),
        ("opposite bishops", 61, "1b5k/8/8/8/8/8/8/KB6", "2b4k/8/8/8/8/8/8/KB6"),
    ] {
        assert!(white_has::<Chess>(number, holds), "{name}");
        assert!(!white_has::<Chess>(number, near_miss), "{name}");
    }
}

#[test]
fn the_gap_ends_a_pin() {
    assert!(white_has::<Gap>(9, "4k3/4n3/8/8/2**4/2**4/8/K3R3"));
    assert!(!white_has::<Gap>(9, "4k3/4n3/8/8/4**2/4**2/8/K3R3"));
}

#[test]
fn a_tactic_is_found_where_it_works_and_not_in_a_near_miss() {
    for (name, number, works, near_miss) in [
        ("one flight", 0, "6k1/5pp1/7p/8/8/8/8/K2R4", "6k1/5p2/6pp/8/8/8/8/K2R4"),
        ("no flight", 1, "6k1/5ppp/8/2b5/8/8/8/K2R4", "6k1/5pp1/7p/8/8/8/8/K2R4"),
        ("a mate", 2, "6k1/5ppp/8/8/8/8/8/K2R4", "6k1/5ppp/8/2b5/8/8/8/K2R4"),
        ("a contact check", 4, "6k1/5ppp/8/6N1/8/7Q/8/K7", "6k1/5ppp/8/8/8/7Q/8/K7"),
        ("a queen's fork", 5, "6k1/6pp/8/8/n7/8/8/K3Q3", "6k1/6pp/8/1p6/n7/8/8/K3Q3"),
        ("a skewer", 6, "8/3k3r/8/8/8/8/8/RK6", "8/3k4/7r/8/8/8/8/RK6"),
        ("a royal fork", 7, "q3k3/8/8/1N6/8/8/8/1K6", "4k3/q7/8/1N6/8/8/8/1K6"),
        ("a knight at the queen", 9, "7k/8/8/3q4/8/8/4N3/K7", "7k/8/8/3q4/8/4N3/8/K7"),
        ("a backed rook at it", 10, "7k/8/3q4/8/8/8/4K3/R7", "7k/8/3q4/8/8/8/6K1/1R6"),
        ("which pins it", 12, "3k4/8/3q4/8/8/8/4K3/R7", "7k/8/3q4/8/8/8/4K3/R7"),
        ("a pawn's attack", 13, "7k/8/8/3n4/8/8/4P3/K7", "7k/8/8/3n1p2/8/8/4P3/K7"),
        ("a pawn's fork", 14, "7k/8/8/3n1n2/8/8/4P3/K7", "7k/8/8/3n4/8/8/4P3/K7"),
        ("a trapped bishop", 16, "8/Bkp5/1p6/8/8/8/8/K7", "8/Bkp5/8/8/8/8/8/K7"),
        ("a pin to the queen", 19, "3q3k/8/8/3n4/8/8/8/K2R4", "3q3k/8/3p4/3n4/8/8/8/K2R4"),
        ("an attack uncovered", 21, "3q3k/8/8/8/3N4/8/8/K2R4", "3q3k/8/8/8/3N4/8/8/K2Q4"),
        ("a pin to our queen", 23, "3r3k/8/8/3N4/8/8/8/K2Q4", "2r4k/8/8/3N4/8/8/8/K2Q4"),
        ("outside the square", 27, "8/8/5k2/8/P7/8/8/K7", "8/8/4k3/8/P7/8/8/K7"),
        ("outside theirs", 28, "k7/8/8/p7/8/6K1/8/8", "k7/8/8/p7/8/5K2/8/8"),
        ("a weak square", 29, "6k1/5ppp/8/8/8/7Q/8/K7", "5nk1/5ppp/8/8/8/7Q/8/K7"),
        ("a weak piece", 31, "8/8/4k3/3n4/8/8/8/K2R4", "8/8/2p1k3/3n4/8/8/8/K2R4"),
    ] {
        let is_found = |rows| found_in::<Chess>(rows).1 >> number & 1 == 1;
        assert_eq!([works, near_miss].map(is_found), [true, false], "{name}");
    }
}

#[test]
fn tactical_features_do_not_depend_on_which_queen_comes_first() {
    let [west, east] =
        ["7k/8/8/q2q4/8/8/4N3/1K6", "k7/8/8/4q2q/8/8/3N4/6K1"].map(found_in::<Chess>);
    assert_eq!((west, west.1 >> 9 & 1), (east, 1));
}
