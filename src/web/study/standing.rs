//! An evaluation as the page shows it.

use serde::Serialize;

use crate::board::Color;
use crate::engine::analysis::Evaluation;
use crate::games::Variant;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    /// White's, from -1 to 1.
    pub chances: f64,
    pub score: String,
}

impl Standing {
    pub fn new(evaluation: Evaluation, variant: Variant) -> Self {
        let score = match evaluation {
            Evaluation::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Evaluation::Mate { winner, moves: 0 } => winner.pick("1-0", "0-1").into(),
            Evaluation::Mate { winner, moves } => format!("{winner} mates in {moves}"),
        };
        Self { chances: 2.0 * evaluation.chances(Color::White, variant) - 1.0, score }
    }
}
