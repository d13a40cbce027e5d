//! The chances of a win, a draw and a loss that a score stands for.

use crate::games::Variant;
use crate::search::Score;

/// A logistic curve: the score at which half of the games are won, and the curve's width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OddsModel {
    pub even_win: f64,
    pub width: f64,
}

impl OddsModel {
    /// As `kachel-tools fit-odds` finds it in the engine's own games.
    pub const fn of(variant: Variant) -> Self {
        let (even_win, width) = match variant {
            Variant::Chess => (130.0, 139.0),
            Variant::SlidingGap => (486.0, 296.0),
            Variant::Schachen => (147.0, 236.0),
        };
        Self { even_win, width }
    }

    pub fn win_chance(self, centipawns: f64) -> f64 {
        1.0 / (1.0 + ((self.even_win - centipawns) / self.width).exp())
    }

    /// Wins, draws and losses in a thousand games.
    pub fn permille(self, score: Score) -> [u32; 3] {
        let [wins, losses] = match score {
            Score::Mate(1..) => [1000, 0],
            Score::Mate(_) => [0, 1000],
            Score::Centipawns(lead) => {
                [lead, -lead].map(|lead| (1000.0 * self.win_chance(lead.into())).round() as u32)
            }
        };
        [wins, 1000_u32.saturating_sub(wins + losses), losses]
    }
}
