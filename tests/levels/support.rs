//! Asking an engine in this process for a move.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use kachel::internals::engine::{Event, Go, Info, Limits};
use kachel::internals::uci::Session;

pub type Settings = &'static [(&'static str, &'static str)];

pub const EASY: Settings = &[("Level", "Easy")];
pub const NORMAL: Settings = &[("Level", "Normal")];
pub const HARD: Settings = &[("Level", "Hard")];
pub const CRAZY: Settings = &[("Level", "Crazy")];
pub const LOW_DIAL: Settings = &[("UCI_LimitStrength", "true"), ("UCI_Elo", "400")];
pub const HIGH_DIAL: Settings = &[("UCI_LimitStrength", "true"), ("UCI_Elo", "1900")];
pub const LIMITED: [Settings; 5] = [EASY, NORMAL, HARD, LOW_DIAL, HIGH_DIAL];

pub struct Answer {
    pub best: String,
    /// The last line of each rank.
    pub lines: Vec<Info>,
}

pub fn engine(settings: &[(&str, &str)]) -> Session {
    let mut engine = Session::new().unwrap();
    for (name, value) in [("Hash", "1"), ("Seed", "1")].iter().chain(settings) {
        engine.set_option(name, value).unwrap();
    }
    engine
}

/// A move in a game, with so much time that only the nodes end it.
pub fn in_game() -> Go {
    let move_time = Some(Duration::from_hours(1));
    Limits { move_time, nodes: Some(20_000), ..Limits::default() }.into()
}

pub fn start(engine: &mut Session, go: Go) -> Receiver<Event> {
    let (sender, events) = mpsc::channel();
    engine.go(go, move |event| drop(sender.send(event))).unwrap();
    events
}

/// Waits for the answer, and checks that a scored line announced it.
pub fn finish(events: &Receiver<Event>) -> Answer {
    let mut lines = Vec::new();
    loop {
        match events.recv_timeout(Duration::from_mins(2)).unwrap() {
            Event::Info(info) => {
                lines.truncate(info.multipv - 1);
                lines.push(info);
            }
            Event::Remark(_) | Event::CurrMove { .. } => {}
            Event::BestMove { best, .. } => {
                assert_eq!(lines[0].pv.first(), best.as_ref());
                return Answer { best: best.unwrap(), lines };
            }
        }
    }
}

pub fn ask(engine: &mut Session, go: Go) -> Answer {
    finish(&start(engine, go))
}

/// The moves chosen under the seeds from 1 to `count`.
pub fn choices(engine: &mut Session, count: u32) -> Vec<String> {
    let choose = |seed: u32| {
        engine.set_option("Seed", &seed.to_string()).unwrap();
        ask(engine, in_game()).best
    };
    (1..=count).map(choose).collect()
}
