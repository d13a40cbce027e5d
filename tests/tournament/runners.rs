//! Command lines of cutechess-cli and fastchess, and the lines that scripts parse.

use std::process::Output;

use kachel::internals::record::pgn::Record;

use crate::support::{Folder, PGN, errors, moves, stand_in_keys, tag, words};

/// One first move each, so that a game shows its opening.
const BOOK: &str =
    "1. a3 a6 *\n1. b3 a6 *\n1. c3 a6 *\n1. d3 a6 *\n1. e3 a6 *\n1. f3 a6 *\n1. g3 a6 *\n";

/// `-engine` for stand-ins that are called A, B and so on, each with its keys.
fn engines(keys: &[&str]) -> Vec<String> {
    let engine = |(name, keys): (char, &&str)| {
        let own = keys.split(',').filter(|key| !key.is_empty()).map(Into::into).collect();
        [words(&format!("-engine name={name}")), stand_in_keys(), own].concat()
    };
    ('A'..).zip(keys).flat_map(engine).collect()
}

fn run(folder: &Folder, keys: &[&str], line: &str) -> Output {
    folder.write("book.pgn", BOOK);
    let line = words(line).into_iter().map(|word| word.replace("PGN", PGN).replace('~', " "));
    folder.kachel(&["match"]).args(engines(keys)).args(line).output().unwrap()
}

