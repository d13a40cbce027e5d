//! What a record says about its game besides the moves.

use std::fmt;
use std::ops::Range;
use std::time::{SystemTime, UNIX_EPOCH};

use super::tokens::DASHES;
use crate::board::Color;
use crate::games::{Rules, Status};
use crate::record::TypedGame;

/// A game's tags, in their order. Names are compared in any letter case, and may repeat.
///
/// ```
/// let mut tags = kachel::pgn::Tags::default();
/// tags.push("Annotator", "First");
/// tags.push("Annotator", "Second");
/// tags.set("White", "Zoë");
/// assert_eq!((tags.get("annotator"), tags.len()), (Some("Second"), 3));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Tags {
    /// All names and values, one after the other.
    text: String,
    /// Where each tag's name and value end.
    ends: Vec<(usize, usize)>,
}

impl Tags {
    /// The value of the last tag of this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        let is_named = |known: &[u8]| known.eq_ignore_ascii_case(name.as_bytes());
        let found =
            self.places().rfind(|(known, _)| is_named(&self.text.as_bytes()[known.clone()]));
        found.map(|(_, value)| &self.text[value])
    }

    /// Gives a tag this one value, which may be any text. It keeps its place, or comes last if new.
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) {
        let Some(place) = self.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            return self.push(name, value.as_ref());
        };
        let later = self.iter().skip(place).filter(|(known, _)| !known.eq_ignore_ascii_case(name));
        *self = self.iter().take(place).chain([(name, value.as_ref())]).chain(later).collect();
    }

    /// Adds a tag at the end, even if there is one of its name.
    pub fn push(&mut self, name: &str, value: &str) {
        if self.is_empty() {
            self.text.reserve(256);
            self.ends.reserve(16);
        }
        self.text.push_str(name);
        self.text.push_str(value);
        self.ends.push((self.text.len() - value.len(), self.text.len()));
    }

    /// Removes every tag of this name.
    pub fn remove(&mut self, name: &str) {
        *self = self.iter().filter(|(known, _)| !known.eq_ignore_ascii_case(name)).collect();
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.places().map(|(name, value)| (&self.text[name], &self.text[value]))
    }

    fn places(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, Range<usize>)> {
        self.ends.iter().enumerate().map(|(index, &(middle, end))| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before].1);
            (start..middle, middle..end)
        })
    }

    /// How many tags there are.
    pub const fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no tag.
    pub const fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Whether the `Termination` tag says that a flag fell. It may begin with a player's name.
    pub(crate) fn is_time_forfeit(&self) -> bool {
        let mut text = self.get("Termination").unwrap_or_default().to_lowercase();
        if let Some(verb) =
            [" won ", " wins ", " loses ", " lost "].iter().find_map(|it| text.rfind(it))
        {
            text.drain(..verb);
        }
        text.split(|symbol: char| !symbol.is_alphanumeric())
            .any(|it| matches!(it, "time" | "timeout"))
    }

    pub(super) const fn bytes(&self) -> usize {
        self.text.len()
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Tags {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let mut tags = Self::default();
        pairs.into_iter().for_each(|(name, value)| tags.push(name, value));
        tags
    }
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The tag that comes first, and so begins a new game where it comes again after others.
pub fn is_event(name: &str) -> bool {
    name.eq_ignore_ascii_case("Event")
}

/// How a game ended.
///
/// ```
/// use kachel::pgn::{GameResult, Tree};
///
/// let tree: Tree = "1. e4 e5 ½-½".parse()?;
/// assert_eq!((tree.result(), tree.result().word()), (GameResult::Draw, "1/2-1/2"));
/// # Ok::<(), kachel::pgn::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Each side has half a point.
    Draw,
    /// Neither side came, and both lose.
    DoubleForfeit,
    /// The game goes on, or its result is not known.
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

    /// As PGN has it.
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
        if !text.is_ascii() && text.starts_with(['0', '1', '½']) && text.contains(DASHES) {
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
