//! Boils an engine's output down to the few events that a client waits for.

use std::io::{BufReader, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use super::SearchInfo;
use super::log::ProcessLogs;
use super::options::Declared;
use crate::games::excerpt;
use crate::record::LineReader;

const MAX_LINE_BYTES: usize = 1 << 20;
/// The most output between two answers.
const MAX_BYTES: usize = 64 << 20;
const MAX_LINES: usize = 500_000;

pub enum UciMessage {
    UciOk(Introduction),
    /// With the first error that Kachel, as the engine, has reported since its last `readyok`.
    ReadyOk(Option<String>),
    BestMove(Reply),
    /// Any line, once they are forwarded.
    Line(String),
    /// The last event of an engine that writes too much.
    Flood,
}

#[derive(Default)]
pub struct Introduction {
    pub name: Option<String>,
    pub options: Vec<Declared>,
}

pub struct Reply {
    pub best: String,
    pub ponder: Option<String>,
    /// The last exact score of the main line, or else the last bound.
    pub evaluation: Option<SearchInfo>,
    /// The last depth above 0 that any line has given, or else 0.
    pub depth: u32,
    /// All that came before the move, if [`ListenerState::keeps_lines`].
    pub lines: Vec<String>,
    pub arrival: Instant,
}

/// What a listener shares with its client.
pub struct ListenerState {
    /// Raised by every line.
    pub heard: AtomicBool,
    pub forwards_lines: AtomicBool,
    /// Raised by each request whose lines are forwarded, since no event then ends an answer.
    pub was_asked: AtomicBool,
    pub keeps_lines: bool,
    pub logs: ProcessLogs,
}

/// Sends events until the output ends or nobody listens.
pub fn listen(output: impl Read, events: &SyncSender<UciMessage>, shared: &ListenerState) {
    let mut output = LineReader::new(BufReader::new(output), MAX_LINE_BYTES);
    let (mut notes, mut lines, mut bytes) = (Notes::default(), 0, 0);
    while let Ok(Some(line)) = output.next_line() {
        shared.heard.store(true, Ordering::Relaxed);
        if shared.was_asked.swap(false, Ordering::Relaxed) {
            (lines, bytes) = (0, 0);
        }
        let Some(line) = line.ok().filter(|_| lines < MAX_LINES && bytes < MAX_BYTES) else {
            return drop(events.send(UciMessage::Flood));
        };
        (lines, bytes) = (lines + 1, bytes + line.len());
        shared.logs.write('<', &line);
        let event = if shared.forwards_lines.load(Ordering::Relaxed) {
            UciMessage::Line(line.trim().into())
        } else {
            let Some(event) = notes.take(line.trim(), shared.keeps_lines) else { continue };
            (lines, bytes) = (0, 0);
            event
        };
        if events.send(event).is_err() {
            return;
        }
    }
}

/// What the engine has said toward its next event.
#[derive(Default)]
struct Notes {
    introduction: Introduction,
    evaluation: Option<SearchInfo>,
    depth: u32,
    refusal: Option<String>,
    lines: Vec<String>,
}

impl Notes {
    fn take(&mut self, line: &str, keeps_lines: bool) -> Option<UciMessage> {
        let mut words = line.split_whitespace();
        match words.next()? {
            "uciok" => return Some(UciMessage::UciOk(std::mem::take(&mut self.introduction))),
            "readyok" => {
                self.lines.clear();
                return Some(UciMessage::ReadyOk(self.refusal.take()));
            }
            "bestmove" => {
                return Some(UciMessage::BestMove(Reply {
                    best: words.next().unwrap_or_default().into(),
                    ponder: words.skip_while(|&word| word != "ponder").nth(1).map(Into::into),
                    evaluation: self.evaluation.take(),
                    depth: std::mem::take(&mut self.depth),
                    lines: std::mem::take(&mut self.lines),
                    arrival: Instant::now(),
                }));
            }
            "info" => {
                self.depth = SearchInfo::depth_of(line).unwrap_or(self.depth);
                let has_exact = self.evaluation.is_some_and(|info| !info.is_bound);
                let counts = |info: &SearchInfo| info.is_main_line && !(info.is_bound && has_exact);
                self.evaluation = SearchInfo::parse(line).filter(counts).or(self.evaluation);
                if let Some(reason) = line.strip_prefix("info string error:") {
                    self.refusal.get_or_insert_with(|| {
                        reason.trim().replace(char::is_control, "?").chars().take(1000).collect()
                    });
                }
            }
            "id" if words.next() == Some("name") => {
                let name = excerpt(&words.collect::<Vec<_>>().join(" "));
                self.introduction.name = Some(name).filter(|name| !name.is_empty());
            }
            "option" => self.introduction.options.extend(Declared::parse(line)),
            _ => {}
        }
        self.lines.extend(keeps_lines.then(|| line.into()));
        None
    }
}
