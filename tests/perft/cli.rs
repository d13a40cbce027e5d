//! `kachel perft` as a user runs it.

use crate::{KIWIPETE, Output, command, kachel_perft};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

#[track_caller]
fn stdout(args: &[&str]) -> String {
    let output = kachel_perft(args);
    assert_eq!(output.status, 0, "{output:?}");
    output.stdout
}

fn suite(content: impl AsRef<[u8]>, args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("suite.epd");
    std::fs::write(&file, content).unwrap();
    Output::of(command(args).arg("--suite").arg(file))
}

#[test]
fn the_count_goes_to_stdout_and_the_speed_to_stderr() {
    let output = kachel_perft(&["4"]);
    assert_eq!(output.stdout, "Nodes searched: 197281\n");
    assert!(output.stderr.contains("leaves/s"));
    assert_eq!(stdout(&["0"]), "Nodes searched: 1\n");
    assert_eq!(stdout(&["5", "--threads", "2", "--hash", "1"]), "Nodes searched: 4865609\n");
    assert_eq!(stdout(&["3", "--variant", "Sliding-Gap"]), "Nodes searched: 12596\n");
    assert_eq!(stdout(&["2", "--variant", "schachen"]), "Nodes searched: 4356\n");
}

#[test]
fn the_cpu_path_can_be_chosen() {
    let output = Output::of(command(&["4"]).env("KACHEL_CPU", "portable"));
    assert_eq!(output.stdout, "Nodes searched: 197281\n");
    assert!(output.stderr.contains("(portable)"));
}

#[test]
fn divide_lists_the_moves_in_order() {
    let expected = "a1a2: 3\na1b1: 3\na1b2: 3\n\nNodes searched: 9\n";
    assert_eq!(stdout(&["2", "--divide", "--fen", "7k/8/8/8/8/8/8/K7 w - -"]), expected);
    assert!(stdout(&["1", "--divide", "--fen", KIWIPETE]).contains("e1g1: 1\n"));
    assert!(stdout(&["1", "--divide", "--fen", KIWIPETE, "--chess960"]).contains("e1h1: 1\n"));
}

#[test]
fn moves_come_one_by_one_or_in_one_argument() {
    assert_eq!(stdout(&["1", "--moves", "e2e4", "e7e5"]), "Nodes searched: 29\n");
    assert_eq!(stdout(&["1", "--moves", "f2f3 e7e5 g2g4 d8h4"]), "Nodes searched: 0\n");
    assert_eq!(stdout(&["1", "--fen", "startpos", "--moves"]), "Nodes searched: 20\n");
}

#[test]
fn stats_match_the_published_table() {
    let expected = "Captures: 757163\nEn passant: 1929\nCastlings: 128013\nPromotions: 15172\n\
        Checks: 25523\nMates: 43\nNodes searched: 4085603\n";
    assert_eq!(stdout(&["4", "--stats", "--threads", "2", "--fen", KIWIPETE]), expected);
}

#[test]
fn stats_count_slides_and_drops() {
    let gap = stdout(&["1", "--stats", "--divide", "--variant", "sliding-gap"]);
    let slides = gap.lines().filter(|line| line.ends_with("e3: 1")).count();
    assert!(slides > 0 && gap.contains(&format!("Slides: {slides}\n")), "{gap}");
    let schachen = stdout(&["1", "--stats", "--divide", "--variant", "schachen"]);
    let drops = schachen.lines().filter(|line| line.contains('@')).count();
    assert!(drops > 0 && schachen.contains(&format!("Drops: {drops}\n")), "{schachen}");
}

#[test]
fn wrong_usage_is_status_2() {
    for (args, cause) in [
        (&[][..], "DEPTH"),
        (&["-1"], "-1"),
        (&["65"], "64"),
        (&["deep"], "deep"),
        (&["1", "--threads", "0"], "--threads"),
        (&["1", "--hash", "99999999999999999999"], "--hash"),
        (&["1", "--variant", "atomic"], "unknown variant"),
        (&["1", "--variant", "schachen", "--chess960"], "does not apply"),
        (&["1", "--max-depth", "2"], "--max-depth"),
        (&["1", "--timeout", "2"], "--against"),
        (&["1", "--suite", "some.epd"], "--suite"),
    ] {
        kachel_perft(args).assert_error(2, cause);
    }
}

