//! Looking back, and the analysis board.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::Board;

const DEAL: &str = "1k2/pppp/4/4/PPPP/1K2 b c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1";

/// Makes a change to the study that `view` shows, and gives the answer.
fn change(board: &Board, view: &Value, at: &str, change: Value) -> Value {
    let mut fields = json!({"target": {"id": view["id"], "draft": view["draft"]}, "at": at});
    fields["change"] = change;
    board.post("annotate", &fields)
}

/// What the folder has of a study's moves, on one line.
fn saved_moves(board: &Board, view: &Value) -> String {
    let text = Board::in_folder(&board.folder).download(&view["id"]);
    text.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn draft(board: &Board, variant: &str, text: Option<&str>) -> Value {
    board.post("draft", &json!({"variant": variant, "text": text, "date": "2031.01.02"}))["found"]
        .take()
}

fn lines(board: &Board, window: &str, text: &str) -> Value {
    thread::sleep(Duration::from_millis(20));
    let fields = json!({"window": window, "line": {"variant": "chess", "text": text}});
    board.post("best-lines", &fields)["lines"].take()
}

#[test]
fn the_best_lines_come_while_the_engine_thinks() {
    let board = Board::start();
    for (text, best) in [("1. f3 e5 2. g4", Some("Qh4#")), ("1. d4 [7]↓", None), (DEAL, None)] {
        let mut answers = (0..3000).map(|_| lines(&board, "a", text));
        let found = answers.find(|it| it["lines"][2]["depth"].as_u64() > Some(1)).unwrap();
        assert!(best.is_none_or(|best| found["lines"][0]["moves"] == json!([best])), "{found}");
        assert!(best.is_some() || found["done"] == false);
    }
}

#[test]
fn two_windows_analyse_at_once_and_neither_begins_again() {
    let (board, mut depths) = (Board::start(), [0, 0]);
    while depths.iter().any(|&depth| depth < 8) {
        let next = [("a", "1. e4"), ("b", "1. d4")].map(|(window, text)| {
            lines(&board, window, text)["lines"][0]["depth"].as_u64().unwrap_or(0)
        });
        assert!(next[0] >= depths[0] && next[1] >= depths[1], "{depths:?}, then {next:?}");
        depths = next;
    }
    board.post("stop-lines", &json!({"window": "a"}));
    assert!(lines(&board, "b", "1. d4")["lines"][0]["depth"].as_u64() >= Some(depths[1]));
}

#[test]
fn looking_back_is_free_and_the_engines_help_is_not_by_whatever_way() {
    let board = Board::start();
    let line = |text: &Value| board.post("study", &json!({"variant": "chess", "text": text}));
    let ways: [&dyn Fn() -> Value; 3] =
        [&|| board.act("analyse"), &|| line(&board.act("copy")["text"]), &|| {
            let id = board.import(board.act("copy")["text"].as_str().unwrap()).first;
            board.post("analyse", &json!({"id": id}))
        }];
    for (variant, mv) in [("chess", "e4"), ("schachen", "e3e4")] {
        for way in ways {
            board.begin(variant, "easy", None);
            let seen = board.play(mv);
            assert!(board.act_on(&seen, "look", json!({"ply": 0}))["scene"].is_object());
            assert_eq!(line(&json!("1. d4"))["game"]["uncounted"], Value::Null);
            let helped = way();
            assert_eq!(helped["refusal"], Value::Null);
            assert_eq!(helped["game"]["uncounted"], "assisted");
        }
    }
}

#[test]
fn a_scoresheet_is_entered_annotated_and_saved_as_it_goes() {
    let board = Board::start();
    let view = draft(&board, "chess", None)["view"].take();
    assert!(board.library().is_empty());
    for (at, made, next, moves) in [
        ("", json!({"play": "e4"}), "e2e4", "1. e4 *"),
        ("e2e4", json!({"play": "e7e5"}), "e2e4 e7e5", "1. e4 e5 *"),
        ("e2e4", json!({"play": "c5"}), "e2e4 c7c5", "1. e4 e5 (1... c5) *"),
        ("e2e4", json!({"play": "e6"}), "e2e4 e7e6", "1. e4 e5 (1... c5) (1... e6) *"),
        ("e2e4 e7e6", json!("promote"), "e2e4 e7e6", "1. e4 e5 (1... e6) (1... c5) *"),
        (
            "e2e4 c7c5",
            json!({"nags": "5 13"}),
            "e2e4 c7c5",
            "1. e4 e5 (1... e6) (1... c5 $5 $13) *",
        ),
        ("e2e4 e7e6", json!("delete"), "e2e4", "1. e4 e5 (1... c5 $5 $13) *"),
        ("e2e4 c7c5", json!("makeMainLine"), "e2e4 c7c5", "1. e4 c5 $5 $13 (1... e5) *"),
        (
            "e2e4 e7e5",
            json!({"commentBefore": "Or"}),
            "e2e4 e7e5",
            "1. e4 c5 $5 $13 ({Or} 1... e5) *",
        ),
        (
            "",
            json!({"tag": {"name": "Result", "value": "0-1"}}),
            "",
            "1. e4 c5 $5 $13 ({Or} 1... e5) 0-1",
        ),
        (
            "e2e4 c7c5",
            json!({"play": "c3"}),
            "e2e4 c7c5 c2c3",
            "1. e4 c5 $5 $13 ({Or} 1... e5) 2. c3 0-1",
        ),
    ] {
        assert_eq!(change(&board, &view, at, made)["view"]["at"], next);
        assert_eq!(saved_moves(&board, &view), moves);
    }
    change(&board, &view, "", json!({"tag": {"name": "White", "value": "A \"B\" ]"}}));
    let listing = &board.library()[0];
    assert_eq!([&listing["players"]["white"], &listing["date"]], ["A \"B\" ]", "2031.01.02"]);
}

#[test]
fn a_change_that_cannot_be_made_leaves_the_study_as_it_was() {
    let board = Board::start();
    let view = json!({"id": board.import("1. e4 e5 *").first});
    for (at, made, cause) in [
        ("e2e4", json!({"play": "e4"}), "Illegal move"),
        ("d2d4", json!({"comment": "Hm."}), "deleted in another window"),
        ("", json!("delete"), "no such move"),
        ("e2e4", json!({"nags": "1 x"}), "is a number"),
        ("", json!({"tag": {"name": "FEN", "value": "8/8"}}), "cannot be changed"),
        ("e2e4", json!({"comment": "\"".repeat(600_000)}), "limit of 1 MiB"),
    ] {
        let refusal = change(&board, &view, at, made)["refusal"].take();
        assert!(refusal.as_str().unwrap().contains(cause), "{refusal}");
    }
    assert_eq!(saved_moves(&board, &view), "1. e4 e5 *");
}

#[test]
fn a_comment_stays_text_and_keeps_its_moves_clock() {
    let board = Board::start();
    let view = json!({"id": board.import("1. e4 {[%clk 0:03:00] Old [%cal Ge2e4]} e5 *").first});
    for text in ["New.", "a } 2. Ke2 { b", "Two\n\n1. d4 lines 1-0", "<b>ü</b> ; %", ""] {
        let nodes = change(&board, &view, "e2e4", json!({"comment": text}))["view"]["nodes"].take();
        assert_eq!(nodes[1]["comment"].as_str().unwrap_or_default(), text);
        assert_eq!(
            [&nodes[1]["clock"], &nodes[1]["shapes"], &nodes[2]["san"]],
            ["0:03:00", "Ge2e4", "e5"]
        );
    }
}

#[test]
fn rings_and_arrows_are_set_and_leave_the_rest_of_a_comment() {
    let board = Board::start();
    let view = json!({"id": board.import("1. e4 {[%clk 0:03:00] Old [%cal Ge2e4]} *").first});
    for (shapes, moves) in [
        ("Gd2d4,Rf7,Bg1f3", "1. e4 {[%clk 0:03:00] Old } {[%csl Rf7]} {[%cal Gd2d4,Bg1f3]} *"),
        ("", "1. e4 {[%clk 0:03:00] Old } *"),
        ("] 2. Ke2", "1. e4 {[%clk 0:03:00] Old } *"),
    ] {
        change(&board, &view, "e2e4", json!({"shapes": shapes}));
        assert_eq!(saved_moves(&board, &view), moves);
    }
}

#[test]
fn a_line_goes_on_after_a_null_move() {
    let board = Board::start();
    let view = json!({"id": board.import("1. e4 Z0 *").first});
    let start = change(&board, &view, "e2e4 0000", json!({"play": "d2d4"}))["view"]["start"].take();
    let line = json!({"variant": "chess", "text": format!("{}e4 -- d4", start.as_str().unwrap())});
    let scene = board.post("study", &line)["study"]["scene"].take();
    assert_eq!(
        [&scene["turn"], &scene["pieces"]["d4"], &scene["pieces"]["e4"]],
        ["black", "P", "P"]
    );
    assert_eq!(saved_moves(&board, &view), "1. e4 -- 2. d4 *");
}

#[test]
fn a_move_after_the_end_of_a_finished_game_is_a_variation() {
    let board = Board::start();
    board.begin("chess", "person", Some("1. e4 e5"));
    board.act("resign");
    let view = board.act("analyse")["view"].take();
    for (mv, at) in
        [("Nf3", "e2e4 e7e5' g1f3"), ("f4", "e2e4 e7e5' f2f4"), ("Nf3", "e2e4 e7e5' g1f3")]
    {
        assert_eq!(change(&board, &view, "e2e4 e7e5", json!({"play": mv}))["view"]["at"], at);
    }
    assert_eq!(saved_moves(&board, &view), "1. e4 e5 (1... e5 2. Nf3 (2. f4)) 0-1");
    assert_eq!(board.library().len(), 1);
}

#[test]
fn the_variations_of_a_live_game_are_found_again_and_do_not_touch_it() {
    let board = Board::start();
    for (variant, [first, tried, played]) in
        [("chess", ["e2e4", "c7c5", "e7e5"]), ("schachen", ["e3e4", "c6c5", "f6f5"])]
    {
        board.begin(variant, "person", None);
        board.play(first);
        let view = board.act("analyse")["view"].take();
        change(&board, &view, first, json!({"play": tried}));
        assert_eq!(board.play(played)["game"]["log"]["moves"].as_array().unwrap().len(), 2);
        let again = board.act("analyse")["view"].take();
        assert_eq!(
            (&again["id"], &again["at"]),
            (&view["id"], &json!(format!("{first} {played}")))
        );
        assert_eq!([&again["nodes"][2]["uci"], &again["nodes"][3]["uci"]], [played, tried]);
    }
}

#[test]
fn only_a_bare_position_becomes_a_draft() {
    let board = Board::start();
    let fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w kq d6 0 5";
    assert!(draft(&board, "chess", Some(fen))["view"]["start"].as_str().unwrap().contains(fen));
    assert_eq!(draft(&board, "chess", Some("1. e4 *")), json!({"several": false}));
    assert_eq!(draft(&board, "chess", Some("1. e4 *\n1. d4 *")), json!({"several": true}));
}
