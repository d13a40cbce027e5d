//! No finished game is lost, doubled or overwritten.

use std::process::{Child, Stdio};

use kachel::internals::record::pgn::Record;
use serde_json::Value;

use crate::common::case;
use crate::support::{Folder, PGN, duel, moves, tag, wait_until};

const FLAGS: &str = "--resign 9,1 --max-plies 40";

fn arguments(flags: &str) -> Vec<String> {
    duel(&["name=Zoë", "option.Score=5"], &["option.Score=-5"], &format!("{FLAGS} {flags}"))
}

/// The totals, and each game's round and moves.
fn outcome(folder: &Folder, arguments: &[String]) -> (Value, Vec<String>) {
    let totals = folder.play(arguments);
    let games = folder.games();
    assert!(games.iter().all(|game| game.fault.is_none() && game.result.is_some()));
    (totals, games.iter().map(|game| format!("{} {:?}", tag(game, "Round"), moves(game))).collect())
}

fn slow_arguments() -> Vec<String> {
    let flags = "--games 30 --concurrency 2 --seed 5 --max-plies 40 --resume";
    duel(&["option.Delay=2"], &["option.Salt=1"], flags)
}

fn start_until_games_have_ended(folder: &Folder) -> Child {
    let mut command = folder.match_command(&slow_arguments());
    // A shell starts a background job with Ctrl-C ignored, and the referee would inherit that.
    #[cfg(unix)]
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    let referee = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("three games have ended", || folder.read(PGN).matches("[Event").count() >= 3);
    referee
}

