//! Saves and statistics in the data folder.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, thread};

use kachel::pgn::{Games, Tree};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Board, set_read_only};

const GAME: &str = include_str!("version-1/game.json");
const STATISTICS: &str = include_str!("version-1/statistics.json");

fn folder_with(game: impl AsRef<[u8]>, statistics: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.json"), game).unwrap();
    fs::write(folder.path().join("statistics.json"), statistics).unwrap();
    folder
}

/// Wins, losses, draws, the streak and the best streak.
fn tally(answer: &Value) -> [u64; 5] {
    let figure = |name: &str| answer["game"]["tally"][name].as_u64().unwrap();
    ["wins", "losses", "draws", "streak", "bestStreak"].map(figure)
}

#[test]
fn version_1_opens_and_each_result_counts_once() {
    let folder = folder_with(GAME, STATISTICS);
    let board = Board::in_folder(folder.path());
    assert_eq!(board.state()["game"]["log"]["moves"], json!(["e4", "f6", "d4", "g5"]));
    assert_eq!(tally(&board.play("Qh5#")), [4, 5, 1, 3, 3]);
    drop(board);

    let board = Board::in_folder(folder.path());
    assert_eq!(tally(&board.state()), [4, 5, 1, 3, 3]);
    board.act("reset");
    assert_eq!(tally(&board.act("resign")), [4, 6, 1, 0, 3]);
    assert_eq!(tally(&board.begin("chess", "easy", None)), [0; 5]);
    assert_eq!(tally(&board.begin("schachen", "hard", None)), [0; 5]);
    assert_eq!(board.library()[2]["id"], "5f0c1d2e3a4b6978");
    let statistics = board.post("statistics", &json!({}));
    assert_eq!(statistics["statistics"]["chess"]["rating 1500"]["losses"], 1);
}

/// The folder and the downloads are those of the last release with format 1.
#[test]
fn a_library_of_version_1_opens_whole_and_can_be_studied() {
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/web/version-1/library");
    let read = |name: &str| fs::read_to_string(old.join(name)).unwrap();
    let folder = folder_with(read("game.json"), read("statistics.json"));
    fs::create_dir(folder.path().join("games")).unwrap();
    for file in old.join("games").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join("games").join(file.file_name())).unwrap();
    }
    let board = Board::in_folder(folder.path());
    let content = |tree: Tree| {
        let tags: BTreeSet<_> = tree.tags.iter().map(|tag| format!("{tag:?}")).collect();
        (tags, tree.start_fen(), tree.fen(tree.end()), tree.main_line().count(), tree.result())
    };
    let downloads = read("downloads.pgn");
    let expected: Vec<_> =
        Games::new(downloads.as_bytes()).map(|it| content(it.unwrap())).collect();
    let games: Vec<_> = board.library().into_iter().skip(1).rev().collect();
    let found = games.iter().map(|game| content(board.download(&game["id"]).parse().unwrap()));
    assert_eq!(found.collect::<Vec<_>>(), expected);

    assert!(board.review(&games[0]["id"])["accuracy"].is_object());
    assert_eq!(board.post("open", &json!({"id": games[2]["id"]}))["game"]["revision"], 1);
    board.play("a6");
    let answer = board.post("statistics", &json!({}));
    let losses = ["chess", "schachen"].map(|it| answer["statistics"][it]["Easy"]["losses"].clone());
    assert_eq!((json!(losses), &answer["warnings"]), (json!([1, 1]), &json!([])));
    assert_eq!(board.library().len(), expected.len());
}

#[test]
fn the_next_step_follows_old_tallies_and_then_each_result() {
    let folder = folder_with(GAME, STATISTICS);
    let next = |variant: &str| {
        Board::in_folder(folder.path()).post("ladders", &json!({}))["ladders"][variant]["next"]
            .clone()
    };
    assert_eq!([next("chess"), next("schachen")], [json!({"rating": 1400}), Value::Null]);
    Board::in_folder(folder.path()).play("Qh5#");
    assert_eq!(next("chess"), json!({"rating": 1600}));
    let board = Board::in_folder(folder.path());
    board.post("new", &json!({"settings": {"variant": "schachen", "opponent": {"rating": 1800}, "side": "white"}}));
    board.act("resign");
    drop(board);
    assert_eq!(
        [next("chess"), next("schachen")],
        [1600, 1600].map(|rating| json!({"rating": rating}))
    );
}

