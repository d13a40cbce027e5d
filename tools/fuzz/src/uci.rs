//! Lines of UCI, carried out by an engine as far as that is quick and touches no file.

use std::sync::mpsc;

use kachel::internals::engine::{Event, Go, Limits};
use kachel::internals::uci::Session;
use kachel::internals::uci::command::{self, Command};
use kachel::internals::uci::input;

use crate::accepted;

const COSTLY_OPTIONS: [&str; 4] = ["Hash", "Threads", "BookFile", "SyzygyPath"];
const NODES: u64 = 300;
const SEARCHES: usize = 2;

pub fn uci(data: &[u8]) {
    let mut engine = Session::new().expect("an engine");
    engine.set_option("Hash", "1").expect("a small table");
    engine.set_option("Seed", "1").expect("a fixed seed");
    let (mut searches, mut is_stale) = (0, false);
    for line in input::lines(data).flatten() {
        match accepted(command::parse(&line).0) {
            Some(Command::SetOption { name, value })
                if !COSTLY_OPTIONS.iter().any(|costly| costly.eq_ignore_ascii_case(&name)) =>
            {
                accepted(engine.set_option(&name, &value));
            }
            Some(Command::Position { start, moves }) => {
                let moves: Vec<_> = moves.split_whitespace().collect();
                is_stale = accepted(engine.set_position(start.as_deref(), &moves)).is_none();
            }
            Some(Command::Eval) => assert!(!engine.explain().is_empty()),
            Some(Command::Go(go)) if searches < SEARCHES && !is_stale => {
                searches += 1;
                search(&mut engine, *go);
            }
            _ => {}
        }
    }
}

/// The answer is a legal move, unless there is none.
fn search(engine: &mut Session, go: Go) {
    let limits = Limits { nodes: Some(NODES), move_time: None, ..go.limits };
    let go = Go { limits, infinite: false, ponder: false, ..go };
    let (sender, answers) = mpsc::channel();
    let started = engine.go(go, move |event| {
        if let Event::BestMove { best, .. } = event {
            sender.send(best).expect("the answer is awaited");
        }
    });
    if accepted(started).is_none() {
        return;
    }
    let best = answers.recv().expect("every search answers");
    let (sender, counts) = mpsc::channel();
    let send = move |moves| sender.send(moves).expect("the count is awaited");
    engine.perft(1, send).expect("a thread");
    let moves = counts.recv().ok().flatten().expect("the count is not stopped");
    match best {
        Some(best) => assert!(moves.iter().any(|(mv, _)| *mv == best), "{best} is illegal"),
        None => assert_eq!(moves, []),
    }
}
