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
    run("searches", &[]).assert_error(1, "does not know 'go perft 1'");
    run("miscounts", &[]).assert_error(1, "total of 4");
    run("none", &["--chess960"]).assert_error(1, "UCI_Chess960");
    let output = run("leaps", &[]);
    let lists = "Only in kachel: a1b2\nOnly in tests/perft/fake-engine.sh: a1c2\n";
    assert!(output.status == 1 && output.stdout.ends_with(lists), "{output:?}");
    assert!(output.stdout.contains("Fen: 7k/8/8/8/8/8/8/K7 w - - 0 1\n"));
}

/// Compares with Kachel itself, whose divide is rewritten by `spelling`.
#[cfg(unix)]
fn first_engine(spelling: &str, flags: &[&str]) -> crate::Output {
    let engine = format!("tests/perft/first-engine.sh '{}'", env!("CARGO_BIN_EXE_kachel"));
    kachel_perft(&[flags, &["--against", &engine, "--", spelling]].concat())
}

#[cfg(unix)]
#[test]
fn the_usual_spellings_of_a_divide_are_read() {
    let script = "s/://;s/Nodes searched //";
    for spelling in [
        "",
        "/Nodes/d",
        "s/://",
        "s/:/ -/;/Nodes/d",
        "s/Nodes searched/Total/",
        "s/^\\(....\\):/move: \\1 nodes:/",
        script,
    ] {
        let output = first_engine(spelling, &["2", "--moves", "e2e4"]);
        assert!(
            output.status == 0 && output.stdout.ends_with("searched: 600\n"),
            "{spelling}: {output:?}"
        );
    }
    assert_eq!(first_engine(script, &["2", "--perftree"]).status, 0);
    assert_eq!(first_engine("", &["2", "--command", "divide"]).status, 0);
}

#[cfg(unix)]
#[test]
fn a_move_that_is_missing_or_listed_twice_is_named_with_no_total() {
    let output = first_engine("/Nodes/d;/e7e5/d;s/a2a3: 20/a2a3: 19/", &["2"]);
    assert!(output.stdout.contains("Reached by: a2a3\nOnly in kachel: e7e5\n"), "{output:?}");
    let output = first_engine("/Nodes/d;/e2e4/p", &["1"]);
    let is_named = output.stdout.contains("': -\nMoves listed twice by")
        && output.stdout.ends_with(": e2e4\n");
    assert!(output.status == 1 && is_named, "{output:?}");
}

#[cfg(unix)]
#[test]
fn an_engine_works_through_a_suite() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let suite = "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D2 66\n7k/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 9\n";
    std::fs::write(&file, suite).unwrap();
    let flags = ["--suite", file.path().to_str().unwrap()];
    assert!(first_engine("", &flags).stdout.ends_with("2 passed, 0 failed\n"));
    let output = first_engine("/e1g1/d;s/searched: 15/searched: 14/", &flags);
    assert!(
        output.stdout.contains("line 1: depth 1") && output.stdout.contains("Only in kachel: e1g1")
    );
    assert!(output.status == 1 && output.stdout.ends_with("1 passed, 1 failed\n"), "{output:?}");
}

#[cfg(unix)]
#[test]
fn a_total_alone_is_compared_and_the_missing_divide_is_named() {
    for spelling in ["/Nodes/!d", "/Nodes/!d;s/Nodes searched:/perft(2) =/"] {
        let output = first_engine(spelling, &["2"]);
        assert!(output.status == 0 && output.stdout.contains("prints no divide"), "{output:?}");
    }
    let output = first_engine("/Nodes/!d;s/400/399/", &["2"]);
    assert!(output.stdout.contains("The totals differ: 400 in kachel, 399 in"), "{output:?}");
    assert!(output.status == 1 && output.stdout.contains("prints no divide"), "{output:?}");
}
