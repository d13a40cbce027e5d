//! A user's bytes are never changed, whatever the file is and however the match ends.

use std::fs;
use std::process::{Output, Stdio};

use crate::common::{case, utf16};
use crate::support::{Folder, PGN, duel, errors, words};

const GAME: &str = "[White \"Zoë\"]\n[Round \"1\"]\n\n1. e4 1-0";
const GZIP: &[u8] = b"\x1f\x8b\x08\x08\x12\x34\x56\x78\x02\x03games.pgn\n\xed\x9d";

fn run(folder: &Folder, flags: &str) -> Output {
    let arguments = duel(&[], &[], &format!("--max-plies 2 --seed 1 --openings start {flags}"));
    folder.write("start", "*");
    folder.kachel(&["match"]).args(arguments).output().unwrap()
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn games_are_appended_after_the_old_bytes() {
    let cp1251 = fs::read(case("cp1251.pgn")).unwrap();
    let crlf = format!("\u{feff}{}\r\n", GAME.replace('\n', "\r\n"));
    let texts = [GAME.into(), crlf, format!("{GAME}\n\x1a"), format!("{GAME}\n\n\n\n")];
    for old in texts.map(String::into_bytes).into_iter().chain([cp1251]) {
        for flags in ["--append", "--append --resume"] {
            let folder = Folder::new();
            folder.write("old", &old);
            let output = run(&folder, &format!("--pgn old {flags} --crc32 --output cutechess"));
            assert!(output.status.success(), "{output:?}");
            let new = bytes(&folder, "old");
            let added = String::from_utf8(new.strip_prefix(&old[..]).unwrap().into()).unwrap();
            assert_eq!(added.matches("[MatchSeed").count(), 2);
            assert!(folder.read("old").replace('\r', "").contains("\n\n[Event \"Kachel match"));
            let checksum = format!("CRC32: {:#x}\n", crc32fast::hash(&new));
            assert!(String::from_utf8_lossy(&output.stdout).contains(&checksum));
        }
    }
}

#[test]
fn a_file_in_another_code_page_takes_only_ascii() {
    let (folder, old) = (Folder::new(), fs::read(case("cp1251.pgn")).unwrap());
    folder.write(PGN, &old);
    folder.refuses(&duel(&["name=Zoë"], &[], "--append"), 1, "not in UTF-8, and cannot take 'Zoë'");
    assert_eq!(bytes(&folder, PGN), old);
    let flags = "--append --games 1 --max-plies 20 --match-line string";
    folder.play(&duel(&["option.Fault=info string café"], &[], flags));
    assert!(bytes(&folder, PGN)[old.len()..].is_ascii() && folder.read(PGN).contains("caf?"));
}

#[test]
fn a_file_that_is_not_text_is_refused_untouched_by_every_writer() {
    let [little, big] = utf16(&format!("\u{feff}{GAME}"));
    let program = fs::read(std::env::current_exe().unwrap()).unwrap()[..5000].to_vec();
    let no_bom = utf16(GAME)[0].clone();
    for (old, cause) in [
        (little, "UTF-16"),
        (big, "UTF-16"),
        (no_bom, "not text"),
        (GZIP.into(), "not text"),
        (program, "not text"),
        (vec![0; 100], "not text"),
    ] {
        let folder = Folder::new();
        folder.write("old", &old);
        for flags in [
            "--pgn old --append",
            "--pgn old --resume",
            "--pgn old --append --resume",
            "--pgn old --overwrite pgn",
            "--epd old",
            "--epd old --overwrite epd",
            "--log old",
            "--log old --overwrite log",
            "--each stderr=old",
        ] {
            let output = run(&folder, flags);
            assert!(
                errors(&output).contains("old: ") && errors(&output).contains(cause),
                "{output:?}"
            );
            assert_eq!(
                (output.status.code(), bytes(&folder, "old")),
                (Some(1), old.clone()),
                "{flags}"
            );
        }
        let engine = ["match", "--engine", "--engine", "option.Debug Log File=old"];
        for arguments in [&engine[..], &["solve", "start", "--engine", "stderr=old"]] {
            assert!(errors(&folder.kachel(arguments).output().unwrap()).contains(cause));
            assert_eq!(bytes(&folder, "old"), old);
        }
    }
}

#[test]
fn a_last_line_is_ended_before_another_is_added() {
    let folder = Folder::new();
    for (flag, lines) in [("--epd", 3..4), ("--log", 20..999)] {
        folder.write("old", "my last line");
        assert!(run(&folder, &format!("{flag} old")).status.success());
        let text = folder.read("old");
        assert!(
            text.starts_with("my last line\n") && lines.contains(&text.lines().count()),
            "{text}"
        );
    }
}

#[test]
fn no_result_is_overwritten_for_a_match_that_does_not_begin() {
    let folder = Folder::new();
    folder.write("old", GAME);
    for flags in [
        "--pgn old --overwrite pgn --engine cmd=./absent",
        "--epd old --overwrite epd --engine cmd=./absent",
        "--epd old --overwrite epd --pgn start",
        "--pgn old --append --each stderr=./old",
        "--log old --overwrite log --engine cmd=./old",
    ] {
        assert!(!run(&folder, flags).status.success(), "{flags}");
        assert_eq!(folder.read("old"), GAME, "{flags}");
    }
    folder.write("archive", GZIP);
    for flags in [
        "--pgn old --overwrite pgn --epd absent/last.epd",
        "--pgn old --overwrite pgn --epd archive",
        "--epd old --overwrite epd --pgn archive",
        "--log old --overwrite log --pgn archive",
        "--log old --overwrite log --engine cmd=./absent",
    ] {
        assert!(!run(&folder, flags).status.success(), "{flags}");
        assert!(folder.read("old").starts_with(GAME), "{flags}");
    }
    assert!(errors(&run(&folder, "--pgn new --epd ./new")).contains("two purposes"));
}

/// A limit on the size of files kills the program at the byte where it is reached or, if the signal
/// is ignored, fails the write as a full disk does.
#[cfg(unix)]
fn run_within(
    mut command: std::process::Command,
    limit: usize,
    action: libc::sighandler_t,
) -> Output {
    use std::os::unix::process::CommandExt;

    let set_limit = move || {
        // SAFETY: it installs no handler, and may be called between fork and exec.
        unsafe { libc::signal(libc::SIGXFSZ, action) };
        rlimit::Resource::CORE.set(0, 0)?;
        rlimit::Resource::FSIZE.set(limit as u64, limit as u64)
    };
    // SAFETY: the closure makes three system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(set_limit) }.output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_is_the_old_one_or_the_new_one() {
    let folder = Folder::new();
    folder.write("games", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3 1-0");
    for line in [
        "book make games --min-games 1 --overwrite --out",
        "analyse games --nodes 2000 --summary --overwrite --puzzles",
    ] {
        let command = |name: &str| folder.kachel(&words(&format!("{line} {name}")));
        assert!(errors(&command("./games").output().unwrap()).contains("replace the games"));
        assert!(command("new").output().unwrap().status.success());
        let new = bytes(&folder, "new");
        for limit in [0, 1, new.len() - 1, new.len()] {
            for action in [libc::SIG_DFL, libc::SIG_IGN] {
                folder.write("old", GAME);
                let is_done = run_within(command("old"), limit, action).status.success();
                let expected = if limit < new.len() { GAME.as_bytes() } else { &new };
                assert_eq!((is_done, &bytes(&folder, "old")[..]), (limit == new.len(), expected));
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_positions_and_is_no_success() {
    let folder = Folder::new();
    for (flag, limit) in [("--epd", 10), ("--epd", 100), ("--log", 100)] {
        folder.write("old", "mine\n");
        let mut command = folder.kachel(&["match", flag, "old"]);
        command.args(duel(&[], &[], "--max-plies 2"));
        let (output, left) = (run_within(command, limit, libc::SIG_IGN), folder.read("old"));
        assert!(output.status.code() == Some(1) && errors(&output).contains("old: "), "{output:?}");
        assert!(left.starts_with("mine\n") && (flag == "--log" || left.ends_with('\n')), "{left}");
    }
}

#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_at_any_step_loses_nothing() {
    let folder = Folder::new();
    let arguments = duel(&[], &[], "--max-plies 8 --seed 1 --append --resume");
    let old = "[Round \"1\"]\r\n\r\n1. e4 1-0";
    folder.write(PGN, old);
    let expected = folder.play(&arguments);
    let whole = folder.read(PGN);
    let second = whole.rfind("[Event").unwrap();
    let seams = [old.len(), second, whole.len() - 2].into_iter().flat_map(|at| at - 1..at + 2);
    for limit in seams.chain((old.len()..whole.len()).step_by(151)) {
        for action in [libc::SIG_DFL, libc::SIG_IGN] {
            folder.write(PGN, old);
            let output = run_within(folder.match_command(&arguments), limit, action);
            let left = folder.read(PGN);
            assert!(!output.status.success() && left.starts_with(old), "{limit}: {output:?}");
            if action == libc::SIG_IGN {
                assert!(errors(&output).contains(PGN), "{output:?}");
                assert_eq!(left.len(), if limit < second { old.len() } else { second });
            }
            assert_eq!(folder.play(&arguments), expected, "{limit}");
            assert!(folder.read(PGN).starts_with(old), "{limit}");
            assert_eq!((folder.games().len(), folder.count_files()), (3, 1), "{limit}");
        }
    }
}

#[test]
fn no_command_prints_into_its_own_file() {
    let folder = Folder::new();
    for line in [
        "replay old",
        "replay -",
        "ratings other old",
        "solve old",
        "analyse old",
        "perft --suite old",
        "match --engine --engine --openings old",
        "match -engine -engine -pgnout old",
    ] {
        for is_stderr in [false, true] {
            folder.write("old", GAME);
            let file = fs::File::options().append(true).open(folder.path("old")).unwrap();
            let mut command = folder.kachel(&words(line));
            command.stdin(fs::File::open(folder.path("old")).unwrap());
            let output = if is_stderr { command.stderr(file) } else { command.stdout(file) };
            let output = output.output().unwrap();
            let added = folder.read("old").strip_prefix(GAME).unwrap().to_owned();
            assert_eq!((output.status.code(), added.lines().count()), (Some(1), is_stderr.into()));
            assert!((added + &errors(&output)).contains("this same file"), "{line}");
        }
    }
}

#[test]
fn work_that_a_closed_stdout_cuts_short_is_no_success() {
    let folder = Folder::new();
    folder.write("games", GAME);
    folder.write("suite", "7k/8/8/8/8/8/8/K7 w - - am Kb1; D1 4\n");
    let referee = duel(&[], &[], "--games 40 --max-plies 2 --output cutechess --pgn new");
    for (arguments, message) in [
        ([words("match"), referee].concat(), "add --resume"),
        (words("replay games"), ""),
        (words("solve suite --depth 1"), ""),
        (words("perft --suite suite"), ""),
    ] {
        let closed = Stdio::from(std::io::pipe().unwrap().1);
        let output = folder.kachel(&arguments).stdout(closed).output().unwrap();
        assert!(output.status.code() == Some(1) && errors(&output).contains(message), "{output:?}");
    }
}
