//! Damaged tablebase files. The values of sound ones are compared with python-chess's elsewhere.

use std::fs;
use std::path::Path;

use kachel::internals::engine::syzygy::Syzygy;
use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;
use kachel::internals::search::{Tablebase, Wdl};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::shared_data;
use crate::process::{field, last_info, starting_with, transcript};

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
fn any_changed_byte_gets_the_file_refused_by_name() {
    let Some(tables) = shared_data("syzygy") else { return };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for name in ["KPvK.rtbw", "KPvK.rtbz", "KRvK.rtbw", "KRvK.rtbz", "KNvK.rtbw"] {
        let (folder, whole) = (copy_of(&tables, "KQvK"), fs::read(tables.join(name)).unwrap());
        for _ in 0..100 {
            let (mut bytes, reach) =
                (whole.clone(), if random.random() { 64 } else { whole.len() });
            bytes[random.random_range(0..reach)] ^= random.random_range(1..=255);
            fs::write(folder.path().join(name), bytes).unwrap();
            let error = Syzygy::open(folder.path()).err().unwrap().to_string();
            assert!(error.contains(&format!("{name}' is damaged")), "{error}");
        }
    }
}

/// A folder with the tables whose names have this `start`.
fn copy_of(tables: &Path, start: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in fs::read_dir(tables).unwrap().map(|entry| entry.unwrap().file_name()) {
        if name.to_string_lossy().starts_with(start) {
            fs::write(folder.path().join(&name), fs::read(tables.join(&name)).unwrap()).unwrap();
        }
    }
    folder
}

/// Black to move loses, but with zeros in the second half of its table it seems to draw.
const PAWN_ENDING: &str = "8/8/K7/4k3/8/2P5/8/8 b - - 0 1";

/// The table of [`PAWN_ENDING`], with zeros from byte 4096 on and this many more after its end.
fn damaged_pawn_table(tables: &Path, more_bytes: u64) -> tempfile::TempDir {
    let folder = copy_of(tables, "KPvK.");
    let file = fs::File::options().write(true).open(folder.path().join("KPvK.rtbw")).unwrap();
    let len = file.metadata().unwrap().len();
    file.set_len(4096).unwrap();
    file.set_len(len + more_bytes).unwrap();
    folder
}

#[test]
fn a_damaged_table_is_named_and_not_used_however_large() {
    let Some(tables) = shared_data("syzygy") else { return };
    for more_bytes in [0, 40 << 20] {
        let folder = damaged_pawn_table(&tables, more_bytes);
        let lines = transcript(format!(
            "setoption name SyzygyPath value {}\nposition fen {PAWN_ENDING}\ngo depth 8\n",
            folder.path().display()
        ));
        let errors = starting_with(&lines, "info string error");
        assert!(errors.len() == 1 && errors[0].contains("KPvK.rtbw' is damaged"), "{lines:?}");
        let info = last_info(&lines);
        assert!(field(info, "tbhits") == "0" && field(info, "cp").starts_with('-'), "{info}");
    }
}

/// The file is sparse, and would take minutes to read.
#[cfg(unix)]
#[test]
fn a_huge_table_holds_up_neither_a_timed_search_nor_stop() {
    let Some(tables) = shared_data("syzygy") else { return };
    let folder = damaged_pawn_table(&tables, 1 << 40);
    for go in ["go wtime 100 btime 100", "go movetime 10", "go infinite\nstop"] {
        let lines = transcript(format!(
            "setoption name SyzygyPath value {}\nposition fen {PAWN_ENDING}\n{go}\n",
            folder.path().display()
        ));
        assert!(starting_with(&lines, "info string error").is_empty(), "{lines:?}");
        assert_eq!(field(last_info(&lines), "tbhits"), "0");
    }
}

#[test]
fn a_table_is_used_only_once_it_is_verified() {
    let Some(tables) = shared_data("syzygy") else { return };
    let position = Chess::parse(PAWN_ENDING, false).unwrap().position;
    let sound = Syzygy::open_verifying(&tables, 0).unwrap();
    assert_eq!(sound.wdl(&position), None);
    assert_eq!(sound.probe_wdl(&position), Some(-2));
    assert_eq!(sound.wdl(&position), Some(Wdl::Loss));
    let folder = damaged_pawn_table(&tables, 0);
    assert_eq!(Syzygy::open_verifying(folder.path(), 0).unwrap().probe_wdl(&position), None);
}

#[test]
fn the_referee_refuses_a_damaged_table() {
    let Some(tables) = shared_data("syzygy") else { return };
    let folder = damaged_pawn_table(&tables, 0);
    let mut referee = std::process::Command::new(env!("CARGO_BIN_EXE_kachel"));
    let engine = format!("cmd={}", env!("CARGO_BIN_EXE_kachel"));
    referee.args(["match", "-engine", &engine, "-engine", &engine, "-each", "tc=inf", "nodes=20"]);
    let output = referee.arg("-tb").arg(folder.path()).current_dir(folder.path()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && errors.contains("KPvK.rtbw' is damaged"), "{errors}");
}

/// Each line's score and first move in the last iteration.
fn lines_with_tables(folder: &Path, commands: &str) -> Vec<(String, String)> {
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
        let info = last_info(&lines);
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
