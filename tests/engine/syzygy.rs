//! Damaged tablebase files. The values of sound ones are compared with python-chess's elsewhere.

use std::fs;

use kachel::internals::engine::syzygy::Syzygy;
use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::shared_data;
use crate::process::{field, starting_with, transcript};

#[test]
fn a_bad_folder_is_refused_and_the_old_tables_stay() {
    let Some(tables) = shared_data("syzygy") else { return };
    let (folder, whole) =
        (tempfile::tempdir().unwrap(), fs::read(tables.join("KBNvK.rtbw")).unwrap());
    let damaged = [&whole[..whole.len() - 640], &whole[..100], &[], &[7; 80]];
    for content in [None].into_iter().chain(damaged.map(Some)) {
        if let Some(content) = content {
            fs::write(folder.path().join("KBNvK.rtbw"), content).unwrap();
        }
        let lines = transcript(format!(
            "setoption name SyzygyPath value {}\nsetoption name SyzygyPath value {}\n\
             position fen 8/8/8/3k4/8/8/8/KBN5 w - - 0 1\ngo depth 1\n",
            tables.display(),
            folder.path().display(),
        ));
        let cause = if content.is_some() { "KBNvK.rtbw' is damaged" } else { "no tablebase file" };
        assert!(
            starting_with(&lines, "info string error").len() == 1 && lines[0].contains(cause),
            "{lines:?}"
        );
        assert_ne!(field(&lines[1], "tbhits"), "0");
    }
}

#[test]
fn changed_bytes_never_crash_a_probe() {
    let Some(tables) = shared_data("syzygy") else { return };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let positions = ["8/8/8/3k4/8/8/4P3/4K3 w", "8/8/8/3k4/8/8/P7/4K3 b", "8/8/8/3k4/8/8/8/R3K3 b"];
    let positions = positions.map(|fen| Chess::parse(fen, false).unwrap().position);
    let (mut refused, mut answered) = (0, 0);
    for _ in 0..600 {
        let folder = tempfile::tempdir().unwrap();
        let names = ["KPvK.rtbw", "KPvK.rtbz", "KRvK.rtbw", "KRvK.rtbz"];
        let victim = names[random.random_range(0..names.len())];
        for name in names {
            let mut bytes = fs::read(tables.join(name)).unwrap();
            let reach = if random.random() { 64 } else { bytes.len() };
            for _ in 0..2 * usize::from(name == victim) {
                bytes[random.random_range(0..reach)] = random.random();
            }
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        match Syzygy::open(folder.path()) {
            Ok(opened) => {
                answered +=
                    positions.iter().filter_map(|position| opened.probe_dtz(position)).count();
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 50 && answered > 50, "{refused} refused, {answered} answered");
}

/// Each line's score and first move in the last iteration.
fn lines_with_tables(folder: &std::path::Path, commands: &str) -> Vec<(String, String)> {
    let lines =
        transcript(format!("setoption name SyzygyPath value {}\n{commands}\n", folder.display()));
    let infos = starting_with(&lines, "info depth");
    let first = infos.iter().rposition(|info| field(info, "multipv") == "1").unwrap();
    let result = |info: &str| match field(info, "score") {
        "cp" if field(info, "cp") == "0" => "draw",
        "cp" if field(info, "cp").parse::<i32>().unwrap().abs() < 20_000 => "unknown",
        kind if field(info, kind).starts_with('-') => "loss",
        _ => "win",
    };
    infos[first..].iter().map(|info| (result(info).into(), field(info, "pv").into())).collect()
}

#[test]
fn every_line_of_multipv_has_the_result_of_its_move() {
    let Some(tables) = shared_data("syzygy") else { return };
    let ask = |lines: u32, fen: &str, go: &str| {
        lines_with_tables(
            &tables,
            &format!("setoption name MultiPV value {lines}\nposition fen {fen}\n{go}"),
        )
    };
    let near_fifty = "5r2/2KQ4/8/8/8/8/5k2/8 w - - 57 80";
    let wins = ["d7d4", "d7d2", "c7d6", "c7c6"];
    for count in [2, 40] {
        let lines = ask(count, near_fifty, "go nodes 100000");
        for (place, (result, mv)) in lines.iter().enumerate() {
            assert_eq!(
                (result == "win", wins.contains(&&**mv)),
                (place < 4, place < 4),
                "{lines:?}"
            );
            assert_ne!(result, "unknown");
        }
    }
    let lines = ask(2, "k7/8/8/P7/3B4/2K5/8/8 w", "go depth 8");
    assert!(lines.len() == 2 && lines.iter().all(|line| line.0 == "draw"), "{lines:?}");
    assert_eq!(ask(1, near_fifty, "go depth 6 searchmoves d7d6")[0].0, "draw");
}

#[test]
fn a_capture_with_check_is_probed_up_to_the_limit() {
    let Some(tables) = shared_data("syzygy") else { return };
    let search = "position fen 1R6/6K1/8/1p4k1/8/3n4/8/8 w\ngo depth 10 searchmoves b8b5";
    for (limit, has_hits) in [(7, true), (4, true), (0, false)] {
        let lines = transcript(format!(
            "setoption name SyzygyProbeLimit value {limit}\nsetoption name UCI_ShowWDL value true\n\
             setoption name SyzygyPath value {}\n{search}\n",
            tables.display()
        ));
        let info = crate::process::last_info(&lines);
        assert_eq!(field(info, "tbhits") != "0", has_hits, "{info}");
        assert_eq!(info.contains("score cp 0 wdl 0 1000 0 "), has_hits, "{info}");
    }
}

#[test]
fn the_files_of_results_alone_keep_the_result() {
    let Some(tables) = shared_data("syzygy") else { return };
    let folder = tempfile::tempdir().unwrap();
    for path in fs::read_dir(tables).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "rtbw") {
            fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
        }
    }
    let best = |fen: &str| {
        lines_with_tables(folder.path(), &format!("position fen {fen}\ngo depth 6")).remove(0)
    };
    let (result, mv) = best("8/2n4k/8/8/6K1/8/8/4R3 b");
    assert!(result == "draw" && ["h7g6", "h7g8"].contains(&&*mv), "{result} {mv}");
    assert_eq!(best("8/8/8/3k4/8/8/8/KBN5 w - - 0 1").0, "win");
    assert_ne!(best("8/8/8/3k4/8/8/8/KBN5 w - - 90 80").0, "win");
}
