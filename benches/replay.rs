//! Games a second that `kachel replay` reads, the start of the program included.

use std::process::{Command, Stdio};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use kachel::Status;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::internals::record::pgn::{self, GameResult, Tags};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

const GAMES: u64 = 2000;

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
    (0..GAMES).map(write_one).collect()
}

fn replay(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let mut group = criterion.benchmark_group("replay");
    group.throughput(Throughput::Elements(GAMES)).sample_size(10);
    for (name, plies, comment) in
        [("80 plies", 80, ""), ("140 scored plies", 140, "+0.25/12 0.310s")]
    {
        std::fs::write(&file, games(plies, comment)).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
        command.arg("replay").arg(&file).stdout(Stdio::null());
        group.bench_function(name, |b| {
            b.iter(|| assert!(command.output().unwrap().status.success()));
        });
    }
}

criterion_group!(benches, replay);
criterion_main!(benches);