#[test]
fn a_draw_ends_the_streak_and_is_counted_even_after_a_crash() {
    let mut game: Value = serde_json::from_str(GAME).unwrap();
    game["moves"] = json!(["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2));
    let folder = folder_with(game.to_string(), STATISTICS);
    assert_eq!(tally(&Board::in_folder(folder.path()).state()), [3, 5, 2, 0, 2]);
}

#[test]
fn a_game_with_help_counts_in_no_statistics() {
    let folder = folder_with(GAME, STATISTICS);
    Board::in_folder(folder.path()).act("hint");
    let board = Board::in_folder(folder.path());
    assert_eq!(tally(&board.play("Qh5#")), [3, 5, 1, 2, 2]);
    board.begin("chess", "hard", Some("1. e4 f6 2. d4 g5"));
    assert_eq!(tally(&board.play("Qh5#")), [3, 5, 1, 2, 2]);
}

#[test]
fn files_that_an_editor_saved_still_open() {
    let utf16: Vec<_> =
        format!("\u{feff}{STATISTICS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = folder_with(format!("\u{feff}{}", GAME.replace('\n', "\r\n")), utf16);
    assert_eq!(tally(&Board::in_folder(folder.path()).state()), [3, 5, 1, 2, 2]);
}

#[test]
fn a_damaged_file_is_kept_aside_and_reported() {
    let folder = TempDir::new().unwrap();
    let damaged = [
        (String::new(), "EOF"),
        (GAME[..100].to_owned(), "kept as"),
        (GAME.replace("g7g5", "g7g4"), "illegal move 'g7g4'"),
        (GAME.replace("\"version\": 1", "\"version\": 3"), "format 3"),
        (GAME.to_owned() + &" ".repeat(16 << 20), "limit of 16 MiB"),
    ];
    for (number, (text, cause)) in (1..).zip(&damaged) {
        for name in ["game", "statistics"] {
            fs::write(folder.path().join(format!("{name}.json")), text).unwrap();
        }
        let board = Board::in_folder(folder.path());
        let state = board.state();
        assert_eq!(state["game"], Value::Null);
        assert!(state["warnings"][0].as_str().unwrap().contains(cause), "{state}");
        assert!(state["warnings"][1].as_str().unwrap().contains(&format!("damaged-{number}")));
        board.begin("chess", "easy", None);
        board.act("resign");
    }
    for (number, (text, _)) in (1..).zip(&damaged) {
        for name in ["game", "statistics"] {
            let kept = folder.path().join(format!("{name}.damaged-{number}.json"));
            assert_eq!(&fs::read_to_string(kept).unwrap(), text);
        }
    }
}

#[test]
fn a_failed_save_is_shown_and_made_up_for() {
    let board = Board::start();
    board.begin("chess", "person", None);
    let obstacle = board.folder.join("game.json");
    set_read_only(&obstacle, true);
    assert!(board.play("e4 e5")["warnings"][0].as_str().unwrap().starts_with("Cannot save in"));
    set_read_only(&obstacle, false);
    assert_eq!(board.state()["warnings"], json!([]));
    assert_eq!(
        Board::in_folder(&board.folder).state()["game"]["log"]["moves"],
        json!(["e4", "e5"])
    );
}

#[test]
fn play_goes_on_with_no_usable_folder() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let board = Board::in_folder(file.path());
    board.begin("chess", "person", None);
    assert!(board.play("e4 e5")["warnings"][0].is_string());
}

#[test]
fn of_two_moves_from_one_state_exactly_one_is_played() {
    let first = Board::start();
    let second = Board::in_folder(&first.folder);
    for rival in [&first, &second].repeat(10) {
        let seen = first.begin("chess", "person", None);
        let attempt =
            |board: &Board, text: &str| board.act_on(&seen, "move", json!({"move": text}));
        let answers = thread::scope(|scope| {
            let other = scope.spawn(|| attempt(rival, "d4"));
            [attempt(&first, "e4"), other.join().unwrap()]
        });
        assert_eq!(answers.iter().filter(|it| it["refusal"].is_null()).count(), 1);
        assert_eq!(first.state(), second.state());
    }
}

#[test]
fn two_servers_add_to_the_same_statistics() {
    let first = Board::start();
    let second = Board::in_folder(&first.folder);
    for board in [&first, &second, &second, &first] {
        board.begin("chess", "easy", None);
        board.act("resign");
    }
    assert_eq!(tally(&second.state()), [0, 4, 0, 0, 0]);
}

/// A limit on the size of files stands in for a disk that fills up in the midst of a write.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_every_file_whole() {
    for blocks in [0, 1] {
        let folder = folder_with(GAME, STATISTICS);
        let full = Board::after_shell(&format!("trap '' XFSZ; ulimit -f {blocks}"), folder.path());
        let answer = full.begin("chess", "person", Some(&"Nf3 Nf6 Ng1 Ng8 ".repeat(50)));
        assert!(answer["warnings"][0].as_str().unwrap().starts_with("Cannot save in"));
        drop(full);
        let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!([text("game.json"), text("statistics.json")], [GAME, STATISTICS]);
        let board = Board::in_folder(folder.path());
        assert_eq!((board.library().len(), &board.state()["warnings"]), (1, &json!([])));
    }
}

#[test]
fn no_file_is_replaced_unread_and_no_other_is_touched() {
    let folder = folder_with(GAME, STATISTICS);
    fs::create_dir(folder.path().join("games")).unwrap();
    let others = ["game.new", "statistics.new", "lock", "games/index.new", "games/notes.txt"];
    for name in others.iter().chain(&["games/5f0c1d2e3a4b6978.json"]) {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    let board = Board::in_folder(folder.path());
    board.act("resign");
    let answer = board.begin("chess", "easy", None);
    assert!(answer["warnings"][0].as_str().unwrap().contains("damaged-1"), "{answer}");
    assert_eq!(board.library()[1]["plies"], 4);
    for name in others.iter().chain(&["games/5f0c1d2e3a4b6978.damaged-1.json"]) {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
    }
}

#[test]
fn a_read_only_game_can_be_opened_and_put_back() {
    let board = Board::start();
    let first = board.begin("chess", "person", Some("1. e4 1-0"));
    board.begin("chess", "person", None);
    let file = board.folder.join(format!("games/{}.json", first["game"]["id"].as_str().unwrap()));
    set_read_only(&file, true);
    board.act_on(&first, "open", json!({}));
    assert_eq!(board.begin("chess", "easy", None)["warnings"], json!([]));
    set_read_only(&file, false);
}
