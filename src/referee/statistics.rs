//! Elo and the sequential probability ratio test, from pairs of games.
//!
//! The two games of an opening are not independent: a lopsided opening tends to give each engine
//! one win. So the sample is the pair, with five outcomes.

use std::fmt;
use std::str::FromStr;

/// The share of the points that each outcome of a pair gives.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// 95% of a normal distribution lie within this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;
/// How often the test may accept the wrong hypothesis, either one.
const ERROR_RATE: f64 = 0.05;

/// How many pairs of games gave 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    /// The difference in logistic Elo; none while it is unknown or infinite.
    pub fn elo(self) -> Option<f64> {
        elo_of(self.mean(|share| share))
    }

    /// Half the width of the 95% interval, if both its ends are finite.
    pub fn elo_error(self) -> Option<f64> {
        let mean = self.mean(|share| share);
        let margin = Z_95 * (self.mean(|share| (share - mean).powi(2)) / self.count()).sqrt();
        Some((elo_of(mean + margin)? - elo_of(mean - margin)?) / 2.0)
    }

    fn count(self) -> f64 {
        self.0.into_iter().map(f64::from).sum()
    }

    fn mean(self, of: impl Fn(f64) -> f64) -> f64 {
        weighted_sum(self.0.map(f64::from), of) / self.count()
    }
}

/// The Elo difference with its interval.
impl fmt::Display for Pentanomial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.elo(), self.elo_error()) {
            (Some(elo), Some(error)) => write!(out, "{elo:+.1} +/- {error:.1}"),
            (Some(elo), None) => write!(out, "{elo:+.1} +/- inf"),
            (None, _) if self.0[4] > 0 => out.write_str("+inf"),
            (None, _) if self.0[0] > 0 => out.write_str("-inf"),
            (None, _) => out.write_str("unknown"),
        }
    }
}

fn weighted_sum(weights: [f64; 5], of: impl Fn(f64) -> f64) -> f64 {
    weights.into_iter().zip(SHARES).map(|(weight, share)| weight * of(share)).sum()
}

fn elo_of(share: f64) -> Option<f64> {
    Some(400.0 * (share / (1.0 - share)).log10()).filter(|elo| elo.is_finite())
}

/// Tests the hypothesis H1, that the first engine is `elo1` ahead, against H0, that it is `elo0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2000.0);
        match text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err("expected ELO0,ELO1 from -2000 to 2000, the lower first, such as 0,5"),
        }
    }
}

impl Sprt {
    /// The test accepts H1 at this ratio, and H0 at its negative.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The logarithm of how much likelier the results are under H1 than under H0.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        // An outcome that has not occurred must stay possible; fishtest and fastchess use 0.001 too.
        let counts = pairs.0.map(|count| f64::from(count).max(0.001));
        log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0)
    }

    /// The name of the hypothesis that the results decide for.
    pub fn verdict(self, pairs: Pentanomial) -> Option<&'static str> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 { "H1" } else { "H0" })
    }
}

/// Of the counts, under the likeliest distribution whose mean is that of `elo`, less a constant.
///
/// By Lagrange that distribution is each outcome's frequency divided by `1 + λ (share - mean)`,
/// for the one λ that gives it this mean.
fn log_likelihood(counts: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let divisor = |lambda: f64, share: f64| 1.0 + lambda * (share - mean);
    // Between these all divisors are positive, and the excess falls from +∞ to -∞.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..64 {
        let lambda = f64::midpoint(low, high);
        let excess = weighted_sum(counts, |share| (share - mean) / divisor(lambda, share));
        (low, high) = if excess > 0.0 { (lambda, high) } else { (low, lambda) };
    }
    -weighted_sum(counts, |share| divisor(f64::midpoint(low, high), share).ln())
}
