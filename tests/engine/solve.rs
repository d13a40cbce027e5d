//! `kachel solve`.

use serde_json::Value;

use crate::process::run_with_input;

const SUITE: &str = "\
# A comment.
6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back rank\";
6k1/5ppp/8/8/8/8/8/R3K3 w - - am Ra8;
6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ke2, a1a8; dm 1;

7k/8/8/8/8/8/R7/1R2K3 w - - bm #2; 00:00;
7k/8/8/8/8/8/R7/1R2K3 w - - dm 1;
7k/8/8/8/8/8/R7/1R2K3 w - - dm 3;
7k/R7/8/8/8/8/8/1R2K3 b - - bm #-1;
";

fn solve(suite: &str, flags: &[&str]) -> (i32, String, String) {
    run_with_input(&[&["solve", "-", "--depth", "6"], flags].concat(), suite)
}

#[test]
fn each_kind_of_problem_is_judged() {
    let other = format!("cmd={}", env!("CARGO_BIN_EXE_kachel"));
    for flags in [&[][..], &["--go-mate"], &["--engine", &other, "--option", "Hash=1"]] {
        let (code, stdout, stderr) = solve(SUITE, flags);
        let lines: Vec<_> = stdout.lines().collect();
        let solved: Vec<_> = lines[..7].iter().map(|line| line.contains(" solved ")).collect();
        assert_eq!(solved, [true, false, true, true, false, true, true], "{stdout}");
        assert!(lines[0].starts_with("back rank") && lines[1].starts_with("line 3"));
        assert_eq!(
            lines[7..],
            ["5 of 5 mates found at any length, 1 shorter than given", "5 solved, 2 failed"]
        );
        assert_eq!((code, &*stderr), (0, ""));
    }
    let result: Value = serde_json::from_str(&solve(SUITE, &["--json"]).1).unwrap();
    assert_eq!((&result["solved"], &result["positions"][0]["move"]), (&5.into(), &"Ra8#".into()));
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_done() {
    let position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    for (line, cause) in [
        (format!("{position} bm Qa8;"), "bm: "),
        (format!("{position} dm soon;"), "'soon'"),
        (format!("{position} id \"x\";"), "nothing to solve"),
        ("8/8/8/8/8/8/8/8 w - - bm e4;".into(), "no king"),
    ] {
        let (code, stdout, stderr) = solve(&format!("{line}\n{position} bm Ra8;\n"), &[]);
        assert!(code == 1 && stderr.contains("line 1: ") && stderr.contains(cause), "{stderr}");
        assert!(stdout.ends_with("1 solved, 1 failed\n"), "{stdout}");
    }
    assert!(solve("", &[]).2.contains("no position"));
    assert!(solve("", &["--engine", "cmd=no/such/engine"]).2.contains("no/such/engine"));
    assert_eq!(solve("", &["--engine", "colour=red"]).0, 2);
}

#[test]
fn a_suite_may_be_of_a_variant() {
    let suite = "4**2/4**2/4PPk1/8/8/8/8/7K w - - dm 4;\n";
    let (_, stdout, _) =
        run_with_input(&["solve", "-", "--variant", "sliding-gap", "--go-mate"], suite);
    assert!(stdout.ends_with("1 solved, 0 failed\n"), "{stdout}");
}

#[test]
fn castling_rights_that_need_chess960_imply_it() {
    let usual = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;\n";
    let suite = [usual, include_str!("../cases/solve-960-rights.epd"), usual].concat();
    let (code, stdout, stderr) = solve(&suite, &[]);
    assert!(stdout.contains("O-O-O#") && stdout.ends_with("3 solved, 0 failed\n"), "{stdout}");
    assert_eq!((code, &*stderr), (0, ""));
    assert!(solve(&usual.replace("w -", "w K"), &[]).2.starts_with("warning: "));
}

#[test]
fn an_engine_that_is_named_searches_and_does_not_use_its_book() {
    let suite = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - am a3;\n";
    let engine = format!("cmd={}", env!("CARGO_BIN_EXE_kachel"));
    let flags = ["solve", "-", "--json", "--movetime", "300", "--engine", &engine];
    let result: Value = serde_json::from_str(&run_with_input(&flags, suite).1).unwrap();
    assert!(result["positions"][0]["milliseconds"].as_u64().unwrap() >= 250, "{result}");
}
