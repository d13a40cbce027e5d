//! How long the player waits for their own move to be confirmed: from connecting, through saving
//! the game, to the end of the answer. The slowest move matters, so this times each one.
//! Then the same beside a large library, how long that takes to list, and what kills lose.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/web/client.rs"]
mod client;
#[path = "../tests/web/kills.rs"]
mod kills;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use client::Board;
use serde_json::{Value, json};

const MOVES: usize = 1000;
const LIBRARY_GAMES: usize = 10_000;
const KILLS: u64 = 50;
const TARGET: Duration = Duration::from_millis(50);

/// Plays on for two people, starting again whenever a game ends, and times each move.
fn play(board: &Board, variant: &str, count: usize) -> Vec<Duration> {
    board.begin(variant, "person", None);
    let mut times = Vec::new();
    while times.len() < count {
        let seen = board.act("uncover");
        let Some(moves) = seen["position"]["moves"].as_array() else {
            board.act("reset");
            continue;
        };
        let step = &moves[times.len() * 7919 % moves.len()]["uci"];
        let preview = board.act_on(&seen, "preview", json!({"move": step}));
        let turn = preview["preview"]["drops"][0].get("uci").unwrap_or(step);
        let started = Instant::now();
        let answer = board.act_on(&seen, "move", json!({"move": turn}));
        times.push(started.elapsed());
        assert_eq!(answer["refusal"], Value::Null);
    }
    times
}

/// Times moves while the engine judges a long game, one position after another.
fn play_during_review(board: &Board, variant: &str) -> Vec<Duration> {
    let long_game = "Nf3 Nf6 Nc3 Nc6 Ng1 Ng8 Nb1 Nb8 ".repeat(100);
    let reviewed = board.begin("chess", "person", Some(&long_game));
    let judge = || board.act_on(&reviewed, "review", json!({}))["review"]["game"].is_null();
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| std::iter::repeat_with(judge).all(|on| on && !done.load(Ordering::Relaxed)));
        let times = play(board, variant, MOVES);
        done.store(true, Ordering::Relaxed);
        times
    })
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

fn time_library(out: &mut impl Write) -> io::Result<()> {
    let (empty, full) = (Board::start(), Board::start());
    let game = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 1-0";
    for _ in 0..LIBRARY_GAMES {
        full.begin("chess", "person", Some(game));
    }
    // Each listing is a new server's first.
    let list = || {
        let restarted = Board::in_folder(&full.folder);
        let started = Instant::now();
        let answer = restarted.request("POST /api/library", "{}");
        let time = started.elapsed();
        assert_eq!(answer.body.matches("\"plies\"").count(), LIBRARY_GAMES);
        time
    };
    let times: Vec<_> = (0..20).map(|_| list()).collect();
    let (slowest, usual) = (times.iter().copied().max().unwrap(), median(times));
    writeln!(out, "\nlisting {LIBRARY_GAMES} games: median {usual:.1?}, slowest {slowest:.1?}")?;
    std::fs::remove_file(full.folder.join("games/index.jsonl"))?;
    writeln!(out, "once, after the index is deleted: {:.1?}", list())?;

    // In turns, so that both meet the same load.
    let mut times = [Vec::new(), Vec::new()];
    for turn in 0..40 {
        times[turn % 2].extend(play([&empty, &full][turn % 2], "chess", MOVES / 20));
    }
    let [without, with] = times.map(median);
    writeln!(out, "a move's median: {without:.2?} with no library, {with:.2?} with that one")
}

fn main() -> io::Result<()> {
    let board = Board::start();
    let mut out = io::stdout();
    writeln!(out, "{:<26}{:>10}{:>10}{:>10}  over {TARGET:?}", "", "median", "99%", "slowest")?;
    for variant in ["chess", "sliding-gap", "schachen"] {
        let runs = [
            ("", play(&board, variant, MOVES)),
            (", in review", play_during_review(&board, variant)),
        ];
        for (condition, mut times) in runs {
            times.sort_unstable();
            let [median, high, slowest] =
                [MOVES / 2, MOVES * 99 / 100, MOVES - 1].map(|at| times[at]);
            let late = times.iter().filter(|&&time| time > TARGET).count();
            let name = format!("{variant}{condition}");
            writeln!(
                out,
                "{name:<26}{median:>10.1?}{high:>10.1?}{slowest:>10.1?}  {late} of {MOVES}"
            )?;
        }
    }
    time_library(&mut out)?;
    writeln!(out, "{KILLS} kills in {} games: nothing is lost", kills::survive(KILLS))
}