/// Stdout of a match that must succeed.
fn play(folder: &Folder, keys: &[&str], line: &str) -> String {
    let output = run(folder, keys, line);
    assert!(output.status.success(), "{line}: {}", errors(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// Round, White, Black and opening of each game, as in `1ABa`.
fn schedule(folder: &Folder) -> String {
    let game = |game: &Record| {
        let [round, white, black] = ["Round", "White", "Black"].map(|name| tag(game, name));
        format!("{round}{white}{black}{}", &moves(game)[0][..1])
    };
    folder.games().iter().map(game).collect::<Vec<_>>().join(" ")
}

/// Each row has what the original played, cutechess-cli 1.5.1 or fastchess 1.8.2. The last four
/// follow from what a policy means.
#[test]
fn pairings_colours_and_openings_are_those_of_the_original() {
    for row in include_str!("schedules.tsv").lines().skip(1) {
        let [runner, engines, flags, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (folder, file) =
            (Folder::new(), if runner == "fastchess" { "file=PGN" } else { "PGN" });
        let line = format!("-maxmoves 1 -pgnout {file} -openings file=book.pgn format=pgn {flags}");
        play(&folder, &vec![""; engines.parse().unwrap()], &line);
        assert_eq!(schedule(&folder), expected, "{row}");
    }
}

#[test]
fn a_line_that_suits_both_is_read_as_cutechess_reads_it_and_says_so() {
    let folder = Folder::new();
    let output = |more: &str| {
        let line =
            format!("-engine -engine -each proto=uci tc=9 depth=1 -rounds 3 -maxmoves 1 {more}");
        folder.kachel(&words(&format!("match {line}"))).output().unwrap()
    };
    let games =
        |output: &Output| String::from_utf8_lossy(&output.stdout).matches("Finished game").count();
    let (plain, marked) = (output(""), output("-output format=fastchess"));
    assert_eq!([games(&plain), games(&marked)], [3, 6]);
    assert!(errors(&plain).starts_with("note: the line is read as cutechess-cli"));
    assert!(!errors(&marked).contains("note"));
    for (output, is_cutechess) in [(plain, true), (marked, false), (output("-testEnv"), false)] {
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!(
            (text.matches("LOS").count(), text.contains("Elo difference")),
            (1, is_cutechess)
        );
    }
}

#[test]
fn the_reports_have_the_form_that_scripts_parse() {
    let keys = ["option.Fault=crash,option.Fault Once=mark", "option.Salt=1"];
    let line = "-each depth=1 -rounds 4 -repeat -recover -maxmoves 5 -openings file=book.pgn \
        -sprt elo0=0 elo1=5 alpha=0.05 beta=0.1 -testEnv --output=both";
    let output = play(&Folder::new(), &keys, line);
    let start = "Started game 1 of 8 (A vs B)\nFinished game 1 (A vs B): 0-1 {White disconnects}\n\
        Score of A vs B: 0 - 1 - 0  [0.000] 1\nStarted game 2 of 8 (B vs A)\n";
    assert!(output.starts_with(start), "{output}");
    let end = "\
Finished game 8 (B vs A): 1/2-1/2 {Draw by adjudication}
Score of A vs B: 0 - 1 - 7  [0.438] 8
Elo difference: -43.66 +/- 82.47, LOS: 14.25 %, DrawRatio: 87.50 %
SPRT: llr -0.03 (1.3%), lbound -2.25, ubound 2.89
--------------------------------------------------
Results of A vs B (1 plies, NULL, NULL, book.pgn):
Elo: -43.66 +/- 76.14, nElo: -141.84 +/- 240.76
LOS: 12.41 %, DrawRatio: 75.00 %, PairsRatio: 0.00
Games: 8, Wins: 0, Losses: 1, Draws: 7, Points: 3.5 (43.75 %)
Ptnml(0-2): [0, 1, 3, 0, 0], WL/DD Ratio: 0.00
LLR: -0.03 (-1.3%) (-2.25, 2.89) [0.00, 5.00]
--------------------------------------------------
Finished match
";
    assert!(output.ends_with(end), "{output}");

    let line = line.replace("-testEnv --output=both", "-games 2 -pgnout PGN");
    let output = play(&Folder::new(), &keys, &line.replace("elo1=5", "elo1=50"));
    let end = "\
Score of A vs B: 0 - 1 - 7  [0.438] 8
...      A playing White: 0 - 1 - 3  [0.375] 4
...      A playing Black: 0 - 0 - 4  [0.500] 4
...      White vs Black: 0 - 1 - 7  [0.438] 8
Elo difference: -43.7 +/- 82.5, LOS: 15.9 %, DrawRatio: 87.5 %
SPRT: llr -1.31 (-45.3%), lbound -2.25, ubound 2.89
Finished match
";
    assert!(output.ends_with(end), "{output}");
}

#[test]
fn fishtests_line_reports_each_pair_once_with_the_checksum_of_its_file() {
    let folder = Folder::new();
    folder.write(PGN, "stale");
    let line = "-testEnv -recover -repeat -games 2 -rounds 3 -ratinginterval 1 -scoreinterval 1 \
        -autosaveinterval 0 -report penta=true -pgnout file=PGN append=false -crc32 pgn=true \
        -site https://example.org/1 -event Batch~1:~\"a\"~vs~b -srand 7 -resign movecount=3 score=600 \
        -draw movenumber=3 movecount=2 score=20 -variant standard -concurrency 2 \
        -openings file=book.pgn format=pgn order=random plies=1 start=2 -check-mate-pvs -each proto=uci tc=9.000+0.090";
    let output = play(&folder, &["dir=.", "option.Salt=1"], line);
    let reports: Vec<_> =
        output.lines().filter_map(|line| line.strip_prefix("Games: ")?.get(..1)).collect();
    assert_eq!(reports, ["2", "4", "6"]);
    let checksum = format!(" has CRC32: {:#x}", crc32fast::hash(folder.read(PGN).as_bytes()));
    assert!(output.lines().rfind(|line| line.contains("CRC32")).unwrap().ends_with(&checksum));
    let game = &folder.games()[0];
    assert_eq!(
        [tag(game, "Event"), tag(game, "Site")],
        ["Batch 1: \"a\" vs b", "https://example.org/1"]
    );
    assert_eq!(folder.read(PGN).matches("{book}").count(), 6);
}

#[test]
fn openbenchs_line_gets_its_comments() {
    let folder = Folder::new();
    let line = "-recover -variant standard -testEnv -concurrency 1 -rounds 1 -games 2 -maxmoves 1 -each depth=1 \
        -pgnout file=PGN seldepth=true nodes=true pv=true match_line=^info~string~pgncomment~.* -epdout file=end.epd";
    let output = play(&folder, &["option.Fault=info string pgncomment a}b", ""], line);
    assert!(output.lines().all(|line| !line.is_empty()), "{output}");
    let text = folder.pgn_text();
    let first = moves(&folder.games()[0])[0].to_owned();
    assert!(
        text.contains(&format!("1. {first} {{0.00/3 0.")) && text.contains("s, n=42, sd=5, pv=\""),
        "{text}"
    );
    assert!(
        text.contains("line=\"info string pgncomment a)b\"}")
            && text.contains(", Draw by adjudication} 1/2")
    );
    let ends = folder.read("end.epd");
    assert!(
        ends.lines().count() == 2 && ends.lines().all(|line| line.ends_with("; fmvn 2;")),
        "{ends}"
    );
}

#[test]
fn each_notation_and_the_minimal_form_replay() {
    for (keys, moves) in [
        ("min=true", "1. Nf3 e5 2. Nxe5 1/2"),
        ("min=true notation=lan", "1. Ng1f3 e7e5 2. Nf3xe5 1/2"),
        ("notation=uci", "1. g1f3 {book} 1... e7e5"),
    ] {
        let folder = Folder::new();
        folder.write("line", "Nf3 e5 Nxe5");
        play(
            &folder,
            &["", ""],
            &format!("-openings file=line -pgnout file=PGN {keys} -maxmoves 1 --like=cutechess"),
        );
        assert!(folder.pgn_text().contains(moves), "{}", folder.read(PGN));
        assert!(folder.kachel(&["replay", PGN]).output().unwrap().status.success());
    }
}

#[test]
fn scores_end_games_as_in_the_original() {
    for (scores, flags, result, plies) in [
        ([-600, 0], "-resign movecount=2 score=600", "0-1", "3"),
        ([-600, 0], "-resign movecount=2 score=600 twosided=true", "1/2-1/2", "12"),
        ([-600, 600], "-resign movecount=2 score=600 twosided=true", "0-1", "5"),
        ([600, 0], "-resign movecount=2 score=600", "1/2-1/2", "12"),
        ([5, -5], "-draw movenumber=3 movecount=1 score=5", "1/2-1/2", "6"),
        ([90, 90], "-draw movenumber=2 movecount=0 score=5", "1/2-1/2", "4"),
        ([90, 90], "-draw movecount=0", "1/2-1/2", "12"),
        ([0, 90], "-resign movecount=2 score=0", "0-1", "3"),
        ([-600, -600], "-resign movecount=2 score=600 twosided=true", "1/2-1/2", "12"),
        ([-600, -600], "-resign movecount=2 score=600 twosided=true -testEnv", "1-0", "4"),
        ([5, -5], "-resign movecount=0 score=600 -testEnv", "1-0", "2"),
    ] {
        let folder = Folder::new();
        folder.write("start", "1n2k1n1/8/8/8/8/8/8/1N2K1N1 w - -");
        let [first, second] = scores.map(|score| format!("option.Score={score}"));
        play(
            &folder,
            &[&first, &second],
            &format!("-openings file=start -maxmoves 6 -pgnout PGN {flags}"),
        );
        assert_eq!(
            ["Result", "PlyCount"].map(|name| tag(&folder.games()[0], name).to_owned()),
            [result, plies],
            "{flags}"
        );
    }
}

#[test]
fn without_recover_a_crash_is_recorded_and_stops_the_match() {
    let folder = Folder::new();
    let output = run(&folder, &["option.Fault=crash", ""], "-rounds 500 -pgnout PGN");
    assert!(output.status.code() == Some(1) && errors(&output).contains("-recover"), "{output:?}");
    assert!((1..500).contains(&folder.games().len()));
}

#[test]
fn the_keys_of_each_come_last_and_an_unknown_option_is_only_named() {
    let folder = Folder::new();
    let line =
        "-each depth=2 option.Colour=red option.Salt=100 restart=on -rounds 2 -maxmoves 1 -debug";
    let output = run(&folder, &["depth=9", "stderr=errors"], line);
    let (told, warned) = (String::from_utf8_lossy(&output.stdout), errors(&output));
    assert!(
        output.status.success() && told.contains("): go depth 2\n") && !told.contains("depth 9")
    );
    assert_eq!(told.matches("): uciok\n").count(), 6);
    assert!(
        warned.contains("doesn't have option Colour")
            && warned.contains("Warning; Invalid value for option Salt")
    );
    assert!(folder.path("errors").exists());
}

#[test]
fn an_engine_may_come_from_the_list_of_cute_chess() {
    let folder = Folder::new();
    let options = r#"[{"name": "Hash", "type": "spin", "default": 16, "value": 2}, {"name": "Clear Hash"},
        {"name": "Threads", "type": "spin", "default": 1, "value": 1},
        {"name": "SyzygyPath", "type": "folder", "default": "", "value": ""}]"#;
    let command = serde_json::json!(env!("CARGO_BIN_EXE_kachel"));
    folder.write(
        "engines.json",
        format!(
            r#"[{{"name": "K", "command": {command}, "protocol": "uci", "options": {options}}}]"#
        ),
    );
    let output = play(&folder, &[""], "-engine conf=K -each nodes=1 -maxmoves 1 -debug");
    assert!(
        output.contains("(A vs K)") && output.contains("setoption name Hash value 2\n"),
        "{output}"
    );
    assert!(
        output.contains("setoption name Threads value 1\n")
            && !output.contains("setoption name Clear")
    );
}

#[test]
fn a_shared_file_keeps_other_games_and_resumes_its_last_run() {
    let (folder, foreign) = (Folder::new(), "[White \"Zoë\"]\n[Round \"1\"]\n\n1. e4 1-0");
    folder.write(PGN, foreign);
    let line =
        |more| format!("-openings file=book.pgn order=random -maxmoves 2 -pgnout file=PGN {more}");
    play(&folder, &["", ""], &line("-rounds 2"));
    play(&folder, &["", ""], &line("-rounds 1"));
    let before = folder.read(PGN);
    folder.write(PGN, &before[..before.len() - 30]);
    let output = play(&folder, &["", ""], &line("-rounds 2 -resume"));
    assert!(output.starts_with("Started game 2 of 4") && output.contains("Games: 4,"), "{output}");
    assert!(folder.read(PGN).starts_with(foreign) && folder.games().len() == 9);
    assert!(folder.kachel(&["replay", PGN]).output().unwrap().status.success());
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let folder = Folder::new();
    for (line, cause) in [
        ("-use-affinity", "'-use-affinity': this flag is not supported"),
        ("-config file=a.json", "-resume"),
        ("-nonsense 1", "'-nonsense 1': neither"),
        ("-tournament knockout", "'-tournament knockout'"),
        ("-each proto=xboard", "the only protocol is uci"),
        ("-each book=a.bin", "the key book is not supported"),
        ("-each tc=1 st=1", "tc and st"),
        ("-variant atomic", "'-variant atomic': unknown variant"),
        ("-srand x", "'-srand x'"),
        ("-rounds 0", "'-rounds 0'"),
        ("-resultformat Name,Mood", "'Mood' is no column"),
        ("-recover 1", "takes no value"),
        ("-openings file=book.pgn colour=red", "'colour=red' is unknown"),
        ("-openings file=book.pgn format=bin", "expected one of epd, pgn"),
        ("-pgnout file=a nodes=yes", "nodes is true or false"),
        ("-pgnout file=a match_line=(", "'-pgnout file=a match_line=('"),
        ("-pgnout file=book.pgn append=false -openings file=book.pgn", "two purposes"),
        ("-log file=a compress=true", "compress"),
        ("-sprt elo0=5 elo1=0", "'-sprt elo0=5 elo1=0'"),
        ("-sprt elo0=0 elo1=5 alpha=1", "between 0 and 1"),
    ] {
        let output = run(&folder, &["", ""], line);
        assert!(
            output.status.code() == Some(2) && errors(&output).contains(cause),
            "{line}: {output:?}"
        );
    }
}

#[test]
fn a_tournament_has_the_columns_of_its_result_format() {
    let keys = ["option.Fault=bestmove a1a1", "", "option.Salt=1"];
    let table = |format: &str| {
        play(&Folder::new(), &keys, &format!("-games 2 -maxmoves 1 -resultformat {format}"))
    };
    let wide = "\
Rank Name                          Elo     +/-   Games    Wins  Losses   Draws   Points   Score    Draw
   1 B                             191     458       4       2       0       2      3.0   75.0%   50.0%
";
    assert!(table("wide").contains(wide), "{}", table("wide"));
    let own = " Illegal   WWins  BLoss.    DAdj\n   0       4       0       2       0\n";
    assert!(table("Rank,Illegal,wW,bL,DAdj -tournament gauntlet").contains(own));
}

#[test]
fn a_clock_for_the_whole_game_and_its_first_increment_are_the_originals() {
    for (line, go) in [
        ("tc=0/10+0.1", "go wtime 10000 winc 100 btime 10000 binc 100\n"),
        ("tc=/10+0.1", "go wtime 10000 winc 100 btime 10000 binc 100\n"),
        ("tc=10+0.1 -testEnv", "go wtime 10100 winc 100 btime 10100 binc 100\n"),
    ] {
        let output = play(&Folder::new(), &["", ""], &format!("-maxmoves 1 --debug -each {line}"));
        assert!(output.contains(go), "{output}");
    }
}

#[test]
fn an_engine_without_ponder_or_chess960_plays_on_with_a_warning() {
    let folder = Folder::new();
    folder.write("start", "4k3/4p3/8/8/8/8/4P3/4K3 w - -");
    for (line, option) in [("-each ponder", "Ponder"), ("-variant fischerandom", "UCI_Chess960")] {
        let line = format!("{line} -openings file=start -maxmoves 2 --debug");
        let output = run(&folder, &["arg=plain", "arg=plain"], &line);
        let warning = format!("Warning; The engine doesn't have option {option} (A)");
        assert!(output.status.success() && errors(&output).contains(&warning), "{output:?}");
        assert!(!String::from_utf8_lossy(&output.stdout).contains("go ponder"));
    }
}

#[test]
fn cutechess_counts_no_score_that_has_no_depth() {
    for (lines, flags, plies) in [
        ("info depth 0 score cp -900", "", "12"),
        ("info depth 0 score cp -900", "-testEnv", "5"),
        ("info depth 1 score cp -900", "", "5"),
        ("info depth 1|info score cp -900", "", "5"),
    ] {
        let folder = Folder::new();
        let line = format!("-resign movecount=3 score=600 -maxmoves 6 -pgnout PGN {flags}");
        play(&folder, &[&format!("option.Fault=only {lines}"), ""], &line);
        assert_eq!(tag(&folder.games()[0], "PlyCount"), plies, "{lines} {flags}");
    }
}

#[test]
fn a_forfeit_against_too_little_material_ends_as_in_the_original() {
    let (bare, knight) = ("8/8/4k3/8/1q6/8/6K1/8 b - -", "8/8/4k3/8/1q6/8/6K1/7N b - -");
    for (position, fault, flags, ending) in [
        (bare, "hang", "-testEnv", "1-0 {Black loses on time}"),
        (bare, "hang", "", "1/2-1/2 {Draw by timeout}"),
        (knight, "hang", "", "1-0 {Black loses on time}"),
        (bare, "crash,tc=60", "", "1/2-1/2 {Draw by disconnection}"),
    ] {
        let folder = Folder::new();
        folder.write("start", position);
        let line = format!("-openings file=start -games 1 -rounds 1 -recover {flags}");
        let output = play(&folder, &["", &format!("tc=0.05,option.Fault={fault}")], &line);
        assert!(output.contains(ending), "{output}");
    }
}

#[test]
fn faults_are_named_in_the_words_that_fishtest_looks_for() {
    for (fault, warning) in [
        ("only", "Warning; No info line available to extract score from engine A\n"),
        ("crash", "Warning; Engine A is not responsive"),
        ("hang,timeout=2,depth=1", "Warning; Engine A is not responsive"),
        ("bestmove a1a1", "Warning; Illegal move"),
        ("info score cp 0 pv e2e5", "Warning; Illegal PV move - move e2e5 from A"),
    ] {
        let line = "-testEnv -recover -games 1 -rounds 1 -maxmoves 2";
        let output = run(&Folder::new(), &[&format!("option.Fault={fault}"), ""], line);
        assert!(errors(&output).contains(warning), "{output:?}");
        // Fishtest would count the crash a second time.
        assert!(!errors(&output).contains("disconnect") && !errors(&output).contains("stall"));
    }
}

#[test]
fn the_short_help_has_a_dozen_flags_and_the_long_one_all() {
    let flags = |help: &str| {
        let text =
            String::from_utf8(Folder::new().kachel(&["match", help]).output().unwrap().stdout);
        text.unwrap().lines().filter(|line| line.starts_with("      --")).count()
    };
    assert_eq!(flags("-h"), 12);
    assert!(flags("--help") > 50);
}
