//! The coach's report on the library, and the drill.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::client::Board;

/// Anna misses a fork and a mate, and Bob leaves his queen hanging.
const GAMES: &str = r#"
[White "Weiß, Anna"] [Black "Bob"] [FEN "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 3 31"]
31. h3 0-1

[White "Bob"] [Black "WEISS,ANNA"] [FEN "r5k1/5ppp/8/7N/8/8/5PPP/6K1 w - - 0 40"] [Opening "Ending"]
40. Nf4 Kf8 1/2-1/2

[White "Carl"] [Black "Bob"] [FEN "3qk3/8/8/8/8/5N2/5PPP/6K1 b - - 0 20"]
20... Qh4 1-0
"#;
const ANNA: &str = "weiss anna";

fn import(board: &Board, text: &str) {
    let request = json!({"text": text, "variant": "chess", "last": true});
    assert_eq!(board.post("import", &request)["imported"]["faults"], json!([]));
}

fn coaching(board: &Board, player: Option<&str>) -> Value {
    let ask = || board.post("coach", &json!({"player": player}))["coaching"].take();
    (0..100).map(|_| ask()).find(|it| it["unread"] == 0).unwrap()
}

fn review_all(board: &Board, player: Option<&str>) -> Value {
    for id in coaching(board, player)["unreviewed"].as_array().unwrap() {
        board.review(id);
    }
    coaching(board, player)
}

/// A board with the games as `kachel analyse` has annotated them.
fn with_annotated(games: &str) -> Board {
    let board = Board::start();
    import(&board, &analyse(&board, games, &["--nodes", "500"]));
    board
}

fn analyse(board: &Board, games: &str, flags: &[&str]) -> String {
    let path = board.folder.join("month.pgn");
    fs::write(&path, games).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
    String::from_utf8(command.arg("analyse").arg(path).args(flags).output().unwrap().stdout)
        .unwrap()
}

fn stages(board: &Board) -> Value {
    let drill = coaching(board, Some(ANNA))["drill"].take();
    json!([drill["new"], drill["due"], drill["waiting"], drill["learned"]])
}

/// The request that names Anna's puzzle at a ply.
fn puzzle_at(board: &Board, ply: usize) -> Value {
    let round = coaching(board, Some(ANNA))["drill"]["round"].take();
    round.as_array().unwrap().iter().find(|it| it["ply"] == ply).unwrap().clone()
}

fn solve(board: &Board, puzzle: &Value, text: Option<&str>, again: bool) -> Value {
    let request = json!({"id": puzzle["id"], "ply": puzzle["ply"], "move": text, "again": again});
    board.post("solve", &request)
}

#[test]
fn the_board_reviews_a_players_games_and_reports_as_the_command_does() {
    let board = Board::start();
    assert_eq!(coaching(&board, None)["report"]["games"], 0);
    import(&board, GAMES);
    // A game that can go on is left alone.
    board.begin("chess", "person", None);
    board.play("e4");
    let players = board.post("players", &json!({}))["players"].take();
    let counts: Vec<_> =
        players.as_array().unwrap().iter().map(|it| json!([it["key"], it["games"]])).collect();
    assert_eq!(json!(counts), json!([["bob", 3], [ANNA, 2], ["carl", 1]]));

    let mut shown = review_all(&board, Some(ANNA));
    assert_eq!(shown["unreviewed"], json!([]));
    let printed = analyse(&board, GAMES, &["--player", "anna", "--summary", "--json"]);
    let mut printed: Value = serde_json::from_str(&printed).unwrap();
    for report in [&mut shown["report"], &mut printed] {
        report["player"].take();
        report["worst"].as_array_mut().unwrap().iter_mut().for_each(|it| drop(it["source"].take()));
    }
    assert_eq!((&shown["report"], &printed["puzzles"]), (&printed, &json!(2)));
    for (diagram, moment) in [0, 1].map(|it| (&shown["diagrams"][it], &printed["worst"][it])) {
        assert!(
            moment["move"].as_str().unwrap().ends_with(diagram["played"]["san"].as_str().unwrap())
        );
    }
    assert_eq!(coaching(&board, Some("bob"))["unreviewed"].as_array().unwrap().len(), 1);
}

#[test]
fn the_report_follows_the_library() {
    let board = with_annotated(GAMES);
    let games = |player| coaching(&board, player)["report"]["games"].take();
    assert_eq!([Some(ANNA), Some("nobody"), None, Some(ANNA)].map(games), [2, 0, 3, 2]);
    let fork = puzzle_at(&board, 1);
    board.post("delete", &json!({"id": fork["id"]}));
    assert_eq!((games(Some(ANNA)), stages(&board)), (json!(1), json!([1, 0, 0, 0])));
    assert!(board.post("puzzle", &fork)["refusal"].is_string());

    let game =
        |round| format!("[White \"Weiß, Anna\"] [Round \"{round}\"] 1. e4 {{[%eval 0.2]}} 1-0\n\n");
    import(&board, &(0..450).map(game).collect::<String>());
    let first = board.post("coach", &json!({"player": ANNA}))["coaching"].take();
    assert!(first["unread"].as_u64() > Some(0), "one request does a part of the work");
    assert_eq!(games(Some(ANNA)), 451);
}

