//! The library's way into the parser: the games of a text, as trees.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::{Fault, Reader, Tree, Wanted};
use crate::games::{Variant, excerpt};
use crate::record::{Lines, encoding_of};

/// The games of a file or any other source, one at a time. The encoding is guessed.
///
/// A faulty game is an error in its place, and the games after it are still read.
///
/// ```
/// use kachel::pgn::Games;
///
/// let text = "[White \"A\"] 1. e4 e5 1-0  [White \"B\"] 1. e5 *  [White \"C\"] 1. d4 *";
/// let games: Vec<_> = Games::new(text.as_bytes()).collect();
/// assert_eq!(games[2].as_ref().unwrap().tags.get("White"), Some("C"));
/// assert!(games[1].is_err());
/// ```
pub struct Games<'a> {
    /// None once the source has failed.
    reader: Option<Reader<'a>>,
    untagged: Option<Variant>,
}

/// Why a game could not be read.
///
/// ```
/// use kachel::pgn::{ReadError, Tree};
///
/// assert_eq!("".parse::<Tree>().unwrap_err(), ReadError::NoGame);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One game is faulty.
    #[error("line {}: game {number}: {fault}", fault.line)]
    Game {
        /// The game's place in the text, from 1.
        number: usize,
        /// What is wrong with it.
        fault: Fault,
    },
    /// The source failed, or is no text. Nothing more is read.
    #[error("line {line}: {reason}")]
    Source {
        /// From 1.
        line: usize,
        /// The cause, in words.
        reason: String,
    },
    /// No encoding has this label.
    #[error("unknown encoding '{0}'")]
    Encoding(String),
    /// A game was asked for, and the text has none.
    #[error("there is no game in the text")]
    NoGame,
}

impl<'a> Games<'a> {
    /// Reads whole games, with their comments, NAGs and variations.
    pub fn new(source: impl Read + 'a) -> Self {
        Self::of(Wanted::Everything, source)
    }

    /// Reads only the tags, the main line and the result of each game.
    pub fn main_lines(source: impl Read + 'a) -> Self {
        Self::of(Wanted::Games, source)
    }

    fn of(wanted: Wanted, source: impl Read + 'a) -> Self {
        Self { reader: Some(Reader::of(wanted, Lines::new(source, Path::new("")))), untagged: None }
    }

    /// Names the encoding by a label of the web's Encoding Standard, such as `windows-1251`.
    pub fn with_encoding(self, label: &str) -> Result<Self, ReadError> {
        let encoding = encoding_of(label).ok_or_else(|| ReadError::Encoding(excerpt(label)))?;
        Ok(Self { reader: self.reader.map(|reader| reader.with_encoding(encoding)), ..self })
    }

    /// Sets the variant of games with no `Variant` tag. Otherwise their text implies it.
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { untagged: Some(variant), ..self }
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Tree, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.reader.as_mut()?.next_game().transpose()? {
            Ok(record) => (record.variant(self.untagged))
                .and_then(|variant| record.tree(variant))
                .map_err(|fault| ReadError::Game { number: record.number, fault }),
            Err(error) => {
                self.reader = None;
                Err(ReadError::Source { line: error.line.unwrap_or(1), reason: error.reason })
            }
        })
    }
}

/// Reads the first game of a text.
impl FromStr for Tree {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Games::new(text.as_bytes()).next().unwrap_or(Err(ReadError::NoGame))
    }
}
