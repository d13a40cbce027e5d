//! `kachel analyse` with `--player`, `--summary` and `--puzzles`.

use std::fs;

use serde_json::{Value, json};

use crate::analyse::analyse;
use crate::process::run_with_input;

fn game(white: &str, black: &str, tags: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n{tags}\n\n{moves}\n\n")
}

/// Anna Weiß leaves a piece hanging in three games, misses a mate in one, and sits one out.
fn month() -> String {
    let sicilian = |line| format!("[Opening \"Sicilian Defense: {line}\"]");
    [
        game("Weiß, Anna", "Bob", "", "1. e4 e5 2. Nf3 Nc6 3. Ng5 Qxg5 0-1"),
        game(
            "Bob",
            "WEISS, ANNA",
            &sicilian("Closed"),
            "1. e4 c5 2. Nc3 Qa5 3. Nf3 Qa4 4. Nxa4 1-0",
        ),
        game(
            "Bobby",
            "Weiß, Anna",
            &sicilian("Open"),
            "1. e4 c5 2. Nf3 Nf6 3. Nc3 Ng4 4. h3 h6 5. hxg4 1/2-1/2",
        ),
        game(
            "Weiß, Anna",
            "Bob",
            "[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 40\"]",
            "40. Kf1 Kf8 1-0",
        ),
        game("Bob", "Bobby", "", "1. f3 e5 2. g4 Qh4# 0-1"),
    ]
    .concat()
}

fn report(player: &str) -> Value {
    serde_json::from_str(&analyse(&month(), &["--player", player, "--summary", "--json"])).unwrap()
}

fn results(tally: &Value) -> Value {
    json!([tally["name"], tally["wins"], tally["draws"], tally["losses"]])
}

#[test]
fn the_report_has_results_by_colour_phase_and_opening() {
    let report = report("anna");
    assert_eq!((&report["player"], &report["games"]), (&json!("Weiß, Anna"), &json!(4)));
    assert_eq!(results(&report["colors"][0]), json!(["White", 1, 0, 1]));
    assert_eq!(results(&report["colors"][1]), json!(["Black", 0, 1, 1]));
    assert_eq!(report["total"]["score"], 37.5);
    assert_eq!(results(&report["black_openings"][0]), json!(["Sicilian Defense", 0, 1, 1]));
    assert_eq!(results(&report["white_openings"][0]), json!(["1. e4 e5 2. Nf3 Nc6", 0, 0, 1]));
    assert_eq!(
        [0, 1, 2].map(|phase| report["phases"][phase]["moves"].as_u64().unwrap()),
        [10, 0, 1]
    );

    let games = analyse(&month(), &["--player", "anna", "--json"]);
    let games: Vec<Value> = games.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let as_black = [1, 2].map(|index| games[index]["accuracy"]["black"].as_f64().unwrap());
    let reported = report["colors"][1]["accuracy"].as_f64().unwrap();
    assert!(games.len() == 4 && (as_black[0].midpoint(as_black[1]) - reported).abs() < 0.11);
}

#[test]
fn the_report_names_the_costliest_habit_and_the_worst_moments() {
    let report = report("Anna Weiss");
    assert_eq!(
        json!([report["causes"][0]["cause"], report["causes"][0]["count"]]),
        json!(["hanging-piece", 3])
    );
    let text = analyse(&month(), &["--player", "anna", "--summary"]);
    for words in [
        "Weiß, Anna: 4 games",
        "1. Pieces left hanging cost",
        "\nmiddlegame ",
        "3. Ng5 took the chances",
        "%. Ng5 leaves the knight on g5 hanging.",
    ] {
        assert!(text.contains(words), "{words} in {text}");
    }
    assert!(!text.contains("[%eval") && !text.contains("g4 took"), "{text}");
}

#[test]
fn a_name_is_the_same_however_its_comma_is_set() {
    let games = ["Weiß, Anna", "Weiss,Anna", "weiß  anna"].map(|it| game(it, "?", "", "1. e4 1-0"));
    let text = analyse(&games.concat(), &["--player", "anna", "--summary"]);
    let opening = text.lines().find(|line| line.starts_with("opening")).unwrap();
    assert!(text.starts_with("Weiß, Anna: 3 games"), "{text}");
    assert_eq!(
        opening.split_whitespace().take(4).collect::<Vec<_>>(),
        ["opening", "3", "100.0%", "3"]
    );
}

