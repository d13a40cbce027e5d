//! The small commands: `bench`, `completions`, `piece` and `genfens`.

use kachel::{Game, Variant};

use crate::process::kachel;

fn stdout(args: &[&str]) -> String {
    let output = kachel().args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    assert!(stdout(&["completions", "bash"]).contains("--divide"));
    assert!(stdout(&["man"]).contains(r"\-\-sprt"));
    assert!(stdout(&["--help"]).contains("Examples:"));
}

#[test]
fn wrong_usage_has_status_2() {
    for args in [&["dance"][..], &["bench", "--variant", "atomic"], &["completions"]] {
        assert_eq!(kachel().args(args).output().unwrap().status.code(), Some(2));
    }
}

#[test]
fn genfens_gives_the_same_playable_openings_for_a_seed() {
    let openings = |seed: u32| stdout(&[&format!("genfens 9 seed {seed} book None"), "quit"]);
    assert_eq!(openings(1), openings(1));
    assert_ne!(openings(1), openings(2));
    assert_eq!(openings(1).lines().count(), 9);
    for line in openings(1).lines() {
        let game =
            Game::from_fen(Variant::Chess, line.strip_prefix("info string genfens ").unwrap());
        assert!(!game.unwrap().legal_moves().is_empty());
    }
}

#[test]
fn genfens_reads_a_book_with_spaces_in_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("mes débuts.epd");
    std::fs::write(&book, "4k3/pp6/8/8/8/8/6PP/4K3 w - -\n").unwrap();
    let command = format!("genfens 1 seed 1 book {} depth 8", book.display());
    let answer = stdout(&[&command, "quit"]);
    let board = answer.strip_prefix("info string genfens ").unwrap().split(' ').next().unwrap();
    assert_eq!(board.chars().filter(char::is_ascii_alphabetic).count(), 6, "{answer}");
}
