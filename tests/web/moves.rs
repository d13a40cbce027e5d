//! What the board says of a move, and of one that it refuses.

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
        (chess, "e1-g1", "both be unmoved"),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "e1-h1", "would cross or reach an attacked square."),
        ("4k1r1/8/8/8/8/8/8/4K2R w K - 0 1", "e1-g1", "would cross or reach an attacked square."),
        ("4r1k1/8/8/8/8/8/8/4K2R w K - 0 1", "e1-h1", "cannot castle now: your king is in check"),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q - 0 1", "e1-a1", "the knight on b1 is in the way"),
        ("1k6/8/8/8/8/8/2**4/R1**K3 w Q - 0 1", "e1-a1", "the gap is in the way"),
        ("k7/8/8/8/8/8/2**4/2**K1R1 w g1 - 0 1", "e1-g1", "three or four squares apart"),
        (chess, "h3-h4", "captures only diagonally"),
        (chess, "h3-h5", "only on its first move"),
        (chess, "g2-f3", "diagonally only to capture"),
        (chess, "Qd4", "no such move"),
        ("4k3/8/8/8/8/8/2P5/1N2K3 w - - 0 1", "Cc3", "English letters"),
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
