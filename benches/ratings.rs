//! The time and the memory that `kachel ratings` takes for a million games among 100 players.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use kachel::Status;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::internals::record::pgn::{self, GameResult, Tags};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const GAMES: usize = 1_000_000;
const PLAYERS: u32 = 100;

/// The moves of a random game, with `comment` after each, up to the result.
fn moves(plies: usize, comment: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    let mut game = TypedGame::new(Chess::start(StartOptions::default()));
    while game.status() == Status::Ongoing && game.moves().len() < plies {
        game.play(*game.position().legal_moves().choose(rng).unwrap()).unwrap();
    }
    let comments = vec![comment.to_owned(); game.moves().len()];
    let text = pgn::write(&game, &Tags::default(), &comments, GameResult::Unfinished);
    text.split_once("\n\n").unwrap().1.replace("*\n\n", "")
}

fn write_games(path: &Path, plies: usize, comment: &str) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let samples: Vec<_> = (0..100).map(|_| moves(plies, comment, &mut rng)).collect();
    let mut file = BufWriter::new(File::create(path).unwrap());
    for (round, moves) in samples.iter().cycle().take(GAMES).enumerate() {
        let white = rng.random_range(0..PLAYERS);
        let black = (white + rng.random_range(1..PLAYERS)) % PLAYERS;
        let result = ["1-0", "1/2-1/2", "0-1"].choose(&mut rng).unwrap();
        write!(
            file,
            "[Event \"Bench\"]\n[Site \"?\"]\n[Date \"2024.02.29\"]\n[Round \"{round}\"]\n\
             [White \"Engine {white}\"]\n[Black \"Engine {black}\"]\n[Result \"{result}\"]\n\n\
             {moves}{result}\n\n"
        )
        .unwrap();
    }
    file.into_inner().unwrap().sync_all().unwrap();
}

/// Of the largest child process so far.
#[cfg(target_os = "linux")]
fn peak_mebibytes() -> Option<f64> {
    // SAFETY: the structure is plain numbers, and the call writes nothing else.
    let (status, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage), usage)
    };
    (status == 0).then(|| usage.ru_maxrss as f64 / 1024.0)
}

#[cfg(not(target_os = "linux"))]
fn peak_mebibytes() -> Option<f64> {
    None
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    for (name, plies, comment) in
        [("80 plies", 80, ""), ("140 scored plies", 140, "+0.25/12 0.310s")]
    {
        write_games(&file, plies, comment);
        let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
        command.args(["ratings", "--json"]).arg(&file).stderr(Stdio::inherit());
        let start = Instant::now();
        let output = command.output().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        let ratings: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(ratings["games"], GAMES);
        let size = file.metadata().unwrap().len() >> 20;
        let memory = peak_mebibytes().map(|peak| format!(", {peak:.0} MiB of memory"));
        println!("{name}, a file of {size} MiB: {seconds:.1} s{}", memory.unwrap_or_default());
    }
}
