//! Engines that misbehave, and engines that cannot take part.

use std::fs::File;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, PGN, duel, stand_in, tag, wait_until, words};

/// The first engine commits the fault in its first game only, and must then play the second.
fn loses_one_game(keys: &[&str], ending: &str, reason: &str) {
    let folder = Folder::new();
    let keys = [&["option.Fault Once=mark", "depth=1"], keys].concat();
    let result = folder.play(&duel(&keys, &["depth=1"], "--max-plies 24 --seed 1"));
    assert_eq!(result["endings"], json!({ending: 1, "max-plies": 1}), "{keys:?}");
    assert_eq!([&result["wins"], &result["losses"], &result["draws"]], [0, 1, 1]);
    let lost = &folder.games()[0];
    assert_eq!([tag(lost, "Result"), tag(lost, "Ending")], ["0-1", ending]);
    assert!(folder.pgn_text().contains(reason), "{}", folder.read(PGN));
}

#[test]
fn a_crash_loses_with_its_last_words_in_the_record() {
    loses_one_game(&["option.Fault=crash"], "crash", "3; out of (cheese))} 0-1");
}

#[test]
fn a_hang_loses_without_a_clock() {
    loses_one_game(&["option.Fault=hang", "timeout=2"], "hang", "White hangs");
}

#[test]
fn talk_without_a_move_loses() {
    loses_one_game(&["option.Fault=chatter", "timeout=0.4"], "hang", "White hangs");
}

#[test]
fn a_hang_loses_on_the_clock() {
    loses_one_game(&["option.Fault=hang", "tc=1"], "time-forfeit", "White loses on time");
    loses_one_game(&["option.Fault=hang", "st=0.5"], "time-forfeit", "White loses on time");
}

#[test]
fn a_flood_loses() {
    for fault in ["flood", "flood of answers", "endless line"] {
        loses_one_game(&[&format!("option.Fault={fault}")], "flood", "White floods its output");
    }
}

#[test]
fn an_illegal_move_loses() {
    for (text, reason) in [("a1h7", "move 'a1h7'"), ("0000", "'0000' is not"), ("", "'' is not")] {
        loses_one_game(&[format!("option.Fault=bestmove {text}").trim()], "illegal-move", reason);
    }
}

#[test]
fn a_late_move_loses_unless_the_margin_covers_it() {
    for (margin, ending) in [("timemargin=0", "time-forfeit"), ("timemargin=9000", "max-plies")] {
        let slow = ["option.Delay=150", "tc=0.2", margin];
        let result = Folder::new().play(&duel(&slow, &[], "--max-plies 30 --games 1"));
        assert_eq!(result["endings"], json!({ending: 1}));
    }
}

#[test]
fn an_engine_that_never_gets_ready_for_a_game_loses_it() {
    let result =
        Folder::new().play(&duel(&[], &["option.Fault=unready", "timeout=2"], "--games 1"));
    assert_eq!((&result["wins"], &result["endings"]), (&json!(1), &json!({"hang": 1})));
}

#[test]
fn harmless_noise_does_not_lose() {
    let result = Folder::new().play(&duel(&["option.Fault=noise"], &[], "--max-plies 24 --seed 1"));
    assert_eq!(result["endings"], json!({"max-plies": 2}));
}

#[test]
fn an_unfit_engine_stops_the_match_before_it_begins() {
    let folder = Folder::new();
    let this_program = env!("CARGO_BIN_EXE_kachel");
    let unfit = [
        (words("--engine cmd=./absent"), "engine 2 (./absent): it cannot be started"),
        (stand_in(&["dir=absent"]), "there is no directory absent"),
        (stand_in(&["option.Colour=red"]), "it has no option 'Colour'"),
        (stand_in(&["option.salt=100"]), "its option Salt takes 0 to 99, not '100'"),
        (stand_in(&["option.Ponder=yes"]), "takes true, false, not 'yes'"),
        (stand_in(&["option.UCI_Variant=schachen"]), "use --variant"),
        (
            vec!["--engine".into(), format!("cmd={this_program}"), "arg=--version".into()],
            "before it says uciok",
        ),
    ];
    for (engine, cause) in unfit {
        folder.refuses(&[stand_in(&[]), engine].concat(), 1, cause);
        assert!(!folder.path(PGN).exists());
    }
}

#[test]
fn wrong_usage_names_the_word() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("--engine", "at least twice"),
        ("--engine --engine colour=red", "'colour=red': unknown key"),
        ("--engine --engine stockfish", "'stockfish': expected KEY=VALUE"),
        ("--engine --engine --each tc=1+x", "'tc=1+x': expected [MOVES/]"),
        ("--engine --engine tc=-1/60", "'tc=-1/60'"),
        ("--engine --engine --draw 1,0,5", "at least 1 move"),
        ("--engine --engine tc=nan", "'tc=nan'"),
        ("--engine --engine st=-1", "'st=-1'"),
        ("--engine --engine tc=inf", "needs nodes="),
        ("--engine --engine nodes=0", "above 0"),
        ("--engine --engine --sprt 5,0", "the lower first"),
        ("--engine --engine --engine --sprt -1,3", "two engines"),
        ("--engine --engine --chess960 --variant Schachen", "does not go with schachen"),
        ("--engine --engine --games 0", "--games"),
    ] {
        folder.refuses(&words(arguments), 2, cause);
    }
    folder.refuses(&duel(&["option.Log File=a\nquit"], &[], ""), 2, "line break");
}

/// Every living stand-in holds a shared lock on this file.
fn no_engine_lives(folder: &Folder) -> bool {
    File::open(folder.path("lock")).unwrap().try_lock().is_ok()
}

#[test]
fn an_engine_that_ignores_quit_does_not_outlive_the_match() {
    let folder = Folder::new();
    folder.write("lock", "");
    folder.play(&duel(&["option.Lock File=lock", "option.Fault=stay"], &[], "--max-plies 2"));
    assert!(no_engine_lives(&folder));
}

#[test]
fn no_child_or_grandchild_outlives_a_killed_referee() {
    let folder = Folder::new();
    folder.write("lock", "");
    let keys = ["option.Lock File=lock", "option.Log File=log", "option.Fault=hang with a child"];
    let mut command = folder.match_command(&duel(&keys, &[], "--each tc=100"));
    let mut referee = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until("the grandchild hangs", || folder.read("log").contains("go as the child"));
    assert!(!no_engine_lives(&folder));
    referee.kill().unwrap();
    referee.wait().unwrap();
    wait_until("all engines are gone", || no_engine_lives(&folder));
}
