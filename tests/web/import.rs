//! Files of games on their way into the library.

use std::collections::HashSet;
use std::time::Duration;
use std::{fs, thread};

use kachel::pgn::{Games, Tree};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Board;
use crate::common::{case, utf16};
use crate::transfer::{Total, random_games};

fn trees(bytes: &[u8]) -> Vec<String> {
    Games::new(bytes).map(|tree| tree.unwrap().to_string()).collect()
}

#[test]
fn all_that_is_read_is_shown_and_written_back() {
    for name in [
        "club",
        "chessbase",
        "lichess-study",
        "comment-places",
        "repeated-tags",
        "null-move",
        "cp1251",
        "cp1250",
    ] {
        let (board, file) = (Board::start(), fs::read(case(&format!("{name}.pgn"))).unwrap());
        assert_eq!(board.import(&file).faults, [""; 0], "{name}");
        let restarted = Board::in_folder(&board.folder);
        assert_eq!(restarted.export(false), trees(&file).concat(), "{name}");
    }
    let board = Board::start();
    let id = board.import(include_str!("../cases/club.pgn")).first;
    let view = board.post("analyse", &json!({"id": id}))["view"].take();
    let node =
        |san: &str| view["nodes"].as_array().unwrap().iter().find(|it| it["san"] == san).unwrap();
    assert_eq!(view["nodes"][0]["comment"], "My best game of the season.");
    assert_eq!([&node("d6")["clock"], &node("d6")["comment"]], ["1:28:11", "The Philidor."]);
    assert_eq!((&node("g6")["nags"], &node("g6")["comment"]), (&json!([5]), &json!("Larsen")));
    assert!(view["nodes"].as_array().unwrap().iter().any(|it| it["shapes"] == "Rf7,Gf3b3"));
    assert_eq!(view["tags"][11], json!(["Annotator", "A."]));
}

#[test]
fn games_of_each_variant_come_in_and_an_unfinished_one_stays_as_it_is() {
    let file = "[White \"Anna\"]\n\n1. e4 {Hm.} *\n\n1. d4 [7]↓ (1... d5) 1-0\n\n\
        [FEN \"1k2/pppp/4/4/PPPP/1K2 w c2 QNP/??? ????????/???????? -/- 0 1\"]\n\n\
        1. e3-e4,N@e3 c6-c5,B@c6 (1... c6-c5,Q@c6) *\n";
    let board = Board::start();
    assert_eq!(board.import(file).counts, [3, 0, 0]);
    assert_eq!(board.export(false), trees(file.as_bytes()).concat());
    let games = board.library();
    let variants: Vec<_> = games.iter().map(|game| &game["variant"]).collect();
    assert_eq!(variants, ["chess", "sliding-gap", "schachen"]);
    assert!(games.iter().all(|game| game["live"] == false) && board.state()["game"].is_null());
    let deal = board.post("analyse", &json!({"id": games[2]["id"]}))["view"]["deal"].take();
    assert!(deal.as_str().unwrap().contains(" QNP/"), "{deal}");
}

#[test]
fn a_bad_game_is_named_and_the_others_are_added() {
    let good = random_games(700, 40, false);
    let line = good.lines().count() + 3;
    let file =
        format!("{good}[White \"Anna\"] [Black \"Ben\"]\n\n1. e4 e5 2. Ke3 *\n\n1. d4 (1. d5) *");
    let total = Board::start().import(file);
    assert_eq!((total.counts, total.faults.len()), ([701, 0, 0], 1));
    let [fault, remark] = [&total.faults[0], &total.remarks[0]];
    assert!(fault.starts_with("Game 701 (Anna – Ben): Move 2. illegal move 'Ke3'"), "{fault}");
    assert!(fault.contains(&format!("in line {line};")), "{fault}");
    assert!(remark.starts_with(&format!("Game 702: line {}:", line + 2)), "{remark}");
}

#[test]
fn a_long_file_reads_the_same_in_each_encoding() {
    let text = random_games(1500, 10, true).replace("Irregular", "Дебют Андерсена, с переходом 🙂");
    let narrow = text.replace("Weiß", "Белый").replace(" 🙂", "");
    let cp1251 = encoding_rs::WINDOWS_1251.encode(&narrow).0.into_owned();
    let [wide, _] = utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")));
    for (file, text) in [(text.clone().into_bytes(), &text), (wide, &text), (cp1251, &narrow)] {
        let board = Board::start();
        assert!(file.len() > 1 << 19);
        assert_eq!(board.import(file).counts, [1500, 0, 0]);
        assert!(board.export(false) == trees(text.as_bytes()).concat());
    }
}

