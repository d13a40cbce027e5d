//! `kachel replay`, run as users run it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{case, shared_data, utf16};
use crate::python::python_chess;

const FOOLS_MATE: &str =
    "checkmate\trnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3\n";

/// The exit status, stdout and stderr.
fn replay(file: &Path, flags: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
    let output = command.arg("replay").arg(file).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn replay_bytes(bytes: impl AsRef<[u8]>, flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my gämes.pgn");
    fs::write(&file, bytes).unwrap();
    let (status, output, errors) = replay(&file, flags);
    (status, output, errors.replace(file.to_str().unwrap(), "FILE"))
}

#[test]
fn outside_files_replay_to_the_positions_of_python_chess() {
    let Some(folder) = shared_data("pgn") else { return };
    let mut games = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let Some(theirs) = python_chess(&file) else { return };
        games += theirs.len();
        let expected = theirs.into_iter().map(|(line, _)| line + "\n").collect();
        assert_eq!(replay(&file, &[]), (0, expected, String::new()), "{}", file.display());
    }
    assert!(games >= 10);
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let text = "[White \"Zoë\"]\r\n\r\n1. f3\te5 2. g4 Qh4# 0-1";
    let latin1 = text.chars().map(|c| c as u8).collect();
    let marked = format!("\u{feff}{text}");
    for bytes in utf16(&marked).into_iter().chain([latin1]) {
        assert_eq!(replay_bytes(bytes, &[]), (0, FOOLS_MATE.into(), String::new()));
    }
    for bytes in utf16(text) {
        assert!(replay_bytes(bytes, &[]).2.contains("UTF-16 that lacks its BOM"));
    }
}

#[test]
fn a_fault_names_game_move_and_reason_and_the_other_games_are_read() {
    let error =
        "error: FILE, line 2: game 2: move 1... illegal move 'e4': Black has no such move\n";
    let text = "f3 e5 g4 Qh4 0-1\ne4 e4 *\nf3 e5 g4 Qh4";
    assert_eq!(replay_bytes(text, &[]), (1, FOOLS_MATE.repeat(2), error.into()));
}

#[test]
fn a_result_against_the_rules_draws_a_warning() {
    let warning = "warning: FILE, line 1: game 1: the result 1-0 contradicts the checkmate\n";
    assert_eq!(replay_bytes("f3 e5 g4 Qh4 1-0", &[]), (0, FOOLS_MATE.into(), warning.into()));
}

#[test]
fn the_variant_flag_is_for_games_without_a_tag() {
    let text = "1. a3 *\n[Variant \"standard\"] f3 e5 g4 Qh4";
    let gap = "ongoing\trnbqkbnr/pppppppp/8/8/4**2/P3**2/1PPPPPPP/RNBQKBNR b KQkq - 0 1\n";
    assert_eq!(replay_bytes(text, &["--variant", "Sliding-Gap"]).1, [gap, FOOLS_MATE].concat());
}

#[test]
fn a_file_with_no_game_is_an_error() {
    let error = "error: FILE: there is no game in it\n";
    assert_eq!(replay_bytes("\n", &[]), (1, String::new(), error.into()));
    let (status, _, errors) = replay(Path::new("absent.pgn"), &[]);
    assert!(status == 1 && errors.starts_with("error: absent.pgn: "), "{errors}");
}

#[test]
fn the_vectors_replay_as_bare_move_lists() {
    let (mut text, mut expected) = (Vec::new(), Vec::new());
    for line in include_str!("../vectors/games.tsv").lines().skip(1) {
        let [_, start, moves, end, status] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad vector: {line}");
        };
        text.push(format!("[FEN \"{start}\"]\n{moves} *\n"));
        expected.push(format!("{status}\t{end}\n"));
    }
    assert_eq!(replay_bytes(text.concat(), &[]), (0, expected.concat(), String::new()));
}

#[test]
fn files_as_people_have_them_are_read() {
    let boards = |output: &str| -> Vec<String> {
        output.lines().map(|line| line.split_once('\t').unwrap().1.into()).collect()
    };
    let e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    let d4 = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1";
    let c4 = "rnbqkbnr/pppppppp/8/8/2P5/8/PP1PPPPP/RNBQKBNR b KQkq - 0 1";
    for (name, positions) in [
        ("glued-sign", &["rnbqkbnr/ppppp1p1/7p/5pB1/3P4/8/PPP1PPPP/RN1QKBNR w KQkq - 0 3"][..]),
        ("double-forfeit", &["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]),
        ("null-move", &["rnbqkb1r/ppp1pppp/5n2/3p4/3P1B2/4P3/PPP2PPP/RN1QKBNR w KQkq - 1 4"]),
        ("numeric-moves", &["r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"]),
        ("one-ply-lines", &[e4, d4, c4]),
        ("forum-wrapper", &["rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"]),
        ("tag-unclosed-quote", &["rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"]),
        ("variant-wild", &["kqrrbbnn/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/KQRRBBNN w - - 0 2"]),
        ("joined-bom", &[e4, d4]),
    ] {
        let (status, output, errors) = replay(&case(&format!("{name}.pgn")), &[]);
        assert_eq!((status, &*errors), (0, ""), "{name}");
        assert_eq!(boards(&output), positions, "{name}");
    }
    let passed = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2";
    assert_eq!(boards(&replay_bytes("1. e4 Z0", &[]).1), [passed]);
    assert!(replay_bytes("1. e4 f6 2. Qh5+ --", &[]).2.contains("illegal move '--'"));
    for variant in ["sliding-gap", "schachen"] {
        let (status, output, _) = replay_bytes("1. -- --", &["--variant", variant]);
        assert!(status == 0 && output.contains(" w ") && output.ends_with(" 2 2\n"), "{output}");
    }
}

#[test]
fn an_open_comment_is_named_and_swallows_no_game_in_silence() {
    let (status, output, errors) = replay(&case("open-comment-merges.pgn"), &[]);
    assert!(status == 1 && errors.contains("line 2: game 1: a comment opens"), "{errors}");
    assert_eq!(output, "ongoing\trnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2\n");
    let errors = replay_bytes("1. e4 {oops e5 *\n1. d4 {fine} d5 *", &[]).2;
    assert!(errors.starts_with("warning:") && errors.contains("may be missing"), "{errors}");
}
