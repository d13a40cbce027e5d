//! No hidden tile and no order of a deck reaches the page.

use std::fs;

use kachel::internals::board::Color;
use kachel::internals::games::Rules;
use kachel::internals::games::schachen::Schachen;
use kachel::internals::record::TypedGame;
use serde_json::{Value, json};

use crate::client::Board;

fn saved(board: &Board) -> Value {
    serde_json::from_slice(&fs::read(board.folder.join("game.json")).unwrap()).unwrap()
}

/// The game with its whole deal, from the save.
fn truth(board: &Board) -> TypedGame<Schachen> {
    let save = saved(board);
    let mut game =
        TypedGame::new(Schachen::parse(save["start"].as_str().unwrap(), false).unwrap().position);
    for text in save["moves"].as_array().unwrap() {
        game.play_uci(text.as_str().unwrap()).unwrap();
    }
    game
}

/// The hands of a position's text, White's first.
fn hands(position: &Schachen) -> Vec<String> {
    let text = position.fen();
    text.split(' ').nth(3).unwrap().split('/').map(|hand| hand.replace('-', "")).collect()
}

fn strings<'a>(value: &'a Value, key: &'a str, found: &mut Vec<(&'a str, &'a str)>) {
    match value {
        Value::String(text) => found.push((key, text)),
        Value::Array(items) => items.iter().for_each(|item| strings(item, key, found)),
        Value::Object(fields) => fields.iter().for_each(|(key, item)| strings(item, key, found)),
        _ => {}
    }
}

/// Reads every string of an answer to White during a game.
fn assert_nothing_hidden(board: &Board, answer: &Value) {
    if !answer["game"]["outcome"].is_null() {
        return;
    }
    let allowed = hands(&truth(board).position().seen_by(Color::White));
    let mut found = Vec::new();
    strings(answer, "", &mut found);
    for (key, text) in found {
        let is_tiles = text.len() > 1 && text.chars().all(|c| "QRBNPqrbnp?/".contains(c));
        match key {
            "hand" => assert!(allowed.iter().any(|hand| hand == text), "{text} in {answer}"),
            "piece" => assert!(allowed[0].contains(text), "a drop of {text} in {answer}"),
            // The lost tiles, and those that each side took, are public.
            "lost" | "white" | "black" => {}
            _ => assert!(!is_tiles && !text.contains('/'), "{key}: {text} in {answer}"),
        }
    }
}

#[test]
fn no_reply_of_a_game_holds_anything_hidden() {
    let board = Board::start();
    let read = |answer: Value| {
        assert_nothing_hidden(&board, &answer);
        answer
    };
    let mut seen = read(board.begin("schachen", "easy", None));
    let whole_deal = truth(&board).start().fen();
    assert!(read(board.act("hint"))["hint"].is_object());
    for turn in 0..40 {
        if !seen["game"]["outcome"].is_null() {
            break;
        }
        // Of the decks, a download shows only the tiles that White has drawn.
        let fields: Vec<_> = whole_deal.split(' ').collect();
        let drawn = 8 - truth(&board).position().stock(Color::White).deck.size() as usize;
        let tiles = format!(" {}/??? {:?<8}/???????? ", &fields[3][..3], &fields[4][..drawn]);
        assert!(board.pgn().contains(&tiles), "{tiles} in {}", board.pgn());
        assert!(read(board.act_on(&seen, "review", json!({})))["refusal"].is_string());
        let moves = seen["game"]["moves"].as_array().unwrap();
        let step = &moves[turn * 5 % moves.len()]["uci"];
        let preview = read(board.act_on(&seen, "preview", json!({"move": step})));
        let whole_turn = preview["preview"]["drops"][0]["uci"].as_str();
        if let Some(whole_turn) = whole_turn {
            assert!(
                read(board.act_on(&seen, "preview", json!({"move": whole_turn})))["preview"]
                    .is_null()
            );
        }
        read(board.play(whole_turn.or(step.as_str()).unwrap()));
        read(board.act("uncover"));
        let answer = read(board.act("reply"));
        assert!(answer["refusal"].is_null() || answer["game"]["outcome"].is_object(), "{answer}");
        seen = answer;
    }
    board.act("resign");
    assert!(board.pgn().contains(&truth(&board).start().fen()), "the end shows the deal");
}

