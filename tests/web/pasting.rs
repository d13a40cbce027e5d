//! Going on from pasted text, and downloading.

use kachel::pgn::Tree;
use serde_json::{Value, json};

use crate::client::Board;

#[test]
fn the_text_decides_the_game() {
    let board = Board::start();
    for (text, variant, turn) in [
        ("\u{feff}[Event \"x\"]\r\n\r\n1. e4 {fine} e5 2. Nf3 *\r\n", "chess", "black"),
        ("1. e4 e5", "chess", "white"),
        ("  4k3/8/8/8/8/8/4P3/4K3\tb - - 0 1\n", "chess", "black"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - bm e4; id \"x\";", "chess", "white"),
        ("1. d4 [7]↓", "sliding-gap", "white"),
        ("rnbqkbnr/pppppppp/4**2/4**2/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "sliding-gap", "white"),
        ("1k2/pppp/4/4/PPPP/1K2 w c2 QNP/??? ????????/???????? -/- 0 1", "schachen", "white"),
    ] {
        let answer = board.begin("schachen", "person", Some(text));
        assert_eq!(answer["refusal"], Value::Null, "{text}");
        assert_eq!(answer["game"]["settings"]["variant"], variant, "{text}");
        assert_eq!(answer["game"]["scene"]["turn"], turn, "{text}");
    }
}

#[test]
fn bad_text_names_its_fault_and_keeps_the_game() {
    let board = Board::start();
    let before = board.begin("chess", "easy", None);
    for (text, cause) in [
        ("", "no game"),
        ("1. e4 e5 2. Ke3", "Move 2. illegal move 'Ke3'"),
        ("1. e4 e5\n2. Nf3\nNf9", "That is in line 3"),
        ("\nDear Anna,", "This is no game: it begins with “Dear” in line 2."),
        ("https://example.test/game/7", "This is a web address"),
        ("1. e4 {oh", "Line 1 cannot be read: a comment opens"),
        ("12/03/2024 was the day", "This position cannot be used"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("[Variant \"atomic\"]\n\n1. e4 *", "unknown variant"),
    ] {
        let answer = board.begin("chess", "easy", Some(text));
        assert!(answer["refusal"].as_str().unwrap().contains(cause), "{}", answer["refusal"]);
        assert_eq!(answer["game"], before["game"]);
    }
}

#[test]
fn a_download_pastes_back_as_the_same_game() {
    let board = Board::start();
    for variant in ["chess", "sliding-gap", "schachen"] {
        board.begin(variant, "person", None);
        for ply in 0..16 {
            let seen = board.act("uncover");
            let Some(moves) = seen["position"]["moves"].as_array().filter(|it| !it.is_empty())
            else {
                break;
            };
            let step = &moves[ply * 7 % moves.len()]["uci"];
            let preview = board.act_on(&seen, "preview", json!({"move": step}));
            board.play(preview["preview"]["drops"][0]["uci"].as_str().or(step.as_str()).unwrap());
        }
        let played = board.state();
        let pasted = board.begin("chess", "person", Some(&board.pgn()));
        assert_eq!(pasted["refusal"], Value::Null);
        assert_eq!(pasted["game"]["scene"], played["game"]["scene"]);
        assert_eq!(pasted["game"]["log"], played["game"]["log"]);
        let saved = std::fs::read_to_string(board.folder.join("game.json")).unwrap();
        assert!(!saved.contains('?'), "every hidden tile is dealt");
    }
}

#[test]
fn chess960_castles_on_to_the_rook_and_survives_a_save() {
    let board = Board::start();
    board.begin("chess", "person", Some("1k6/8/8/8/8/8/8/5K1R w H - 0 1"));
    let other = Board::in_folder(&board.folder);
    let state = other.state();
    let moves = state["game"]["moves"].as_array().unwrap();
    assert!(moves.iter().any(|it| it["from"] == "f1" && it["to"] == "h1"));
    assert_eq!(other.play("f1h1")["game"]["log"]["moves"], json!(["O-O"]));
}

#[test]
fn a_copied_schachen_log_needs_no_deal() {
    let board = Board::start();
    let answer = board.begin("chess", "person", Some("1. e3-e4,R@e3 c6-c5,Q@c6 2. c3-c4,R@c3"));
    assert_eq!(answer["game"]["scene"]["pieces"]["c6"], "q");
    let third_rook =
        board.begin("chess", "person", Some("e3e4,R@e3 c6c5 c3c4,R@c3 f6f5 f3f4,R@f3"));
    assert!(third_rook["refusal"].as_str().unwrap().starts_with("Move 3."));
}

#[test]
fn a_castling_right_that_the_board_contradicts_is_remarked_on() {
    let answer = Board::start().begin("chess", "person", Some("4k3/8/8/8/8/8/4P3/4K3 w K - 0 1"));
    assert!(answer["remark"].as_str().unwrap().contains("astling"), "{answer}");
}

#[test]
fn a_copied_log_pastes_back_as_the_same_game() {
    let board = Board::start();
    for (start, moves) in [
        ("rnbqkbnr/pppppppp/4**2/4**2/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "a3 a6"),
        ("rnbqkbnr/pppppppp/8/8/4**2/4**2/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "a3 a6"),
        ("k3**2/4**2/8/4PP2/8/8/8/6K1 b - - 3 9 e5", "Ka7 Kg2"),
        ("1k6/8/8/8/8/8/8/5K1R w H - 0 1", "O-O"),
        ("1. e4", "c5 Nf3"),
    ] {
        board.begin("chess", "person", Some(start));
        let played = board.play(moves);
        let pasted = board.begin("chess", "person", board.act("copy")["text"].as_str());
        for part in ["settings", "scene", "log", "moves"] {
            assert_eq!(pasted["game"][part], played["game"][part], "{start}");
        }
    }
    assert_eq!(board.act("copy")["text"], "1. e4 c5 2. Nf3");
}

#[test]
fn a_schachen_hand_survives_a_download_and_a_copy() {
    let board = Board::start();
    let game = "[FEN \"1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1\"]
        1. e3-e4,N@e3 c6-c5,B@c6 2. c3-c4,B@c3 f6-f5,R@f6 3. e4xf5,P@g3 e6xf5,P@e6";
    for (opponent, side, hand) in
        [("easy", "white", "QRP"), ("easy", "black", "qnp"), ("person", "white", "QRP")]
    {
        let settings = json!({"variant": "chess", "opponent": opponent, "side": side});
        board.post("new", &json!({"settings": settings, "text": game}));
        for text in [board.pgn(), board.act("copy")["text"].as_str().unwrap().into()] {
            for _ in 0..5 {
                board.begin("chess", opponent, Some(&text));
                let asked = board.act("uncover");
                let position = asked.get("position").unwrap_or(&asked["game"]);
                assert_eq!(position["scene"]["tiles"][side]["hand"], hand, "{text}");
            }
        }
    }
}

#[test]
fn a_pasted_result_is_kept_with_its_names() {
    let board = Board::start();
    let tags =
        "[White \"Réti, R.\"]\n[Black \"O'Hara/..\"]\n[Date \"1910.03.07\"]\n[Site \"Wien\"]";
    for (ending, winner, reason) in [
        ("[Result \"0-1\"] 1. e4 e5", json!("black"), "resignation"),
        ("1. e4 e5 1/2-1/2", Value::Null, "agreement"),
        ("[Result \"0-0\"] 1. e4 e5 0-0", Value::Null, "forfeit"),
        ("[Termination \"Maritime88 won by resignation\"] e4 1-0", json!("white"), "resignation"),
        ("[Termination \"Time Lord won by resignation\"] e4 1-0", json!("white"), "resignation"),
        ("[Termination \"Anna won on time\"] e4 1-0", json!("white"), "time"),
        ("[Termination \"Time forfeit\"] 1. e4 e5 1-0", json!("white"), "time"),
        ("1. e4 c5 1-0", json!("white"), "resignation"),
    ] {
        let seen = board.begin("chess", "easy", Some(&format!("{tags}\n{ending}")));
        assert_eq!(seen["game"]["outcome"], json!({"winner": winner, "reason": reason}));
        assert_eq!(seen["game"]["players"]["white"], "Réti, R.");
        assert_eq!(board.act("analyse")["view"]["outcome"], seen["game"]["outcome"]);
    }
    let file = Board::in_folder(&board.folder).act("download")["file"].take();
    let [name, text] = ["name", "text"].map(|field| file[field].as_str().unwrap());
    assert!(tags.lines().chain(["1. e4 c5 1-0"]).all(|line| text.contains(line)));
    assert!(name.starts_with("Réti-R-vs-O-Hara-1910-03-07-"), "{name}");
}

#[test]
fn a_new_game_after_a_pasted_one_counts_unless_it_starts_from_a_set_up_position() {
    let board = Board::start();
    for (text, uncounted) in [
        ("1. e4 e5 1-0", Value::Null),
        ("1. d4 [7]↓", Value::Null),
        ("1. e3-e4,N@e3", Value::Null),
        ("k7/8/1K6/8/8/8/8/7R w - - 0 1", json!("pasted")),
    ] {
        board.begin("chess", "easy", Some(text));
        assert_eq!(board.act("reset")["game"]["uncounted"], uncounted, "{text}");
    }
}

#[test]
fn a_comment_that_may_have_swallowed_moves_is_remarked_on() {
    let answer = Board::start().begin("chess", "person", Some("1. e4 {good e5 2. Nf3 {fine} e5"));
    assert!(answer["remark"].as_str().unwrap().starts_with("Line 1: "), "{answer}");
}

#[test]
fn a_copy_of_a_game_that_has_ended_has_ended_too() {
    let board = Board::start();
    board.begin("chess", "person", Some("1. e4 e5"));
    let resigned = board.act("resign");
    let pasted = board.begin("chess", "easy", board.act("copy")["text"].as_str());
    assert_eq!(pasted["game"]["outcome"], resigned["game"]["outcome"]);
}

#[test]
fn playing_on_from_a_text_keeps_all_of_it() {
    let board = Board::start();
    let club = include_str!("../cases/club.pgn");
    for _ in 0..2 {
        assert_eq!(board.begin("chess", "easy", Some(club))["game"]["outcome"]["winner"], "white");
        assert_eq!(board.pgn().parse::<Tree>().unwrap(), club.parse().unwrap());
    }
    let open = "[White \"Anna\"]\n[Result \"*\"]\n\n1. e4 {Mine.} (1. d4) *\n\n";
    assert_eq!(board.begin("chess", "easy", Some(open))["game"]["engineToMove"], true);
    let library = board.library();
    let kept = library.iter().find(|game| game["players"]["white"] == "Anna").unwrap();
    assert_eq!((library.len(), board.download(&kept["id"])), (3, open.into()));
    let several = board.begin("chess", "easy", Some(&open.repeat(2)));
    assert!(several["refusal"].as_str().unwrap().contains("several games"));
}
