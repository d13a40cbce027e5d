//! The client's side of UCI: it runs another engine as a child process, and asks it for moves.
//!
//! [`EngineConfig::parse`] reads the engine's keys, [`UciClient::start`] sets it up, and then come
//! [`UciClient::new_game`] and [`UciClient::search`]. Dropping the client ends the engine.

mod clock;
mod config;
mod divide;
mod failure;
mod listener;
mod options;
mod process;
mod tether;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

pub use clock::GameClock;
pub use config::EngineConfig;
pub use divide::DivideError;
pub use failure::{Failure, Offence};
pub use listener::{Reply, SearchInfo, UciScore};

use crate::games::Variant;
use listener::UciMessage;
use process::Process;

/// How often a wait looks whether it was called off.
const POLL: Duration = Duration::from_millis(50);
/// An engine that writes but never answers hangs after this many times its `timeout`.
const CHATTER_TIMEOUTS: u32 = 20;
/// More answers than this, to questions that were not asked, are a flood.
const MAX_STRAY_EVENTS: usize = 1000;

pub struct UciClient<'a> {
    pub config: &'a EngineConfig,
    /// What the engine calls itself.
    pub id_name: Option<String>,
    process: Process,
    called_off: &'a AtomicBool,
    /// The move, as UCI text, that the engine is pondering on.
    pondering: Option<String>,
    /// Whether the engine may be asked anything more.
    is_sound: bool,
}

impl<'a> UciClient<'a> {
    /// Starts an engine and waits until it is ready, or says why that failed. Every wait ends soon
    /// after `called_off` is raised.
    pub fn start(
        config: &'a EngineConfig,
        variant: Variant,
        chess960: bool,
        called_off: &'a AtomicBool,
    ) -> Result<Self, String> {
        let mut client = Self::connect(config, variant, chess960, called_off)?;
        client.synchronise().map_err(|failure| format!("it {failure} before it says readyok"))?;
        Ok(client)
    }

    /// Starts an engine and sets its options, with no `isready`, which a young engine may not know.
    pub fn connect(
        config: &'a EngineConfig,
        variant: Variant,
        chess960: bool,
        called_off: &'a AtomicBool,
    ) -> Result<Self, String> {
        let process = Process::spawn(config).map_err(|e| format!("it cannot be started: {e}"))?;
        let mut client =
            Self { config, id_name: None, process, called_off, pondering: None, is_sound: true };
        client.process.send("uci".into());
        let introduction = client.wait(None, |event| match event {
            UciMessage::UciOk(introduction) => Some(introduction),
            _ => None,
        });
        let introduction = introduction.map_err(|why| format!("it {why} before it says uciok"))?;
        for command in options::setup_commands(&introduction.options, config, variant, chess960)? {
            client.process.send(command);
        }
        client.id_name = introduction.name;
        Ok(client)
    }

    /// Whether the engine can play another game without a restart.
    pub fn is_fit(&mut self) -> bool {
        self.is_sound && !self.process.has_exited()
    }

    pub const fn dismiss(&mut self) {
        self.is_sound = false;
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.process.send("ucinewgame".into());
        self.synchronise()
    }

    fn synchronise(&mut self) -> Result<(), Failure> {
        self.process.send("isready".into());
        self.wait(None, |event| matches!(event, UciMessage::ReadyOk).then_some(()))
    }

    /// Gets a move, and the time that it took. `last_move` is the opponent's, as UCI text.
    pub fn search(
        &mut self,
        position: &str,
        last_move: Option<&str>,
        clocks: &str,
        allowance: Option<Duration>,
    ) -> Result<(Reply, Duration), Failure> {
        let command = if self.pondering.take_if(|guess| Some(&**guess) == last_move).is_some() {
            "ponderhit".into()
        } else {
            self.stop_pondering()?;
            format!("{position}\ngo{clocks}{}", self.limits())
        };
        let start = Instant::now();
        self.process.send(command);
        let deadline = allowance.map(|allowance| start + allowance + self.config.margin);
        let reply = self.wait_for_move(deadline)?;
        if deadline.is_some_and(|deadline| reply.arrival > deadline) {
            return Err(Offence::Late.into());
        }
        let elapsed = reply.arrival.saturating_duration_since(start);
        Ok((reply, elapsed))
    }

    /// Lets the engine think on `position`, which ends with the move `guess`.
    pub fn ponder(&mut self, position: &str, guess: String, clocks: &str) {
        self.process.send(format!("{position}\ngo ponder{clocks}{}", self.limits()));
        self.pondering = Some(guess);
    }

    pub fn stop_pondering(&mut self) -> Result<(), Failure> {
        if self.is_sound && self.pondering.take().is_some() {
            self.process.send("stop".into());
            self.wait_for_move(None)?;
        }
        Ok(())
    }

    fn limits(&self) -> String {
        let limit =
            |name, limit: Option<u64>| limit.map_or(String::new(), |n| format!(" {name} {n}"));
        limit("depth", self.config.depth) + &limit("nodes", self.config.nodes)
    }

    fn wait_for_move(&mut self, deadline: Option<Instant>) -> Result<Reply, Failure> {
        self.wait(deadline, |event| match event {
            UciMessage::BestMove(reply) => Some(reply),
            _ => None,
        })
    }

    /// Waits for the event that `wanted` takes: until the deadline, or else while the engine lives.
    fn wait<T>(
        &mut self,
        deadline: Option<Instant>,
        wanted: impl Fn(UciMessage) -> Option<T>,
    ) -> Result<T, Failure> {
        let (start, timeout) = (Instant::now(), self.config.timeout);
        let (mut last_heard, mut strays) = (start, 0);
        let failure = loop {
            let hang = (last_heard + timeout).min(start + timeout * CHATTER_TIMEOUTS);
            let left = deadline.unwrap_or(hang).saturating_duration_since(Instant::now());
            let offence = match self.process.receive(left.min(POLL)) {
                _ if self.called_off.load(Ordering::Relaxed) => break Failure::CalledOff,
                Ok(UciMessage::Flood) => Offence::Flood,
                Ok(event) => match wanted(event) {
                    Some(answer) => return Ok(answer),
                    None if strays == MAX_STRAY_EVENTS => Offence::Flood,
                    None => {
                        strays += 1;
                        continue;
                    }
                },
                Err(RecvTimeoutError::Disconnected) => {
                    Offence::Crash(self.process.cause_of_death())
                }
                Err(_) if left.is_zero() && deadline.is_some() => Offence::Late,
                Err(_) if left.is_zero() => Offence::Hang(start.elapsed()),
                Err(_) => {
                    if self.process.was_heard() {
                        last_heard = Instant::now();
                    }
                    continue;
                }
            };
            break offence.into();
        };
        self.dismiss();
        Err(failure)
    }
}

impl Drop for UciClient<'_> {
    fn drop(&mut self) {
        if self.is_sound {
            self.process.quit();
        }
    }
}
