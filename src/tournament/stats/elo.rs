//! Elo, its interval and the likelihood of superiority, from single games or from pairs.
//!
//! The two games of an opening are not independent: a lopsided opening tends to give each engine
//! one win. So where there are pairs, the sample is the pair, with five outcomes.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;

use arrayvec::ArrayVec;

use super::ratings::GameCounts;

/// 95% of a normal distribution lie within this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// How many pairs of games gave 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u32; 5]);

/// How often each share of the points came, in even steps from none to all: three for single
/// games, five for pairs.
#[derive(Clone, Debug)]
pub struct Multinomial(pub(super) ArrayVec<f64, 5>);

impl From<Pentanomial> for Multinomial {
    fn from(pairs: Pentanomial) -> Self {
        Self(pairs.0.map(f64::from).into())
    }
}

impl From<GameCounts> for Multinomial {
    fn from(games: GameCounts) -> Self {
        Self([games.losses, games.draws, games.wins].into_iter().map(f64::from).collect())
    }
}

impl Multinomial {
    /// The difference in logistic Elo; none while it is unknown or infinite.
    pub fn elo(&self) -> Option<f64> {
        Some(elo_of(self.score())).filter(|elo| elo.is_finite())
    }

    /// Half the width of the 95% interval. Results that are all alike say nothing of how they
    /// scatter, and so have none.
    pub fn elo_error(&self) -> Option<f64> {
        let (score, margin) = (self.score(), Z_95 * self.standard_error());
        let between_ends = (elo_of(score + margin) - elo_of(score - margin)) / 2.0;
        // Near a score of 0 or 1 an end lies outside. The slope of Elo at the score serves there,
        // once there are enough results to trust it.
        let by_slope = margin * 400.0 / LN_10 / (score * (1.0 - score));
        let by_slope = (self.count() >= 10.0).then_some(by_slope);
        [between_ends].into_iter().chain(by_slope).find(|error| error.is_finite() && margin > 0.0)
    }

    /// Normalised Elo, which measures the lead in standard deviations, and its 95% margin.
    pub fn normalized_elo(&self) -> (f64, f64) {
        let elo = |lead: f64| lead / self.deviation() * self.normalized_elo_per_deviation();
        (elo(self.score() - 0.5), elo(Z_95 * self.standard_error()))
    }

    /// The likelihood of superiority.
    pub fn los(&self) -> f64 {
        libm::erfc((0.5 - self.score()) / self.standard_error() / SQRT_2) / 2.0
    }

    pub fn score(&self) -> f64 {
        self.mean(|share| share)
    }

    pub(super) fn normalized_elo_per_deviation(&self) -> f64 {
        let games_per_sample = (self.0.len() / 2) as f64;
        800.0 / LN_10 / games_per_sample.sqrt()
    }

    pub(super) fn deviation(&self) -> f64 {
        let score = self.score();
        self.mean(|share| (share - score).powi(2)).sqrt()
    }

    fn standard_error(&self) -> f64 {
        self.deviation() / self.count().sqrt()
    }

    pub(super) fn count(&self) -> f64 {
        self.0.iter().sum()
    }

    /// Each share of the points with its count.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let steps = (self.0.len() - 1) as f64;
        self.0.iter().enumerate().map(move |(step, &count)| (step as f64 / steps, count))
    }

    pub(super) fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.outcomes().map(|(share, count)| count * of(share)).sum::<f64>() / self.count()
    }
}

pub fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The Elo difference with its interval.
impl fmt::Display for Multinomial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.elo(), self.elo_error()) {
            (Some(elo), Some(error)) => write!(out, "{elo:+.1} +/- {error:.1}"),
            (Some(elo), None) => write!(out, "{elo:+.1} +/- inf"),
            (None, _) if self.score() > 0.5 => out.write_str("+inf"),
            (None, _) if self.score() < 0.5 => out.write_str("-inf"),
            (None, _) => out.write_str("unknown"),
        }
    }
}

impl fmt::Display for Pentanomial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Multinomial::from(*self).fmt(out)
    }
}
