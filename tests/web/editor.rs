//! Setting up a position.

use serde_json::{Value, json};

use crate::client::Board;

const DEAL: &str = "1k2/pppp/4/4/PPPP/1K2 b c2 QNP/rbp BPRPNBPR/pnqprbn -/p 7 31";

/// The FEN after some of the editor's fields are changed, or else the refusal.
fn edited(board: &Board, variant: &str, fen: &str, changes: &Value) -> String {
    let editing = board.post("edit", &json!({"variant": variant, "fen": fen}));
    let mut fields = editing["editing"]["setUp"].as_object().expect(fen).clone();
    fields.extend(changes.as_object().unwrap().clone());
    let answer = board.post("set-up", &fields.into());
    let fen = answer["text"].as_str().and_then(|tags| tags.split('"').nth(3));
    fen.or(answer["refusal"].as_str()).unwrap().into()
}

#[test]
fn a_position_that_is_not_changed_stays_as_it_was() {
    let board = Board::start();
    for (variant, fen) in [
        ("chess", "r3k2r/8/8/3pP3/8/8/8/R3K2R w kq d6 0 5"),
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R b Kq - 37 112"),
        ("chess", "1rk3r1/8/8/8/8/8/8/1RK3R1 w GBb - 3 9"),
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1"),
        ("sliding-gap", "4k2r/8/8/8/R1P1K3/8/1P2**2/4**2 w a4h8 - 2 8 c4"),
        ("sliding-gap", "4k3/8/8/8/8/2pP4/4**2/K3**2 w - c4 0 8"),
        ("schachen", DEAL),
    ] {
        assert_eq!(edited(&board, variant, fen, &json!({})), fen);
    }
}

#[test]
fn each_field_can_be_set_and_a_wrong_one_is_named() {
    let board = Board::start();
    let chess = "r3k3/8/8/3pP3/8/8/8/1R2K2R w - - 0 1";
    let gap = "4k3/8/8/8/4**2/4**2/8/4K3 w - - 0 1";
    let stocks = |hand: &str, lost: &str| {
        let black = json!({"hand": "RBP", "deck": "PNQPRBN", "lost": "P"});
        json!({"stocks": {"white": {"hand": hand, "deck": "BPRPNBPRQNP", "lost": lost}, "black": black}})
    };
    for (variant, fen, changes, expected) in [
        ("chess", chess, json!({"castling": "h1 a8", "enPassant": "D6"}), " w Kq d6 0 1"),
        ("chess", chess, json!({"castling": "b1 a8", "moveNumber": 9}), " w Ba - 0 9"),
        ("chess", chess, json!({"turn": "black", "halfmoveClock": 4}), " b - - 4 1"),
        ("chess", chess, json!({"enPassant": "a6"}), "a6: no pawn just crossed it"),
        ("chess", chess, json!({"enPassant": "x"}), "The board has no square 'x'"),
        ("chess", chess, json!({"castling": "c1"}), "no such king and rook"),
        ("chess", chess, json!({"pieces": "Ke1"}), "Black has no king"),
        ("chess", chess, json!({"pieces": "Ke1 ke8 Qz9"}), "z9"),
        ("sliding-gap", gap, json!({"gap": 6}), "4k3/8/2**4/2**4/8/8/8/4K3 w - - 0 1"),
        ("sliding-gap", gap, json!({"pieces": "Ke1 ke8 Pa5", "unmovedPawns": "a5"}), " 0 1 a5"),
        ("schachen", DEAL, stocks("r r b", "Q"), " RRB/rbp BPPNPNP/pnqprbn Q/p 7 31"),
        (
            "schachen",
            DEAL,
            json!({"pieces": "K_a0 Pa0 kb2"}),
            "2k/3/KP1 b _a0 QNP/rbp BPRPNBPRPPP/",
        ),
        ("schachen", DEAL, stocks("QQ", ""), "White has too many queens"),
        ("schachen", DEAL, stocks("RRBB", ""), "at most 3 tiles"),
        ("schachen", DEAL, stocks("K", ""), "Name a tile by its letter"),
    ] {
        let found = edited(&board, variant, fen, &changes);
        assert!(found.contains(expected), "{changes}: {found}");
    }
}