#[test]
fn a_game_is_not_added_twice_and_no_annotation_is_dropped() {
    let board = Board::start();
    let game = |moves: &str| format!("[White \"Anna\"]\n[Round \"1\"]\n\n{moves} 0-1\n\n");
    let bare = game("1. f3 e5 2. g4 Qh4#");
    let first = board.import(bare.repeat(2) + &bare.replace("\"1\"", "\"2\""));
    assert_eq!(first.counts, [2, 0, 1]);
    let mine = game("1. f3? {A weak\nstart.} e5 2. g4 Qh4#");
    assert_eq!(board.import(&mine).counts, [0, 1, 0]);
    assert!(board.download(&first.first).contains("start."));
    assert_eq!(board.import(game("f3 {A weak start.} e5 g4 Qh4")).counts, [0, 0, 1]);

    board.review(&first.first);
    for known in [&bare, &mine, &board.download(&first.first)] {
        let total = board.import(known);
        assert_eq!((total.counts, &total.first), ([0, 0, 1], &first.first));
    }
    let yours = game("1. f3 e5 2. g4 {Oh.} Qh4#");
    assert_eq!([board.import(&yours).counts, board.import(&yours).counts], [[1, 0, 0], [0, 0, 1]]);

    board.begin("schachen", "easy", None);
    board.play("e3e4");
    assert_eq!(board.import(board.pgn()).counts, [0, 0, 1]);
    assert_eq!(board.library().len(), 4);
}

#[test]
fn an_imported_game_is_changed_and_deleted_by_itself() {
    let board = Board::start();
    board.import(random_games(5, 4, false));
    let other = Board::in_folder(&board.folder);
    let ids: Vec<_> = other.library().iter().map(|game| game["id"].clone()).collect();
    for id in &ids[1..3] {
        board.post(
            "annotate",
            &json!({"target": {"id": id}, "at": "", "change": {"comment": "Mine."}}),
        );
    }
    for id in &ids[2..4] {
        assert_eq!(board.post("delete", &json!({"id": id}))["refusal"], Value::Null);
    }
    let left =
        |board: &Board| board.library().iter().map(|it| it["id"].clone()).collect::<Vec<_>>();
    assert_eq!(json!(left(&other)), json!([ids[1], ids[0], ids[4]]));
    assert_eq!(other.export(false).matches("{Mine.}").count(), 1);

    let files = || board.folder.join("imports").read_dir().unwrap().map(|it| it.unwrap().path());
    let is_index = |path: &std::path::PathBuf| path.to_string_lossy().ends_with(".index.json");
    files().filter(is_index).for_each(|index| fs::write(index, "[{").unwrap());
    assert_eq!(left(&Board::in_folder(&board.folder)), left(&other));
    files().for_each(|file| fs::write(file, "{").unwrap());
    let damaged = Board::in_folder(&board.folder);
    assert_eq!(left(&damaged), [ids[1].clone()]);
    assert!(damaged.state()["warnings"][0].as_str().unwrap().contains("damaged-1.json"));
}

#[test]
fn a_kill_in_the_midst_loses_no_game_and_the_import_can_go_on() {
    let (folder, file, mut answered) = (TempDir::new().unwrap(), random_games(1200, 20, false), 0);
    let whole: HashSet<Option<String>> =
        (0..1200).map(|it| Some(format!("Server, game {it}"))).collect();
    let mut cut_short = 0;
    for round in 0..6 {
        let (board, mut total) = (Board::in_folder(folder.path()), Total::default());
        let had = board.library().len();
        thread::scope(|scope| {
            let import = scope.spawn(|| board.try_import(file.as_bytes(), 4000, &mut total));
            while board.library().len() == had && !import.is_finished() {}
            thread::sleep(Duration::from_micros(round * 1777));
            board.kill();
            cut_short += usize::from(import.join().unwrap().is_none());
        });
        answered = (answered.max(had as u64)) + total.counts[0];
        let board = Board::in_folder(folder.path());
        assert!(board.library().len() as u64 >= answered && board.state()["warnings"] == json!([]));
    }
    let board = Board::in_folder(folder.path());
    let [added, _, known] = board.import(&file).counts;
    assert!(cut_short > 0 && known >= answered && added + known == 1200);
    let site = |text: &str| text.parse::<Tree>().unwrap().tags.get("Site").map(String::from);
    let sites: Vec<_> = trees(board.export(false).as_bytes()).iter().map(|it| site(it)).collect();
    assert_eq!((sites.len(), sites.into_iter().collect()), (1200, whole));
}

#[test]
fn an_import_that_cannot_be_saved_says_so() {
    let board = Board::start();
    fs::write(board.folder.join("imports"), "mine").unwrap();
    let total = board.import(random_games(3, 4, false));
    assert!(total.faults[0].starts_with("The games cannot be saved"), "{total:?}");
}