/// Whatever a reply says, and in whatever form, it must not depend on what is hidden.
#[test]
fn two_deals_that_look_alike_get_the_same_replies() {
    let transcript = |tiles: &str| {
        let board = Board::start();
        board.begin("schachen", "easy", None);
        let mut save = saved(&board);
        save["id"] = "twin".into();
        (save["date"], save["played"]) = ("2000.01.01".into(), 0.into());
        save["start"] = format!("1k2/pppp/4/4/PPPP/1K2 w c2 {tiles} -/- 0 1").into();
        let mut replies = Vec::new();
        let script = ["e3e4,N@e3", "c6c5,R@c6", "c3c4"];
        for plies in 0..=script.len() {
            save["moves"] = json!(script[..plies]);
            fs::write(board.folder.join("game.json"), save.to_string()).unwrap();
            let seen = board.state();
            assert_eq!(seen["game"]["log"]["moves"].as_array().unwrap().len(), plies);
            for text in ["d3d4", "d3d4,Q@d3", "d6d5", "d6d5,B@d6", "d6d5,Q@d6"] {
                replies.push(board.act_on(&seen, "preview", json!({"move": text})).to_string());
            }
            replies.extend([board.attempt("d6d5,B@d6").to_string(), seen.to_string(), board.pgn()]);
            replies.extend([
                board.export(true),
                board.export(false),
                json!(board.library()).to_string(),
            ]);
            let typed = json!({"move": "d3d4,R@d3", "ply": 1});
            replies.extend(
                ["copy", "look", "complete"]
                    .map(|it| board.act_on(&seen, it, typed.clone()).to_string()),
            );
        }
        replies
    };
    assert_eq!(transcript("QNP/rbp BPRPNBPR/pnqprbnp"), transcript("QNP/qrn BRRNBPPP/rbbnpppp"));
}

#[test]
fn with_two_people_a_hand_is_only_in_the_answer_that_asks_for_it() {
    let board = Board::start();
    let shown = |position: &Value| {
        ["white", "black"].map(|side| position["scene"]["tiles"][side]["hand"] != "???")
    };
    assert_eq!(shown(&board.begin("schachen", "person", None)["game"]), [false, false]);
    let asked = board.act("uncover");
    assert_eq!(shown(&asked["position"]), [true, false]);
    assert_eq!([&asked, &board.state()].map(|it| shown(&it["game"])), [[false, false]; 2]);
    assert!(board.pgn().contains(" ???/??? ????????/???????? "));

    let restarted = Board::in_folder(&board.folder);
    assert_eq!(shown(&restarted.play("e3e4")["game"]), [false, false]);
    assert_eq!(board.act_on(&asked, "uncover", json!({}))["position"], Value::Null);
    assert_eq!(shown(&board.act("uncover")["position"]), [false, true]);
}

#[test]
fn every_game_is_a_fresh_shuffle() {
    let board = Board::start();
    board.begin("schachen", "easy", None);
    let first = saved(&board)["start"].clone();
    board.act("reset");
    assert_ne!(saved(&board)["start"], first);
}

#[test]
fn the_analysis_of_an_unfinished_game_keeps_the_own_hand_and_deals_the_rest_anew() {
    let board = Board::start();
    let own = board.begin("schachen", "easy", None)["game"]["scene"]["tiles"]["white"].take();
    let tiles = |_| {
        let view = board.act("analyse")["view"].take();
        assert!(view["draft"].as_str().unwrap().contains("/??? ????????/???????? "));
        let line = json!({"variant": "schachen", "text": view["deal"]});
        board.post("study", &line)["study"]["scene"]["tiles"].take()
    };
    let hands: Vec<_> = (0..20).map(tiles).inspect(|it| assert_eq!(it["white"], own)).collect();
    assert!(hands.iter().any(|tiles| tiles["black"] != hands[0]["black"]));
}
