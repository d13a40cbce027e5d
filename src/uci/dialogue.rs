//! The order of things: which commands act at once, and which wait for the search to end.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use super::command::{self, Command, CommandError};
use super::input::{MAX_LINE_BYTES, TooLong};
use super::session::SessionError;
use super::{Session, log, output};
use crate::engine::{EngineError, Event, Go, bench};

/// How much input may wait for the end of a search.
const MAX_WAITING_BYTES: usize = 64 << 20;

pub enum Message {
    /// A line, and when it was read.
    Line(Result<String, TooLong>, Instant),
    EndOfInput,
    /// A search or a count has written its answer.
    Answered,
}

/// A command that waits for its turn.
struct Waiting {
    command: Result<Command, CommandError>,
    warning: Option<String>,
    /// Its place in the input, from 1.
    number: u64,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Idle,
    /// `is_open_ended` if only the client can end the search.
    Searching {
        is_open_ended: bool,
    },
    Pondering {
        is_infinite: bool,
    },
    Counting,
}

pub struct Dialogue {
    session: Session,
    sender: SyncSender<Message>,
    activity: Activity,
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
    lines_read: u64,
    /// The places of the last `stop` and `ponderhit`. They also hold for earlier, waiting searches.
    last_stop: u64,
    last_ponder_hit: u64,
    has_input_ended: bool,
    /// When the last search or count ended. The time of the next does not start before that.
    answered_at: Instant,
}

