//! Whether a game goes on, and if not, why.

use std::fmt;

/// The state of a game by its rules.
///
/// ```
/// use kachel::{Chess, Rules, Status};
///
/// assert_eq!(Chess::from_fen("7k/5Q2/8/8/8/8/8/K7 b")?.status(), Status::Stalemate);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The game goes on.
    Ongoing,
    /// The side to move has lost.
    Checkmate,
    /// A draw: the side to move is not in check and has no legal move.
    Stalemate,
    /// A draw: nobody can mate.
    InsufficientMaterial,
    /// A draw: the half-move clock has reached 100.
    FiftyMoves,
    /// A draw: the position stands for the third time.
    Repetition,
}

impl Status {
    /// The word that `d` and `replay` print.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Ongoing => "ongoing",
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient-material",
            Self::FiftyMoves => "fifty-moves",
            Self::Repetition => "repetition",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}
