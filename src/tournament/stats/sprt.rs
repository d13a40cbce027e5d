//! The sequential probability ratio test.
//!
//! It is the generalised test of Michel Van den Bergh that Fishtest uses: each hypothesis stands
//! for the likeliest distribution of outcomes that has its Elo.

use super::elo::Multinomial;

/// Tests the hypothesis H1, that the first engine is `elo1` ahead, against H0, that it is `elo0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// How often H1 may be accepted though H0 holds.
    pub alpha: f64,
    /// How often H0 may be accepted though H1 holds.
    pub beta: f64,
    pub model: EloModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// The usual Elo
    Logistic,
    /// The lead in standard deviations, as in fastchess and Fishtest
    Normalized,
    /// The Elo of the program of that name; it counts single games
    Bayesian,
    /// Logistic Elo, tested on single games as cutechess-cli does it
    Cutechess,
}

impl Sprt {
    /// The ratios at which it accepts H0 and H1.
    pub fn bounds(self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// The logarithm of how much likelier the results are under H1 than under H0.
    pub fn llr(self, results: &Multinomial) -> f64 {
        let lacks_win_or_loss = [results.0.first(), results.0.last()].contains(&Some(&0.0));
        if self.model == EloModel::Bayesian && lacks_win_or_loss {
            return 0.0;
        }
        // An outcome that has not occurred must stay possible. The figures are the other runners'.
        let possible = |&count: &f64| match self.model {
            EloModel::Cutechess => count + 0.5,
            _ => count.max(0.001),
        };
        let results = Multinomial(results.0.iter().map(possible).collect());
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => likeliest(&results, |share| share - logistic(elo)),
            EloModel::Bayesian => likeliest(&results, |share| share - bayesian(&results, elo)),
            EloModel::Normalized => likeliest_normalized(&results, elo),
            EloModel::Cutechess => with_same_draw_elo(&results, elo),
        });
        results.0.iter().zip(h0.0).zip(h1.0).map(|((count, h0), h1)| count * (h1 / h0).ln()).sum()
    }

    /// The name of the hypothesis that the results decide for.
    pub fn verdict(self, results: &Multinomial) -> Option<&'static str> {
        let (llr, [lower, upper]) = (self.llr(results), self.bounds());
        (llr <= lower).then_some("H0").or((llr >= upper).then_some("H1"))
    }
}

fn logistic(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The score of a difference in `BayesElo`, with draws as likely as the results have them.
fn bayesian(results: &Multinomial, elo: f64) -> f64 {
    let draw_elo = draw_elo(results);
    0.5 + (logistic(elo - draw_elo) - logistic(-elo - draw_elo)) / 2.0
}

/// In the model of `BayesElo`, how far a player must be ahead to win every other game.
fn draw_elo(results: &Multinomial) -> f64 {
    let against = |count: f64| results.count() / count - 1.0;
    200.0 * (against(results.0[0]) * against(results.0[2])).log10()
}

/// The chances of a loss, a draw and a win in that model, for a difference in logistic Elo.
fn with_same_draw_elo(results: &Multinomial, elo: f64) -> Multinomial {
    let draw_elo = draw_elo(results);
    let elo = elo / (4.0 * logistic(draw_elo) * logistic(-draw_elo));
    let (loss, win) = (logistic(-elo - draw_elo), logistic(elo - draw_elo));
    Multinomial([loss, 1.0 - loss - win, win].into_iter().collect())
}

/// The likeliest distribution under which the mean of `excess` is 0.
///
/// By Lagrange that is each outcome's frequency divided by `1 + λ excess`, for the one λ that
/// gives it this mean.
fn likeliest(results: &Multinomial, excess: impl Fn(f64) -> f64) -> Multinomial {
    let extreme =
        |pick: fn(f64, f64) -> f64| results.outcomes().map(|o| excess(o.0)).fold(0.0, pick);
    // Between these all divisors are positive, and the mean falls from +∞ to -∞.
    let (mut low, mut high) =
        (-1.0 / extreme(f64::max).max(1e-9), -1.0 / extreme(f64::min).min(-1e-9));
    for _ in 0..80 {
        let lambda = f64::midpoint(low, high);
        let mean = results.mean(|share| excess(share) / (1.0 + lambda * excess(share)));
        (low, high) = if mean > 0.0 { (lambda, high) } else { (low, lambda) };
    }
    let lambda = f64::midpoint(low, high);
    Multinomial(
        results.outcomes().map(|(share, count)| count / (1.0 + lambda * excess(share))).collect(),
    )
}

/// Here the lead must be a multiple of the standard deviation. That condition is not linear, so it
/// is made linear around the last answer, again and again.
fn likeliest_normalized(results: &Multinomial, elo: f64) -> Multinomial {
    let multiple = elo / results.normalized_elo_per_deviation();
    (0..10).fold(Multinomial(results.0.iter().map(|_| 1.0).collect()), |last, _| {
        let (score, deviation) = (last.score(), last.deviation());
        let linear_deviation =
            |share: f64| f64::midpoint(deviation, (share - score).powi(2) / deviation);
        likeliest(results, |share| share - 0.5 - multiple * linear_deviation(share))
    })
}
