//! Playing through the API.

use serde_json::{Value, json};

use crate::client::Board;

fn first_move(answer: &Value) -> &str {
    answer["game"]["moves"][0]["uci"].as_str().unwrap()
}

#[test]
fn every_opponent_answers_in_every_game() {
    let board = Board::start();
    for variant in ["chess", "sliding-gap", "schachen"] {
        for level in ["easy", "normal", "hard", "crazy"] {
            let waiting = board.play(first_move(&board.begin(variant, level, None)));
            assert_eq!(waiting["game"]["engineToMove"], true);
            assert_eq!(waiting["game"]["moves"], json!([]));
            let answer = board.act("reply");
            assert_eq!(answer["refusal"], Value::Null, "{variant}, {level}");
            assert_eq!(answer["game"]["scene"]["turn"], "white");
        }
    }
}

#[test]
fn the_dial_plays_every_game_and_opens_for_a_player_with_black() {
    let board = Board::start();
    let begin = |variant: &str, rating: u32| {
        let settings = json!({"variant": variant, "opponent": {"rating": rating}, "side": "black"});
        board.post("new", &json!({"settings": settings}))
    };
    assert_eq!(begin("chess", 399)["refusal"], "A rating lies from 400 to 2800.");
    for variant in ["sliding-gap", "schachen"] {
        begin(variant, 1800);
        assert_eq!(board.act("reply")["game"]["scene"]["turn"], "black");
    }
    begin("chess", 900);
    assert_eq!(board.attempt("e4")["refusal"], "It is not your turn.");
    let answer = board.act("reply");
    assert_eq!(answer["game"]["scene"]["turn"], "black");
    assert_eq!(answer["game"]["canTakeBack"], false);
    assert!(board.pgn().contains("[White \"Kachel (rating 900)\"]"));
}

#[test]
fn a_scene_shows_check_captures_and_the_castling_rook() {
    let board = Board::start();
    board.begin("chess", "person", None);
    let scene = &board.play("e4 d5 exd5 e5 dxe6 Nf6 Bb5+")["game"]["scene"];
    assert_eq!(scene["check"], "e8");
    assert_eq!(scene["taken"], json!({"white": "pp", "black": ""}));
    let scene = &board.play("c6 Nf3 cxb5 e1g1")["game"]["scene"];
    assert_eq!(scene["taken"]["black"], "B");
    assert_eq!(scene["last"]["paths"], json!([["e1", "g1"], ["h1", "f1"]]));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let board = Board::start();
    let before = board.begin("chess", "person", None);
    for text in ["e2e5", "Ke2", "", "<b>", "♘"] {
        let answer = board.attempt(text);
        assert!(answer["refusal"].is_string(), "{text}");
        assert_eq!(answer["game"], before["game"]);
    }
}

#[test]
fn draws_are_automatic_and_name_their_reason() {
    let board = Board::start();
    for (start, moves, reason) in [
        ("k7/8/8/1Q6/8/8/8/K7 w - - 0 1", "Qb6", "stalemate"),
        ("k7/8/8/8/8/8/1r6/K7 w - - 0 1", "Kxb2", "insufficient-material"),
        ("k7/8/8/8/8/8/7R/K7 w - - 99 80", "Rh3", "fifty-moves"),
        ("k7/8/8/8/8/8/7R/K7 w - - 0 1", "Kb1 Kb8 Ka1 Ka8 Kb1 Kb8 Ka1 Ka8", "repetition"),
    ] {
        board.begin("chess", "person", Some(start));
        assert_eq!(board.play(moves)["game"]["outcome"], json!({"winner": null, "reason": reason}));
        assert_eq!(board.attempt("Kb8")["refusal"], "The game is over.");
    }
}

#[test]
fn the_lot_gives_both_gaps_and_reset_keeps_the_gap() {
    let board = Board::start();
    let gap = |answer: Value| answer["game"]["scene"]["gap"].as_u64().unwrap();
    let mut gaps: Vec<_> =
        (0..40).map(|_| gap(board.begin("sliding-gap", "person", None))).collect();
    assert!((0..10).all(|_| gap(board.act("reset")) == gaps[39]));
    gaps.sort_unstable();
    gaps.dedup();
    assert_eq!(gaps, [7, 11]);
}

#[test]
fn a_take_back_returns_to_the_players_last_turn() {
    let board = Board::start();
    board.begin("chess", "easy", None);
    assert_eq!(board.act("take-back")["refusal"], "There is no move to take back.");
    for wait_for_reply in [true, false] {
        board.play("e4");
        if wait_for_reply {
            assert_eq!(board.act("reply")["game"]["scene"]["turn"], "white");
        }
        let answer = board.act("take-back");
        assert_eq!(answer["game"]["log"]["moves"], json!([]));
        assert_eq!(answer["game"]["uncounted"], "assisted");
    }
}

#[test]
fn a_hint_finds_the_mate() {
    let board = Board::start();
    board.begin("chess", "person", Some("1. f3 e5 2. g4"));
    assert_eq!(board.act("hint")["hint"]["san"], "Qh4#");
}