#[test]
fn a_killed_match_resumes_to_the_same_games() {
    let folder = Folder::new();
    let mut referee = start_until_games_have_ended(&folder);
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert!(folder.read(PGN).matches("[Event").count() < 30);
    assert_eq!(outcome(&folder, &slow_arguments()), outcome(&Folder::new(), &slow_arguments()));
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_reports_and_resumes() {
    let folder = Folder::new();
    let referee = start_until_games_have_ended(&folder);
    // SAFETY: sending a signal to our own child touches no memory.
    assert_eq!(unsafe { libc::kill(referee.id() as i32, libc::SIGINT) }, 0);
    let output = referee.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(crate::support::errors(&output).contains("add --resume"));
    let totals: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(totals["games"], folder.games().len());
    assert_eq!(outcome(&folder, &slow_arguments()), outcome(&Folder::new(), &slow_arguments()));
}

#[test]
fn a_file_that_is_cut_off_anywhere_resumes() {
    let folder = Folder::new();
    let arguments = arguments("--games 2 --seed 3 --variant sliding-gap --resume");
    let expected = outcome(&folder, &arguments);
    let whole = folder.read(PGN);
    let second = whole.rfind("[Event").unwrap();
    let in_accent = whole.find('ë').unwrap() + 1;
    let in_seed = whole.find("[MatchSeed").unwrap() + 13;
    let near_the_seam = (second - 6..second + 3).chain([second + 22, second + 23]);
    for length in near_the_seam.chain([1, in_accent, in_seed]).chain((0..whole.len()).step_by(97)) {
        folder.write(PGN, &whole.as_bytes()[..length]);
        assert_eq!(outcome(&folder, &arguments), expected, "cut at {length}");
        let mended = folder.read(PGN);
        assert!(mended.starts_with("[Event") && mended.contains("-0\n\n[Event"), "cut at {length}");
        assert!(length < second || mended.starts_with(&whole[..second]), "cut at {length}");
    }
}

#[test]
fn a_match_that_began_without_chosen_starts_goes_on_without_them() {
    let folder = Folder::new();
    folder.play(&arguments("--games 2 --seed 3 --variant sliding-gap"));
    folder.write(PGN, folder.read(PGN).replace("[MatchOpenings \"chosen\"]\n", ""));
    folder.play(&arguments("--games 6 --variant sliding-gap --resume"));
    let is_even =
        |game| tag(game, "FEN").starts_with("rnbqkbnr/") && tag(game, "FEN").contains("/RNBQKBNR ");
    let games = folder.games();
    assert_eq!(
        games.iter().map(is_even).collect::<Vec<_>>(),
        [false, false, true, true, true, true]
    );
}

#[test]
fn a_match_is_extended_with_the_seed_of_its_file_however_that_was_saved() {
    let folder = Folder::new();
    let seed = folder.play(&arguments("--games 3"))["seed"].clone();
    let expected = outcome(&Folder::new(), &arguments(&format!("--games 6 --seed {seed}")));
    let saved = format!("\u{feff}{}", folder.read(PGN).replace('\n', "\r\n"));
    let kept = &saved[..saved.rfind("[Event").unwrap()];
    for end in ["", "\r\n"] {
        folder.write(PGN, format!("{}{end}", &saved[..saved.len() - 41]));
        assert_eq!(outcome(&folder, &arguments("--games 6 --resume")), expected);
        assert!(folder.read(PGN).starts_with(kept));
    }
}

#[test]
fn what_a_user_has_added_to_an_unfinished_game_is_not_cut_off() {
    let folder = Folder::new();
    folder.play(&arguments("--games 2 --seed 3"));
    let whole = folder.read(PGN);
    let cut = &whole[..whole.rfind("s} ").unwrap() + 2];
    for text in [
        format!("{cut}\n; a note"),
        format!("{cut} {{a note}}"),
        format!("{cut}\n\n1. e4 e5"),
        format!("{}\nmy note", &cut[..cut.len() - 3]),
        cut.replace("[Round \"2\"]", "[Round \"2\"]\n[Annotator \"I\"]"),
    ] {
        folder.write(PGN, &text);
        folder.refuses(&arguments("--resume"), 1, "it has no result");
        assert_eq!(folder.read(PGN), text);
        folder.play(&arguments("--resume --append"));
        assert!(folder.read(PGN).starts_with(&text));
    }
}

#[cfg(unix)]
#[test]
fn games_do_not_count_for_a_program_that_was_replaced() {
    use crate::support::{stand_in, stand_in_keys, words};

    let folder = Folder::new();
    let keys: Vec<_> = stand_in_keys().iter().map(|key| format!("'{}'", &key[4..])).collect();
    let script = format!("exec {}\n", keys.join(" "));
    let line = |flags: &str| {
        let own = format!("--engine name=New cmd=sh arg=new.sh --max-plies 2 --resume {flags}");
        [stand_in(&[]), words(&own)].concat()
    };
    folder.write("new.sh", &script);
    folder.play(&line(""));
    folder.write("new.sh", &script);
    folder.play(&line("--games 4"));
    let before = folder.read(PGN);
    folder.write("new.sh", format!("# Better.\n{script}"));
    folder.refuses(&line("--games 6"), 1, "the engine New has changed");
    assert_eq!(folder.read(PGN), before);
    assert_eq!(folder.play(&line("--games 6 --allow-changed-engines"))["games"], 6);
    assert_eq!(folder.play(&line("--games 8"))["games"], 8);

    let launched = [stand_in(&[]), words("--engine name=New cmd=env arg=./new --max-plies 2")];
    let launched = [launched.concat(), words("--resume")].concat();
    std::fs::remove_file(folder.path(PGN)).unwrap();
    folder.write("new", format!("#!/bin/sh\n{script}"));
    let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(folder.path("new"), runnable).unwrap();
    folder.play(&launched);
    folder.write("new", format!("#!/bin/sh\n# Better.\n{script}"));
    folder.refuses(&launched, 1, "the engine New has changed");

    folder.write("new.sh", format!("echo >> new.sh\n{script}"));
    std::fs::remove_file(folder.path(PGN)).unwrap();
    folder.refuses(&line(""), 1, "(New, sh): it has changed during the match");
}

/// Each file was written by the commit in its name. Its last game is cut off, and played again.
#[test]
fn matches_that_older_releases_began_go_on_with_the_same_openings() {
    let older = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tournament/older");
    let read = |name: &str| std::fs::read_to_string(older.join(name)).unwrap();
    for row in read("lines.tsv").lines().skip(1) {
        let ((name, line), folder) = (row.split_once('\t').unwrap(), Folder::new());
        for book in ["six-openings.pgn", "opening-past-repetition.pgn"] {
            std::fs::copy(case(book), folder.path(book)).unwrap();
        }
        folder.write("engines.json", read("engines.json"));
        let starts = || {
            let start = |game: &Record| {
                let tags = ["Round", "FEN", "MatchId"].map(|name| game.tags.get(name));
                format!("{tags:?} {:?}", &moves(game)[..2])
            };
            folder.games().iter().map(start).collect::<Vec<_>>()
        };
        let whole = read(name);
        folder.write(PGN, &whole);
        let expected = starts();
        folder.write(PGN, &whole[..whole.len() - 30]);
        let arguments = line.split(' ').map(|word| word.replace("PGN", PGN));
        let output = folder.kachel(&["match"]).args(arguments).arg("--resume").output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
        assert!(folder.read(PGN).starts_with(&whole[..whole.rfind("[Event").unwrap()]), "{name}");
        assert_eq!(starts(), expected, "{name}");
    }
}

#[test]
fn a_file_of_another_match_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.play(&arguments("--games 4 --seed 3"));
    folder.write("openings", "1. e4");
    let ours = folder.read(PGN);
    let first = &ours[..=ours[1..].find("[Event").unwrap()];
    for (file, flags, cause) in [
        (ours.clone(), "", "add --resume"),
        (ours.clone(), "--resume --seed 4", "its seed is 3"),
        (ours.clone(), "--resume --chess960", "the variant or adjudication differ"),
        (ours.clone(), "--resume --draw 1,1,1", "the variant or adjudication differ"),
        (ours.clone(), "--resume --each depth=2", "the engines or their keys differ"),
        (ours.clone(), "--resume --openings openings", "the openings differ"),
        (ours.clone(), "--resume --games 2", "beyond the number"),
        (first[..first.len() - 9].into(), "--resume --chess960", "different match"),
        (first.repeat(2), "--resume", "stands twice"),
        (format!("{}\n\n{ours}", &first[..first.len() - 6]), "--resume", "it has no result"),
        (ours.replace("Format \"1", "Format \"2"), "--resume", "needs a later Kachel"),
        ("[Event \"Ours\"]\n\n1. e4 1-0\n".into(), "--resume", "lacks the tags"),
        ("1. e4 e5".into(), "--resume", "lacks the tags"),
        ("shopping list".into(), "--resume", "lacks the tags"),
    ] {
        folder.write(PGN, &file);
        folder.refuses(&arguments(flags), 1, cause);
        assert_eq!(folder.read(PGN), file);
    }
}

