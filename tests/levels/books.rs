//! The built-in books and their text format.

use std::collections::HashSet;

use kachel::internals::engine::Facts;
use kachel::internals::engine::book::Weight::{Never, OneMore, Stated};
use kachel::internals::engine::book::{Book, random_line, read_lines};
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::{Status, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::support::{CRAZY, EASY, HARD, NORMAL, choices, engine};

/// Checks every line of a game's book, and returns their starts.
fn checked_starts<G: Rules>() -> Vec<G> {
    let lines =
        read_lines::<G>(Facts::of(G::VARIANT).book).unwrap_or_else(|error| panic!("{error}"));
    let (mut names, mut games) = (HashSet::new(), HashSet::new());
    for line in &lines {
        assert!(names.insert(&line.name), "{} stands twice", line.name);
        let game = format!("{} {:?}", line.game.start().fen(), line.game.moves());
        assert!(games.insert(game), "{} repeats another line", line.name);
        assert!(line.game.moves().len() >= 4, "{} is short", line.name);
        assert_eq!(line.game.status(), Status::Ongoing, "{}", line.name);
    }
    lines.iter().map(|line| line.game.start().clone()).collect()
}

#[test]
fn every_chess_line_is_legal_and_named() {
    assert!(checked_starts::<Chess>().len() >= 150);
}

#[test]
fn the_gap_book_has_legal_lines_for_both_gaps() {
    let starts = checked_starts::<Gap>();
    for gap_start in [11, 7] {
        let start = Gap::start(StartOptions { gap_start, ..StartOptions::default() });
        assert!(starts.iter().filter(|&it| *it == start).count() >= 10);
        assert!(Book::BuiltIn.moves(&TypedGame::new(start)).len() >= 2);
    }
}

#[test]
fn lines_are_read_as_people_write_them() {
    let text =
        "# note\r\n\r\nRéti|1.e4 1...e5(7)\t2. f4?\r\nSTART 4k3/8/8/8/8/8/8/4K2R w K -\nB | 0-0";
    let (latin1, marked) = (text.chars().map(|c| c as u8).collect(), format!("\u{feff}{text}"));
    for book in [latin1, crate::common::utf16(&marked)[0].clone(), marked.into_bytes()] {
        let lines = read_lines::<Chess>(&book).unwrap();
        assert_eq!(
            (&*lines[0].name, &*lines[0].weights),
            ("Réti", &[OneMore, Stated(7), Never][..])
        );
        assert_eq!(lines[1].game.position().fen(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    }
}

#[test]
fn a_fault_names_its_line() {
    for (text, cause) in [
        ("A | e4\ne4 e5", "line 2: expected 'NAME"),
        ("| e4", "line 1: expected 'NAME"),
        ("\n\nA | e4 e4", "line 3: illegal move"),
        ("start 8/8 w", "line 1: bad board"),
    ] {
        let fault = read_lines::<Chess>(text.as_bytes()).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_shunned_move_is_answered_but_not_played() {
    let mut game = TypedGame::new(Chess::start(StartOptions::default()));
    assert!(Book::BuiltIn.moves(&game).iter().all(|it| it.uci != "b2b4"));
    game.play_uci("b2b4").unwrap();
    assert_eq!(Book::BuiltIn.moves(&game)[0].uci, "e7e5");
}

#[test]
fn the_book_does_not_play_into_a_repetition() {
    let mut game = TypedGame::new(Chess::start(StartOptions::default()));
    ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().try_for_each(|mv| game.play_uci(mv)).unwrap();
    assert_eq!(Book::BuiltIn.moves(&game), []);
}

#[test]
fn random_lines_vary_and_need_a_book() {
    let (mut rng, options) = (Xoshiro256PlusPlus::seed_from_u64(1), StartOptions::default());
    let ends = (0..100).map(|_| random_line(Chess::start(options), &mut rng).position().key());
    assert!(ends.collect::<HashSet<_>>().len() > 50);
    assert!(random_line(Schachen::start(options), &mut rng).moves().is_empty());
    assert!(Facts::of(Variant::Schachen).book.is_empty());
}

#[test]
fn every_level_varies_its_answers() {
    for level in [EASY, NORMAL, HARD, CRAZY] {
        let mut engine = engine(level);
        for first in ["e2e4", "d2d4"] {
            engine.set_position(None, &[first]).unwrap();
            let answers: HashSet<_> = choices(&mut engine, 100).into_iter().collect();
            assert!(answers.len() >= 4, "{level:?} answers {first} with {answers:?}");
        }
    }
}
