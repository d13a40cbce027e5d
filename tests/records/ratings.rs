//! `kachel ratings`, run as users run it.

use std::process::{Command, Output};

use serde_json::{Value, json};

/// PGN for White, Black, and White's wins, draws and losses.
fn games(pairings: &[(&str, &str, [usize; 3])]) -> String {
    let pairing = |&(white, black, counts): &(&str, &str, [usize; 3])| {
        let game = |result| {
            format!(
                "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n1. e4 {result}\n\n"
            )
        };
        ["1-0", "1/2-1/2", "0-1"]
            .iter()
            .zip(counts)
            .map(|(result, count)| game(result).repeat(count))
            .collect::<String>()
    };
    pairings.iter().map(pairing).collect()
}

fn run(text: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
    command.current_dir(folder.path()).args(["ratings", "games"]).args(flags).output().unwrap()
}

fn ratings(text: &str, flags: &[&str]) -> Value {
    serde_json::from_slice(&run(text, &[flags, &["--json"]].concat()).stdout).unwrap()
}

fn column(ratings: &Value, key: &str) -> Vec<Value> {
    ratings["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

fn assert_near(ratings: &Value, key: &str, expected: &[f64], tolerance: f64) {
    let found: Vec<_> = column(ratings, key).iter().filter_map(Value::as_f64).collect();
    let is_near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len(), "{key}: {found:?}, not {expected:?}");
}

const TOURNAMENT: [(&str, &str, [usize; 3]); 8] = [
    ("A", "B", [30, 50, 20]),
    ("C", "A", [5, 25, 40]),
    ("B", "C", [45, 30, 15]),
    ("D", "B", [2, 18, 60]),
    ("C", "D", [50, 30, 20]),
    ("E", "D", [10, 20, 70]),
    ("A", "F", [9, 1, 0]),
    ("F", "E", [33, 12, 15]),
];

/// Ordo 1.2.6 gave these figures, the errors from 2,000 simulations with the draw rate fitted.
#[test]
fn ratings_and_intervals_agree_with_ordo() {
    let free = ratings(&games(&TOURNAMENT), &[]);
    assert_eq!(column(&free, "name"), ["A", "B", "C", "D", "F", "E"]);
    assert_near(&free, "elo", &[260.7, 221.8, 72.7, -57.1, -196.0, -302.1], 0.2);
    assert_near(&free, "elo_error", &[49.1, 41.4, 40.0, 35.2, 75.8, 50.5], 2.0);
    assert_eq!([&free["games"], &free["players"][0]["games"]], [610, 180]);
    assert_eq!(free["players"][0]["points"], 117.0);
    assert_eq!(free["players"][0]["against"]["C"], json!({"wins": 40, "losses": 5, "draws": 25}));

    let anchored = ratings(&games(&TOURNAMENT), &["--anchor", "C=2500"]);
    let elos: Vec<_> = column(&free, "elo").iter().filter_map(Value::as_f64).collect();
    assert_near(
        &anchored,
        "elo",
        &elos.iter().map(|elo| elo - elos[2] + 2500.0).collect::<Vec<_>>(),
        0.001,
    );
    assert_eq!(anchored["players"][2]["elo_error"], 0.0);
}

#[test]
fn a_long_chain_of_players_is_rated() {
    let names: Vec<_> = (0..400).map(|number| format!("P{number}")).collect();
    let chain: Vec<_> = names.windows(2).map(|two| (&*two[0], &*two[1], [19, 0, 6])).collect();
    let steps: Vec<_> = (0..400).map(|steps| -202.0 * f64::from(steps)).collect();
    assert_near(&ratings(&games(&chain), &["--anchor", "P0=0"]), "elo", &steps, 0.1);
}

/// In a chain the links are independent, so their variances add up.
#[test]
fn intervals_are_true_at_any_number_of_players() {
    for count in [300, 301, 3000] {
        let names: Vec<_> = (0..count).map(|number| format!("P{number}")).collect();
        let chain: Vec<_> = names.windows(2).map(|two| (&*two[0], &*two[1], [2, 0, 1])).collect();
        let link = 1.959_964 * 175.243_854 / (3.0_f64 * 2.0 / 9.0).sqrt();
        let expected: Vec<_> = (0..count).map(|links| link * f64::from(links).sqrt()).collect();
        assert_near(&ratings(&games(&chain), &["--anchor", "P0=0"]), "elo_error", &expected, 0.1);
    }
}

#[test]
fn several_anchors_keep_their_ratings_and_the_rest_are_fitted() {
    let flags = ["--anchor", "A=2000", "--anchor", "C=2100"];
    let drawn = ratings(include_str!("../cases/two-anchors.pgn"), &flags);
    assert_eq!(column(&drawn, "name"), ["C", "B", "A"]);
    assert_near(&drawn, "elo", &[2100.0, 2050.0, 2000.0], 0.001);
    assert_eq!([&drawn["players"][0]["elo_error"], &drawn["players"][2]["elo_error"]], [0.0; 2]);
    // Only the anchors give these results a finite rating.
    let swept = games(&[("B", "A", [3, 0, 0]), ("C", "B", [3, 0, 0])]);
    assert_near(&ratings(&swept, &flags), "elo", &[2100.0, 2050.0, 2000.0], 0.001);
    let twice = run(&swept, &["--anchor", "A=1", "--anchor", "A=2"]);
    assert!(String::from_utf8_lossy(&twice.stderr).contains("A has two ratings"));
}

#[test]
fn groups_that_cannot_be_compared_have_ranks_of_their_own() {
    let weak = [("C", "D", [2, 0, 1]), ("D", "E", [2, 0, 1])];
    let strong = [("A", "B", [2, 0, 1]), ("B", "C", [3, 0, 0])];
    let list = ratings(&games(&[weak, strong].concat()), &[]);
    assert_eq!(column(&list, "name"), ["A", "B", "C", "D", "E"]);
    assert_eq!([column(&list, "group"), column(&list, "rank")], [[1, 1, 2, 2, 2], [1, 2, 1, 2, 3]]);
}

#[test]
fn those_who_cannot_be_rated_are_named() {
    let text = games(&[
        ("A", "B", [3, 0, 1]),
        ("Best", "A", [2, 0, 0]),
        ("B", "Worst", [1, 0, 0]),
        ("X", "Y", [0, 2, 0]),
    ]);
    let expected = "\
Player       Elo  +/- (95%)  Games  Points   Score   Drawn  Group
1.1 A       96.3      198.3      6     3.0   50.0%    0.0%      1
1.2 B      -96.3      198.3      5     2.0   40.0%    0.0%      1
2.1 X        0.0      171.7      2     1.0   50.0%  100.0%      2
2.2 Y        0.0      171.7      2     1.0   50.0%  100.0%      2
  - Best       -          -      2     2.0  100.0%    0.0%      -
  - Worst      -          -      1     0.0    0.0%    0.0%      -

Best won every game, and so has no finite rating.
Worst lost every game, and so has no finite rating.
The 2 groups never met. Ratings and ranks compare only within a group.

Crosstable  1.1  1.2  2.1  2.2    a    b
1.1 A         .  3/4    .    .  0/2    .
1.2 B       1/4    .    .    .    .  1/1
2.1 X         .    .    .  1/2    .    .
2.2 Y         .    .  1/2    .    .    .
  a Best    2/2    .    .    .    .    .
  b Worst     .  0/1    .    .    .    .
";
    assert_eq!(String::from_utf8_lossy(&run(&text, &[]).stdout), expected);
    assert_eq!(column(&ratings(&text, &[]), "elo")[4..], [Value::Null, Value::Null]);
    for (anchor, cause) in [("Best=1", "won every game"), ("Nobody=1", "no player is called")] {
        let output = run(&text, &["--anchor", anchor]);
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
    let swept = games(&[("A", "B", [1, 0, 1]), ("C", "D", [1, 0, 1]), ("A", "C", [5, 0, 0])]);
    assert!(ratings(&swept, &[])["notes"][0].as_str().unwrap().contains("one side always won"));
}

#[test]
fn no_game_is_left_out_in_silence() {
    let text = "\
[White \"A\"][Black \"B\"][Variant \"Atomic\"] 1. N@e4 1-0
[White \"A\"][Black \"B\"][Result \"0-1\"] 1. e4
[White \"A\"][Black \"B\"] 1. e4 *
[White \"A\"][Black \"B\"][Result \"0-0\"] 0-0
[White \"A\"][Black \"?\"] 1-0
[White \"A\"][Black \"A\"] 1-0
[White \"A\"][Black \"B\"][Result \"0-1\"] 1-0
";
    assert_eq!(ratings(text, &[])["games"], 2);
    let warnings = String::from_utf8(run(text, &[]).stderr).unwrap();
    for part in ["line 3: 2 games", "line 5: 1 game left out for want", "same name", "differ"] {
        assert!(warnings.contains(part), "no '{part}' in {warnings}");
    }
    assert_eq!(run("1. e4 *", &[]).status.code(), Some(1));
}
