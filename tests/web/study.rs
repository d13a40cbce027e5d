//! Looking back, the analysis board, the review, and what the board says of a move.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::Board;

const DEAL: &str = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1";

fn complete(board: &Board, position: &str, text: &str) -> Value {
    board.post("complete", &json!({"line": {"variant": "chess", "text": position}, "move": text}))
}

#[test]
fn a_refused_move_says_why() {
    let board = Board::start();
    let chess = "4k3/8/8/b7/7p/7P/3N2P1/R3K2R w Q - 0 1";
    let gap = "4k3/8/8/8/4**2/4**2/P3R3/4K3 w - - 0 1 -";
    for (position, text, reason) in [
        (chess, "d2-f3", "would put your king in check"),
        (chess, "d2d4", "A knight goes"),
        (chess, "a1-a7", "The bishop on a5 is in the way"),
        (chess, "a1-e1", "One of your own pieces"),
        (chess, "e1-h1", "To castle"),
        (chess, "h3-h4", "captures only diagonally"),
        (chess, "h3-h5", "only on its first move"),
        (chess, "g2-f3", "diagonally only to capture"),
        (chess, "Qd4", "no such move"),
        ("4k3/8/8/b7/8/8/8/4K2R w - - 0 1", "h1-h2", "does not save it"),
        (gap, "e2-e3", "No piece can stand in the gap"),
        (gap, "e2-e6", "Only a knight can cross"),
        (gap, "a2-a4", "only on its first move"),
        (DEAL, "d2-d1", "backward only to capture"),
        (DEAL, "e3-e5", "never steps twice"),
        ("k2/3/3/3/1KR w a1 QNP/rbp RBBNPPPPPPP/qrbnnppppppp -/- 0 1", "c1-f1", "f1 touches none"),
    ] {
        let refusal = &complete(&board, position, text)["refusal"];
        assert!(refusal.as_str().unwrap().contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn a_typed_move_without_its_promotion_stands_for_each() {
    let board = Board::start();
    let (chess, gap) = ("8/1P6/8/8/8/7k/8/4K3 w - - 0 1", "k3**2/4**2/4PP2/8/8/8/8/6K1 w - - 0 1");
    let schachen = "k2p/2P1/4/1K2 w c2 RNP/rbp RBBNPPPPPP/qrbnnpppppp Q/- 0 1";
    for (position, text, count) in [
        (chess, "b8", 4),
        (chess, "b7b8", 4),
        (chess, "b8=N", 1),
        (gap, "[7]↑", 16),
        (gap, "e5e7", 16),
        (schachen, "e4xf5", 2),
        (schachen, "e4f5,R@f4", 1),
    ] {
        let answer = complete(&board, position, text);
        assert_eq!(answer["candidates"].as_array().map(Vec::len), Some(count), "{text}: {answer}");
    }
}

#[test]
fn a_move_is_told_in_a_sentence() {
    let board = Board::start();
    for (text, sentence) in [
        ("1. e4 d5 2. exd5", "White's pawn went from e4 to d5 and took a pawn."),
        ("1. e3-e4,N@e3", "White's pawn went from e3 to e4. Then White dropped a knight on e3."),
        (
            "[FEN \"k3**2/4**2/4P3/8/8/8/8/6K1 w - - 0 1\"] 1. [11]↑=R",
            "White slid 2 sections with one piece. The gap is now section 11. The pawn on e8 became a rook.",
        ),
    ] {
        let study = &board.post("study", &json!({"variant": "chess", "text": text}))["study"];
        assert_eq!(study["scene"]["last"]["sentence"], sentence);
    }
}

#[test]
fn a_position_is_set_up_in_each_game() {
    let board = Board::start();
    let set_up = |variant: &str, pieces: &str| {
        let fields = json!({"variant": variant, "pieces": pieces, "turn": "black", "gap": 6, "hands": "QRRqrr", "lost": "BBNNPPPPPPPbbnnpppppppp"});
        let mut answer = board.post("set-up", &fields);
        answer["study"]["fen"].take().as_str().or(answer["refusal"].as_str()).unwrap().to_owned()
    };
    assert_eq!(set_up("chess", "Ke1 Ra1 ke8"), "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1");
    assert_eq!(set_up("sliding-gap", "Ke1 ke8"), "4k3/8/2**4/2**4/8/8/8/4K3 b - - 0 1");
    let schachen = "2k/3/KP1 b _a0 QRR/qrr -/- BBNNPPPPPPP/bbnnpppppppp 0 1";
    assert_eq!(set_up("schachen", "K_a0 Pa0 kb2"), schachen);
    assert_eq!(set_up("chess", "Ke1"), "This position cannot be used: Black has no king.");
    assert!(set_up("chess", "Ke1 ke8 Qz9").contains("z9"));
}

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
    assert_eq!(step(1)["accuracy"], Value::Null);
    let [_, _, last] = [2, 3, 4].map(step);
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
