//! Whole matches: their records, their totals and their early ends.

use std::collections::BTreeMap;
use std::path::PathBuf;

use kachel::Variant;
use serde_json::json;

use crate::common::or_skip;
use crate::python::python_chess;
use crate::support::{Folder, PGN, duel, errors, stand_in, tag, words};

/// The status and the final position of each game, in the order of the file.
fn replay(folder: &Folder) -> Vec<String> {
    let output = folder.kachel(&["replay", PGN]).output().unwrap();
    assert_eq!((output.status.code(), errors(&output).as_str()), (Some(0), ""));
    String::from_utf8(output.stdout).unwrap().lines().map(Into::into).collect()
}

fn replays_to_the_same_endings(arguments: &[String], games: usize) {
    let folder = Folder::new();
    let result = folder.play(arguments);
    let (lines, mut endings) = (replay(&folder), BTreeMap::new());
    assert_eq!(lines.len(), games);
    for game in folder.games() {
        let status = lines[game.number - 1].split_once('\t').unwrap().0;
        assert_eq!(status, tag(&game, "Ending"));
        *endings.entry(status).or_insert(0) += 1;
    }
    assert_eq!(result["endings"], json!(endings));
}

#[test]
fn random_games_of_every_variant_replay_to_the_same_endings() {
    for flags in ["--chess960", "--variant chess", "--variant sliding-gap", "--variant schachen"] {
        let flags = format!("{flags} --games 4 --concurrency 2 --seed 1 --each depth=1");
        replays_to_the_same_endings(&duel(&[], &["option.Salt=1"], &flags), 4);
    }
}

fn kachel_plays_itself(games: usize) {
    for variant in Variant::ALL {
        let engines = "--engine nodes=300 --engine nodes=100 --each option.Hash=1 option.Seed=1";
        let flags = format!("--variant {variant} --games {games} --concurrency 2 --seed 1");
        replays_to_the_same_endings(&words(&format!("{engines} {flags}")), games);
    }
}

#[test]
fn kachel_is_the_default_engine() {
    kachel_plays_itself(2);
}

#[test]
#[ignore = "takes about a minute"]
fn two_hundred_games_of_every_variant_replay_to_the_same_endings() {
    kachel_plays_itself(200);
}

fn stockfish() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    let name = format!("stockfish{}", std::env::consts::EXE_SUFFIX);
    or_skip(folders.map(|folder| folder.join(&name)).find(|file| file.is_file()), "stockfish")
}

#[test]
fn python_chess_agrees_on_a_match_against_stockfish() {
    let Some(stockfish) = stockfish() else { return };
    let engines = format!("--engine nodes=600 --engine nodes=150 cmd={}", stockfish.display());
    for flags in ["--games 6", "--games 2 --chess960"] {
        let folder = Folder::new();
        folder.play(&words(&format!("{engines} {flags} --seed 1 --each option.Hash=1")));
        let Some(theirs) = python_chess(&folder.path(PGN)) else { return };
        let ours = folder.games().into_iter().zip(replay(&folder));
        let ours = ours.map(|(game, line)| (line, tag(&game, "Result").to_owned()));
        assert_eq!(ours.collect::<Vec<_>>(), theirs);
    }
    let arguments = words(&format!("{engines} --variant sliding-gap"));
    Folder::new().refuses(&arguments, 1, "it does not play sliding-gap");
}

#[test]
fn three_engines_play_a_round_robin() {
    let folder = Folder::new();
    let loser = stand_in(&["name=C", "option.Fault=bestmove a1a1"]);
    let arguments = [loser, duel(&[], &[], "--games 3 --max-plies 24 --seed 1 --concurrency 2")];
    let result = folder.play(&arguments.concat());
    assert_eq!([&result["games"], &result["wins"], &result["losses"]], [9, 0, 6]);
    assert_eq!(result["engines"][2]["pairs"], json!([0, 0, 1, 0, 1]));
    let games = folder.games();
    let pairings =
        games.iter().map(|game| format!("{}/{}", tag(game, "White"), tag(game, "Black")));
    let expected = "C/A A/C C/B B/C A/B B/A C/A C/B A/B";
    let pairings = pairings.collect::<Vec<_>>().join(" ");
    assert_eq!(pairings.replace("Stand-in (2)", "B").replace("Stand-in", "A"), expected);
}

