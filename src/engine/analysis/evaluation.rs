//! A score from White's side, and the winning chances that it gives a person.

use std::fmt;

use crate::board::Color;
use crate::engine::{Facts, Score};
use crate::games::Variant;

const CHESS_CLEAR_LEAD: f64 = Facts::of(Variant::Chess).clear_lead;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// For White.
    Centipawns(i32),
    /// `moves` is 0 once the mate is on the board.
    Mate { winner: Color, moves: u32 },
}

impl Evaluation {
    /// What lichess takes the usual start of chess to be worth.
    pub const CHESS_START: Self = Self::Centipawns(15);

    pub fn of(score: Score, side_to_move: Color) -> Self {
        match score {
            Score::Centipawns(lead) => Self::Centipawns(side_to_move.pick(lead, -lead)),
            Score::Mate(moves) => Self::Mate {
                winner: if moves > 0 { side_to_move } else { !side_to_move },
                moves: moves.unsigned_abs(),
            },
        }
    }

    /// The lead in chess, in centipawns, that would give `side` the same chances. A mate is infinite.
    pub(super) fn chess_lead(self, side: Color, variant: Variant) -> f64 {
        let clear_lead = Facts::of(variant).clear_lead;
        match self {
            Self::Centipawns(lead) => {
                f64::from(lead) * side.pick(1.0, -1.0) * (CHESS_CLEAR_LEAD / clear_lead)
            }
            Self::Mate { winner, .. } if winner == side => f64::INFINITY,
            Self::Mate { .. } => f64::NEG_INFINITY,
        }
    }

    /// The share of the points that `side` may hope for, from 0 to 1. People spoil leads that an
    /// engine would convert, so the curve is much flatter than that of `UCI_ShowWDL`.
    pub fn chances(self, side: Color, variant: Variant) -> f64 {
        chances_of_lead(self.chess_lead(side, variant))
    }

    /// The moves that `side` needs to mate, if it can force that.
    pub fn mate_for(self, side: Color) -> Option<u32> {
        match self {
            Self::Mate { winner, moves } if winner == side => Some(moves),
            _ => None,
        }
    }

    /// Whether `side` prefers this to `other`. It likes to mate soon, and to be mated late.
    pub fn is_better_for(self, side: Color, other: Self) -> bool {
        let rank = |evaluation| match evaluation {
            Self::Mate { winner, moves } if winner == side => (1, -i64::from(moves)),
            Self::Centipawns(lead) => (0, side.pick(1, -1) * i64::from(lead)),
            Self::Mate { moves, .. } => (-1, i64::from(moves)),
        };
        rank(self) > rank(other)
    }

    /// The same outcome, counted from `moves` moves of `side` later, or earlier if negative.
    pub(super) fn later_by(self, moves: i32, side: Color) -> Self {
        self.mate_for(side).map_or(self, |left| Self::Mate {
            winner: side,
            moves: left.saturating_add_signed(-moves),
        })
    }

    /// Reads what [`fmt::Display`] wrote after a move of `side`, who has won if it is `#0`.
    pub(super) fn parse(text: &str, side: Color) -> Option<Self> {
        if let Some(moves) = text.strip_prefix('#') {
            let moves = moves.parse::<i32>().ok()?;
            let winner = if moves == 0 { side } else { Color::ALL[usize::from(moves < 0)] };
            return Some(Self::Mate { winner, moves: moves.unsigned_abs() });
        }
        let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1000.0)?;
        Some(Self::Centipawns((100.0 * pawns).round() as i32))
    }
}

pub(super) fn chances_of_lead(chess_lead: f64) -> f64 {
    1.0 / (1.0 + (-chess_lead / CHESS_CLEAR_LEAD).exp())
}

/// As in `[%eval …]`: pawns, or `#` and the moves to mate, negative if Black gives it.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(lead) => write!(f, "{:.2}", f64::from(lead) / 100.0),
            Self::Mate { winner, moves } => write!(f, "#{}", winner.pick(1, -1) * i64::from(moves)),
        }
    }
}
