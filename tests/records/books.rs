//! `kachel book make`, and the engine's use of what it writes.

use std::fs;
use std::path::Path;

use kachel::internals::engine::book::Book;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use tempfile::TempDir;

use crate::commands::kachel;

fn make(folder: &TempDir, games: &str, flags: &[&str]) -> (i32, String) {
    let [pgn, out] = ["games.pgn", "book"].map(|name| folder.path().join(name));
    fs::write(&pgn, games).unwrap();
    kachel(
        &[&["book", "make", pgn.to_str().unwrap(), "--out", out.to_str().unwrap()], flags].concat(),
    )
}

/// Each move that the book has after `moves`, with its weight.
fn listed<G: Rules>(book: &Path, moves: &str) -> String {
    let mut game = TypedGame::new(G::start(StartOptions::default()));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_san(text).unwrap()).unwrap();
    }
    let moves = Book::open(book).unwrap().moves(&game);
    let mut words: Vec<_> = moves.iter().map(|it| format!("{}:{}", it.uci, it.weight)).collect();
    words.sort();
    words.join(" ")
}

#[test]
fn a_polyglot_book_weighs_the_common_moves_by_their_results() {
    let (folder, italian) = (TempDir::new().unwrap(), "e4 e5 Nf3 Nc6 Bc4 Bc5");
    let games = format!("{italian} O-O d6 1-0\n").repeat(3)
        + &"d4 d5 1/2-1/2\n".repeat(4)
        + "c4 1-0 c4 1-0";
    let (status, output) = make(&folder, &games, &["--plies", "7"]);
    assert!(status == 0 && output.ends_with(": 9 moves from 9 games\n"), "{output}");
    let book = folder.path().join("book");
    // The format's description has the key of the start, and e2e4 is 0x031c.
    let entry = (0x463b_9618_1691_fc9c_031c_0006_u128 << 32).to_be_bytes();
    assert!(fs::read(&book).unwrap().chunks(16).any(|it| it == entry));
    for (moves, weights) in [
        ("", "d2d4:4 e2e4:6"),
        ("e4", "e7e5:1"),
        (italian, "e1g1:6"),
        (&format!("{italian} O-O"), ""),
    ] {
        assert_eq!(listed::<Chess>(&book, moves), weights);
    }
}

#[test]
fn large_weights_keep_their_ratio() {
    let folder = TempDir::new().unwrap();
    assert_eq!(make(&folder, &("e4 1-0\n".repeat(40_000) + &"d4 1-0\n".repeat(10_000)), &[]).0, 0);
    assert_eq!(listed::<Chess>(&folder.path().join("book"), ""), "d2d4:10000 e2e4:40000");
}

#[test]
fn a_text_book_has_the_same_weights_and_finds_transpositions() {
    let folder = TempDir::new().unwrap();
    let games = "d4 Nf6 [7]↓ a6 1-0\n".repeat(3)
        + "a3 a6 b3 b6 c3 1-0  b3 a6 a3 b6 c3 1-0  b3 b6 a3 a6 c3 1/2-1/2  [Variant \"chess\"] e4 *";
    let (status, output) = make(&folder, &games, &["--variant", "sliding-gap"]);
    assert!(status == 0 && output.contains("another variant, left out: 1"), "{output}");
    let book = folder.path().join("book");
    assert!(
        fs::read_to_string(&book).unwrap().contains("3 games | 1. d4(6) Nf6(1) 2. [7]↓(6) a6(1)\n")
    );
    assert_eq!(
        [listed::<Gap>(&book, ""), listed::<Gap>(&book, "a3 b6 b3 a6")],
        ["d2d4:6", "c2c3:5"]
    );
    // Chess keeps its own book.
    assert!(listed::<Chess>(&book, "").contains("e2e4"));
}

#[test]
fn the_built_in_books_are_book_files_too() {
    fn agrees<G: Rules>(name: &str) -> bool {
        let book =
            Book::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("books").join(name)).unwrap();
        let game = TypedGame::new(G::start(StartOptions::default()));
        matches!(&book, Book::Text(text) if text.moves(game.position()) == Book::BuiltIn.moves(&game))
    }
    assert!(agrees::<Chess>("chess.txt") && agrees::<Gap>("sliding-gap.txt"));
}

#[test]
fn what_goes_wrong_is_named_and_no_book_is_lost() {
    let (folder, once) = (TempDir::new().unwrap(), ["--min-games", "1"]);
    let fails = |games, flags: &[&str], cause| {
        let (status, output) = make(&folder, games, flags);
        assert!(status == 1 && output.contains(cause), "{output}");
    };
    fails("", &[], "no game");
    fails("e4 *", &[], "a lower --min-games");
    fails("e3-e4,N@e3 *", &[], "schachen has no books");
    let book = folder.path().join("book");
    assert!(!book.exists());
    fails("e4 *\nd4 d4 *", &once, "line 2: game 2: move 1...");
    fails("c4 *", &once, "--overwrite");
    assert_eq!(listed::<Chess>(&book, ""), "e2e4:1");
    assert_eq!(make(&folder, "c4 *", &["--min-games", "1", "--overwrite"]).0, 0);
    assert_eq!(listed::<Chess>(&book, ""), "c2c4:1");
    fs::write(&book, "A | a3\nB | a3 a3\n").unwrap();
    assert_eq!(Book::open(&book).unwrap_err().line, Some(2));
}
