//! Time and memory of the program on an input of the usual size, and on one ten times as large.
//! It needs GNU `time`, which tells the peak of memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::internals::record::pgn::{self, GameResult, Tags};
use kachel::{Variant, with_rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// One game is read this many times, so that the start of the program does not hide it.
const REPEATS: usize = 100;
const ROUNDS: usize = 3;

/// Random moves, past any draw.
fn random_game<G: Rules>(plies: usize, seed: u64) -> TypedGame<G> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = TypedGame::new(G::start(StartOptions::default()));
    while game.moves().len() < plies {
        match game.position().legal_moves().choose(&mut rng) {
            Some(&mv) => game.play(mv).unwrap(),
            None => game = TypedGame::new(game.start().clone()),
        }
    }
    game
}

fn as_pgn<G: Rules>(game: &TypedGame<G>) -> String {
    pgn::write(game, &Tags::default(), &[], GameResult::Unfinished)
}

fn as_uci<G: Rules>(game: &TypedGame<G>) -> String {
    let moves: Vec<_> = game.history().map(|(position, mv)| position.uci(mv)).collect();
    let search = format!("position startpos moves {}\ngo depth 1\n", moves.join(" "));
    format!("setoption name UCI_Variant value {}\n{}", G::VARIANT, search.repeat(REPEATS))
}

fn suite(lines: usize) -> String {
    let line = |seed| {
        let position = random_game::<Chess>(10, seed).position().clone();
        format!("{} ;D1 {}\n", position.fen(), position.count_moves())
    };
    let lines_with_moves = (0..).map(line).filter(|line| !line.ends_with(" 0\n"));
    lines_with_moves.take(100).collect::<String>().repeat(lines / 100)
}

/// Each entry has a key of its own, and the move e2-e4.
fn polyglot(entries: usize) -> Vec<u8> {
    (1..=entries as u128).flat_map(|key| (key << 64 | 0o1434 << 48).to_be_bytes()).collect()
}

/// Milliseconds and MiB. The program runs in `folder` and reads its file `commands`.
fn measure(folder: &Path, arguments: &str) -> (f64, f64) {
    let mut command = Command::new("time");
    command.args(["--format=%M", env!("CARGO_BIN_EXE_kachel")]).args(arguments.split_whitespace());
    command.stdin(std::fs::File::open(folder.join("commands")).unwrap()).stdout(Stdio::piped());
    let started = Instant::now();
    let output = command.current_dir(folder).output().expect("GNU time is installed");
    let milliseconds = started.elapsed().as_secs_f64() * 1e3;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success() && !stdout.contains("error"), "{stdout}{stderr}");
    (milliseconds, stderr.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0)
}

/// `files` gives the content of the files `input` and `commands` for a size.
fn compare(what: &str, usual: usize, arguments: &str, files: impl Fn(usize) -> [Vec<u8>; 2]) {
    let folder = tempfile::tempdir().unwrap();
    let [small, large] = [usual, 10 * usual].map(|size| {
        for (name, content) in ["input", "commands"].into_iter().zip(files(size)) {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let rounds = (0..ROUNDS).map(|_| measure(folder.path(), arguments));
        rounds.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap()
    });
    let (time, memory) = (large.0 / small.0, large.1 / small.1);
    println!(
        "{usual:>7} {what:<36}{:>7.1} ms x {time:>4.1} {:>6.1} MiB x {memory:.1}",
        small.0, small.1
    );
}

fn main() {
    let input = |text: String| [text.into_bytes(), Vec::new()];
    for &variant in Variant::ALL {
        compare(&format!("plies of {variant} over UCI"), 200, "", |plies| {
            [Vec::new(), with_rules!(variant, G => as_uci(&random_game::<G>(plies, 1))).into()]
        });
        compare(&format!("plies of {variant} in PGN"), 200, "replay input", |plies| {
            input(with_rules!(variant, G => as_pgn(&random_game::<G>(plies, 1))).repeat(REPEATS))
        });
    }
    compare("games in PGN", 2000, "replay input", |games| {
        input(as_pgn(&random_game::<Chess>(80, 1)).repeat(games))
    });
    compare("games to analyse", 100, "analyse input --nodes 100", |games| {
        input(as_pgn(&random_game::<Chess>(20, 1)).repeat(games))
    });
    compare("lines of a suite", 10_000, "perft --suite input", |lines| input(suite(lines)));
    let one_game = "match --engine --engine --each depth=1 --games 1 --openings input";
    compare("openings of a match", 30_000, one_game, |lines| input(suite(lines)));
    compare("entries of a Polyglot book", 1_000_000, "", |entries| {
        [polyglot(entries), b"setoption name BookFile value input\ngo depth 1\n".into()]
    });
}
