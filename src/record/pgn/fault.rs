//! What can be wrong with the text of a game, and the limits on its size.

use std::fmt;

use crate::games::{MoveError, PositionError, UnknownVariant};

pub const MAX_TAGS: usize = 1000;
pub const MAX_TAG_BYTES: usize = 4 << 20;
/// How deep variations may be nested.
pub const MAX_NESTING: usize = 1000;
/// The most moves of a tree, with all its variations.
pub const MAX_MOVES: usize = 250_000;
/// The most comments, NAGs and words of variations in a game.
pub const MAX_ANNOTATIONS: usize = 2_000_000;
pub const MAX_ANNOTATION_BYTES: usize = 64 << 20;

/// What is wrong with a game, and where.
///
/// ```
/// use kachel::pgn::{ReadError, Tree};
///
/// let Err(ReadError::Game { fault, .. }) = "1. e4\ne4".parse::<Tree>() else { panic!() };
/// assert_eq!((fault.line, fault.at_move.as_deref()), (2, Some("1...")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    /// The line of the text, from 1.
    pub line: usize,
    /// The number of the move, as in `12.` or `12...`.
    pub at_move: Option<String>,
    /// The cause.
    pub reason: Reason,
}

impl Fault {
    pub(super) const fn in_line(line: usize, reason: Reason) -> Self {
        Self { line, at_move: None, reason }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.at_move {
            Some(number) => write!(f, "move {number} {}", self.reason),
            None => self.reason.fmt(f),
        }
    }
}

/// The cause of a [`Fault`].
///
/// ```
/// use kachel::pgn::{ReadError, Reason, Tree};
///
/// let Err(ReadError::Game { fault, .. }) = "1. e4 {oops".parse::<Tree>() else { panic!() };
/// assert_eq!(fault.reason, Reason::UnclosedComment);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// A move cannot be read or played.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// A null move, where the caller needs a game by the rules.
    #[error("is a null move, after which no game can go on")]
    NullMove,
    /// The `Variant` tag, with this value, names no game that Kachel plays.
    #[error("tag [Variant \"{0}\"]: {1}")]
    Variant(String, UnknownVariant),
    /// The `FEN` tag, with this value, is no position.
    #[error("tag [FEN \"{0}\"]: {1}")]
    Position(String, Box<PositionError>),
    /// A `[` begins no tag.
    #[error("a tag must read [Name \"value\"]")]
    BrokenTag,
    /// A `}` is missing.
    #[error("a comment opens with '{{' and is never closed")]
    UnclosedComment,
    /// A `{` is missing.
    #[error("'}}' closes no comment")]
    UnopenedComment,
    /// A `)` is missing.
    #[error("a variation opens with '(' and is never closed")]
    UnclosedVariation,
    /// A `(` is missing.
    #[error("')' closes no variation")]
    UnopenedVariation,
    /// More than 1,000 tags, or 4 MiB of them.
    #[error("the tags are over the limit of {MAX_TAGS} or of {} MiB", MAX_TAG_BYTES >> 20)]
    TooManyTags,
    /// Variations are nested more than 1,000 deep.
    #[error("the variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// More than 250,000 moves, 2 million annotations, or 64 MiB of them.
    #[error(
        "the game is over the limit of {MAX_MOVES} moves, {MAX_ANNOTATIONS} annotations or {} MiB",
        MAX_ANNOTATION_BYTES >> 20
    )]
    TooLarge,
    /// Only a warning: a comment may have swallowed moves.
    #[error("a comment has a second '{{' in it, so a '}}' may be missing")]
    NestedComment,
    /// Only a warning: a variation is kept as a comment from this move on.
    #[error("{0}; the rest of this variation is kept as a comment")]
    BadVariation(MoveError),
}
