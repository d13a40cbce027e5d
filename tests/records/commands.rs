//! Files as people have them, in each command that reads them.

use std::process::Command;

use crate::common::case;

/// The exit status, and stdout with stderr after it.
pub fn kachel(words: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_kachel")).args(words).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn on_case(command: &[&str], name: &str) -> (i32, String) {
    kachel(&[command, &[case(name).to_str().unwrap()]].concat())
}

#[test]
fn names_are_read_in_the_guessed_or_the_named_encoding() {
    for command in [&["ratings"][..], &["analyse", "--nodes", "10"]] {
        assert!(on_case(command, "cp1251.pgn").1.contains("Чёрный, Игрок"));
        assert!(on_case(command, "cp1250.pgn").1.contains("Černý, Hráč"));
        let named = [command, &["--encoding", "Latin1"]].concat();
        assert!(on_case(&named, "cp1250.pgn").1.contains("Èerný, Hráè"));
    }
    assert_eq!(on_case(&["replay", "--encoding", "klingon"], "cp1250.pgn").0, 2);
}

#[test]
fn foreign_piece_letters_are_named() {
    for (command, name) in [
        (&["replay"][..], "french-letters.pgn"),
        (&["analyse", "--nodes", "10"], "french-letters.pgn"),
        (&["solve", "--nodes", "10"], "german-queen.epd"),
    ] {
        let (status, output) = on_case(command, name);
        assert!(status == 1 && output.contains("English letters"), "{output}");
    }
}

#[test]
fn loose_operands_are_read() {
    let (status, output) = on_case(&["solve", "--nodes", "2000"], "epd-loose-operands.epd");
    assert!(status == 0 && output.contains("3 solved, 0 failed"), "{output}");
}

#[test]
fn ratings_read_variations_as_replay_does() {
    for name in ["ratings-false-fault.pgn", "ratings-result-in-variation.pgn"] {
        let (status, output) = on_case(&["ratings"], name);
        assert!(
            status == 0 && !output.contains("fault,") && !output.contains("left out"),
            "{output}"
        );
    }
}
