//! What the search is told about slides and the gap.

use kachel::internals::board::Kind;
use kachel::internals::games::gap::{Gap, Move};
use kachel::internals::games::{Rules, Searchable, Step};

use super::START;
use crate::support::{game, position};

fn with_move(start: &str, uci: &str) -> (Gap, Move) {
    let start = position::<Gap>(start);
    let mv = start.parse_uci(uci).unwrap();
    (start, mv)
}

/// The most that the exchange is sure to win.
fn exchange(start: &str, uci: &str) -> i32 {
    let (start, mv) = with_move(start, uci);
    (-2000..2000).rev().find(|&threshold| start.see_ge(mv, threshold)).unwrap()
}

#[test]
fn each_slide_has_a_history_of_its_own() {
    let start = position::<Gap>(START);
    let slides = start.legal_moves().into_iter().filter(|mv| mv.slide().is_some());
    let steps: Vec<Step> = slides.map(|mv| start.facts(&start.check_info(), mv).step).collect();
    assert!(steps.iter().all(|step| step.piece > Kind::King as u8 && step.threats > 3));
    assert_eq!(steps.iter().map(|step| step.to).collect::<std::collections::HashSet<_>>().len(), 6);
}

#[test]
fn checks_and_slides_that_promote_or_threaten_are_forcing() {
    for (why, start, uci, forcing) in [
        ("idle", START, "c3e3", false),
        ("opens a check", "4k3/8/8/8/4**2/4**2/8/K3R3 w - - 0 1", "c3e3", true),
        ("a rook checks", "3k4/8/8/8/4**2/4**2/8/K6R w - - 0 1", "h1d1", true),
        ("the gap screens the king", "4k3/8/8/8/4**2/4**2/8/K6R w - - 0 1", "h1e1", false),
        ("promotes", "2**4/2**4/2P5/7k/8/8/8/7K w - - 0 1", "c5c7n", true),
        ("opens on a loose knight", "k3n3/8/8/8/4**2/4**2/8/K3R3 w - - 0 1", "c3e3", true),
        ("opens on a guarded knight", "3kn3/8/8/8/4**2/4**2/8/K3R3 w - - 0 1", "c3e3", false),
        ("opens on a guarded queen", "3kq3/8/8/8/4**2/4**2/8/K3R3 w - - 0 1", "c3e3", true),
        ("carries a pawn to a knight", "8/8/6k1/5n2/2P1**2/4**2/8/K7 w - - 0 1", "c3e3", true),
        ("keeps an old threat", "k7/8/8/8/3n**2/2P1**2/8/K7 w - - 0 1", "c3e3", false),
    ] {
        let (start, mv) = with_move(start, uci);
        assert_eq!(start.is_forcing(&start.check_info(), mv), forcing, "{why}");
    }
}

#[test]
fn taking_back_the_last_slide_is_forcing() {
    let is_forcing = |moves, uci| {
        let now = game::<Gap>(START, moves).position().clone();
        now.is_forcing(&now.check_info(), now.parse_uci(uci).unwrap())
    };
    assert!(is_forcing("c3e3", "e3c3"));
    assert!(!is_forcing("c3e3", "a3c3"));
    assert!(!is_forcing("c3e3 h7h6", "e3c3"));
}

#[test]
fn the_gap_cuts_a_defender_out_of_an_exchange() {
    assert_eq!(exchange("4r2k/8/4**2/4**2/R3p3/8/8/K7 w - - 0 1", "a4e4"), 100);
    assert_eq!(exchange("4r2k/8/6**/6**/R3p3/8/8/K7 w - - 0 1", "a4e4"), -400);
}

#[test]
fn an_exchange_counts_what_slides_promote_and_en_passant_takes() {
    assert_eq!(exchange("2**4/2**4/2P5/7k/8/8/8/7K w - - 0 1", "c5c7q"), 850);
    assert_eq!(exchange("r1**4/2**4/2P5/7k/8/8/8/6K1 w - - 0 1", "c5c7q"), -100);
    assert_eq!(exchange("k7/8/8/8/7K/2pp4/2**4/2**4 w - - 0 1", "c3c1"), -1700);
    assert_eq!(exchange("k1Qp4/8/8/8/4**2/4**2/8/7K b - c7 0 1", "d8c7"), 950);
}

#[test]
fn the_repetition_window_spans_pawn_moves_but_not_what_is_final() {
    let window = |start, moves| game::<Gap>(start, moves).position().repetition_window();
    let moved_pawn = "7k/8/2**4/2**4/8/P7/8/7K w - - 0 1";
    assert_eq!(window(moved_pawn, "a3a4 c3c5 a4a5 a3c3 a5a3 c5a5"), 6);
    assert_eq!(window(START, "b1c3 b8c6 a2a3 c6b8"), 1, "a pawn's first move");
    assert_eq!(window(START, "b1c3 d7d5 g1h3 b8c6 c3d5"), 0, "a capture");
}
