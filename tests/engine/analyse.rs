//! `kachel analyse`.

use kachel::internals::games::schachen::Schachen;
use kachel::internals::games::{Rules, StartOptions};
use serde_json::Value;

use crate::process::run_with_input;

const SCHOLAR: &str = "[Event \"A \\\"quick\\\" one\"]\n[White \"Müller\"]\n[Result \"1-0\"]\n\n\
    {Before  it all} 1. e4!? {[%eval 9.99] [%clk 0:03:00]} (1. d4 $1 {solid} d5 (1... f5)) {or so}\n\
    1... e5 $10 ; to the end\n2. Qh5 Nc6 +- 3. Bc4 Nf6 4. Qxf7# 1-0 {Black is mated}\n";

fn analyse(text: &str, flags: &[&str]) -> String {
    let (code, stdout, stderr) =
        run_with_input(&[&["analyse", "-", "--nodes", "3000"], flags].concat(), text);
    assert_eq!((code, &*stderr), (0, ""));
    stdout
}

fn json(text: &str) -> Value {
    serde_json::from_str(&analyse(text, &["--json"])).unwrap()
}

#[test]
fn a_game_keeps_its_own_notes_and_gains_ours() {
    let annotated = analyse(SCHOLAR, &[]);
    let text = annotated.replace('\n', " ");
    for kept in [
        "[Event \"A \\\"quick\\\" one\"] [White \"Müller\"] [Result \"1-0\"] [WhiteAccuracy \"",
        "{Before  it all} 1. e4 $5 { [%clk 0:03:00]} { [%eval 0.",
        "(1. d4 $1 {solid} d5 (1... f5)) {or so} 1... e5 $10",
        "{ to the end}",
        "Nc6 $18",
        "3... Nf6 $4 { [%eval #1] } { Blunder. ",
        " was best. } (3... ",
        "4. Qxf7# {Black is mated} { [%eval #0] } 1-0",
    ] {
        assert!(text.contains(kept), "{kept} in {annotated}");
    }
    assert_eq!(text.matches("[%eval").count(), 7);
    assert_eq!(
        run_with_input(&["replay", "-"], &annotated),
        run_with_input(&["replay", "-"], "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7")
    );
    // Nothing piles up in a second run.
    let again = analyse(&annotated, &[]).replace('\n', " ");
    for word in ["[%eval", "$4", "Blunder", "(3...", "Accuracy"] {
        assert_eq!(again.matches(word).count(), text.matches(word).count(), "{word} in {again}");
    }
}

#[test]
fn json_has_a_verdict_for_each_move_and_player() {
    let game = json(SCHOLAR);
    let blunder = &game["moves"][5];
    assert_eq!((&blunder["move"], &blunder["mark"]), (&"Nf6".into(), &"blunder".into()));
    assert_eq!(blunder["eval"]["mate"], 1);
    assert_ne!(blunder["best"][0], "Nf6");
    assert_eq!(
        (&game["moves"][6]["loss"], &game["tags"]["White"]),
        (&0.0.into(), &"Müller".into())
    );
    assert!(
        game["accuracy"]["white"].as_f64().unwrap()
            > game["accuracy"]["black"].as_f64().unwrap() + 30.0
    );
}

#[test]
fn the_result_does_not_depend_on_the_cores() {
    let games = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 Nxd5 7. Bxd8 Bb4+ 8. Qd2 Bxd2+ 0-1\n\n".repeat(3);
    assert_eq!(analyse(&games, &["--concurrency", "1"]), analyse(&games, &["--concurrency", "3"]));
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_done() {
    let games = "1. e4 e5 *\n\n1. e4 Ke3 *\n\n1. e4 [3]↓ *\n\n[Event \"Empty\"]\n\n*\n"
        .replace("e4 [3]", "a4 [3]");
    let (code, stdout, stderr) = run_with_input(&["analyze", "-", "--depth", "3"], &games);
    assert!(
        code == 1 && stderr.lines().count() == 1 && stderr.contains("line 3: game 2: move 1..."),
        "{stderr}"
    );
    assert_eq!(
        (stdout.matches("[Result \"*\"]").count(), stdout.matches("[%eval").count()),
        (3, 4)
    );
    assert!(stdout.contains("[Variant \"sliding-gap\"]"));
    for (flags, status, cause) in [
        (&["--option", "Hash=lots"][..], 1, "Hash"),
        (&["--option", "UCI_Variant=schachen"], 2, "--variant"),
        (&["--nodes", "0"], 2, "--nodes"),
        (&[], 1, "no game"),
    ] {
        let (code, _, stderr) = run_with_input(&[&["analyse", "-"], flags].concat(), "");
        assert!(code == status && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_schachen_move_is_judged_by_what_its_player_could_see() {
    let start = Schachen::start(StartOptions::default()).fen();
    let other_hand = start.replace("QNP/rbp BPRPNBPR/pnqprbnp", "QNP/qrn BPRPNBPR/pbppbrnp");
    assert_ne!(start, other_hand);
    let [one, other] = [start, other_hand]
        .map(|fen| json(&format!("[FEN \"{fen}\"]\n\n1. e3-e4 d6-d5 2. c3-c4 *")));
    assert_eq!((&one["moves"][0], &one["moves"][2]), (&other["moves"][0], &other["moves"][2]));
    assert_ne!(one["moves"][1], other["moves"][1]);
}
