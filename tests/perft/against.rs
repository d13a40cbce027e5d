//! Comparing with another engine.

use std::convert::Infallible;

use kachel::internals::games::Rules;
use kachel::internals::games::chess::{Chess, Move, MoveKind};
use kachel::internals::perft::{self, Comparison, Divides, Settings};

use crate::{KIWIPETE, NEVER, chess, kachel_perft};

/// Compares with an opponent whose count below a move is `theirs`, or who lacks it if `None`.
fn compare_with(theirs: impl Fn(&Chess, Move, u32) -> Option<u64>) -> Comparison<Chess> {
    let Ok(comparison) = perft::compare(&chess(KIWIPETE), 3, |position, _, depth| {
        let ours = perft::divide(position, depth, &Settings::default(), &NEVER).unwrap();
        let line = |&(mv, _): &(Move, u64)| Some((position.uci(mv), theirs(position, mv, depth)?));
        Ok::<_, Infallible>(Divides { theirs: ours.iter().filter_map(line).collect(), ours })
    });
    comparison
}

fn without_en_passant(position: &Chess, mv: Move, depth: u32) -> Option<u64> {
    let next = position.play(mv);
    let below = |reply| without_en_passant(&next, reply, depth - 1);
    let count = if depth == 1 { 1 } else { next.legal_moves().into_iter().filter_map(below).sum() };
    (mv.kind() != MoveKind::EnPassant).then_some(count)
}

#[test]
fn a_missing_move_is_followed_to_its_position() {
    let Comparison::Differs(difference) = compare_with(without_en_passant) else {
        panic!("missed")
    };
    let play = |position: Chess, text: &String| position.play(position.parse_uci(text).unwrap());
    assert_eq!(difference.path.iter().fold(chess(KIWIPETE), play), difference.position);
    let missing = difference.position.parse_uci(&difference.only_ours[0]).unwrap();
    assert_eq!(missing.kind(), MoveKind::EnPassant);
    assert!(difference.only_theirs.is_empty());
}

#[test]
fn a_count_that_is_wrong_only_from_above_is_named() {
    let comparison = compare_with(|position, mv, depth| {
        let error = u64::from(depth == 3 && position.uci(mv) == "e1g1");
        Some(perft::count(&position.play(mv), depth - 1, &Settings::default(), &NEVER)? + error)
    });
    assert_eq!(comparison, Comparison::Inconsistent(vec!["e1g1".into()]));
}

#[test]
fn a_missing_engine_is_an_error() {
    kachel_perft(&["1", "--against", "no-such-engine"]).assert_error(1, "cannot be started");
}

#[cfg(unix)]
#[test]
fn a_faulty_engine_is_found_out() {
    let run = |fault: &str, more: &[&str]| {
        let fen = "7k/8/8/8/8/8/8/K7 w - -";
        let mut command =
            crate::command(&["1", "--fen", fen, "--against", "tests/perft/fake-engine.sh"]);
        crate::Output::of(command.args(more).env("FAULT", fault))
    };
    run("mute", &["--timeout", "1"]).assert_error(1, "before it says uciok");
    run("hangs", &["--timeout", "1"]).assert_error(1, "did not answer");
    run("babbles", &[]).assert_error(1, "floods its output");
    run("dies", &[]).assert_error(1, "crashes (exit status: 3) before it answers 'go perft 1'");
    run("searches", &[]).assert_error(1, "does not know 'go perft'");
    run("miscounts", &[]).assert_error(1, "total of 4");
    run("none", &["--chess960"]).assert_error(1, "UCI_Chess960");
    let output = run("leaps", &[]);
    let lists = "Only in kachel: a1b2\nOnly in tests/perft/fake-engine.sh: a1c2\n";
    assert!(output.status == 1 && output.stdout.ends_with(lists), "{output:?}");
    assert!(output.stdout.contains("Fen: 7k/8/8/8/8/8/8/K7 w - - 0 1\n"));
}