#[test]
fn bad_input_is_status_1() {
    let bare_kings = "7k/8/8/8/8/8/8/K7 w - -";
    for (args, cause) in [
        (&["1", "--fen", "8/8/8/8/8/8/8/K7 w - -"][..], "Black has no king"),
        (&["1", "--moves", "e2e4", "e2e4"], "move 2: illegal move 'e2e4'"),
        (&["40", "--fen", bare_kings, "--hash", "16"], "does not fit in 64 bits"),
        (&["--suite", "no-such-file.epd"], "no-such-file.epd"),
    ] {
        let output = kachel_perft(args);
        output.assert_error(1, cause);
        assert_eq!(output.stdout, "");
    }
}

#[test]
fn a_table_larger_than_any_memory_is_refused() {
    let error = kachel::internals::perft::PerftTable::new(usize::MAX).err().unwrap();
    assert!(error.to_string().contains("cannot get"));
}

#[test]
fn a_suite_counts_positions() {
    let text = format!("# two\n\n{START} ;D1 20 ;D2 401 ;D3 0\n{KIWIPETE} ;D1 48 ;D2 2039\n");
    let output = suite(&text, &[]);
    assert!(output.stdout.contains("line 3: depth 2: expected 401, counted 400"), "{output:?}");
    assert!(output.stdout.ends_with("\n1 passed, 1 failed\n") && output.status == 1);
    let output = suite(text + START + " ;D2 1", &["--max-depth", "1"]);
    assert!(output.stdout.starts_with("1 skipped"), "{output:?}");
    assert!(output.stdout.ends_with("\n2 passed, 0 failed\n") && output.status == 0);
}

#[test]
fn a_suite_reads_as_people_save_it() {
    let text = format!(
        "\u{feff}# Größe\r\n{START}\t;d1\t20; D2 400; id \"start\";\r\n\r\n{KIWIPETE};D1 48"
    );
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        assert_eq!(suite(bytes, &[]).stdout, "2 passed, 0 failed\n");
    }
}

#[test]
fn a_bad_line_fails_and_the_rest_is_checked() {
    for bad in
        [";D1 twenty", ";D1 20 D2 400", ";D1", ";D99 1", ";D-1 1", ";D 1 20", ";D1 20 ;400", ""]
    {
        let output = suite(format!("{START} {bad}\n{START} ;D1 20"), &[]);
        output.assert_error(1, "suite.epd, line 1: ");
        assert_eq!(output.stdout, "1 passed, 1 failed\n", "{bad}");
    }
}

#[test]
fn a_suite_that_checks_nothing_does_not_pass() {
    suite("# nothing\n", &[]).assert_error(1, "no position");
    suite(format!("{START} ;D2 400"), &["--max-depth", "1"]).assert_error(1, "deeper");
    suite("junk\n".repeat(1000), &[]).assert_error(1, "no perft suite for chess");
}

#[test]
fn no_count_is_skipped_in_silence() {
    let output = kachel_perft(&["--suite", "tests/cases/suite-wrong-count-passes.epd"]);
    assert!(output.status == 1 && output.stdout.ends_with("0 passed, 4 failed\n"), "{output:?}");

    let file = tempfile::NamedTempFile::new().unwrap();
    let check = |rest: &str| {
        std::fs::write(&file, format!("4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 {rest}")).unwrap();
        kachel_perft(&["--suite", file.path().to_str().unwrap()])
    };
    for rest in [";depth 2 67", ";P2 67", ";D2=67", "D2 67", ";id x #1 ;D2 67"] {
        assert_eq!(check(rest).status, 1, "{rest}");
    }
    assert_eq!(check(";perft 2 66 ;id 7; c0 \"1 2\"").status, 0);
    check("# ;D2 67").assert_error(0, "is not checked");
}

#[test]
fn moves_may_be_written_as_in_a_game() {
    let count = |moves| kachel_perft(&["2", "--moves", moves]).stdout;
    assert_eq!(count("e4"), "Nodes searched: 600\n");
    assert_eq!(count("1. e4 1... e5 2.Nf3"), count("e2e4 e7e5 g1f3"));
}
