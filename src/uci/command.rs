//! A line of input as a typed command.

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};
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

impl FromStr for Command {
    type Err = CommandError;

    fn from_str(line: &str) -> Result<Self, CommandError> {
        let mut words = line.split_whitespace().peekable();
        let Some(first) = words.next() else { return Ok(Self::Nothing) };
        Ok(match first.to_ascii_lowercase().as_str() {
            "uci" => Self::Uci,
            "isready" => Self::IsReady,
            "setoption" => return set_option(line),
            "ucinewgame" => Self::NewGame,
            "position" => return position(words).map_err(CommandError::Position),
            "go" if words.clone().any(|word| word.eq_ignore_ascii_case("perft")) => {
                return go(words).map_err(CommandError::Perft);
            }
            "go" => return go(words).map_err(CommandError::Go),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "quit" => Self::Quit,
            "d" => Self::Display,
            "eval" => Self::Eval,
            "bench" => Self::Bench,
            "genfens" => Self::GenFens(
                GenFens::parse(&words.collect::<Vec<_>>()).ok_or(CommandError::GenFens)?,
            ),
            "help" => Self::Help,
            // Arena tries `xboard` first, and other clients follow it with `protover`.
            "debug" | "register" | "xboard" | "protover" => Self::Nothing,
            _ => return Err(CommandError::Unknown(excerpt(first))),
        })
    }
}

/// The value keeps its inner spacing, since it may be a path.
fn set_option(line: &str) -> Result<Command, CommandError> {
    fn split_word(text: &str) -> (&str, &str) {
        text.trim_start().split_once(char::is_whitespace).unwrap_or((text.trim_start(), ""))
    }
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

fn go(mut words: Words) -> Result<Command, String> {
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
            _ => return Err(format!("unknown argument '{}'", excerpt(word))),
        }
    }
    Ok(Command::Go(Box::new(go)))
}
