//! A score from White's side, and the winning chances that it gives a person.

use std::fmt;

use crate::board::Color;
use crate::engine::{Facts, Score};
use crate::games::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// For White.
    Centipawns(i32),
    /// `moves` is 0 once the mate is on the board.
    Mate { winner: Color, moves: u32 },
}

impl Evaluation {
    pub fn of(score: Score, side_to_move: Color) -> Self {
        match score {
            Score::Centipawns(lead) => Self::Centipawns(side_to_move.pick(lead, -lead)),
            Score::Mate(moves) => Self::Mate {
                winner: if moves > 0 { side_to_move } else { !side_to_move },
                moves: moves.unsigned_abs(),
            },
        }
    }

    /// The share of the points that `side` may hope for, from 0 to 1. People spoil leads that an
    /// engine would convert, so the curve is much flatter than that of `UCI_ShowWDL`.
    pub fn chances(self, side: Color, variant: Variant) -> f64 {
        let clear_lead = Facts::of(variant).clear_lead;
        match self {
            Self::Centipawns(lead) => {
                1.0 / (1.0 + (f64::from(side.pick(-lead, lead)) / clear_lead).exp())
            }
            Self::Mate { winner, .. } => f64::from(winner == side),
        }
    }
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
