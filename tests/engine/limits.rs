//! Input past a limit is refused, under a cap on memory and on processor time.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::Command;

/// Runs a line of shell, in which `kachel` is the program and `huge` a file of 3 GiB.
fn capped(line: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    File::create(folder.path().join("huge")).unwrap().set_len(3 << 30).unwrap();
    let caps = r#"kachel() ( ulimit -v 500000; ulimit -t 20; exec "$0" "$@" 2>&1 )"#;
    let script = format!("{caps}\n{line}\necho status $?");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_kachel")]).current_dir(folder.path());
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let openings = "kachel match --engine --engine --openings";
    let opening = "yes '4k3/8/8/8/8/8/4P3/4K3 w' | head -n 3000000";
    for (line, cause) in [
        ("kachel replay /dev/zero", "limit of 4 MiB"),
        ("kachel perft --suite /dev/zero", "limit of 4 MiB"),
        ("yes | kachel perft --suite /dev/stdin", "no perft suite"),
        ("yes 'Nf3 Nf6 Ng1 Ng8' | head -n 99999 | kachel replay /dev/stdin", "20000 plies"),
        ("yes '[A \"b\"]' | head -n 99999 | kachel replay /dev/stdin", "limit of 1000"),
        (&format!("{openings} /dev/zero"), "limit of 4 MiB"),
        (&format!("{openings} huge"), "limit of 512 MiB"),
        (&format!("{opening} | {openings} /dev/stdin"), "no memory for so many"),
        ("kachel perft 3 --hash 1000", "cannot get 1000 MiB"),
    ] {
        let output = capped(line);
        assert!(output.contains(cause) && output.ends_with("status 1\n"), "{line}: {output}");
    }
}

#[test]
fn the_engine_refuses_what_is_past_a_limit_and_plays_on() {
    for (source, cause) in [
        ("echo setoption name Threads value 1024", "cannot get the memory for 1024 threads"),
        ("echo setoption name Hash value 1000", "cannot get 1000 MiB"),
        ("echo setoption name BookFile value huge", "limit of 2 GiB"),
        ("echo genfens 1 seed 1 book huge", "limit of 512 MiB"),
        ("echo genfens 10000001 seed 1 book None", "up to 10000000"),
        ("head -c 600000000 /dev/zero; echo", "limit of 1 MiB"),
    ] {
        let output = capped(&format!("({source}; echo go depth 3) | kachel"));
        let error = output.lines().next().unwrap();
        assert!(error.starts_with("info string error") && error.contains(cause), "{output}");
        assert!(output.contains("bestmove") && output.ends_with("status 0\n"), "{output}");
    }
}

#[test]
fn no_number_of_threads_exhausts_the_memory() {
    for threads in [10, 20, 40, 80, 120] {
        let search = format!("printf 'setoption name Threads value {threads}\\ngo nodes 20000'");
        let perft = format!("kachel perft 5 --threads {threads}");
        for (line, answer) in [(format!("{search} | kachel"), "bestmove"), (perft, "4865609")] {
            let output = capped(&line);
            assert!(output.contains(answer) && output.ends_with("status 0\n"), "{line}: {output}");
        }
    }
}

#[test]
fn a_match_says_when_it_plays_fewer_games_at_once() {
    let output = capped("kachel match --engine --engine --each depth=1 --games 4 --concurrency 4");
    assert!(output.contains("lowers --concurrency to 1"), "{output}");
    assert!(output.ends_with("status 0\n"), "{output}");
}
