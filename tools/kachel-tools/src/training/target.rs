//! The points that an evaluation should learn to expect, from a game's scores and its result.

use kachel::Variant;
use kachel::internals::eval::nnue::network::CENTIPAWNS;

use super::bounds::{positive, share};

#[derive(Clone, Copy, clap::Args)]
pub struct Target {
    #[arg(long, default_value_t)]
    pub variant: Variant,
    /// How much the game's result counts against the search's scores
    #[arg(long, default_value_t = 0.03, value_parser = share)]
    result_share: f32,
    /// How much the scores of the following plies count against a position's own: the λ of
    /// temporal difference learning. They see further, and are less noisy than the result
    #[arg(long, default_value_t = 0.3, value_parser = share)]
    foresight: f32,
    /// The most points by which one later change of the score moves the foresight. Larger ones are
    /// mostly blunders. The foresight then ends at the last score, so the result may be a guess
    #[arg(long, value_parser = positive)]
    swing: Option<f32>,
    /// The share by which a lead grows from one search to the next. It is taken out of the
    /// foresight, which would otherwise inflate all scores
    #[arg(long, default_value_t = 0.0, value_parser = share)]
    drift: f32,
    /// Also learn from positions whose best move captures or promotes. In Schachen those are most
    #[arg(long)]
    pub noisy: bool,
}

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// Leaves a small `value` as it is, and brings a large one smoothly within `±bound`.
pub fn bounded(value: f32, bound: f32) -> f32 {
    value / (value / bound).hypot(1.0)
}

impl Target {
    /// For each ply, the points that White should expect. Plies within a stride have no score.
    pub fn points(
        &self,
        scores: impl DoubleEndedIterator<Item = Option<i32>>,
        white_half_points: u8,
    ) -> Vec<f32> {
        let result = f32::from(white_half_points) / 2.0;
        let mut next = self.swing.is_none().then_some(result);
        // `foreseen` is what the searches after `next` add to it.
        let (mut foreseen, mut weight) = (0.0, 1.0);
        let backward = scores.rev().map(|score| {
            weight *= self.foresight;
            if let Some(score) = score {
                let expected = sigmoid(score as f32 / CENTIPAWNS as f32);
                foreseen = next.map_or(0.0, |next| weight * (self.news(expected, next) + foreseen));
                (next, weight) = (Some(expected), 1.0);
            }
            let outlook = (next.unwrap_or(result) + foreseen).clamp(0.0, 1.0);
            outlook + self.result_share * (result - outlook)
        });
        let mut points: Vec<_> = backward.collect();
        points.reverse();
        points
    }

    /// What it says about a position that the `next` search expected other points.
    fn news(&self, expected: f32, next: f32) -> f32 {
        let (change, lead) = (next - expected, expected - 0.5);
        // A lead that is nearly a win has no room to grow.
        let growth = self.drift * lead * (1.0 - (2.0 * lead).powi(4));
        self.swing.map_or(change, |swing| bounded(change, swing)) - growth
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    impl Target {
        pub fn of(flags: &str) -> Result<Self, clap::Error> {
            let command = Self::augment_args(Command::new("train").no_binary_name(true));
            Self::from_arg_matches(&command.try_get_matches_from(flags.split(' '))?)
        }
    }

    /// In thousandths, in a game that Black wins.
    fn points(flags: &str, scores: &[i32]) -> Vec<i32> {
        let points = Target::of(flags).unwrap().points(scores.iter().copied().map(Some), 0);
        points.iter().map(|points| (1000.0 * points).round() as i32).collect()
    }

    #[test]
    fn foresight_and_result_share_lead_from_the_score_to_the_result() {
        let scores = [0, 30_000];
        assert_eq!(points("--foresight 0 --result-share 0", &scores), [500, 1000]);
        assert_eq!(points("--foresight 0 --result-share 0.1", &scores), [450, 900]);
        assert_eq!(points("--foresight 0.2 --result-share 0", &scores), [560, 800]);
        assert_eq!(points("--foresight 1 --result-share 0", &scores), [0, 0]);
    }

    #[test]
    fn a_bound_on_swings_hides_a_blunder_and_the_result_but_not_small_steps() {
        let flags = "--foresight 1 --result-share 0 --swing 0.05";
        assert_eq!(points(flags, &[0, 30_000]), [550, 1000]);
        assert_eq!(points(flags, &[0, 5, 10, 15]), [517; 4]);
    }

    #[test]
    fn a_lead_that_does_not_grow_by_the_drift_was_overrated() {
        let flags = "--foresight 1 --result-share 0 --swing 1 --drift 0.1";
        assert_eq!(points(flags, &[89, 89]), [590, 600]);
        assert_eq!(points(flags, &[-89, -89]), [410, 400]);
        assert_eq!(points(flags, &[30_000, 30_000]), [1000, 1000]);
    }

    #[test]
    fn numbers_that_would_spoil_every_target_are_refused() {
        for flags in ["--foresight 95", "--result-share=-1", "--swing 0", "--drift NaN"] {
            let error = Target::of(flags).err().expect(flags).to_string();
            assert!(error.contains("it must be"), "{error}");
        }
    }
}