#[test]
fn zeros_from_a_power_cut_are_dropped_and_all_else_stays() {
    let folder = Folder::new();
    let expected = outcome(&Folder::new(), &arguments("--games 4 --seed 3"));
    folder.play(&arguments("--games 2 --seed 3"));
    let whole = folder.read(PGN);
    for (text, kept) in [
        (format!("{whole}\0\0\0"), whole.clone()),
        (format!("{whole}\x1a"), format!("{whole}\x1a\n\n")),
        (format!("{}\x1a\r\n", whole.trim_end()), format!("{}\x1a\r\n\n", whole.trim_end())),
        (
            format!("{} {{a note}}", whole.trim_end()),
            format!("{} {{a note}}\n\n", whole.trim_end()),
        ),
        (format!("{whole}; a note\n[Event \"Kach"), format!("{whole}; a note\n\n")),
    ] {
        folder.write(PGN, text);
        assert_eq!(outcome(&folder, &arguments("--games 4 --resume")), expected);
        assert!(folder.read(PGN).starts_with(&format!("{kept}[Event")), "{}", folder.read(PGN));
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_or_cut_during_the_match_stops_it() {
    for name in ["copy", PGN] {
        let folder = Folder::new();
        let referee = start_until_games_have_ended(&folder);
        let text = folder.read(PGN);
        folder.write(
            name,
            &text[..if name == PGN { text.rfind("[Event").unwrap() } else { text.len() }],
        );
        std::fs::rename(folder.path(name), folder.path(PGN)).unwrap();
        let output = referee.wait_with_output().unwrap();
        assert!(
            crate::support::errors(&output).contains("changed, replaced or removed"),
            "{output:?}"
        );
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert_eq!(outcome(&folder, &slow_arguments()).1.len(), 30);
    }
}

#[test]
fn two_matches_cannot_share_a_file() {
    let folder = Folder::new();
    let arguments = duel(&["option.Fault=hang", "option.Log File=log"], &[], "--resume");
    let mut referee = folder.match_command(&arguments).spawn().unwrap();
    wait_until("the first game runs", || folder.read("log").contains("go "));
    folder.refuses(&arguments, 1, PGN);
    referee.kill().unwrap();
    referee.wait().unwrap();
}

/// The tags are those of format 1 as it was first written.
#[test]
fn the_first_format_still_opens() {
    let folder = Folder::new();
    let game = "[Round \"1\"]\n[Result \"0-1\"]\n[Ending \"crash\"]\n[MatchFormat \"1\"]\n\
        [MatchId \"639f5896e4a66bbe-b9a39d2a305f5322-b5fae2c14238b978\"]\n[MatchSeed \"7\"]\n\n0-1\n";
    folder.write(PGN, game);
    let arguments = "--engine tc=40/1+0.1 option.Hash=1 --engine name=B depth=1 --games 1 --resume";
    let totals = folder.play(&crate::support::words(arguments));
    assert_eq!([&totals["games"], &totals["losses"], &totals["seed"]], [1, 1, 7]);
}
