//! Scores: centipawns in the middle of the range, proven results at its ends.

/// The search never goes further from the root than this.
pub const MAX_PLY: usize = 160;
/// The deepest iteration.
pub const MAX_DEPTH: i32 = 128;

/// No evaluation goes beyond this many centipawns; the scores above it are proofs.
pub const MAX_EVALUATION: i32 = 20_000;
pub const INFINITE: i32 = 32_001;
/// The score of giving mate at the root. Each ply of distance takes one off.
pub const MATE: i32 = 32_000;
/// Scores from here up are proven wins: by the tablebases, or above them, by mate.
pub const WIN: i32 = TABLEBASE_WIN - MAX_PLY as i32;
pub const TABLEBASE_WIN: i32 = MATE - MAX_PLY as i32 - 1;

/// Turns a score of the root side into one of the side to move at `ply`, and back.
#[inline(always)]
pub const fn flip(score: i32, ply: usize) -> i32 {
    if ply.is_multiple_of(2) { score } else { -score }
}

#[inline(always)]
pub const fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

#[inline(always)]
pub const fn is_loss(score: i32) -> bool {
    score <= -WIN
}

#[inline(always)]
pub const fn is_decisive(score: i32) -> bool {
    score.abs() >= WIN
}

/// The number of plies to the mate, whoever gives it.
pub fn plies_to_mate(score: i32) -> Option<u32> {
    (score.abs() > TABLEBASE_WIN).then(|| MATE.abs_diff(score.abs()))
}

/// A score for the side to move.
///
/// ```
/// use kachel::{Engine, Game, Limits, Score, Variant};
///
/// let game = Game::from_fen(Variant::Chess, "7k/8/6K1/8/8/8/8/R7 b - - 0 1")?;
/// assert_eq!(Engine::new()?.search(&game, Limits::depth(6))?[0].score, Score::Mate(-1));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(site, derive(serde::Serialize, serde::Deserialize))]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// Moves to mate; negative if the side to move is mated.
    Mate(i32),
}

/// How a score relates to the true value.
///
/// ```
/// use kachel::{Bound, Engine, Game, Limits, Variant};
///
/// let lines = Engine::new()?.search(&Game::new(Variant::Chess), Limits::nodes(500))?;
/// assert_eq!(lines[0].bound, Bound::Exact);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(site, derive(serde::Serialize, serde::Deserialize))]
pub enum Bound {
    /// The true value is at most the score.
    Upper = 1,
    /// The true value is at least the score.
    Lower = 2,
    /// The score is the true value, as far as the search saw.
    Exact = 3,
}

impl Bound {
    /// The bound of a score that a search with this window returned.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score > alpha => Self::Exact,
            _ => Self::Upper,
        }
    }

    /// Whether `score` with this bound tells on which side of `threshold` the true value lies.
    #[inline(always)]
    pub(crate) const fn settles(self, score: i32, threshold: i32) -> bool {
        let needed = if score >= threshold { Self::Lower } else { Self::Upper };
        self as u8 & needed as u8 != 0
    }
}