#[test]
fn a_failed_puzzle_comes_back_and_a_solved_one_does_not() {
    let board = with_annotated(GAMES);
    let [fork, mate] = [1, 2].map(|ply| puzzle_at(&board, ply));
    let task = board.post("puzzle", &mate)["puzzle"].take();
    assert_eq!(
        (&task["isMate"], &task["scene"]["last"]["arrow"]["san"]),
        (&json!(true), &json!("Nf4"))
    );
    assert!(solve(&board, &fork, Some("Ke5"), false)["refusal"].is_string());
    assert!(board.post("puzzle", &json!({"id": fork["id"], "ply": 0}))["refusal"].is_string());
    assert_eq!(stages(&board), json!([2, 0, 0, 0]));

    assert_eq!(solve(&board, &fork, Some("h2h3"), false)["answer"]["isSolved"], false);
    let second_try = solve(&board, &fork, Some("Nc7"), true)["answer"].take();
    assert_eq!(second_try["isSolved"], true);
    assert_eq!(second_try["why"], "h3 misses a fork of king and rook.");
    assert_eq!(coaching(&board, Some(ANNA))["drill"]["round"], json!([fork, mate]));
    assert_eq!(solve(&board, &mate, Some("a8a1"), false)["answer"]["isSolved"], true);

    board.kill();
    let again = Board::in_folder(&board.folder);
    assert_eq!(stages(&again), json!([0, 1, 0, 1]));
    assert_eq!(coaching(&again, Some(ANNA))["drill"]["round"], json!([fork]));
    solve(&again, &fork, Some("d5c7"), false);
    assert_eq!(stages(&again), json!([0, 0, 1, 1]));
    assert_eq!(coaching(&again, Some(ANNA))["drill"]["round"], json!([mate, fork]));
    assert_eq!(solve(&again, &mate, None, false)["answer"]["best"]["san"], "Ra1#");
    assert_eq!(stages(&again), json!([0, 1, 1, 0]));
}

#[test]
fn the_drill_is_exported_with_the_library_and_the_later_try_wins() {
    let [home, away] = [(); 2].map(|()| with_annotated(GAMES));
    solve(&away, &puzzle_at(&away, 1), Some("Nc7+"), false);
    solve(&home, &puzzle_at(&home, 1), None, false);
    solve(&away, &puzzle_at(&away, 2), Some("Ra1"), false);
    let [from_home, from_away] =
        [&home, &away].map(|board| board.post("export-head", &json!({}))["text"].take());
    import(&home, from_away.as_str().unwrap());
    import(&away, from_home.as_str().unwrap());
    assert_eq!([&home, &away].map(stages), [json!([0, 1, 0, 1]), json!([0, 1, 0, 1])]);
}

#[test]
fn a_game_that_was_played_here_is_the_users() {
    let board = Board::start();
    board.begin(
        "chess",
        "easy",
        Some("[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 40\"] 40. Kf1 Kf8"),
    );
    board.act("resign");
    let report = review_all(&board, Some("player"))["report"].take();
    assert_eq!((&report["colors"][0]["losses"], &report["puzzles"]), (&json!(1), &json!(1)));
}

#[test]
fn two_servers_share_the_drill_and_a_damaged_file_is_kept() {
    let board = with_annotated(GAMES);
    let other = Board::in_folder(&board.folder);
    let [fork, mate] = [1, 2].map(|ply| puzzle_at(&other, ply));
    solve(&board, &fork, None, false);
    solve(&other, &mate, None, false);
    assert_eq!(stages(&board), json!([0, 2, 0, 0]));

    fs::write(board.folder.join("drill.json"), "{").unwrap();
    let warnings = board.post("coach", &json!({}))["warnings"].to_string();
    assert!(warnings.contains("drill.damaged-1.json"), "{warnings}");
    assert_eq!(stages(&Board::in_folder(&board.folder)), json!([0, 2, 0, 0]));
}

#[test]
fn the_variants_have_puzzles_and_schachens_hide_the_other_hand() {
    let board = with_annotated(
        r#"[White "Weiß, Anna"] [Variant "sliding-gap"] [FEN "4k3/ppp2ppp/8/1q6/P3**2/4**2/1PP2PPP/R3K3 w - - 0 9 b2"]
        9. Kd1 0-1

        [White "Weiß, Anna"] [Variant "schachen"] [FEN "1k2/1p1p/1q2/2P1/PP1P/1K2 w c2 -/p -/- QRRBBNNPPPP/rrbbnnppppp 0 30"]
        30. f3-f4 0-1"#,
    );
    let shown = coaching(&board, Some(ANNA));
    assert!(shown["diagrams"].as_array().unwrap().iter().all(Value::is_object), "{shown}");
    let hands = [0, 1].map(|index| {
        let puzzle = &shown["drill"]["round"][index];
        let task = board.post("puzzle", puzzle)["puzzle"].take();
        let best = solve(&board, puzzle, None, false)["answer"]["best"]["san"].take();
        let line = json!({"variant": task["variant"], "text": task["fen"]});
        let uci =
            board.post("complete", &json!({"line": line, "move": best}))["candidates"][0].take();
        assert_eq!(solve(&board, puzzle, uci.as_str(), false)["answer"]["isSolved"], true);
        task["scene"]["tiles"]["black"]["hand"].clone()
    });
    assert!(hands.contains(&json!("?")) && hands.contains(&Value::Null), "{hands:?}");
}
