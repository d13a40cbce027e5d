//! Bad input gets one error that names the cause, and changes nothing.

use crate::process::{starting_with, transcript};

const AFTER_E4: &str = "Fen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

/// Returns the answer to a `go` that follows.
fn refuses(line: &[u8], cause: &str) -> String {
    let lines =
        transcript([b"position startpos moves e2e4\n", line, b"\nd\ngo depth 1\n"].concat());
    let errors = starting_with(&lines, "info string");
    assert!(
        errors.len() == 1 && errors[0].starts_with("info string error: "),
        "{cause}: {errors:?}"
    );
    assert!(errors[0].contains(cause) && errors[0].len() < 400, "{cause}: {errors:?}");
    assert_eq!(starting_with(&lines, "Fen: "), [AFTER_E4]);
    let is_refused_search = line.starts_with(b"go") && !line.starts_with(b"go perft");
    assert_eq!(starting_with(&lines, "bestmove").len(), 1 + usize::from(is_refused_search));
    lines.last().unwrap().clone()
}

#[test]
fn a_bad_position_also_withholds_the_next_move() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ".repeat(5001);
    for (rest, cause) in [
        ("fen 8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("fen k7/8/8/8/8/8/8/KK6 w - - 0 1", "more than one king"),
        ("fen k6P/8/8/8/8/8/8/K7 w - - 0 1", "pawn on h8"),
        ("fen k7/8/8/8/8/8/8/Q6K w - - 0 1", "Black is in check"),
        ("fen QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", "more than 16 pieces"),
        ("fen k7/8/8/8/8/8/8/K7 w - - -1 1", "half-move clock"),
        ("fen k7/8/8/8/8/8/8/K7 w - - 0 99999999999999999999", "move number"),
        ("fen", "no board"),
        ("", "expected 'startpos' or 'fen'"),
        ("startpos e2e4", "expected 'moves'"),
        ("startpos moves d2d4 d7d4", "move 2 of the list: illegal move 'd7d4'"),
        ("startpos moves é", "is not a move"),
        (&format!("startpos moves {shuffle}"), "20000 plies"),
        (&format!("startpos moves {}", shuffle.repeat(30)), "1 MiB"),
    ] {
        assert_eq!(refuses(format!("position {rest}").as_bytes(), cause), "bestmove 0000");
    }
    let lines = transcript("position fen x\nposition startpos\ngo depth 1\n");
    assert_ne!(lines.last().unwrap(), "bestmove 0000");
}

#[test]
fn other_bad_lines_change_nothing() {
    for (line, cause) in [
        (&b"setoption name Colour value red"[..], "unknown option 'Colour'"),
        (b"setoption Hash 5", "expected 'name"),
        (b"setoption name Hash value -1", "from 1 to 1048576"),
        (b"setoption name Threads value 99999999999999999999", "Threads"),
        (b"setoption name MultiPV", "MultiPV"),
        (b"setoption name Ponder value maybe", "true, false"),
        (b"setoption name UCI_Variant value atomic", "sliding-gap"),
        (b"setoption name Debug Log File value no/such/folder/log", "cannot open the log file"),
        (b"setoption name SyzygyPath value no/such/folder", "no/such/folder"),
        (b"go depth -1", "depth expects"),
        (b"go nodes many", "'many'"),
        (b"go movetime 99999999999999999999", "movetime"),
        (b"go wtime", "wtime"),
        (b"go perft 65", "perft"),
        (b"go searchmoves e2e4", "searchmoves"),
        (b"genfens 3", "genfens"),
        (b"\x00\xff\xfe\x1b[2J\x07", "unknown command"),
        (&vec![b'x'; 5 << 20], "1 MiB"),
        (&b"x ".repeat(500_000), "unknown command 'x'"),
    ] {
        assert_ne!(refuses(line, cause), "bestmove 0000");
    }
}

#[test]
fn contradicted_rights_are_dropped_with_a_word() {
    let lines = transcript("position fen 4k3/8/8/8/8/8/8/4K2R w KQ e6 0 1\nd\n");
    assert_eq!(starting_with(&lines, "info string dropped").len(), 2);
    assert_eq!(starting_with(&lines, "Fen: "), ["Fen: 4k3/8/8/8/8/8/8/4K2R w K - 0 1"]);
}

#[test]
fn unknown_words_are_skipped_with_a_warning() {
    for (line, skipped, answer) in [
        ("go depth 1 foo", "'foo'", "bestmove "),
        ("go bar 7 depth 1", "'bar 7'", "bestmove "),
        ("joho isready", "'joho'", "readyok"),
        ("go infinite\nso joho stop", "'so joho'", "bestmove "),
        ("please go perft 1", "'please'", "Nodes searched: 20"),
        ("go depth 2 searchmoves e2e5 a2a3", "'e2e5'", "bestmove a2a3"),
    ] {
        let lines = transcript(format!("{line}\n"));
        let warnings = starting_with(&lines, "info string");
        assert!(
            matches!(warnings[..], [it] if it.starts_with("info string warning: ") && it.contains(skipped)),
            "{lines:?}"
        );
        assert!(
            lines.last().is_some_and(|last| last.starts_with(answer) && last != "bestmove 0000"),
            "{lines:?}"
        );
    }
}

#[test]
fn no_stale_position_is_counted() {
    let lines = transcript("position fen xx\ngo perft 1\n");
    assert_eq!(
        (lines.len(), starting_with(&lines, "info string error: ").len()),
        (2, 2),
        "{lines:?}"
    );
}
