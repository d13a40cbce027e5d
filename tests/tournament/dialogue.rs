//! What the referee says to the engines.

use kachel::internals::games::Rules;
use kachel::internals::games::schachen::Schachen;
use serde_json::json;

use crate::support::{Folder, duel, moves};

const LOG: &str = "option.Log File=log";

/// What the first engine hears in one game as White, from the starting position.
fn dialogue(first: &[&str], second: &[&str], plies: usize) -> Vec<String> {
    let folder = Folder::new();
    folder.write("start", "*");
    let flags = format!("--openings start --games 1 --max-plies {plies}");
    let result = folder.play(&duel(&[&[LOG], first].concat(), second, &flags));
    assert_eq!(result["endings"], json!({"max-plies": 1}));
    folder.read("log").lines().skip_while(|&line| line != "ucinewgame").map(Into::into).collect()
}

#[test]
fn each_limit_reaches_the_engine() {
    for (keys, go) in [
        (&[][..], "go wtime 10000 winc 100 btime 10000 binc 100"),
        (&["tc=40/1:30"], "go wtime 90000 btime 10000 binc 100 movestogo 40"),
        (&["tc=0+2.5", "nodes=7"], "go wtime 2500 winc 2500 btime 10000 binc 100 nodes 7"),
        (&["tc=0/5"], "go wtime 5000 btime 10000 binc 100"),
        (&["tc=/5"], "go wtime 5000 btime 10000 binc 100"),
        (&["st=3"], "go movetime 3000"),
        (&["DEPTH=4", "nodes=9"], "go depth 4 nodes 9"),
    ] {
        assert_eq!(
            dialogue(keys, &[], 1),
            ["ucinewgame", "isready", "position startpos", go, "quit"]
        );
    }
}

#[test]
fn the_clock_runs_down_and_gains_its_increment_and_its_next_period() {
    let lines = dialogue(&["tc=2/100+10", "option.Delay=30"], &["depth=1"], 6);
    let goes = lines.iter().filter(|line| line.starts_with("go"));
    let fields: Vec<Vec<u32>> =
        goes.map(|go| go.split(' ').filter_map(|word| word.parse().ok()).collect()).collect();
    let expected = [(100_000, 2), (110_000 - 30, 1), (220_000 - 60, 2)];
    assert_eq!(fields.len(), 3);
    for (fields, (most, to_go)) in fields.iter().zip(expected) {
        assert!((most - 5000..=most).contains(&fields[0]) && fields[2] == to_go, "{lines:?}");
    }
}

#[test]
fn pondering_ends_in_a_hit_or_a_stop() {
    let count =
        |lines: &[String], start: &str| lines.iter().filter(|l| l.starts_with(start)).count();
    let hits = dialogue(&["ponder"], &[], 8);
    assert_eq!(["go ponder", "ponderhit", "stop", "go w"].map(|s| count(&hits, s)), [4, 3, 1, 1]);
    let misses = dialogue(&["ponder"], &["option.Salt=1"], 8);
    assert_eq!(["go ponder", "ponderhit", "stop", "go w"].map(|s| count(&misses, s)), [4, 0, 4, 4]);
    assert_eq!(count(&dialogue(&[], &[], 8), "go ponder"), 0);
}

#[test]
fn pondering_changes_no_move() {
    let play = |keys: &[&str]| {
        let folder = Folder::new();
        folder.play(&duel(keys, keys, "--seed 2 --max-plies 60"));
        folder.games().iter().map(|game| moves(game).join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(play(&["ponder"]), play(&[]));
}

#[test]
fn in_schachen_an_engine_is_sent_its_own_view_since_the_last_drop_or_capture() {
    let folder = Folder::new();
    folder.play(&duel(&[LOG], &[], "--variant schachen --games 1 --max-plies 120 --seed 4"));
    let game = folder.games()[0].play::<Schachen>().unwrap();
    let (mut anchor, mut since, mut expected) = (*game.start(), String::new(), Vec::new());
    for (position, mv) in game.history() {
        let white = game.start().side_to_move();
        if position.side_to_move() == white {
            let moves = if since.is_empty() { String::new() } else { format!(" moves{since}") };
            expected.push(format!("position fen {}{moves}", anchor.seen_by(white).fen()));
        }
        since = format!("{since} {}", position.uci(mv));
        if position.san(mv).contains(['x', '@']) {
            (anchor, since) = (position.play(mv), String::new());
        }
    }
    let log = folder.read("log");
    let sent: Vec<_> = log.lines().filter(|line| line.starts_with("position")).collect();
    // White's first move is part of the opening.
    assert_eq!(sent, expected[1..]);
    assert!(sent.iter().any(|line| line.contains(" moves ")) && sent[0].contains("/??? ?"));
    for line in sent {
        let fields: Vec<_> = line.split(' ').collect();
        let (black_hand, decks) = (fields[5].split_once('/').unwrap().1, fields[6]);
        assert!(!format!("{black_hand}{decks}").contains(char::is_alphabetic), "{line}");
    }
}
