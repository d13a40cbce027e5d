//! Games a second that `kachel replay` reads, the start of the program included, beside
//! `pgn-extract -r` if that is installed.

use std::process::{Command, Stdio};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use kachel::Status;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::internals::record::pgn::{self, GameResult, Tags};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// A file has these games over and over.
const DIFFERENT_GAMES: usize = 5000;

/// Random games of up to `plies` plies, with `comment` after every move.
fn games(plies: usize, comment: &str) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let write_one = |_| {
        let mut game = TypedGame::new(Chess::start(StartOptions::default()));
        while game.status() == Status::Ongoing && game.moves().len() < plies {
            game.play(*game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
        let comments = vec![comment.to_owned(); game.moves().len()];
        pgn::write(&game, &Tags::default(), &comments, GameResult::of(&game))
    };
    (0..DIFFERENT_GAMES).map(write_one).collect()
}

fn replay(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let is_there = |program: &&str| Command::new(program).arg("--version").output().is_ok();
    let peer = ["pgn-extract", "/usr/games/pgn-extract"].into_iter().find(is_there);
    let ours = ("kachel", env!("CARGO_BIN_EXE_kachel"), &["replay"][..]);
    let peer = peer.map(|program| ("pgn-extract", program, &["-r", "--quiet"][..]));
    for (name, count, plies, comment) in
        [("80 plies", 100_000, 80, ""), ("140 scored plies", 10_000, 140, "+0.25/12 0.310s")]
    {
        std::fs::write(&file, games(plies, comment).repeat(count / DIFFERENT_GAMES)).unwrap();
        let mut group = criterion.benchmark_group(format!("replay/{name}"));
        group.throughput(Throughput::Elements(count as u64)).sample_size(10);
        group.sampling_mode(SamplingMode::Flat);
        for (reader, program, flags) in [ours].into_iter().chain(peer) {
            let mut command = Command::new(program);
            command.args(flags).arg(&file).stdout(Stdio::null()).stderr(Stdio::null());
            group.bench_function(reader, |b| {
                b.iter(|| assert!(command.status().unwrap().success()));
            });
        }
    }
}

criterion_group!(benches, replay);
criterion_main!(benches);
