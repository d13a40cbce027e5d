//! The `AdamW` optimiser.

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;

pub struct Adam {
    momentum: Vec<f32>,
    variance: Vec<f32>,
    steps: i32,
    /// A parameter whose slopes are smaller than this takes smaller steps.
    epsilon: f32,
}

impl Adam {
    pub fn new(parameters: usize, epsilon: f32) -> Self {
        Self { momentum: vec![0.0; parameters], variance: vec![0.0; parameters], steps: 0, epsilon }
    }

    #[inline(always)]
    pub fn step(&mut self, parameters: &mut [f32], gradient: &[f32], rate: f32, weight_decay: f32) {
        self.steps += 1;
        let unbias = (1.0 - VARIANCE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MOMENTUM_DECAY.powi(self.steps));
        let (moments, epsilon) = (self.momentum.iter_mut().zip(&mut self.variance), self.epsilon);
        for ((parameter, &slope), (momentum, variance)) in
            parameters.iter_mut().zip(gradient).zip(moments)
        {
            // The tiny terms keep the moments of unused inputs from becoming slow subnormals.
            *momentum = MOMENTUM_DECAY * *momentum + (1.0 - MOMENTUM_DECAY) * slope + 1e-25;
            *variance = VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * slope * slope + 1e-25;
            *parameter -= rate
                * (unbias * *momentum / (variance.sqrt() + epsilon) + weight_decay * *parameter);
        }
    }
}

/// The learning rate when `progress` of the run, from 0 to 1, is done.
pub fn cosine_rate(peak: f32, progress: f32) -> f32 {
    peak * (0.01 + 0.495 * (1.0 + (progress * std::f32::consts::PI).cos()))
}
