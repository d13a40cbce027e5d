//! The whole library with its statistics, from one Kachel to another and back.

use serde_json::{Value, json};

use crate::client::Board;

fn lose(board: &Board) -> Value {
    board.begin("chess", "easy", None);
    board.play("e4");
    board.act("resign")["game"]["id"].take()
}

fn losses(board: &Board) -> Value {
    board.post("statistics", &json!({}))["statistics"]["chess"]["Easy"]["losses"].take()
}

#[test]
fn a_library_arrives_whole_and_only_once() {
    let (home, away) = (Board::start(), Board::start());
    home.import(
        [include_str!("../cases/club.pgn"), include_str!("../cases/chessbase.pgn")].concat(),
    );
    home.review(&lose(&home));
    lose(&home);
    lose(&home);
    home.begin("schachen", "easy", None);
    let live = home.play("e3e4");
    let file = home.export(true);
    for counts in [[6, 0, 0], [0, 0, 6]] {
        assert_eq!(away.import(&file).counts, counts);
        let restarted = Board::in_folder(&away.folder);
        assert_eq!(
            (restarted.library(), restarted.export(false)),
            (home.library(), home.export(false))
        );
        assert_eq!(losses(&restarted), 3);
    }
    assert_eq!((home.import(&file).counts, losses(&home)), ([0, 0, 6], json!(3)));
    let tiles = |answer: &Value| answer["game"]["scene"]["tiles"].clone();
    assert_eq!(tiles(&away.act_on(&live, "open", json!({}))), tiles(&live));
    assert_eq!(away.act("reply")["refusal"], Value::Null);
    for game in away.library() {
        away.post("open", &json!({"id": game["id"]}));
    }
    assert_eq!(losses(&away), 3);
}

#[test]
fn results_from_several_places_add_up_whichever_way_they_travel() {
    let boards = [Board::start(), Board::start(), Board::start()];
    std::fs::write(
        boards[0].folder.join("statistics.json"),
        include_str!("version-1/statistics.json"),
    )
    .unwrap();
    let early = boards[0].export(true);
    for round in 1..=2 {
        for board in &boards {
            lose(board);
        }
        for (from, to) in [(0, 1), (1, 2), (2, 0), (0, 1), (1, 0)] {
            boards[to].import(boards[from].export(true));
            boards[to].import(&early);
        }
        for board in &boards {
            let hard = &board.post("statistics", &json!({}))["statistics"]["chess"]["Hard"];
            assert_eq!((losses(board), board.library().len()), (json!(3 * round), 3 * round));
            assert_eq!([&hard["wins"], &hard["bestStreak"]], [3, 2]);
        }
    }
}

#[test]
fn work_that_went_on_elsewhere_comes_back_and_work_in_both_places_is_kept_twice() {
    let (home, away) = (Board::start(), Board::start());
    let comment = |board: &Board, id: &Value, at: &str, text: &str| {
        let fields = json!({"target": {"id": id}, "at": at, "change": {"comment": text}});
        assert_eq!(board.post("annotate", &fields)["refusal"], Value::Null);
    };
    let id = lose(&home);
    home.begin("chess", "person", None);
    let live = home.play("d4");
    away.import(home.export(true));
    comment(&away, &id, "e2e4", "Away.");
    away.act_on(&live, "open", json!({}));
    away.play("d5");
    assert_eq!(home.import(away.export(true)).counts, [0, 2, 0]);
    assert_eq!(home.state()["game"]["log"]["moves"], json!(["d4", "d5"]));

    comment(&away, &id, "", "There.");
    comment(&home, &id, "", "Here.");
    let file = away.export(true);
    assert_eq!([home.import(&file).counts, home.import(&file).counts], [[1, 0, 1], [0, 0, 2]]);
    assert!(["{Here.}", "{There.}"].iter().all(|it| home.export(false).contains(it)));
}

#[test]
fn what_is_wrong_with_a_file_or_missing_from_it_is_said() {
    let (home, away) = (Board::start(), Board::start());
    lose(&home);
    home.begin("schachen", "person", None);
    home.play("e3e4");
    let file = home.export(true);
    let later = away.import(file.replacen(":2,", ":3,", 1));
    assert!(later.faults[0].contains("format 3") && away.library().is_empty(), "{later:?}");
    let cut = away.import(&file[..file.len() - 20]);
    assert!(cut.faults[0].starts_with("Game 2, in line 3: EOF"), "{cut:?}");
    assert!(cut.remarks[0].contains("without its hands") && cut.counts == [1, 0, 0], "{cut:?}");
}
