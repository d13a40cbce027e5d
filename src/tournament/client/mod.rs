//! The client's side of UCI: it runs another engine as a child process, and asks it for moves.
//!
//! [`EngineConfig::parse`] reads the engine's keys, [`UciClient::start`] sets it up, and then come
//! [`UciClient::new_game`] and [`UciClient::search`]. Dropping the client ends the engine.

mod clock;
mod config;
mod failure;
mod info;
mod listener;
mod log;
mod options;
mod perft;
mod process;
mod tether;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

pub use clock::{GameClock, TimeControl};
pub use config::{EngineConfig, STORED_DEFAULT, command_keys};
pub use failure::{Failure, Offence};
pub use info::{SearchInfo, UciScore};
pub use listener::Reply;
pub use log::DialogueLog;
pub use perft::{DivideError, DivideRequest};
pub use process::find_program;

use crate::games::Variant;
use listener::UciMessage;
use process::Process;

/// How often a wait looks whether it was called off.
const POLL: Duration = Duration::from_millis(50);
/// An engine that writes but never answers hangs after this many times its `timeout`.
const CHATTER_TIMEOUTS: u32 = 20;
/// More answers than this, to questions that were not asked, are a flood.
const MAX_STRAY_EVENTS: usize = 1000;

/// How long an answer is waited for.
#[derive(Clone, Copy)]
enum Patience {
    Until(Instant),
    /// Until the engine has been silent for this long.
    Silence(Duration),
}

pub struct UciClient<'a> {
    pub config: &'a EngineConfig,
    /// What the engine calls itself.
    pub id_name: Option<String>,
    /// The options that were not set, where the configuration forgives that.
    pub warnings: Vec<String>,
    declared: Vec<options::Declared>,
    process: Process,
    called_off: &'a AtomicBool,
    /// The move, as UCI text, that the engine is pondering on.
    pondering: Option<String>,
    /// Whether the engine may be asked anything more.
    is_sound: bool,
    /// Whether its perft is known to end in a total.
    writes_totals: bool,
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
        let refusal =
            client.synchronise().map_err(|why| format!("it {why} before it says readyok"))?;
        refusal.map_or(Ok(client), |reason| Err(format!("it refuses its options: {reason}")))
    }

    /// Starts an engine and sets its options, with no `isready`, which a young engine may not know.
    pub fn connect(
        config: &'a EngineConfig,
        variant: Variant,
        chess960: bool,
        called_off: &'a AtomicBool,
    ) -> Result<Self, String> {
        let client = Self::spawn(config, false, called_off);
        let mut client = client.map_err(|error| format!("it cannot be started: {error}"))?;
        client.process.send([&config.first_lines[..], &["uci".into()]].concat().join("\n"));
        let patience = Patience::Silence(config.start_timeout.unwrap_or(config.timeout));
        let introduction = client.wait(patience, |event| match event {
            UciMessage::UciOk(introduction) => Some(introduction),
            _ => None,
        });
        let introduction = introduction.map_err(|why| format!("it {why} before it says uciok"))?;
        let declared = &introduction.options;
        for command in
            options::setup_commands(declared, config, variant, chess960, &mut client.warnings)?
        {
            client.process.send(command);
        }
        (client.id_name, client.declared) = (introduction.name, introduction.options);
        Ok(client)
    }

    fn spawn(
        config: &'a EngineConfig,
        forwards_lines: bool,
        called_off: &'a AtomicBool,
    ) -> std::io::Result<Self> {
        Ok(Self {
            config,
            id_name: None,
            warnings: Vec::new(),
            declared: Vec::new(),
            process: Process::spawn(config, forwards_lines)?,
            called_off,
            pondering: None,
            is_sound: true,
            writes_totals: false,
        })
    }

    /// The value that an option was given, or else its default.
    pub fn option(&self, name: &str) -> Option<String> {
        let declared =
            self.declared.iter().find(|option| option.name.eq_ignore_ascii_case(name))?;
        let given = self.config.options.iter().find(|(given, _)| given.eq_ignore_ascii_case(name));
        given.map(|(_, value)| value.clone()).or_else(|| declared.default.clone())
    }

    /// Whether it is asked to ponder, and can.
    pub fn ponders(&self) -> bool {
        self.config.ponder && self.declared.iter().any(|it| it.name.eq_ignore_ascii_case("Ponder"))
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
        self.synchronise().map(drop)
    }

    /// Gives any error that the engine has reported meanwhile.
    fn synchronise(&mut self) -> Result<Option<String>, Failure> {
        self.process.send("isready".into());
        self.wait(
            Patience::Silence(self.config.ready_timeout.unwrap_or(self.config.timeout)),
            |event| match event {
                UciMessage::ReadyOk(refusal) => Some(refusal),
                _ => None,
            },
        )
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
        self.wait(
            deadline.map_or(Patience::Silence(self.config.timeout), Patience::Until),
            |event| match event {
                UciMessage::BestMove(reply) => Some(reply),
                _ => None,
            },
        )
    }

    /// Waits for the event that `wanted` takes.
    fn wait<T>(
        &mut self,
        patience: Patience,
        wanted: impl Fn(UciMessage) -> Option<T>,
    ) -> Result<T, Failure> {
        let start = Instant::now();
        let (mut last_heard, mut strays, mut has_exited) = (start, 0, false);
        let failure = loop {
            let (deadline, offence_at_deadline) = match patience {
                Patience::Until(deadline) => (deadline, Offence::Late),
                Patience::Silence(time) => {
                    let deadline = (last_heard + time).min(start + time * CHATTER_TIMEOUTS);
                    (deadline, Offence::Hang(start.elapsed()))
                }
            };
            let left = deadline.saturating_duration_since(Instant::now());
            let offence =
                match self.process.receive(if has_exited { 4 * POLL } else { left.min(POLL) }) {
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
                    // A child of its own may hold the pipe open. One more wait has let its last lines in.
                    Err(_) if has_exited => Offence::Crash(self.process.cause_of_death()),
                    Err(_) if self.process.has_exited() => {
                        has_exited = true;
                        continue;
                    }
                    Err(_) if left.is_zero() => offence_at_deadline,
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
