//! Who wins when the clock, a tablebase or the referee itself has a say.

use serde_json::json;

use crate::common::shared_data;
use crate::support::{Folder, PGN, duel, errors, tag, words};

#[cfg(unix)]
fn script(name: &str) -> Vec<String> {
    vec!["--engine".into(), format!("cmd={}", crate::common::case(name).display())]
}

#[cfg(unix)]
#[test]
fn a_flag_fall_is_a_draw_if_the_other_side_could_never_mate() {
    for (position, result) in [
        (include_str!("../cases/flag-bare-king.epd"), "1/2-1/2"),
        ("8/8/4k3/8/1q6/8/6K1/7N b - -", "1/2-1/2"),
        ("8/8/4k3/8/1r6/8/6K1/7B b - -", "1/2-1/2"),
        ("8/8/4k3/8/1r6/8/6K1/7N b - -", "1-0"),
        ("8/8/4k3/8/1b6/8/6K1/7B b - -", "1-0"),
        ("8/8/4k3/8/1q6/8/6KP/8 b - -", "1-0"),
    ] {
        let folder = Folder::new();
        folder.write("start", position);
        let flags = words("tc=0.05 --openings start --games 1");
        let totals =
            folder.play(&[crate::support::stand_in(&[]), script("never-moves.sh"), flags].concat());
        assert_eq!(totals["endings"], json!({"time-forfeit": 1}));
        assert_eq!(tag(&folder.games()[0], "Result"), result, "{position}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_exits_has_crashed_though_its_child_holds_the_pipe() {
    let arguments = [
        script("exits-with-child.sh"),
        crate::support::stand_in(&[]),
        words("--each tc=2 --games 1"),
    ];
    assert_eq!(Folder::new().play(&arguments.concat())["endings"], json!({"crash": 1}));
}

#[cfg(unix)]
#[test]
fn a_game_is_played_again_if_the_referee_was_suspended() {
    let folder = Folder::new();
    let keys = ["option.Log File=log", "option.Delay=300", "st=1"];
    let mut command = folder.match_command(&duel(&keys, &[], "--games 1 --max-plies 24 --seed 1"));
    let piped = std::process::Stdio::piped;
    let referee = command.stdout(piped()).stderr(piped()).spawn().unwrap();
    crate::support::wait_until("the engine thinks", || folder.read("log").contains("go "));
    // SAFETY: sending a signal to our own child touches no memory.
    let signal = |signal| assert_eq!(unsafe { libc::kill(referee.id() as i32, signal) }, 0);
    signal(libc::SIGSTOP);
    std::thread::sleep(std::time::Duration::from_millis(1500));
    signal(libc::SIGCONT);
    assert!(errors(&referee.wait_with_output().unwrap()).contains("game 1 is played again"));
    assert_eq!(
        folder.games().iter().map(|game| tag(game, "Ending")).collect::<Vec<_>>(),
        ["max-plies"]
    );
}

#[test]
fn an_option_that_kachel_refuses_stops_the_match() {
    let folder = Folder::new();
    folder.refuses(&words("--engine option.SyzygyPath=/nonexistent --engine"), 1, "'/nonexistent'");
    assert!(!folder.path(PGN).exists());
}

#[test]
fn tablebases_end_a_game_on_request() {
    let Some(tables) = shared_data("syzygy") else { return };
    for (position, flags, ending, result) in [
        ("8/8/8/3k4/8/8/8/KQ6 b - -", "", "tablebase", "1-0"),
        ("kq6/8/8/8/3K4/8/8/8 b - -", "", "tablebase", "0-1"),
        ("8/8/8/4k3/8/8/4P3/4K3 w - -", "", "tablebase", "1/2-1/2"),
        ("8/8/8/4k3/8/8/4P3/4K3 w - -", "--tb-only wins", "max-plies", "1/2-1/2"),
        ("8/8/8/3k4/8/8/8/KQ6 b - -", "--tb-only draws", "max-plies", "1/2-1/2"),
        ("8/8/8/3k4/8/8/8/KQ6 b - - 97 90", "", "max-plies", "1/2-1/2"),
        ("8/8/8/3k4/8/8/8/KQR5 b - -", "--tb-pieces 3", "max-plies", "1/2-1/2"),
    ] {
        let folder = Folder::new();
        folder.write("start", position);
        let flags = format!("--openings start --games 1 --max-plies 1 {flags} --tb");
        folder.play(&[duel(&[], &[], &flags), vec![tables.display().to_string()]].concat());
        assert_eq!(
            ["Ending", "Result"].map(|name| tag(&folder.games()[0], name).to_owned()),
            [ending, result],
            "{position} {flags}"
        );
    }
    Folder::new().refuses(&duel(&[], &[], "--tb absent"), 1, "absent");
    Folder::new().refuses(&duel(&[], &[], "--tb . --variant schachen"), 2, "does not go with");
}

#[test]
fn games_that_repeat_draw_a_warning_and_give_no_interval() {
    let folder = Folder::new();
    folder.write("start", "*");
    let flags = "--openings start --games 4 --max-plies 6";
    let output = folder.match_command(&duel(&[], &["option.Salt=1"], flags)).output().unwrap();
    assert!(errors(&output).contains("game 3 repeats an earlier one move for move"));
    assert!(errors(&output).contains("2 games repeat"));
    let totals: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&totals["elo"], &totals["elo_error"]], [&json!(0.0), &json!(null)]);
}

#[test]
fn a_wrong_pv_is_named_on_request() {
    for (line, fault) in [
        ("cp 0 pv e2e4 e2e4", "Illegal PV move - move e2e4 from"),
        ("mate 2 pv e2e4", "Incomplete mating PV"),
        ("mate 1 pv e2e4 e7e5", "Too long mating PV"),
        ("mate 1 pv e2e4", "Mating PV does not end with checkmate"),
        ("cp 0 pv f2f3 e7e5 g2g4 d8h4 a2a3", "PV continues after checkmate"),
        ("mate -2 pv f2f3 e7e5 g2g4 d8h4", ""),
        ("mate 2 lowerbound pv e2e4", ""),
    ] {
        let folder = Folder::new();
        folder.write("start", "*");
        let flags = "--openings start --games 1 --max-plies 1 --check-pvs --strict";
        let arguments = duel(&[&format!("option.Fault=info score {line}")], &[], flags);
        let output = folder.match_command(&arguments).output().unwrap();
        assert!(errors(&output).contains(fault), "{line}: {output:?}");
        assert_eq!(output.status.success(), fault.is_empty(), "{line}: {output:?}");
    }
}

#[test]
fn the_log_has_both_directions_and_the_games() {
    let folder = Folder::new();
    folder.play(&duel(&["name=A", "depth=1"], &[], "--games 1 --max-plies 24 --seed 1 --log log"));
    let log = folder.read("log");
    for part in [
        " >A(0): uci\n",
        " <A(0): uciok\n",
        "): go depth 1\n",
        "): bestmove ",
        " Finished game 1 (A vs",
    ] {
        assert!(log.contains(part), "no {part} in {log}");
    }
}
