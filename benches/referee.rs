//! Moves a second that `kachel match` gets through when the engines answer at once.
//!
//! The time covers the whole match: starting the engines, their side of the dialogue, and the PGN
//! file. So it is an upper bound on what the referee costs.

#[path = "../tests/tournament/stand_in.rs"]
mod stand_in;

use std::path::Path;
use std::process::Command;

use criterion::{Criterion, Throughput};
use kachel::Variant;

fn play(variant: Variant, pgn: &Path) {
    let _ = std::fs::remove_file(pgn);
    let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
    command.args(["match", "--variant", variant.name(), "--games", "20", "--seed", "1"]);
    command.args(["--max-plies", "200", "--pgn"]).arg(pgn);
    command.args(["--engine", "--engine", "option.Salt=1", "--each", "tc=100"]);
    command.arg(format!("cmd={}", std::env::current_exe().unwrap().display()));
    command.arg(format!("arg={}", stand_in::FLAG));
    assert!(command.output().unwrap().status.success());
}

fn main() {
    stand_in::serve_if_asked();
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn");
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("referee");
    for &variant in Variant::ALL {
        play(variant, &pgn);
        // Each move of an engine has a comment that ends with its seconds.
        let moves = std::fs::read_to_string(&pgn).unwrap().matches("s}").count();
        group.throughput(Throughput::Elements(moves as u64)).sample_size(10);
        group.bench_function(variant.name(), |bencher| bencher.iter(|| play(variant, &pgn)));
    }
    group.finish();
    criterion.final_summary();
}
