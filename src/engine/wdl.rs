//! What a score of the search means: its chances of a win, a draw and a loss, and its worth in the
//! pawns that users see.

use crate::search::score::{MAX_EVALUATION, Score};

/// The material at which a model has a curve. Between them it interpolates.
const KNOTS: [f64; 5] = [2.0, 12.0, 28.0, 52.0, 78.0];

/// A logistic curve of the chance to win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinCurve {
    /// The score at which half of the games are won.
    pub even_win: f64,
    pub width: f64,
}

impl WinCurve {
    pub fn win_chance(self, score: f64) -> f64 {
        1.0 / (1.0 + ((self.even_win - score) / self.width).exp())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WdlModel {
    /// Each knot's `even_win` and `width`.
    pub knots: [[f64; 2]; KNOTS.len()],
    /// The least score that is shown as a pawn. Where draws are rare, a nearly level position
    /// already wins half of the games. Showing that as a pawn would make a queen worth thirty.
    pub least_pawn: f64,
}

impl WdlModel {
    pub fn curve(&self, material: u32) -> WinCurve {
        let material = f64::from(material).clamp(KNOTS[0], KNOTS[KNOTS.len() - 1]);
        let upper = KNOTS.partition_point(|&knot| knot < material).max(1);
        let share = (material - KNOTS[upper - 1]) / (KNOTS[upper] - KNOTS[upper - 1]);
        let [even_win, width] = [0, 1].map(|part| {
            self.knots[upper - 1][part] * (1.0 - share) + self.knots[upper][part] * share
        });
        WinCurve { even_win, width }
    }

    /// The score of the search that is shown as 1.00.
    pub fn pawn(&self, material: u32) -> f64 {
        self.curve(material).even_win.max(self.least_pawn)
    }

    /// The score as users see it, where 100 is an even chance of winning, and the wins, draws and
    /// losses in a thousand games.
    pub fn interpret(&self, score: Score, material: u32) -> (Score, [u32; 3]) {
        let lead = match score {
            Score::Centipawns(lead) if lead.abs() <= MAX_EVALUATION => f64::from(lead),
            Score::Centipawns(1..) | Score::Mate(1..) => return (score, [1000, 0, 0]),
            _ => return (score, [0, 0, 1000]),
        };
        let curve = self.curve(material);
        let shown = (100.0 * lead / self.pawn(material)).round() as i32;
        let [wins, losses] = [lead, -lead].map(|it| (1000.0 * curve.win_chance(it)).round() as u32);
        let shown = Score::Centipawns(shown.clamp(-MAX_EVALUATION, MAX_EVALUATION));
        (shown, [wins, 1000_u32.saturating_sub(wins + losses), losses])
    }
}
