//! What a record says about its game besides the moves.

use std::time::{SystemTime, UNIX_EPOCH};

use super::tokens::DASHES;
use crate::board::Color;
use crate::games::{Rules, Status};
use crate::record::TypedGame;

/// Tag pairs. Names are compared in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds a tag or replaces its value, which may be any text.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.0.push((name.to_owned(), value.into()));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
    /// Neither side came, and both lose.
    DoubleForfeit,
    Unfinished,
}

impl GameResult {
    /// The result by the rules alone.
    pub fn of<G: Rules>(game: &TypedGame<G>) -> Self {
        match game.status() {
            Status::Ongoing => Self::Unfinished,
            Status::Checkmate => Self::Win(!game.position().side_to_move()),
            _ => Self::Draw,
        }
    }

    pub const fn word(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::DoubleForfeit => "0-0",
            Self::Unfinished => "*",
        }
    }

    /// White's, if the game has a winner or is drawn.
    pub fn half_points(self) -> Option<usize> {
        match self {
            Self::Win(winner) => Some(winner.pick(2, 0)),
            Self::Draw => Some(1),
            Self::DoubleForfeit | Self::Unfinished => None,
        }
    }

    /// Reads a result among the moves, where `0-0` is castling.
    pub fn parse(text: &str) -> Option<Self> {
        if text.starts_with(['0', '1', '½']) && text.contains(DASHES) {
            return Self::parse(&text.replace(DASHES, "-"));
        }
        match text {
            "1-0" | "1:0" => Some(Self::Win(Color::White)),
            "0-1" | "0:1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" => Some(Self::Draw),
            "*" => Some(Self::Unfinished),
            _ => None,
        }
    }

    /// Reads the `Result` tag.
    pub fn of_tags(tags: &Tags) -> Option<Self> {
        match tags.get("Result")?.trim() {
            "0-0" => Some(Self::DoubleForfeit),
            text => Self::parse(text),
        }
    }
}

/// The day in UTC as the `Date` tag has it: `2024.02.29`.
pub fn date_tag(time: SystemTime) -> String {
    let moment = humantime::format_rfc3339_seconds(time.max(UNIX_EPOCH)).to_string();
    moment[.."2024-02-29".len()].replace('-', ".")
}
