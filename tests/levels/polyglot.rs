//! Polyglot books: keys, moves, damaged files, and when a book is used at all.

use std::fs;
use std::process::Command;

use kachel::internals::board::Square;
use kachel::internals::engine::book::polyglot::{MAX_BYTES, Polyglot, keys};
use kachel::internals::engine::{Go, Limits};
use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;
use kachel::internals::record::TypedGame;
use kachel::internals::uci::Session;
use tempfile::NamedTempFile;

use crate::common::{or_skip, shared_data};
use crate::support::{CRAZY, HARD, Settings, ask, choices, engine, finish, in_game, start};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn game(fen: &str, moves: &str) -> TypedGame<Chess> {
    let mut game = TypedGame::new(Chess::parse(fen, false).unwrap().position);
    moves.split_whitespace().for_each(|mv| game.play_uci(mv).unwrap());
    game
}

/// The bytes of a book that lists moves with their weights under one key.
fn entries(key: u64, moves: &[(&str, u16)]) -> Vec<u8> {
    let entry = |&(text, weight): &(&str, u16)| {
        let square = |at: usize| Square::parse(&text[at..at + 2]).unwrap().index();
        let promotion = text[4..].chars().next().map_or(0, |it| " nbrq".find(it).unwrap());
        let code = (promotion << 12 | square(0) << 6 | square(2)) as u16;
        [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    moves.iter().flat_map(entry).collect()
}

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn engine_with_book(settings: Settings, fen: &str, moves: &[(&str, u16)]) -> Session {
    let (mut engine, file) = (engine(settings), file_of(&entries(keys(&game(fen, ""))[0], moves)));
    engine.set_option("BookFile", file.path().to_str().unwrap()).unwrap();
    engine.set_position(Some(fen), &[]).unwrap();
    engine
}

#[test]
fn keys_are_those_of_the_format_description() {
    for (moves, key) in [
        ("", 0x463b_9618_1691_fc9c),
        ("e2e4", 0x823c_9b50_fd11_4196),
        ("e2e4 d7d5 e4e5", 0x662f_afb9_65db_29d4),
        ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
        ("e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a_607c_a3f2_42c1),
        ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
        ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c81_23ea_7b06_7637),
        ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
    ] {
        assert_eq!(keys(&game(START, moves)), [key], "{moves}");
    }
}

#[test]
fn a_pinned_pawn_stands_ready_too() {
    let twice = keys(&game("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5"));
    let once = keys(&game("4r1k1/8/3p4/4P3/8/8/8/4K3 b - -", "d6d5"));
    // As python-chess gives them.
    assert_eq!(
        (&twice[..], &once[..]),
        (&[0x7ddd_0eef_bfc8_435a][..], &[0x6144_d03c_8370_d3fb][..])
    );
    assert_eq!(keys(&game("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6", "")), [twice[0], once[0]]);
}

#[test]
fn keys_and_moves_agree_with_python_chess() {
    const POSITIONS: usize = 4000;
    let Some(path) = shared_data("polyglot/performance.bin") else { return };
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/levels/walk_book.py");
    let output = Command::new("python3").arg(script).arg(&path).arg(POSITIONS.to_string()).output();
    let output = output.ok().filter(|output| output.status.success());
    let Some(output) = or_skip(output, "python-chess") else { return };
    let (book, listing) =
        (Polyglot::open(&path).unwrap(), String::from_utf8(output.stdout).unwrap());
    assert_eq!(listing.lines().count(), POSITIONS);
    for line in listing.lines() {
        let moves = line.split(';').next().unwrap();
        let game = game(START, moves);
        let listed: Vec<_> =
            book.moves(&game).iter().map(|it| format!("{}:{}", it.uci, it.weight)).collect();
        assert_eq!(format!("{moves};{:016x};{}", keys(&game)[0], listed.join(" ")), line);
    }
}

#[test]
fn castling_and_promotions_are_decoded() {
    for (fen, stored, played) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", "e1a1", "e1c1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R b KQkq -", "e8h8", "e8g8"),
        ("7k/7p/8/8/8/8/6K1/4R3 w - -", "e1a1", "e1a1"),
        ("7k/P7/8/8/8/8/6KP/8 w - - 0 70", "a7a8n", "a7a8n"),
    ] {
        assert_eq!(ask(&mut engine_with_book(CRAZY, fen, &[(stored, 1)]), in_game()).best, played);
    }
}

#[test]
fn moves_are_chosen_by_weight() {
    let listed = [("a2a3", 30_000), ("h2h3", 10_000), ("g2g4", 0), ("e2e5", 60_000)];
    let chosen = choices(&mut engine_with_book(CRAZY, START, &listed), 200);
    let count = |mv| chosen.iter().filter(|it| *it == mv).count();
    assert_eq!(count("a2a3") + count("h2h3"), 200);
    assert!((30..=70).contains(&count("h2h3")));
    assert_eq!(ask(&mut engine_with_book(CRAZY, START, &[("g2g4", 0)]), in_game()).best, "g2g4");
}

#[test]
fn a_damaged_file_is_refused_and_the_book_stays() {
    let good = entries(2, &[("e2e4", 1)]);
    let (folder, huge) = (tempfile::tempdir().unwrap(), file_of(&[]));
    huge.as_file().set_len(MAX_BYTES + 16).unwrap();
    let files = [&good[..15], &[], &[0; 32], &[good.clone(), entries(1, &[("e2e4", 1)])].concat()]
        .map(file_of);
    let mut engine = engine(CRAZY);
    let before = choices(&mut engine, 10);
    for (path, cause) in [
        (files[0].path(), "multiple of 16"),
        (files[1].path(), "no move"),
        (files[2].path(), "no move"),
        (files[3].path(), "entry 2 is out of order"),
        (huge.path(), "limit"),
        (folder.path(), "not a file"),
        (&folder.path().join("missing.bin"), "missing.bin"),
    ] {
        let error = engine.set_option("BookFile", path.to_str().unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(choices(&mut engine, 10), before);
}

#[test]
fn the_book_is_for_games_and_not_for_analysis() {
    let with_book = |level| engine_with_book(level, START, &[("g2g4", 1)]);
    let plays_book = |engine: &mut Session, go| ask(engine, go).best == "g2g4";
    let depth = Go::from(Limits { depth: Some(3), ..Limits::default() });
    for level in [HARD, CRAZY] {
        assert!(plays_book(&mut with_book(level), in_game()));
        for (name, value) in [
            ("OwnBook", "false"),
            ("BookFile", "<empty>"),
            ("UCI_Chess960", "true"),
            ("UCI_AnalyseMode", "true"),
            ("MultiPV", "2"),
        ] {
            let mut engine = with_book(level);
            engine.set_option(name, value).unwrap();
            assert!(!plays_book(&mut engine, in_game()), "{name}");
        }
        let mut engine = with_book(level);
        let mate = Limits { mate: Some(1), ..in_game().limits };
        assert!(!plays_book(&mut engine, mate.into()));
        assert!(!plays_book(&mut engine, Go { search_moves: vec!["e2e4".into()], ..in_game() }));
        assert_eq!(plays_book(&mut engine, depth.clone()), level == HARD);
        let events = start(&mut engine, Go { infinite: true, ..depth.clone() });
        engine.stop();
        assert_ne!(finish(&events).best, "g2g4");
    }
}