#[test]
fn a_gauntlet_ends_with_the_table_of_kachel_ratings() {
    let folder = Folder::new();
    let once = ["option.Fault=crash", "option.Fault Once=mark", "name=A"];
    let engines = [stand_in(&once), duel(&["name=B"], &["name=C"], "")].concat();
    let flags = words("--gauntlet --games 4 --max-plies 24 --seed 1");
    let output =
        folder.kachel(&["match", "--pgn", PGN]).args(engines).args(flags).output().unwrap();
    let pairings: Vec<_> = folder
        .games()
        .iter()
        .map(|game| format!("{}{}", tag(game, "White"), tag(game, "Black")))
        .collect();
    assert_eq!(pairings.join(" "), "AB BA AC CA AB BA AC CA");
    let ratings = folder.kachel(&["ratings", PGN]).output().unwrap().stdout;
    assert!(ratings.starts_with(b"Player") && output.stdout.ends_with(&ratings), "{output:?}");
}

#[test]
fn the_record_has_scores_depths_times_and_any_name() {
    let (folder, name) = (Folder::new(), "a \"b\"]\n[c \\");
    let first = [&format!("name={name}"), "option.Score=-125", "tc=40/60+0.5"];
    folder.play(&duel(&first, &["st=2"], "--games 1 --max-plies 30 --seed 1"));
    let game = &folder.games()[0];
    let tags = ["White", "WhiteTimeControl", "BlackTimeControl", "Termination", "PlyCount"];
    let values = ["a \"b\"] [c \\", "40/60+0.5", "2/move", "adjudication", "30"];
    assert_eq!(tags.map(|name| tag(game, name)), values);
    for comment in
        ["{book}", "{-1.25/3 0.", "{0.00/3 0.", "s} {Draw at the greatest length} 1/2-1/2"]
    {
        assert!(folder.pgn_text().contains(comment), "no {comment} in {}", folder.read(PGN));
    }
}

#[test]
fn scores_end_a_game_only_on_request_and_when_both_engines_agree() {
    for (scores, flags, ending, plies, wins) in [
        ([600, -600], "", "max-plies", "12", 0),
        ([600, -600], "--resign 2,600", "adjudicated-win", "4", 2),
        ([600, -599], "--resign 2,600", "max-plies", "12", 0),
        ([600, 600], "--resign 2,600", "max-plies", "12", 0),
        ([10, -10], "--draw 1,3,10", "adjudicated-draw", "6", 0),
        ([10, -10], "--draw 5,3,10", "adjudicated-draw", "8", 0),
        ([0, -11], "--draw 1,3,10", "max-plies", "12", 0),
    ] {
        let folder = Folder::new();
        folder.write("start", "*");
        let [first, second] = scores.map(|score| format!("option.Score={score}"));
        let flags = format!("--openings start --max-plies 12 {flags}");
        let result = folder.play(&duel(&[&first], &[&second], &flags));
        assert_eq!((&result["endings"], &result["wins"]), (&json!({ending: 2}), &json!(wins)));
        assert_eq!(tag(&folder.games()[0], "PlyCount"), plies, "{flags}");
    }
}

#[test]
fn a_test_stops_when_it_is_decided_and_stays_decided() {
    for (scores, verdict) in [([9, -9], "H1"), ([-9, 9], "H0")] {
        let folder = Folder::new();
        let [first, second] = scores.map(|score| format!("option.Score={score}"));
        let flags = "--resign 1,9 --sprt 0,100 --concurrency 2 --resume";
        let result = folder.play(&duel(&[&first], &[&second], flags));
        assert_eq!(result["sprt"]["accepted"], verdict);
        let games = result["games"].as_u64().unwrap();
        assert!(games.is_multiple_of(2) && games >= 16, "{games}");
        assert_eq!(folder.play(&duel(&[&first], &[&second], flags)), result);
    }
}

#[test]
fn the_table_shows_score_elo_draws_and_endings() {
    let folder = Folder::new();
    let first = ["name=Ann", "option.Fault=crash", "option.Fault Once=mark"];
    let arguments = duel(&first, &["name=Bo"], "--games 8 --max-plies 24 --seed 1 --sprt 0,5");
    let output = folder.kachel(&["match"]).args(arguments).output().unwrap();
    let expected = "\
Engine  Games  Wins  Losses  Draws  Score  Drawn       Elo (95%)
Ann         8     0       1      7  43.8%  87.5%  -43.7 +/- 76.1
Bo          8     1       0      7  56.2%  87.5%  +43.7 +/- 76.1

Pairs with 0, 0.5, 1, 1.5, 2 points: [0, 1, 3, 0, 0]
Likelihood of superiority: 12.4%
Endings: 1 crash, 7 max-plies
Seed: 1
SPRT [0, 5]: LLR -0.06 (-2.94, 2.94), undecided
";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    assert!(errors(&output).starts_with("warning: round 1: Ann crashes"));
}
