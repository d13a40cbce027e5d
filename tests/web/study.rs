//! Looking back, the analysis board and the review.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::Board;

const DEAL: &str = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1";

#[test]
fn the_best_lines_come_while_the_engine_thinks() {
    let board = Board::start();
    for (text, best) in [("1. f3 e5 2. g4", Some("Qh4#")), ("1. d4 [7]↓", None), (DEAL, None)] {
        let ask =
            || board.post("best-lines", &json!({"variant": "chess", "text": text}))["lines"].take();
        let mut answers =
            (0..3000).map(|_| ask()).inspect(|_| thread::sleep(Duration::from_millis(20)));
        let found = answers.find(|it| it["lines"][2]["depth"].as_u64() > Some(1)).unwrap();
        assert!(best.is_none_or(|best| found["lines"][0]["moves"] == json!([best])), "{found}");
        assert!(best.is_some() || found["done"] == false);
    }
}

#[test]
fn looking_back_is_free_and_the_engines_help_is_not() {
    let board = Board::start();
    for (action, fields) in [("analyse", json!({})), ("review", json!({"ply": 1, "early": true}))] {
        board.begin("chess", "easy", None);
        let seen = board.play("e4");
        let earlier = board.act_on(&seen, "look", json!({"ply": 0}));
        assert_eq!(earlier["scene"]["pieces"]["e2"], "P");
        assert_eq!(earlier["game"]["uncounted"], Value::Null);
        let helped = board.act_on(&seen, action, fields);
        assert_eq!(
            (&helped["refusal"], &helped["game"]["uncounted"]),
            (&Value::Null, &json!("assisted"))
        );
    }
}

#[test]
fn a_review_gives_accuracy_and_judges_another_try() {
    let board = Board::start();
    let seen = board.begin("chess", "person", Some("1. f3 e5 2. g4 Qh4#"));
    let step = |ply: usize| board.act_on(&seen, "review", json!({"ply": ply}))["step"].take();
    let last = step(4);
    let [white, black] = ["white", "black"].map(|side| last["accuracy"][side].as_f64().unwrap());
    assert!(white < 30.0 && black > 80.0, "{white}, {black}");
    let retry = |text: &str| board.act_on(&seen, "retry", json!({"ply": 3, "move": text}));
    assert_eq!(retry("g2g4")["retried"]["fault"], "blunder");
    assert_eq!(retry("Nc3")["retried"]["scene"]["pieces"]["c3"], "N");
    assert_ne!(retry("Nc3")["retried"]["fault"], "blunder");
    assert!(retry("Ke3")["refusal"].is_string());
}

#[test]
fn a_schachen_graph_does_not_swing_with_the_side_to_move() {
    let board = Board::start();
    let game = "[FEN \"1k2/pppp/4/4/PPPP/1K2 w c2 RBP/qnp PNBNRPQP/rpbpnbpr -/- 0 1\"]
        1. Kd2-c2,R@e2 d6-d5 2. e3-e4,P@d4 e6-e5,N@c7 3. d4xe5,P@f5 f6xe5,R@e6
        4. d3-d4,N@d3 e5xd4,Q@d6 1-0";
    let seen = board.begin("schachen", "person", Some(game));
    let step = |ply: usize| board.act_on(&seen, "review", json!({"ply": ply}))["step"].take();
    let graph = [2, 3, 4, 5, 6, 7, 8].map(|ply| step(ply)["chances"].as_f64().unwrap());
    // How far a point lies above its neighbours, toward the side to move.
    let swings = graph.windows(3).zip([-1.0, 1.0].repeat(3));
    let swing: f64 = swings.map(|(near, side)| side * (near[1] - near[0].midpoint(near[2]))).sum();
    assert!(swing / 5.0 < 0.12, "{graph:?}");
}
