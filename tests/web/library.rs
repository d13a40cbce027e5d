//! The library, and that no game is lost on its way there.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Board, set_read_only};

fn field_of_each(board: &Board, name: &str) -> Value {
    board.library().iter().map(|game| game[name].clone()).collect()
}

fn losses(board: &Board) -> Value {
    board.post("statistics", &json!({}))["statistics"]["chess"]["Easy"]["losses"].clone()
}

#[test]
fn every_game_is_kept_and_can_be_opened_downloaded_and_deleted() {
    let first = Board::start();
    let given_up = first.begin("chess", "person", None);
    first.play("e4 e5");
    first.begin("schachen", "hard", None);
    let lost = first.begin("chess", "easy", None);
    first.act("resign");
    first.begin("sliding-gap", "person", Some("1. d4 [7]↓ 2. Nf3"));

    let board = Board::in_folder(&first.folder);
    assert_eq!(field_of_each(&board, "plies"), json!([3, 0, 2]), "an untouched game is not kept");
    let resigned = json!({"winner": "black", "reason": "resignation"});
    assert_eq!(field_of_each(&board, "outcome"), json!([null, resigned, null]));
    let download = || board.act_on(&given_up, "download", json!({}));
    assert!(download()["file"]["text"].as_str().unwrap().contains("1. e4 e5 *"));
    assert_eq!(board.review(&lost["game"]["id"])["result"], "0-1");

    board.act_on(&given_up, "open", json!({}));
    board.play("Nf3");
    assert_eq!(board.act_on(&lost, "open", json!({}))["game"]["outcome"], resigned);
    assert_eq!(field_of_each(&first, "plies"), json!([3, 3, 0]));
    for game in [&given_up, &lost] {
        assert_eq!(board.act_on(game, "delete", json!({}))["refusal"], Value::Null);
    }
    assert_eq!(first.state()["game"], Value::Null);
    assert_eq!(field_of_each(&first, "variant"), json!(["sliding-gap"]));
    assert_eq!(download()["refusal"], "The library has no such game.");
    assert_eq!(losses(&board), 1);
}

#[test]
fn an_old_game_is_not_counted_again_when_it_is_opened() {
    let board = Board::start();
    let oldest = board.begin("chess", "easy", None);
    for _ in 0..20 {
        board.act("resign");
        board.act("reset");
    }
    board.act_on(&oldest, "open", json!({}));
    assert_eq!(losses(&board), 20);
}

#[test]
fn an_id_names_no_other_file() {
    let board = Board::start();
    board.begin("chess", "easy", None);
    board.act("resign");
    board.act("reset");
    let other = json!({"id": "../statistics"});
    assert_eq!(board.post("open", &other)["refusal"], "The library has no such game.");
    board.post("delete", &other);
    assert!(board.folder.join("statistics.json").exists());
}

#[test]
fn the_list_follows_the_files_whatever_becomes_of_the_index() {
    let board = Board::start();
    let games = ["1. a3", "1. a3 a6", "1. a3 a6 2. b3"]
        .map(|text| board.begin("chess", "person", Some(text)));
    let file = |game: &Value| {
        board.folder.join(format!("games/{}.json", game["game"]["id"].as_str().unwrap()))
    };
    let index = board.folder.join("games/index.jsonl");
    let whole = fs::read(&index).unwrap();
    fs::write(&index, &whole[..whole.len() - 20]).unwrap();
    assert_eq!(field_of_each(&board, "plies"), json!([3, 2, 1]));

    fs::rename(file(&games[0]), board.folder.join("games/copy.json")).unwrap();
    assert_eq!(board.library()[2]["id"], "copy");
    fs::write(file(&games[1]), "{").unwrap();
    fs::remove_file(&index).unwrap();
    assert_eq!(field_of_each(&board, "plies"), json!([3, 1]));
    assert!(board.state()["warnings"][0].as_str().unwrap().contains("damaged-1.json"));
}

#[test]
fn games_that_end_while_saving_fails_are_all_kept_and_counted() {
    for obstacle in ["game.json", "statistics.json", "lock", "games/index.jsonl"] {
        let board = Board::start();
        let obstacle = board.folder.join(obstacle);
        let is_file = obstacle.extension().is_some_and(|it| it == "json");
        if is_file {
            board.begin("schachen", "easy", None);
            board.act("resign");
            set_read_only(&obstacle, true);
        } else {
            fs::create_dir_all(&obstacle).unwrap();
        }
        for _ in 0..20 {
            board.begin("chess", "easy", None);
            board.act("resign");
        }
        assert!(board.state()["warnings"][0].is_string(), "{}", obstacle.display());
        if is_file {
            set_read_only(&obstacle, false);
        } else {
            fs::remove_dir(&obstacle).unwrap();
        }
        assert_eq!(board.state()["warnings"], json!([]));
        let restarted = Board::in_folder(&board.folder);
        assert_eq!(
            (losses(&restarted), restarted.library().len()),
            (json!(20), 20 + usize::from(is_file))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_opens_with_a_notice() {
    use std::os::unix::fs::PermissionsExt;

    let first = Board::start();
    first.begin("chess", "person", Some("1. d4"));
    first.begin("chess", "person", Some("1. e4"));
    let lock = first.folder.join("lock");
    fs::remove_file(&lock).unwrap();
    let set_mode = |mode| fs::set_permissions(&first.folder, fs::Permissions::from_mode(mode));
    set_mode(0o555).unwrap();
    // Permissions do not bind root, for whom a folder in its place keeps the lock from opening.
    let _ = fs::create_dir(&lock);
    let board = Board::in_folder(&first.folder);
    let (state, listed) = (board.state(), board.library().len());
    set_mode(0o755).unwrap();
    assert_eq!((&state["game"]["log"]["moves"], listed), (&json!(["e4"]), 2));
    assert!(state["warnings"][0].as_str().unwrap().starts_with("Cannot save in"));
}

#[test]
fn a_kill_loses_no_answered_move_and_no_finished_game() {
    assert!(crate::kills::survive(12) >= 12);
}
