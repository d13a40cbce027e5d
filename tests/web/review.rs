//! The review on the board.

use std::process::Command;

use serde_json::{Value, json};

use crate::client::Board;

const SCHACHEN: &str = "[FEN \"1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1\"]
    1. e3-e4,Q@e3 c6-c5,R@c6 2. Qe3-d4 0-1";

/// The verdict on each move of the main line.
fn verdicts(view: &Value) -> Vec<&Value> {
    view["nodes"].as_array().unwrap().iter().filter_map(|node| node.get("verdict")).collect()
}

#[test]
fn the_board_writes_just_what_the_command_does() {
    let board = Board::start();
    for text in [include_str!("../cases/lichess-study.pgn"), "1. d4 [7]↓ 2. Bh6 gxh6 *", SCHACHEN]
    {
        let id = board.import(text).first;
        board.review(&id);
        let file = board.folder.join("mine.pgn");
        std::fs::write(&file, text).unwrap();
        let command = Command::new(env!("CARGO_BIN_EXE_kachel")).arg("analyse").arg(file).output();
        let printed = String::from_utf8(command.unwrap().stdout).unwrap();
        assert!(printed.contains("[%eval "), "{printed}");
        assert_eq!(Board::in_folder(&board.folder).download(&id), printed);
    }
    assert!(board.library().iter().all(|game| game["reviewed"] == true));
}

#[test]
fn a_review_marks_the_blunder_and_shows_a_better_move() {
    let board = Board::start();
    let id = board.begin("chess", "person", None)["game"]["id"].take();
    assert_eq!(board.act("review")["refusal"], "A game can be annotated once it is over.");
    board.play("f3 e5 g4 Qh4#");
    let view = board.review(&id);
    let [.., blunder, mate] = verdicts(&view)[..] else { panic!("{view}") };
    assert_eq!([&blunder["fault"], &blunder["score"]], ["blunder", "Black mates in 1"]);
    assert_ne!(blunder["better"][0]["san"].as_str().unwrap(), "g4");
    assert_eq!((&mate["fault"], &mate["chances"]), (&Value::Null, &json!(-1.0)));
    let [white, black] = ["white", "black"].map(|side| view["accuracy"][side].as_f64().unwrap());
    assert!(white < 40.0 && black > 80.0, "{white}, {black}");

    assert!(board.pgn().contains("Blunder."));
    board.begin("chess", "person", None);
    assert!(board.download(&id).contains("Blunder."), "the bare game must not replace its study");
    assert_eq!(board.library().len(), 2);
}

#[test]
fn a_review_scores_a_forced_move_in_full() {
    let board = Board::start();
    let legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#";
    assert_eq!(
        verdicts(&board.review(&board.import(legal).first))[10]["score"],
        "White mates in 1"
    );
}

#[test]
fn a_schachen_review_marks_a_queen_thrown_away() {
    let board = Board::start();
    assert_eq!(verdicts(&board.review(&board.import(SCHACHEN).first))[2]["fault"], "blunder");
}

#[test]
fn another_try_is_judged_and_called_by_its_name() {
    let board = Board::start();
    let retry = |line: &str, text: &str| {
        board.post("retry", &json!({"line": {"variant": "chess", "text": line}, "move": text}))
    };
    assert_eq!(retry("1. f3 e5", "g2g4")["retried"]["fault"], "blunder");
    assert!(retry("1. f3 e5", "Ke3")["refusal"].is_string());
    let tried = retry("1. d4 e6 2. Nc3 Bb4 3. Bd2 Bxc3", "b2c3")["retried"].take();
    assert_eq!([&tried["san"], &tried["scene"]["pieces"]["c3"]], ["bxc3", "P"]);
    assert_ne!(tried["fault"], "blunder");
}

#[test]
fn two_reviews_go_on_side_by_side_and_heed_what_changes_meanwhile() {
    let board = Board::start();
    let ids = ["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "1. d4 d5 2. c4 e6 3. Nc3 Nf6"]
        .map(|it| board.import(it).first);
    let step = |id: &Value| board.post("review", &json!({"id": id}))["review"].take();
    let change = |at: &str, change: Value| {
        board.post("annotate", &json!({"target": {"id": ids[0]}, "at": at, "change": change}))
    };
    let mut shares = ids.each_ref().map(|id| step(id)["progress"].as_f64().unwrap());
    change("e2e4", json!({"comment": "Meanwhile."}));
    while shares.iter().any(|&share| share < 1.0) {
        let next = ids.each_ref().map(|id| step(id)["progress"].as_f64().unwrap());
        assert!(next[0] >= shares[0] && next[1] >= shares[1]);
        shares = next;
    }
    assert_eq!(board.review(&ids[0])["nodes"][1]["comment"], "Meanwhile.");
    let longer = change("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6", json!({"play": "Ba4"}));
    assert_eq!(longer["view"]["accuracy"], Value::Null);
    assert_eq!(verdicts(&board.review(&ids[0])).len(), 7);
}

#[test]
fn a_schachen_graph_does_not_swing_with_the_side_to_move() {
    let board = Board::start();
    let game = "[FEN \"1k2/pppp/4/4/PPPP/1K2 w c2 RBP/qnp PNBNRPQP/rpbpnbpr -/- 0 1\"]
        1. Kd2-c2,R@e2 d6-d5 2. e3-e4,P@d4 e6-e5,N@c7 3. d4xe5,P@f5 f6xe5,R@e6
        4. d3-d4,N@d3 e5xd4,Q@d6 1-0";
    let view = board.review(&board.import(game).first);
    let graph: Vec<_> =
        verdicts(&view)[1..].iter().map(|it| it["chances"].as_f64().unwrap()).collect();
    // How far a point lies above its neighbours, toward the side to move.
    let swings = graph.windows(3).zip([-1.0, 1.0].repeat(3));
    let swing: f64 = swings.map(|(near, side)| side * (near[1] - near[0].midpoint(near[2]))).sum();
    assert!(swing / 5.0 < 0.12, "{graph:?}");
}
