//! Marks and accuracy. Both follow from the scores alone, by the rules that lichess uses.

use super::evaluation::{Evaluation, chances_of_lead};
use crate::board::Color;
use crate::games::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub const fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub const fn nag(self) -> u16 {
        [6, 2, 4][self as usize]
    }

    /// The least loss of winning chances that earns the mark.
    pub(super) const fn least_loss(self) -> f64 {
        [0.05, 0.10, 0.15][self as usize]
    }
}

/// The scores on both sides of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveScores {
    pub variant: Variant,
    pub mover: Color,
    /// What the best move would have kept.
    pub before: Evaluation,
    /// Where the game hides something, both scores are as the mover saw it.
    pub after: Evaluation,
}

impl MoveScores {
    /// The winning chances that the move threw away, from 0 to 1.
    pub fn loss(&self) -> f64 {
        let [before, after] = self.leads().map(chances_of_lead);
        (before - after).max(0.0)
    }

    pub fn mark(&self) -> Option<Mark> {
        let [before, after] = self.leads();
        if before <= after {
            return None;
        }
        // A mate that is lost or allowed is always marked, and mildly if the game is decided anyway.
        let lead_without_mate = match (before.is_finite(), after.is_finite()) {
            (true, true) => {
                return Mark::ALL.into_iter().rfind(|it| self.loss() >= it.least_loss());
            }
            (false, _) => after,
            (true, false) => -before,
        };
        Some(match lead_without_mate {
            lead if lead > 999.0 => Mark::Inaccuracy,
            lead if lead > 700.0 => Mark::Mistake,
            _ => Mark::Blunder,
        })
    }

    fn leads(&self) -> [f64; 2] {
        [self.before, self.after].map(|it| it.chess_lead(self.mover, self.variant))
    }

    /// From 0 to 100.
    fn accuracy(&self) -> f64 {
        let [before, after] = self.leads().map(win_percent);
        let curve = 103.166_81 * (-0.043_544_154 * (before - after)).exp() - 3.166_925;
        // One point is added, since the engine is not sure either.
        (curve + 1.0).clamp(0.0, 100.0)
    }
}

/// For accuracy, a lead counts only up to ten pawns.
fn win_percent(chess_lead: f64) -> f64 {
    100.0 * chances_of_lead(chess_lead.clamp(-1000.0, 1000.0))
}

/// The accuracy of each move of a game, with its weight.
pub struct Accuracy(Vec<(Color, f64, f64)>);

impl Accuracy {
    pub fn of(moves: impl IntoIterator<Item = MoveScores>) -> Self {
        let moves: Vec<_> = moves.into_iter().collect();
        let start = moves.first().map(|first| (first.before, first.variant));
        let scores = start.into_iter().chain(moves.iter().map(|it| (it.after, it.variant)));
        let percents: Vec<_> =
            scores.map(|(it, variant)| win_percent(it.chess_lead(Color::White, variant))).collect();
        // A move weighs as much as the chances swing in the few moves that end with it.
        let width = (moves.len() / 10).clamp(2, 8);
        let weigh = |(index, scores): (usize, &MoveScores)| {
            let first = (index + 2).saturating_sub(width);
            let weight = standard_deviation(&percents[first..first + width]).clamp(0.5, 12.0);
            (scores.mover, scores.accuracy(), weight)
        };
        Self(moves.iter().enumerate().map(weigh).collect())
    }

    /// From 0 to 100; none if `side` made no move.
    pub fn of_side(&self, side: Color) -> Option<f64> {
        self.of_moves(side, |_| true)
    }

    /// The same for those moves of `side` whose index `is_counted`. It lies halfway between the
    /// weighted mean and the harmonic mean, which one bad move pulls far down.
    pub fn of_moves(&self, side: Color, is_counted: impl Fn(usize) -> bool) -> Option<f64> {
        let (mut count, mut weights, mut weighted, mut inverses) = (0.0, 0.0, 0.0, 0.0);
        for (index, &(mover, accuracy, weight)) in self.0.iter().enumerate() {
            if mover == side && is_counted(index) {
                count += 1.0;
                weights += weight;
                weighted += weight * accuracy;
                inverses += 1.0 / accuracy.max(1.0);
            }
        }
        (count > 0.0).then(|| f64::midpoint(weighted / weights, count / inverses))
    }
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn white_move(before: &str, after: &str) -> MoveScores {
        let [before, after] =
            [before, after].map(|it| Evaluation::parse(it, Color::White).unwrap());
        MoveScores { variant: Variant::Chess, mover: Color::White, before, after }
    }

    #[test]
    fn marks_follow_the_rules_of_lichess() {
        let [inaccuracy, mistake, blunder] = Mark::ALL.map(Some);
        for (before, after, mark) in [
            ("0", "-0.54", None),
            ("0", "-0.55", inaccuracy),
            ("0", "-1.11", mistake),
            ("0", "-1.69", blunder),
            ("-4.76", "-19.70", mistake),
            ("30", "10", None),
            ("#1", "#0", None),
            ("#1", "#9", None),
            ("#-9", "#-1", None),
            ("1", "#3", None),
            ("#2", "10.00", inaccuracy),
            ("#2", "9.99", mistake),
            ("#2", "7.00", blunder),
            ("#2", "#-2", blunder),
            ("-10.00", "#-2", inaccuracy),
            ("-7.01", "#-2", mistake),
            ("-7.00", "#-2", blunder),
        ] {
            assert_eq!(white_move(before, after).mark(), mark, "{before} to {after}");
        }
    }
}
