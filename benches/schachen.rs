//! Schachen's speed goals, in one run on an idle machine: `cargo bench --bench schachen`.
//!
//! Perft is compared with the chess perft of the program that `STOCKFISH` names, by default
//! `stockfish`. The exit status is 1 if a goal is missed.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use kachel::internals::board::Color;
use kachel::internals::eval::schachen::SchachenEvaluator;
use kachel::internals::games::schachen::{Move, Schachen};
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::perft;
use kachel::internals::record::{Epd, TypedGame};
use kachel::internals::search::{
    Limits, Report, Request, Searcher, Signals, TranspositionTable, Update,
};
use kachel::{Status, Variant};

type Fallible<T> = Result<T, Box<dyn Error>>;

const POSITIONS: usize = 20;
const PERFT_SHARE_GOAL: f64 = 0.25;
const DEPTH_GOAL: u32 = 6;

/// Each iteration's report, from a fresh search.
fn search(game: &TypedGame<Schachen>, limits: Limits) -> Fallible<Vec<Report<Move>>> {
    let (table, mut reports) = (TranspositionTable::new(16)?, Vec::new());
    let (request, signals) = (Request::new(game.view(), limits), Signals::default());
    let mut listener = |update: Update<Move>| {
        if let Update::Pv(report) = update {
            reports.push(report.clone());
        }
    };
    Searcher::<SchachenEvaluator>::default().search(&request, &table, &signals, &mut listener);
    Ok(reports)
}

/// The last position of a self-play game of at most `plies` that goes on and passes `test`.
fn self_play(
    deal: u32,
    plies: usize,
    test: impl Fn(&TypedGame<Schachen>) -> bool,
) -> Fallible<Option<Schachen>> {
    let mut game =
        TypedGame::new(Schachen::start(StartOptions { deal, ..StartOptions::default() }));
    let mut found = None;
    while game.status() == Status::Ongoing && game.moves().len() <= plies {
        found = test(&game).then_some(*game.position()).or(found);
        let reports = search(&game, Limits { nodes: Some(5000), ..Limits::default() })?;
        game.play(reports.last().ok_or("the search found no move")?.pv[0])?;
    }
    Ok(found)
}

/// A position from ply 6 on in which both hands are full.
fn with_full_hands(game: &TypedGame<Schachen>) -> bool {
    let is_full = |owner| game.position().stock(owner).hand.size() == 3;
    game.moves().len() >= 6 && Color::ALL.into_iter().all(is_full)
}

/// A position in which nothing can be dropped: the hardest case for leaves per second.
fn with_empty_hands(game: &TypedGame<Schachen>) -> bool {
    Color::ALL.into_iter().all(|owner| game.position().stock(owner).hand.size() == 0)
}

fn gather(
    plies: fn(u32) -> u32,
    test: fn(&TypedGame<Schachen>) -> bool,
) -> Fallible<Vec<Schachen>> {
    let found = (1..).filter_map(|deal| self_play(deal, plies(deal) as usize, test).transpose());
    found.take(POSITIONS).collect()
}

fn leaves_per_second(positions: &[Schachen], depth: u32) -> f64 {
    let (settings, stop, started) =
        (perft::Settings::default(), AtomicBool::new(false), Instant::now());
    let counts =
        positions.iter().filter_map(|position| perft::count(position, depth, &settings, &stop));
    counts.sum::<u64>() as f64 / started.elapsed().as_secs_f64()
}

fn stockfish_leaves_per_second() -> Fallible<f64> {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors/speed.epd");
    let program = std::env::var_os("STOCKFISH").unwrap_or("stockfish".into());
    let mut child = Command::new(&program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot start {}: {error}", program.display()))?;
    let mut input = child.stdin.take().ok_or("no pipe to Stockfish")?;
    let mut output = BufReader::new(child.stdout.take().ok_or("no pipe from Stockfish")?).lines();
    let mut ask = |command: String, answer: &str| -> Fallible<String> {
        writeln!(input, "{command}")?;
        let found = output.by_ref().map_while(Result::ok).find(|line| line.starts_with(answer));
        Ok(found.ok_or("Stockfish gave no answer")?[answer.len()..].to_owned())
    };
    ask("isready".into(), "readyok")?;
    let (mut leaves, started) = (0, Instant::now());
    for epd in
        std::fs::read_to_string(suite)?.lines().filter_map(|line| Epd::parse(line, Variant::Chess))
    {
        let command =
            format!("position fen {}\ngo perft {}", epd.position, &epd.operations[0].0[1..]);
        leaves += ask(command, "Nodes searched: ")?.parse::<u64>()?;
    }
    let speed = leaves as f64 / started.elapsed().as_secs_f64();
    drop(input);
    child.wait()?;
    Ok(speed)
}

fn main() -> Fallible<ExitCode> {
    let (mut out, mut passes) = (io::stdout().lock(), true);
    let full = gather(|deal| 6 + deal * 7 % 25, with_full_hands)?;
    let empty = gather(|_| 40, with_empty_hands)?;

    let reference = stockfish_leaves_per_second()?;
    writeln!(out, "Stockfish, chess perft: {:.0} M leaves/s", reference / 1e6)?;
    for (name, positions, depth) in [("full hands", &full, 4), ("empty hands", &empty, 5)] {
        let speed = leaves_per_second(positions, depth);
        let share = speed / reference;
        writeln!(out, "perft {depth}, {name}: {:.0} M leaves/s, {share:.2} of that", speed / 1e6)?;
        passes &= share >= PERFT_SHARE_GOAL;
    }

    let limits = Limits { move_time: Some(Duration::from_secs(1)), ..Limits::default() };
    for position in full {
        let reports = search(&TypedGame::new(position), limits)?;
        // The last report may be of an iteration that was cut short.
        let [.., whole, last] = &reports[..] else { return Err("no iteration ended".into()) };
        let speed = last.nodes as f64 / last.elapsed.as_secs_f64();
        writeln!(out, "depth {:>3}, {speed:>8.0} nodes/s: {}", whole.depth, position.fen())?;
        passes &= whole.depth >= DEPTH_GOAL;
    }
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