#[test]
fn files_of_one_name_each_give_their_worst_moment() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [may, june] =
        folders.each_ref().map(|it| it.path().join("games.pgn").display().to_string());
    fs::write(&may, "1. f3 e5 2. g4 *").unwrap();
    fs::write(&june, "1. e4 e5 2. Qg4 d6 3. a3 *").unwrap();
    let text = analyse("1. e4 *", &[&may, &june, "--summary"]);
    assert_eq!(text.matches("(games.pgn, game 1)").count(), 2, "{text}");
}

#[test]
fn a_name_must_fit_one_player() {
    assert_eq!(report("BOB")["games"], 4);
    for (name, words) in
        [("bo", "several players:\n  Bob\n  Bobby\n"), ("Carl", "\n  Weiß, Anna\n")]
    {
        let (code, stdout, stderr) = run_with_input(&["analyse", "-", "--player", name], &month());
        assert!(code == 1 && stdout.is_empty() && stderr.contains(words), "{stderr}");
    }
}

#[test]
fn puzzles_are_written_for_solve_and_replace_no_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let [may, june, puzzles] = ["may.pgn", "june.pgn", "missed.epd"]
        .map(|name| folder.path().join(name).display().to_string());
    fs::write(&may, month()).unwrap();
    let fork = "[FEN \"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 3 31\"]";
    fs::write(&june, game("Weiß, Anna", "\\\"B\\\"; x", fork, "31. h3 *").repeat(2)).unwrap();
    let run = |more: &[&str]| {
        run_with_input(
            &[&["analyse", &may, &june, "--nodes", "1000", "--player", "anna"], more].concat(),
            "",
        )
    };
    let (code, games, _) = run(&["--puzzles", &puzzles]);
    assert_eq!((code, games.matches("[Result").count()), (0, 6));
    let written = fs::read_to_string(&puzzles).unwrap();
    let fork = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - bm Nc7+; am h3; \
        id \"Weiß, Anna - 'B', x (june.pgn, game 1), 31. h3\"; c0 \"missed-fork\"; hmvc 3; fmvn 31;\n";
    assert!(written.ends_with(fork) && written.contains("bm Ra8#; am Kf1;"), "{written}");
    assert_eq!(written.matches("Nc7+").count(), 1);
    let (code, solved, _) = run_with_input(&["solve", &puzzles, "--nodes", "5000"], "");
    assert!(code == 0 && solved.contains(" 0 failed"), "{solved}");

    fs::write(&puzzles, "mine").unwrap();
    for (flags, cause) in [
        (&["--puzzles", &puzzles][..], "--overwrite"),
        (&["--puzzles", &may, "--overwrite"], "replace the games"),
        (&["--puzzles", "-"], "a file of its own"),
    ] {
        let (code, stdout, stderr) = run(flags);
        assert!(code == 1 && stdout.is_empty() && stderr.contains(cause), "{stderr}");
    }
    assert_eq!(
        [&puzzles, &may].map(|path| fs::read_to_string(path).unwrap()),
        ["mine".into(), month()]
    );
    assert_eq!(run(&["--puzzles", &puzzles, "--overwrite"]).0, 0);
    assert_eq!(fs::read_to_string(&puzzles).unwrap(), written);
}

#[test]
fn puzzles_of_the_variants_are_read_by_solve() {
    let folder = tempfile::tempdir().unwrap();
    for (variant, fen, mv) in [
        ("sliding-gap", "4k3/ppp2ppp/8/1q6/P3**2/4**2/1PP2PPP/R3K3 w - - 0 9 b2", "Kd1"),
        ("schachen", "1k2/pppp/1q2/2P1/PP1P/1K2 w c2 -/p -/- QRRBBNNPPPP/rrbbnnppp 0 30", "f3-f4"),
    ] {
        let path = folder.path().join(variant).display().to_string();
        analyse(
            &format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n{mv} *"),
            &["--puzzles", &path, "--nodes", "300"],
        );
        let (code, solved, stderr) =
            run_with_input(&["solve", &path, "--variant", variant, "--nodes", "1500"], "");
        assert!(code == 0 && solved.contains("1 solved, 0 failed"), "{solved}{stderr}");
    }
}
