//! The motifs among a network's inputs. Their numbers are part of the format of its file.

use kachel::internals::board::Color;
use kachel::internals::eval::nnue::OnBoard;
use kachel::internals::eval::nnue::motifs::{Control, motifs};
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;

fn white_has<G: OnBoard>(number: u32, rows: &str) -> bool {
    let position = G::parse(&format!("{rows} w - -"), false).unwrap().position;
    let (board, missing) = (position.placement().board(), position.missing());
    let control = Color::ALL.map(|side| Control::of(board, side, board.occupied() | missing));
    motifs(board, missing, &control, Color::White) >> number & 1 == 1
}

#[test]
fn a_motif_is_found_where_it_holds_and_not_in_a_near_miss() {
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
