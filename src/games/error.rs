//! Why a position or a move was refused.

use crate::board::Color;

/// Why the text of a position was refused.
///
/// ```
/// use kachel::{Chess, Color, PositionError, Rules};
///
/// assert_eq!(Chess::from_fen("8/8/8/8/8/8/8/K7 w"), Err(PositionError::NoKing(Color::Black)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The field of this name is missing.
    #[error("the position has no {0} field")]
    MissingField(&'static str),
    /// A field cannot be read.
    #[error("bad {field} field '{text}': {reason}")]
    BadField {
        /// Its name.
        field: &'static str,
        /// What it says.
        text: String,
        /// What is wrong with that.
        reason: String,
    },
    /// This word follows the last field.
    #[error("unexpected '{0}' after the last field of the position")]
    ExtraField(String),
    /// This side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// This side has more than one king.
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    /// This side has more than 16 pieces.
    #[error("{0} has more than 16 pieces")]
    TooManyPieces(Color),
    /// This side is in check, and the other is to move.
    #[error("{0} is in check, but it is not {0}'s turn")]
    WrongSideInCheck(Color),
    /// The text is well formed but breaks a rule of its game.
    #[error("{0}")]
    Impossible(String),
}

impl PositionError {
    pub(crate) fn bad_field(field: &'static str, text: &str, reason: impl Into<String>) -> Self {
        Self::BadField { field, text: excerpt(text), reason: reason.into() }
    }
}

/// Why a move was refused.
///
/// ```
/// use kachel::{Chess, MoveError, Rules};
///
/// let start = Chess::default();
/// assert!(matches!(start.parse_san("Nf6"), Err(MoveError::Illegal { .. })));
/// assert!(matches!(start.parse_san("pass"), Err(MoveError::Unreadable(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// This text is no move.
    #[error("'{0}' is not a move")]
    Unreadable(String),
    /// The move cannot be played here.
    #[error("illegal move '{text}': {reason}")]
    Illegal {
        /// The move.
        text: String,
        /// Why it is not legal.
        reason: String,
    },
    /// This text fits several legal moves.
    #[error("ambiguous move '{0}': several legal moves fit")]
    Ambiguous(String),
    /// The game already has this many plies, the most that are kept.
    #[error("the game is longer than the limit of {0} plies")]
    GameTooLong(usize),
}

impl MoveError {
    pub(crate) fn unreadable(text: &str) -> Self {
        Self::Unreadable(excerpt(text))
    }

    pub(crate) fn illegal(text: &str, reason: impl Into<String>) -> Self {
        Self::Illegal { text: excerpt(text), reason: reason.into() }
    }
}

/// A user's text made fit to quote in a one-line message: short, and free of control characters.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 100;
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let mut chars = text.chars().map(|c| if breaks_line(c) { '?' } else { c });
    let mut short: String = chars.by_ref().take(MAX_CHARS).collect();
    if chars.next().is_some() {
        short.push_str("...");
    }
    short
}
