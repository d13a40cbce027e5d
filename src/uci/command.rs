//! A line of input as a typed command.

use std::iter::Peekable;
use std::str::SplitWhitespace;
use std::time::Duration;

use super::genfens::{GenFens, MAX_COUNT};
use crate::engine::Go;
use crate::games::excerpt;
use crate::perft;

/// Times beyond ten years are refused.
const MAX_MILLISECONDS: i64 = 315_360_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// `start` is none for `startpos`. `moves` is a list with spaces.
    Position {
        start: Option<String>,
        moves: String,
    },
    Go(Box<Go>),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Bench,
    GenFens(GenFens),
    Help,
    /// A blank line, or one that is ordinary but asks nothing of this engine.
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("unknown command '{0}'; 'help' lists the commands")]
    Unknown(String),
    /// Any fault of a `position` command, after which the old position is stale.
    #[error("position: {0}")]
    Position(String),
    #[error("setoption: expected 'name NAME [value VALUE]'")]
    SetOption,
    #[error(
        "genfens: expected 'N seed S book None', with N up to {MAX_COUNT}, or a file in place of None"
    )]
    GenFens,
    /// Any fault of a request to search, whose client still waits for a move.
    #[error("go: {0}")]
    Go(String),
    #[error("go: {0}")]
    Perft(String),
    #[error("{0}")]
    Limit(String),
}

type Words<'a> = Peekable<SplitWhitespace<'a>>;

/// A line's command, and a warning if unknown words were skipped, as the protocol asks.
pub fn parse(line: &str) -> (Result<Command, CommandError>, Option<String>) {
    let (mut rest, mut skipped) = (line, Vec::new());
    let command = loop {
        match (command(rest, &mut skipped), split_word(rest)) {
            (Some(command), (first, _)) if !first.is_empty() || skipped.is_empty() => {
                break command;
            }
            (Some(_), _) => return (Err(CommandError::Unknown(excerpt(skipped[0]))), None),
            (None, (word, after)) => {
                skipped.push(word);
                rest = after;
            }
        }
    };
    let warning = format!("skipped the unknown '{}'", excerpt(&skipped.join(" ")));
    (command, (!skipped.is_empty()).then_some(warning))
}

fn split_word(text: &str) -> (&str, &str) {
    text.trim_start().split_once(char::is_whitespace).unwrap_or((text.trim_start(), ""))
}

/// None if the first word is no command.
fn command<'a>(line: &'a str, skipped: &mut Vec<&'a str>) -> Option<Result<Command, CommandError>> {
    let mut words = line.split_whitespace().peekable();
    Some(Ok(match words.next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "uci" => Command::Uci,
        "isready" => Command::IsReady,
        "setoption" => return Some(set_option(line)),
        "ucinewgame" => Command::NewGame,
        "position" => return Some(position(words).map_err(CommandError::Position)),
        "go" if words.clone().any(|word| word.eq_ignore_ascii_case("perft")) => {
            return Some(go(words, skipped).map_err(CommandError::Perft));
        }
        "go" => return Some(go(words, skipped).map_err(CommandError::Go)),
        "stop" => Command::Stop,
        "ponderhit" => Command::PonderHit,
        "quit" => Command::Quit,
        "d" => Command::Display,
        "eval" => Command::Eval,
        "bench" => Command::Bench,
        "genfens" => {
            let request = GenFens::parse(&words.collect::<Vec<_>>());
            return Some(request.map(Command::GenFens).ok_or(CommandError::GenFens));
        }
        "help" => Command::Help,
        // Arena tries `xboard` first, and other clients follow it with `protover`.
        "" | "debug" | "register" | "xboard" | "protover" => Command::Nothing,
        _ => return None,
    }))
}

/// The value keeps its inner spacing, since it may be a path.
fn set_option(line: &str) -> Result<Command, CommandError> {
    let (keyword, mut rest) = split_word(split_word(line).1);
    let mut name = Vec::new();
    loop {
        let word;
        (word, rest) = split_word(rest);
        if word.is_empty() || word.eq_ignore_ascii_case("value") {
            break;
        }
        name.push(word);
    }
    if name.is_empty() || !keyword.eq_ignore_ascii_case("name") {
        return Err(CommandError::SetOption);
    }
    Ok(Command::SetOption { name: name.join(" "), value: rest.trim().into() })
}

fn position(mut words: Words) -> Result<Command, String> {
    let kind = words.next().unwrap_or_default().to_ascii_lowercase();
    let fields: Vec<_> =
        words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
    let start = match (kind.as_str(), fields.first()) {
        ("fen", _) => Some(fields.join(" ")),
        ("startpos", None) => None,
        ("startpos", Some(word)) => {
            return Err(format!("expected 'moves', found '{}'", excerpt(word)));
        }
        _ => return Err("expected 'startpos' or 'fen'".into()),
    };
    Ok(Command::Position { start, moves: words.collect::<Vec<_>>().join(" ") })
}

const GO_KEYWORDS: [&str; 13] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "ponder",
    "searchmoves",
    "perft",
];

fn go<'a>(mut words: Words<'a>, skipped: &mut Vec<&'a str>) -> Result<Command, String> {
    let mut go = Go::default();
    while let Some(word) = words.next() {
        let keyword = word.to_ascii_lowercase();
        let mut number = |min: i64, max: i64| {
            let text = words.next().unwrap_or_default();
            text.parse().ok().filter(|number| (min..=max).contains(number)).ok_or_else(|| {
                format!(
                    "{keyword} expects a whole number from {min} to {max}, found '{}'",
                    excerpt(text)
                )
            })
        };
        let time = |milliseconds: i64| Some(Duration::from_millis(milliseconds.max(0) as u64));
        let (side, large) = (usize::from(keyword.starts_with('b')), i64::from(i32::MAX));
        match keyword.as_str() {
            // Clients let a clock run below zero.
            "wtime" | "btime" => {
                go.times[side] = time(number(-MAX_MILLISECONDS, MAX_MILLISECONDS)?);
            }
            "winc" | "binc" => go.increments[side] = time(number(0, MAX_MILLISECONDS)?),
            "movetime" => go.limits.move_time = time(number(0, MAX_MILLISECONDS)?),
            "movestogo" => go.moves_to_go = Some(number(0, large)? as u32),
            "depth" => go.limits.depth = Some(number(0, large)? as u32),
            "mate" => go.limits.mate = Some(number(1, large)? as u32),
            "nodes" => go.limits.nodes = Some(number(0, i64::MAX)? as u64),
            "perft" => return Ok(Command::Perft(number(0, perft::MAX_DEPTH.into())? as u32)),
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "searchmoves" => {
                let is_move =
                    |word: &&str| !GO_KEYWORDS.contains(&word.to_ascii_lowercase().as_str());
                while let Some(mv) = words.next_if(is_move) {
                    // python-chess writes an empty list as the null move.
                    go.search_moves.extend((mv != "0000").then(|| mv.into()));
                }
            }
            _ => skipped.push(word),
        }
    }
    Ok(Command::Go(Box::new(go)))
}
