//! Games a second at `nodes=1`, where the referee is much of the cost, beside fastchess.
//!
//! Both get the same line and play the same games. `$FASTCHESS` names that program, or `PATH` has
//! it; `$ENGINE` names the engine, or it is Kachel.

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;
use kachel::internals::record::opening::random_opening;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

const ROUNDS: usize = 50;
const KACHEL: &str = env!("CARGO_BIN_EXE_kachel");

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rng, mut book) = (Xoshiro256PlusPlus::seed_from_u64(1), String::new());
    for _ in 0..ROUNDS {
        writeln!(book, "{}", random_opening::<Chess>(&mut rng).fen()).unwrap();
    }
    std::fs::write(folder.path().join("book.epd"), book).unwrap();
    let fastchess = std::env::var("FASTCHESS").unwrap_or_else(|_| "fastchess".into());
    let engine = format!("cmd={}", std::env::var("ENGINE").unwrap_or_else(|_| KACHEL.into()));
    for concurrency in [1, 2] {
        let line = format!(
            "-engine name=A -engine name=B -rounds {ROUNDS} -repeat -concurrency {concurrency} \
             -openings file=book.epd format=epd -pgnout file=games.pgn append=false \
             -each nodes=1 option.Hash=1"
        );
        let speed = |program: &str, first: &[&str]| {
            let mut command = Command::new(program);
            command.args(first).args(line.split(' ')).arg(&engine).current_dir(folder.path());
            let start = Instant::now();
            let output = command.output().ok()?;
            let games = String::from_utf8_lossy(&output.stdout).matches("Finished game").count();
            assert_eq!(games, 2 * ROUNDS, "{program}: {output:?}");
            Some(games as f64 / start.elapsed().as_secs_f64())
        };
        let rounds = [(); 3].map(|()| [speed(KACHEL, &["match"]), speed(&fastchess, &[])]);
        let [ours, theirs] =
            [0, 1].map(|at| rounds.iter().filter_map(|round| round[at]).reduce(f64::max));
        let ours = ours.expect("Kachel runs");
        let peer = theirs.map_or("; fastchess was not found".into(), |theirs| {
            format!(", fastchess {theirs:.1}: {:.2} times as many", ours / theirs)
        });
        println!("concurrency {concurrency}: {ours:.1} games a second{peer}");
    }
}