impl Dialogue {
    pub fn new(sender: SyncSender<Message>) -> Result<Self, EngineError> {
        Ok(Self {
            session: Session::new()?,
            sender,
            activity: Activity::Idle,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            lines_read: 0,
            last_stop: 0,
            last_ponder_hit: 0,
            has_input_ended: false,
            answered_at: Instant::now(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.has_input_ended && self.activity == Activity::Idle
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Line(..) if self.has_input_ended => {}
            Message::Line(line, read_at) => self.read(line, read_at),
            Message::EndOfInput => self.has_input_ended = true,
            Message::Answered => {
                (self.activity, self.answered_at) = (Activity::Idle, Instant::now());
            }
        }
        while self.activity == Activity::Idle
            && let Some(Waiting { command, warning, number, bytes }) = self.waiting.pop_front()
        {
            self.waiting_bytes -= bytes;
            output::warning(warning);
            let awaits_move = matches!(command, Ok(Command::Go(_)) | Err(CommandError::Go(_)));
            if let Err(error) = self.execute(command) {
                output::error(&error);
                if awaits_move {
                    output::event(&Event::BestMove { best: None, ponder: None }, false);
                }
            }
            if number < self.last_ponder_hit {
                self.ponder_hit();
            }
            if number < self.last_stop && self.activity != Activity::Counting {
                self.session.stop();
            }
        }
        let needs_client = matches!(
            self.activity,
            Activity::Pondering { .. } | Activity::Searching { is_open_ended: true }
        );
        if self.has_input_ended && needs_client {
            self.session.stop();
        }
    }

    fn read(&mut self, line: Result<String, TooLong>, read_at: Instant) {
        self.lines_read += 1;
        let bytes = size_of::<Waiting>() + size_of::<Go>() + line.as_ref().map_or(0, String::len);
        let line = line.inspect(|line| log::received(line));
        let (command, mut warning) =
            line.map_or_else(|start| (Err(too_long(&start)), None), |line| command::parse(&line));
        // A count is no search: scripts follow `go perft` with `isready` or `quit` to await it.
        let is_searching = !matches!(self.activity, Activity::Idle | Activity::Counting);
        let acts_at_once = matches!(
            command,
            Ok(Command::Nothing | Command::PonderHit | Command::Stop | Command::Quit)
        ) || is_searching && command == Ok(Command::IsReady);
        output::warning(warning.take_if(|_| acts_at_once));
        match command {
            Ok(Command::Nothing) => {}
            Ok(Command::IsReady) if is_searching => output::line("readyok"),
            Ok(Command::PonderHit) => {
                self.last_ponder_hit = self.lines_read;
                self.ponder_hit();
            }
            Ok(Command::Stop | Command::Quit) => {
                self.last_stop = self.lines_read;
                self.has_input_ended = command == Ok(Command::Quit);
                if is_searching || !self.has_input_ended {
                    self.session.stop();
                }
            }
            _ if self.waiting_bytes + bytes > MAX_WAITING_BYTES => {
                output::error(&"too many commands wait for the search to end; this one is dropped");
            }
            mut command => {
                if let Ok(Command::Go(go)) = &mut command {
                    go.asked_at = Some(read_at);
                }
                self.waiting_bytes += bytes;
                self.waiting.push_back(Waiting {
                    command,
                    warning,
                    number: self.lines_read,
                    bytes,
                });
            }
        }
    }

    fn ponder_hit(&mut self) {
        if let Activity::Pondering { is_infinite } = self.activity {
            self.session.ponder_hit();
            self.activity = Activity::Searching { is_open_ended: is_infinite };
        }
    }

    fn execute(&mut self, command: Result<Command, CommandError>) -> Result<(), Box<dyn Error>> {
        if let Err(CommandError::Position(_)) = command {
            self.session.mark_stale();
        }
        match command? {
            Command::Uci => output::identity(),
            Command::IsReady => output::line("readyok"),
            Command::SetOption { name, value } if name.eq_ignore_ascii_case(log::OPTION) => {
                log::set_file(&value)?;
            }
            Command::SetOption { name, value } => self.session.set_option(&name, &value)?,
            Command::NewGame => self.session.new_game(),
            Command::Position { start, moves } => {
                let moves: Vec<_> = moves.split_whitespace().collect();
                for dropped in self.session.set_position(start.as_deref(), &moves)? {
                    output::line(&format!("info string {dropped}"));
                }
            }
            Command::Go(go) => self.search(*go)?,
            Command::Perft(depth) => self.count(depth)?,
            Command::Display => output::position(self.session.game()),
            Command::Eval => output::line(&self.session.explain().join("\n")),
            Command::Bench => {
                output::line(&bench::run(self.session.options().variant)?.to_string());
                self.answered_at = Instant::now();
            }
            Command::GenFens(request) => request.run(&self.session.options())?,
            Command::Help => output::line(output::HELP),
            Command::Stop | Command::PonderHit | Command::Quit | Command::Nothing => {}
        }
        Ok(())
    }

    fn search(&mut self, mut go: Go) -> Result<(), EngineError> {
        go.asked_at = go.asked_at.max(Some(self.answered_at));
        let activity = match (go.ponder, go.is_infinite()) {
            (true, is_infinite) => Activity::Pondering { is_infinite },
            (false, is_open_ended) => Activity::Searching { is_open_ended },
        };
        let (sender, shows_wdl) = (self.sender.clone(), self.session.options().shows_wdl);
        self.session.go(go, move |event| {
            output::event(&event, shows_wdl);
            if let Event::BestMove { .. } = event {
                let _ = sender.send(Message::Answered);
            }
        })?;
        self.activity = activity;
        Ok(())
    }

    fn count(&mut self, depth: u32) -> Result<(), SessionError> {
        let sender = self.sender.clone();
        self.session.perft(depth, move |counts| {
            output::counts(depth, counts.as_deref());
            let _ = sender.send(Message::Answered);
        })?;
        self.activity = Activity::Counting;
        Ok(())
    }
}

fn too_long(TooLong(first_word): &TooLong) -> CommandError {
    let cause = format!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
    if first_word.eq_ignore_ascii_case("position") {
        CommandError::Position(cause)
    } else if first_word.eq_ignore_ascii_case("go") {
        CommandError::Go(cause)
    } else {
        CommandError::Limit(cause)
    }
}
