//! The searches of the static site, each engine in a web worker of its own.
//!
//! [`BoardEngine`] lives in the worker that answers the page. It writes each search down as a job,
//! which `tools/site/page/site/engines.js` takes to [`run_job`] in another worker.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Choice, Purpose, Role, TimeLeft};
use crate::engine::{Engine, Event, Signals};
use crate::games::Variant;
use crate::platform::call_host;
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::game::text::GameText;

thread_local! {
    /// In the worker that answers the page: who hears of each engine's running search.
    static LISTENERS: RefCell<BTreeMap<&'static str, Sender<Event>>> = RefCell::default();
    /// In an engine's worker. It is kept for as long as the game and the role stay the same.
    static ENGINE: RefCell<Option<(Purpose, Engine)>> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
struct Job {
    variant: Variant,
    game: GameText,
    role: Role,
    clock: Option<TimeLeft>,
}

fn job(game: &AnyGame, role: Role, clock: Option<TimeLeft>) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&Job { variant: game.variant(), game: GameText::of(game), role, clock })
}

const fn worker_name(role: Role) -> &'static str {
    match role {
        Role::Play(_) => "opponent",
        Role::Hint => "hints",
        Role::BestLines => "lines",
    }
}

#[derive(Default)]
pub struct BoardEngine {
    running: Option<&'static str>,
}

impl BoardEngine {
    /// Nothing can wait here. So the first call refuses, the page runs the job, and then it repeats
    /// the request with the result. An action must therefore change nothing before it calls this.
    #[allow(clippy::unused_self, reason = "the same interface as with threads")]
    pub fn think(
        &mut self,
        game: &AnyGame,
        role: Role,
        clock: Option<TimeLeft>,
    ) -> Result<Choice, Refusal> {
        let result = call_host("think", worker_name(role), &job(game, role, clock)?);
        let result = result.ok_or("The engine was stopped.")?;
        Ok(serde_json::from_slice::<Result<Choice, String>>(&result)??)
    }

    /// Ends any earlier search. The engine looks only at what the side to move may know.
    pub fn start(
        &mut self,
        game: &AnyGame,
        role: Role,
        clock: Option<TimeLeft>,
    ) -> Result<Receiver<Event>, Refusal> {
        let (name, (sender, events)) = (worker_name(role), mpsc::channel());
        call_host("start", name, &job(game, role, clock)?);
        LISTENERS.with_borrow_mut(|listeners| listeners.insert(name, sender));
        self.running = Some(name);
        Ok(events)
    }

    pub fn stop(&self) {
        self.running.and_then(|name| call_host("stop", name, &[]));
    }
}

/// Hands on what the running searches have found since the last request.
pub fn deliver_events() {
    LISTENERS.with_borrow(|listeners| {
        for (name, listener) in listeners {
            while let Some(event) = call_host("next-event", name, &[]) {
                let _ = listener.send(serde_json::from_slice(&event).expect("our own JSON"));
            }
        }
    });
}

/// Searches, tells the worker of each event, and returns what [`BoardEngine::think`] waits for.
pub fn run_job(job: &[u8]) -> String {
    let result = search(job).map_err(|error| error.to_string());
    serde_json::to_string(&result).expect("plain data")
}

fn search(job: &[u8]) -> Result<Choice, Refusal> {
    let Job { variant, game, role, clock } = serde_json::from_slice(job)?;
    let game = game.play(variant)?;
    let purpose = Purpose::of(&game, role);
    let kept = ENGINE.take().filter(|(earlier, _)| *earlier == purpose);
    let mut engine = kept.map_or_else(|| purpose.engine(), |(_, engine)| Ok(engine))?;
    let lines = engine.search_with(&game, role.go(clock), &Signals::default(), |event| {
        call_host("event", "", &serde_json::to_vec(&event).expect("plain data"));
    })?;
    ENGINE.set(Some((purpose, engine)));
    let time = lines.first().map_or(Duration::ZERO, |line| line.elapsed);
    Choice::new(lines.into_iter().flat_map(|line| line.pv).next(), time)
}
