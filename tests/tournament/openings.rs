//! Where games start.

use std::collections::HashSet;

use kachel::internals::engine::Facts;
use kachel::internals::engine::book::read_lines;
use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;
use kachel::internals::record::OpeningFile;
use kachel::{Variant, with_rules};

use crate::common::{case, shared_data, utf16};
use crate::support::{Folder, duel, moves, tag};

/// The position in which the engines would take over, for each game. No engine moves.
fn starts(folder: &Folder, flags: &str) -> Vec<String> {
    let _ = std::fs::remove_file(folder.path(crate::support::PGN));
    let silent = ["option.Fault=bestmove 0000"];
    folder.play(&duel(&silent, &silent, flags));
    let games = folder.games();
    let position = |game: &kachel::internals::record::pgn::Record| with_rules!(game.variant(None).unwrap(), G => game.play::<G>().unwrap().position().fen());
    games.iter().map(position).collect()
}

#[test]
fn each_default_opening_is_played_twice_and_never_again() {
    for flags in ["--chess960", "--variant chess", "--variant sliding-gap", "--variant schachen"] {
        let folder = Folder::new();
        folder.play(&duel(&[], &[], &format!("{flags} --games 400 --max-plies 1 --seed 1")));
        let games = folder.games();
        let opening = |at: usize| (games[at].tags.get("FEN"), moves(&games[at]));
        let mut seen = HashSet::new();
        for at in (0..400).step_by(2) {
            assert_eq!(opening(at), opening(at + 1));
            assert_eq!(tag(&games[at], "White"), tag(&games[at + 1], "Black"));
            assert!(seen.insert(opening(at)), "{flags}: {:?} repeats", opening(at));
        }
        let setups = seen.iter().map(|(fen, _)| fen).collect::<HashSet<_>>().len();
        match games[0].variant(None).unwrap() {
            Variant::SlidingGap => assert!(setups > 20, "{setups}"),
            Variant::Chess if flags != "--chess960" => assert_eq!(setups, 1),
            _ => assert!(setups > 150, "{flags}: {setups}"),
        }
    }
}

#[test]
fn a_default_opening_begins_with_a_line_of_the_book() {
    let folder = Folder::new();
    folder.play(&duel(&[], &[], "--games 20 --max-plies 1 --seed 1"));
    let lines = read_lines::<Chess>(Facts::of(Variant::Chess).book).unwrap();
    for record in folder.games() {
        let game = record.play::<Chess>().unwrap();
        let from_book = &game.moves()[..game.moves().len().min(8) - 2];
        assert!(lines.iter().any(|line| line.game.moves().starts_with(from_book)), "{record:?}");
    }
}

#[test]
fn every_chosen_start_is_a_game_that_goes_on() {
    for (variant, file) in
        [(Variant::SlidingGap, "sliding-gap-odds"), (Variant::Schachen, "schachen-even")]
    {
        let path = format!("{}/books/{file}.epd", env!("CARGO_MANIFEST_DIR"));
        let count = with_rules!(variant, G => OpeningFile::<G>::read(path.as_ref(), false).unwrap().count());
        assert!(count > 20, "{file}");
    }
}

#[test]
fn the_seed_sets_the_openings() {
    let folder = Folder::new();
    assert_eq!(starts(&folder, "--seed 1"), starts(&folder, "--seed 1"));
    assert_ne!(starts(&folder, "--seed 1"), starts(&folder, "--seed 2"));
}

#[test]
fn a_file_is_played_from_the_top_however_it_was_saved() {
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    let ending = "4k3/8/8/8/8/8/4P3/4K3 w - - 7 30";
    let epd = format!("# Köln\n\n{after_e4}\n4k3/8/8/8/8/8/4P3/4K3\tw - - hmvc 7; fmvn 30;");
    let pgn = format!("[Site \"Köln\"]\n\n1. e4 *\n\n[FEN \"{ending}\"]\n\n*");
    let folder = Folder::new();
    for text in [epd, pgn] {
        let latin1 = text.chars().map(|c| c as u8).collect();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [latin1, utf16(&windows)[0].clone(), windows.into_bytes()] {
            folder.write("öpenings", bytes);
            let starts = starts(&folder, "--openings öpenings --games 5");
            assert_eq!(starts, [after_e4, after_e4, ending, ending, after_e4]);
        }
    }
}

#[test]
fn openings_are_read_as_people_write_them() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    let d5 = "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2";
    let read = |name| std::fs::read_to_string(case(name)).unwrap();
    let folder = Folder::new();
    for (text, [first, second]) in [
        (read("extra-dash.epd"), ["r3k3/pp6/8/8/8/8/PP6/4K2R w q - 0 1"; 2]),
        (read("openings-comment-first.pgn"), [e5; 2]),
        (read("openings-one-per-line.txt"), [e5, d5]),
        (read("openings-fen-moves.epd"), [e5; 2]),
        (format!("; two\nposition startpos moves e2e4 e7e5\n{start} d4 d5"), [e5, d5]),
    ] {
        folder.write("book", &text);
        assert_eq!(starts(&folder, "--openings book --games 3"), [first, first, second], "{text}");
    }
}

#[test]
fn a_line_is_cut_before_the_move_that_ends_the_game() {
    let folder = Folder::new();
    for (name, fen) in [
        (
            "opening-ends-in-mate.pgn",
            "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4",
        ),
        (
            "opening-past-repetition.pgn",
            "rnbqkb1r/ppp1pppp/5n2/3p4/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 7 5",
        ),
    ] {
        std::fs::copy(case(name), folder.path("book")).unwrap();
        assert_eq!(starts(&folder, "--openings book --games 3")[2], fen);
    }
}

#[test]
fn a_large_file_is_shuffled_on_request() {
    let Some(path) = shared_data("openings/8moves.epd") else { return };
    let (folder, text) = (Folder::new(), std::fs::read_to_string(path).unwrap());
    folder.write("book", &text);
    let start = |flags| starts(&folder, flags).remove(0).replace(" 0 1", "");
    assert!(text.starts_with(&start("--openings book --games 1")));
    let shuffled = start("--openings book --games 1 --shuffle --seed 1");
    assert!(text.contains(&shuffled) && !text.starts_with(&shuffled));
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let folder = Folder::new();
    let view = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/??? ????????/???????? -/- 0 1";
    for (text, flags, cause) in [
        ("# nothing\n", "", "book: there is no opening"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - -\n8/8 w - -", "", "book, line 2: bad board"),
        ("4k3/8/8/8/8/8/8/4K3 w - -", "", "already over: insufficient-material"),
        ("rk6/8/8/8/8/8/8/RK6 w Aa -", "", "need --chess960"),
        ("1. e4 *\n\n1. e5 *", "", "line 3: game 2: move 1. illegal move 'e5'"),
        ("[Variant \"schachen\"]\n*", "", "it is schachen, not chess"),
        ("startpos moves e2e5", "", "line 1: illegal move 'e2e5'"),
        (include_str!("../cases/schachen-counter.epd"), "--variant schachen", "its move number"),
        (view, "--variant schachen", "the whole deal"),
    ] {
        folder.write("book", text);
        folder.refuses(&duel(&[], &[], &format!("--openings book {flags}")), 1, cause);
    }
    folder.refuses(&duel(&[], &[], "--openings absent"), 1, "absent: ");
}
