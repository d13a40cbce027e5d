//! The points that an evaluation should learn to expect, from a game's scores and its result.

use kachel::internals::eval::nnue::network::CENTIPAWNS;

use super::bounds::{share, some_positive};

/// By default, a position's own score and nothing else.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Target {
    /// How much the game's result counts against the search's scores.
    #[serde(deserialize_with = "share")]
    pub wdl_weight: f32,
    /// The λ of TD(λ): how much the scores of the following plies count against a position's own.
    /// They see further, and are less noisy than the result.
    #[serde(deserialize_with = "share")]
    pub lambda: f32,
    /// Bounds each TD error, in points, since the large ones are mostly blunders. The sum of the
    /// errors then ends at the last score, so the result may be a guess.
    #[serde(deserialize_with = "some_positive")]
    pub td_clip: Option<f32>,
    /// The share by which a lead grows from one search to the next. It is taken out of each TD
    /// error, or a high λ would inflate all scores and the search's margins would no longer fit.
    #[serde(deserialize_with = "share")]
    pub drift: f32,
    /// Also learn from positions whose best move captures or promotes. In Schachen those are most.
    pub captures: bool,
}

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// Leaves a small `value` as it is, and brings a large one smoothly within `±bound`.
pub fn bounded(value: f32, bound: f32) -> f32 {
    value / (value / bound).hypot(1.0)
}

impl Target {
    /// For each ply, the points that White should expect. A ply that was not searched has no score.
    pub fn points(
        &self,
        scores: impl DoubleEndedIterator<Item = Option<i32>>,
        white_half_points: u8,
    ) -> Vec<f32> {
        let result = f32::from(white_half_points) / 2.0;
        let mut next = self.td_clip.is_none().then_some(result);
        // `errors` is what the searches after `next` add to it.
        let (mut errors, mut weight) = (0.0, 1.0);
        let backward = scores.rev().map(|score| {
            weight *= self.lambda;
            if let Some(score) = score {
                let expected = sigmoid(score as f32 / CENTIPAWNS as f32);
                errors = next.map_or(0.0, |next| weight * (self.td_error(expected, next) + errors));
                (next, weight) = (Some(expected), 1.0);
            }
            let lambda_return = (next.unwrap_or(result) + errors).clamp(0.0, 1.0);
            lambda_return + self.wdl_weight * (result - lambda_return)
        });
        let mut points: Vec<_> = backward.collect();
        points.reverse();
        points
    }

    /// By how much the `next` search corrects what was `expected`.
    fn td_error(&self, expected: f32, next: f32) -> f32 {
        let (change, lead) = (next - expected, expected - 0.5);
        // A lead that is nearly a win has no room to grow.
        let growth = self.drift * lead * (1.0 - (2.0 * lead).powi(4));
        self.td_clip.map_or(change, |clip| bounded(change, clip)) - growth
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In thousandths, in a game that Black wins.
    fn points(target: &str, scores: &[i32]) -> Vec<i32> {
        let target: Target = toml::from_str(&target.replace(", ", "\n")).unwrap();
        let points = target.points(scores.iter().copied().map(Some), 0);
        points.iter().map(|points| (1000.0 * points).round() as i32).collect()
    }

    #[test]
    fn lambda_and_the_wdl_weight_lead_from_the_score_to_the_result() {
        let scores = [0, 30_000];
        assert_eq!(points("", &scores), [500, 1000]);
        assert_eq!(points("wdl_weight = 0.1", &scores), [450, 900]);
        assert_eq!(points("lambda = 0.2", &scores), [560, 800]);
        assert_eq!(points("lambda = 1", &scores), [0, 0]);
    }

    #[test]
    fn a_clip_hides_a_blunder_and_the_result_but_not_small_steps() {
        let target = "lambda = 1, td_clip = 0.05";
        assert_eq!(points(target, &[0, 30_000]), [550, 1000]);
        assert_eq!(points(target, &[0, 5, 10, 15]), [517; 4]);
    }

    #[test]
    fn a_lead_that_does_not_grow_by_the_drift_was_overrated() {
        let target = "lambda = 1, td_clip = 1, drift = 0.1";
        assert_eq!(points(target, &[89, 89]), [590, 600]);
        assert_eq!(points(target, &[-89, -89]), [410, 400]);
        assert_eq!(points(target, &[30_000, 30_000]), [1000, 1000]);
    }
}
