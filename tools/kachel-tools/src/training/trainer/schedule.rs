//! The optimiser's settings in one stage of a recipe.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};

use crate::training::bounds::{non_negative, positive, share};
use crate::training::target::bounded;

#[derive(serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Schedule {
    pub epochs: NonZeroUsize,
    /// At the start. It falls on a cosine, and the validation loss is poor until it has fallen.
    #[serde(deserialize_with = "non_negative")]
    pub learning_rate: f32,
    /// The pull toward the weights that training began with. That keeps what was learned from games
    /// that are gone.
    #[serde(deserialize_with = "non_negative")]
    pub weight_decay: f32,
    /// Pulls the inputs' weights toward zero instead, which clears out what was memorised. It takes
    /// about 15 million positions and a high rate to learn the rest again.
    pub decay_to_zero: bool,
    /// Leaves the outputs' weights as they are. A file holds them so coarsely that to round them
    /// anew costs more than a short training gains by them.
    pub freeze_outputs: bool,
    /// The share of each target that is the starting network's own prediction. Take about the share
    /// of its data that is not at hand. The errors shrink, so lower the rate, epsilon and delta too.
    #[serde(deserialize_with = "share")]
    pub self_distillation: f32,
    /// Adam's epsilon. The higher it is, the more slowly rare inputs learn, and the less they overfit.
    #[serde(deserialize_with = "positive")]
    pub epsilon: f32,
    /// The error in points beyond which a position pulls no harder. Most of the largest errors are
    /// tactics that no network can see.
    #[serde(deserialize_with = "positive")]
    pub huber_delta: f32,
    pub batch: NonZeroUsize,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            epochs: NonZeroUsize::MIN,
            learning_rate: 0.0004,
            weight_decay: 0.25,
            decay_to_zero: false,
            freeze_outputs: false,
            self_distillation: 0.0,
            epsilon: 0.2,
            huber_delta: 0.15,
            batch: const { NonZeroUsize::new(8192).unwrap() },
        }
    }
}

impl Schedule {
    pub fn check(&self, has_network: bool) -> Result<()> {
        ensure!(
            has_network || !self.freeze_outputs && self.self_distillation == 0.0,
            "`freeze_outputs` and `self_distillation` need a network to start from"
        );
        Ok(())
    }

    /// The same pace for errors that no self-distillation has shrunk, and with nothing fading.
    pub fn without_distillation(&self) -> Self {
        let share = 1.0 - self.self_distillation;
        let (epsilon, huber_delta) = (self.epsilon / share, self.huber_delta / share);
        Self { self_distillation: 0.0, decay_to_zero: false, epsilon, huber_delta, ..*self }
    }

    /// The slope of the pseudo-Huber loss by the output, which a sigmoid has turned into `points`.
    pub fn slope(&self, points: f32, target: f32) -> f32 {
        bounded(points - target, self.huber_delta) * points * (1.0 - points)
    }
}
