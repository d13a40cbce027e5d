//! The Fisher information of the strengths: the negated second derivatives of the log-likelihood.
//!
//! It is the Laplacian of the graph of pairings, without the players whose strength is fixed. The
//! methods here only multiply by it, so they suit any number of players.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::crosstable::Pairing;

/// How many of the least certain directions are taken exactly, and not by sampling.
const EXACT_DIRECTIONS: usize = 24;
/// The samples together pass over about this many pairings in each step of their solutions.
const SAMPLING_WORK: usize = 20_000_000;

pub struct Information<'a> {
    pub pairings: &'a [Pairing],
    /// One for each pairing.
    pub weights: Vec<f64>,
    pub diagonal: Vec<f64>,
    fixed: Vec<usize>,
}

impl<'a> Information<'a> {
    pub fn new(pairings: &'a [Pairing], weights: Vec<f64>, is_fixed: &[bool]) -> Self {
        let mut diagonal = vec![0.0; is_fixed.len()];
        for (&(who, _), weight) in pairings.iter().zip(&weights) {
            diagonal[who[0] as usize] += weight;
            diagonal[who[1] as usize] += weight;
        }
        let fixed: Vec<_> = (0..is_fixed.len()).filter(|&player| is_fixed[player]).collect();
        // Whatever is divided by it is then 0 for these.
        for &player in &fixed {
            diagonal[player] = f64::INFINITY;
        }
        Self { pairings, weights, diagonal, fixed }
    }

    /// Gives each pairing's first player the `flow` of that pairing, and takes it from the second.
    fn sum_flows(&self, mut flow: impl FnMut([usize; 2], f64) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.diagonal.len()];
        for (&(who, _), &weight) in self.pairings.iter().zip(&self.weights) {
            let who = who.map(|player| player as usize);
            let flow = flow(who, weight);
            sums[who[0]] += flow;
            sums[who[1]] -= flow;
        }
        for &player in &self.fixed {
            sums[player] = 0.0;
        }
        sums
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.sum_flows(|[one, other], weight| weight * (vector[one] - vector[other]))
    }

    fn over_diagonal(&self, vector: &[f64]) -> Vec<f64> {
        vector.iter().zip(&self.diagonal).map(|(value, diagonal)| value / diagonal).collect()
    }

    /// The inverse times a vector, by conjugate gradients.
    pub fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let count = residual.len();
        let (mut answer, mut direction) = (vec![0.0; count], vec![0.0; count]);
        let (mut first_size, mut last_size) = (None, f64::INFINITY);
        for _ in 0..2 * count {
            let mut next = self.over_diagonal(&residual);
            let size = dot(&residual, &next);
            if size <= *first_size.get_or_insert(size) * 1e-10 + 1e-30 {
                break;
            }
            add(&mut next, size / last_size, &direction);
            (direction, last_size) = (next, size);
            let change = self.times(&direction);
            let length = size / dot(&direction, &change);
            add(&mut answer, length, &direction);
            add(&mut residual, -length, &change);
        }
        answer
    }

    /// Each player's variance, to a few percent.
    ///
    /// A player's variance is that with the opponents known, which is exact, plus the variance of
    /// the opponents' weighted mean. That mean's share along the least certain directions, such as
    /// a whole club's level, is exact too. Only the rest comes from simulated results.
    pub fn sampled_diagonal_of_inverse(&self) -> Vec<f64> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let count = self.diagonal.len();
        let mut variances = self.over_diagonal(&vec![1.0; count]);
        let mut add_opponents = |share: f64, vector: &[f64]| {
            let own = self.over_diagonal(&self.times(vector));
            for (variance, (value, own)) in variances.iter_mut().zip(vector.iter().zip(own)) {
                *variance += share * (value - own).powi(2);
            }
        };

        // They are orthonormal under the information.
        let mut directions: Vec<Vec<f64>> = Vec::new();
        for _ in 0..EXACT_DIRECTIONS.min(count - self.fixed.len()) {
            let mut direction =
                self.solve((0..count).map(|_| rng.random_range(-1.0..1.0)).collect());
            let product = self.times(&direction);
            for earlier in &directions {
                add(&mut direction, -dot(earlier, &product), earlier);
            }
            let length = dot(&direction, &self.times(&direction)).sqrt();
            if length > 0.0 {
                directions.push(direction.iter().map(|value| value / length).collect());
            }
        }
        for direction in &directions {
            add_opponents(1.0, direction);
        }

        let samples = (SAMPLING_WORK / self.pairings.len().max(1)).clamp(40, 400);
        for _ in 0..samples {
            let luck =
                self.sum_flows(|_, weight| weight.sqrt().copysign(rng.random::<i32>().into()));
            let mut deviation = self.solve(luck.clone());
            for direction in &directions {
                add(&mut deviation, -dot(direction, &luck), direction);
            }
            add_opponents(1.0 / samples as f64, &deviation);
        }
        variances
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    // Several sums do not wait for each other.
    let mut sums = [0.0; 8];
    let ((ones, one), (others, other)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    for (ones, others) in ones.iter().zip(others) {
        sums = std::array::from_fn(|lane| sums[lane] + ones[lane] * others[lane]);
    }
    sums.iter().sum::<f64>() + one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>()
}

pub fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}
