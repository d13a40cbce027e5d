//! Boils an engine's output down to the few events that a client waits for.

use std::fmt;
use std::io::{BufReader, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use super::options::Declared;
use crate::games::excerpt;
use crate::record::LineReader;

const MAX_LINE_BYTES: usize = 1 << 20;
/// The most output between two answers.
const MAX_BYTES: usize = 64 << 20;
const MAX_LINES: usize = 500_000;

pub enum UciMessage {
    UciOk(Introduction),
    ReadyOk,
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
    pub evaluation: Option<SearchInfo>,
    pub arrival: Instant,
}

/// The last score of the main line, as the mover sees it.
#[derive(Clone, Copy)]
pub struct SearchInfo {
    pub score: UciScore,
    pub depth: u32,
}

#[derive(Clone, Copy)]
pub enum UciScore {
    Centipawns(i32),
    /// In moves; 0 or less if the mover is mated.
    Mate(i32),
}

/// As Cute Chess writes it: `+0.25/12`, and a mate in plies, `-M4/20`.
impl fmt::Display for SearchInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            UciScore::Centipawns(0) => f.write_str("0.00"),
            UciScore::Centipawns(score) => write!(f, "{:+.2}", f64::from(score) / 100.0),
            UciScore::Mate(moves @ 1..) => write!(f, "+M{}", i64::from(moves) * 2 - 1),
            UciScore::Mate(moves) => write!(f, "-M{}", i64::from(moves) * -2),
        }?;
        write!(f, "/{}", self.depth)
    }
}

/// What a listener shares with its client.
#[derive(Default)]
pub struct ListenerFlags {
    /// Raised by every line.
    pub heard: AtomicBool,
    pub forwards_lines: AtomicBool,
}

/// Sends events until the output ends or nobody listens.
pub fn listen(output: impl Read, events: &SyncSender<UciMessage>, flags: &ListenerFlags) {
    let mut output = LineReader::new(BufReader::new(output), MAX_LINE_BYTES);
    let (mut notes, mut lines, mut bytes) = (Notes::default(), 0, 0);
    while let Ok(Some(line)) = output.next_line() {
        flags.heard.store(true, Ordering::Relaxed);
        let Some(line) = line.ok().filter(|_| lines < MAX_LINES && bytes < MAX_BYTES) else {
            return drop(events.send(UciMessage::Flood));
        };
        (lines, bytes) = (lines + 1, bytes + line.len());
        let event = if flags.forwards_lines.load(Ordering::Relaxed) {
            UciMessage::Line(line.trim().into())
        } else {
            let Some(event) = notes.take(line.trim()) else { continue };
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
}

impl Notes {
    fn take(&mut self, line: &str) -> Option<UciMessage> {
        let mut words = line.split_whitespace();
        match words.next()? {
            "uciok" => return Some(UciMessage::UciOk(std::mem::take(&mut self.introduction))),
            "readyok" => return Some(UciMessage::ReadyOk),
            "bestmove" => {
                return Some(UciMessage::BestMove(Reply {
                    best: words.next().unwrap_or_default().into(),
                    ponder: words.skip_while(|&word| word != "ponder").nth(1).map(Into::into),
                    evaluation: self.evaluation.take(),
                    arrival: Instant::now(),
                }));
            }
            "info" => self.evaluation = evaluation(words).or(self.evaluation),
            "id" if words.next() == Some("name") => {
                let name = excerpt(&words.collect::<Vec<_>>().join(" "));
                self.introduction.name = Some(name).filter(|name| !name.is_empty());
            }
            "option" => self.introduction.options.extend(Declared::parse(line)),
            _ => {}
        }
        None
    }
}

fn evaluation<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<SearchInfo> {
    let (mut score, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "multipv" if words.next() != Some("1") => return None,
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(UciScore::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(UciScore::Mate(words.next()?.parse().ok()?)),
            _ => {}
        }
    }
    Some(SearchInfo { score: score?, depth })
}