#[test]
fn a_game_ends_at_the_limit_of_plies() {
    let board = Board::start();
    let shuffling = "Nf3 Nf6 Ng1 Ng8 ".repeat(4999);
    let seen = board.begin("chess", "easy", Some(&format!("{shuffling} e4 e5 d4")));
    assert_eq!(seen["game"]["outcome"], Value::Null);
    let outcome = &board.act_on(&seen, "reply", json!({}))["game"]["outcome"];
    assert_eq!(outcome, &json!({"winner": null, "reason": "move-limit"}));
}

#[test]
fn a_clock_starts_with_the_first_move_gains_its_increment_and_falls() {
    let board = Board::start();
    let begin = |opponent: &str, seconds: u32, text: Option<&str>| {
        let clock = json!({"seconds": seconds, "increment": 2});
        let settings =
            json!({"variant": "chess", "opponent": opponent, "side": "white", "clock": clock});
        board.post("new", &json!({"settings": settings, "text": text}))
    };
    let act = |action: &str, text: &str, left: u32| {
        board.act_on(&board.state(), action, json!({"move": text, "left": left, "window": "a"}))["game"].take()
    };
    assert!(begin("person", 0, None)["refusal"].as_str().unwrap().starts_with("A clock has"));
    begin("person", 60, None);
    act("move", "e4", 0);
    assert_eq!(act("move", "e5", 50_000)["times"], json!({"white": 60_000, "black": 52_000}));
    act("clock", "", 30_000);
    act("clock", "", 40_000);
    assert_eq!(Board::in_folder(&board.folder).state()["game"]["times"]["white"], 30_000);
    let late = act("move", "d4", 0);
    assert_eq!(late["outcome"], json!({"winner": "black", "reason": "time"}));
    assert_eq!(late["log"]["moves"], json!(["e4", "e5"]));
    assert!(board.pgn().contains("[Termination \"time forfeit\"]\n[TimeControl \"60+2\"]"));

    begin("person", 60, Some("k7/8/8/8/8/8/8/K6R b - - 0 1"));
    act("move", "Kb8", 1);
    assert_eq!(act("clock", "", 0)["outcome"], json!({"winner": null, "reason": "time"}));

    begin("crazy", 60, Some("r3k3/pp6/8/8/8/8/6PP/4K2R w - - 0 1"));
    board.play("h3");
    let left = board.act("reply")["game"]["times"]["black"].as_u64().unwrap();
    assert!((2001..62_000).contains(&left), "the engine's time runs too: {left}");
}

#[test]
fn only_the_window_that_the_player_uses_runs_the_clock() {
    let first = Board::start();
    let second = Board::in_folder(&first.folder);
    let clock = json!({"seconds": 60, "increment": 0});
    let settings =
        json!({"variant": "chess", "opponent": "person", "side": "white", "clock": clock});
    first.post("new", &json!({"settings": settings}));
    let seen = first.play("e4");
    for (board, window, left, handover, expected) in [
        (&first, "a", 50_000, None, 50_000),
        (&second, "b", 0, None, 50_000),
        (&second, "b", 0, Some("release"), 50_000),
        (&second, "b", 40_000, Some("take"), 40_000),
        (&first, "a", 0, None, 40_000),
        (&second, "b", 30_000, Some("release"), 30_000),
        (&first, "a", 20_000, None, 20_000),
    ] {
        let report = json!({"window": window, "left": left, "handover": handover});
        let game = board.act_on(&seen, "clock", report)["game"].take();
        assert_eq!((&game["times"]["black"], &game["outcome"]), (&json!(expected), &Value::Null));
    }
    first.play("e5");
    let stale = first.act_on(&seen, "clock", json!({"window": "a", "left": 0}));
    assert_eq!(stale["game"]["outcome"], Value::Null);
}

#[test]
fn either_of_two_people_may_resign_and_kachel_never_does() {
    let board = Board::start();
    let resign = |side: Option<&str>| board.act_on(&board.state(), "resign", json!({"side": side}));
    for (opponent, side, winner) in
        [("person", "white", "black"), ("person", "black", "white"), ("easy", "black", "black")]
    {
        board.begin("chess", opponent, None);
        board.play("e4");
        assert!(opponent != "person" || resign(None)["refusal"].is_string());
        assert_eq!(resign(Some(side))["game"]["outcome"]["winner"], winner);
    }
}

#[test]
fn a_game_has_the_players_date() {
    let board = Board::start();
    let settings = json!({"variant": "chess", "opponent": "easy", "side": "white"});
    let begin = |date: &str| board.post("new", &json!({"settings": settings, "date": date}));
    let seen = begin("2031.01.02");
    assert!(board.pgn().contains("[Date \"2031.01.02\"]"));
    board.act_on(&seen, "reset", json!({"date": "2031.01.03"}));
    assert_eq!(board.library()[0]["date"], "2031.01.03");
    assert!(begin("2031.13.02")["refusal"].is_string());
}
