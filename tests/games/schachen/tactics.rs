//! What the search is told about turns, and the evaluation.

use kachel::internals::board::Color;
use kachel::internals::eval::schachen::SchachenTerms;
use kachel::internals::eval::terms::Terms;
use kachel::internals::games::schachen::Schachen;
use kachel::internals::games::{Rules, Searchable};

use super::{deal, mirror, shifted, varied_positions};
use crate::support::{position, random_positions};

#[test]
fn every_drop_that_checks_or_mates_is_on_the_shortlist() {
    let mut checks = 0;
    for position in varied_positions(12, 2) {
        position.last_resort_moves(&position.check_info(), |mv| {
            let by_drop = position.play(mv).in_check() && !position.play(mv.with(None)).in_check();
            assert!(!by_drop, "{} in {}", position.uci(mv), position.fen());
        });
        position.quiet_moves(&position.check_info(), |mv| {
            checks += usize::from(mv.drop.is_some() && position.play(mv).in_check());
        });
    }
    assert!(checks > 100);
}

#[test]
fn every_mate_by_a_drop_is_forcing_and_of_the_rest_only_some_checks() {
    let (mut mates, mut safe_checks, mut other_checks) = (0, 0, 0);
    for position in varied_positions(12, 2) {
        let checks = position.check_info();
        for mv in position.legal_moves() {
            let (mark, is_forcing) =
                (position.play(mv).check_mark(), position.is_forcing(&checks, mv));
            let by_drop = !position.play(mv.with(None)).in_check();
            assert!(
                if mark == "#" { is_forcing || !by_drop } else { !is_forcing || mark == "+" },
                "{} in {}",
                position.uci(mv),
                position.fen()
            );
            mates += usize::from(is_forcing && mark == "#");
            other_checks += usize::from(mark == "+" && !is_forcing);
            safe_checks += usize::from(mark == "+" && is_forcing);
        }
    }
    assert!(mates > 10 && other_checks > 100, "{mates} {other_checks}");
    assert!(safe_checks > 100, "{safe_checks}");
}

#[test]
fn the_search_guesses_at_every_kind_that_a_hand_could_hold() {
    for whole in random_positions(&[deal(1), deal(2)], 20, 3) {
        for viewer in Color::ALL {
            // After a drop the viewer's hand has a hidden tile too.
            let view = whole.seen_by(viewer);
            let last = view.legal_moves().last().map(|&mv| view.play(mv));
            for view in last
                .into_iter()
                .filter(|next| !next.in_check())
                .flat_map(|next| [next, next.play_null_move()])
            {
                let (checks, mut listed, mut expected) =
                    (view.check_info(), Vec::new(), Vec::new());
                view.noisy_moves(&checks, |mv| listed.push(view.uci(mv)));
                view.quiet_moves(&checks, |mv| listed.push(view.uci(mv)));
                view.last_resort_moves(&checks, |mv| listed.push(view.uci(mv)));
                view.for_each_turn(view.possible_kinds(), |mv| expected.push(view.uci(mv)));
                listed.sort();
                expected.sort();
                assert_eq!(listed, expected, "{}", view.fen());
            }
        }
    }
}

#[test]
fn an_exchange_counts_a_guard_from_far_away() {
    let rook_takes_knight = |rows: &str| {
        let text = format!("{rows} w a1 -/- -/- QRBBNNPPPPPPPP/qrbbnpppppppp 0 30");
        let position = position::<Schachen>(&text);
        let capture = position.parse_uci("c1c3").unwrap();
        (-1000..1000).rev().find(|&gain| position.see_ge(capture, gain))
    };
    assert_eq!(rook_takes_knight("k903/904/2n900r/904/K1R901"), Some(320 - 500));
    assert_eq!(rook_takes_knight("k903/903r/2n901/904/K1R901"), Some(320));
}

#[test]
fn the_evaluation_is_blind_to_colour_and_drift() {
    for whole in random_positions(&[deal(1), deal(2), deal(3)], 80, 8) {
        let text = whole.seen_by(whole.side_to_move()).fen();
        let score = |text: &str| SchachenTerms::score(&position(text));
        assert_eq!(score(&mirror(&text)), score(&text), "{text}");
        assert_eq!(score(&shifted(&text, -777, 5003)), score(&text), "{text}");
    }
}

#[test]
fn the_evaluation_counts_tiles_wherever_they_are() {
    let score = |stocks: &str| {
        SchachenTerms::score(&position(&format!("1k2/pppp/4/4/PPPP/1K2 w c2 {stocks} 0 1")))
    };
    let in_hand = score("QNP/??? ???????/???????? R/-");
    let in_deck = score("BNP/??? ???????/???????? R/-");
    let lost = score("BNP/??? ???????/???????? Q/-");
    assert!(in_hand > in_deck && in_deck > lost, "{in_hand} {in_deck} {lost}");
}
