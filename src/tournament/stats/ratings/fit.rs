//! The ratings under which a group's results are likeliest, and how sure they are.
//!
//! A player is expected to score `1 / (1 + e^-d)` against one who is `d` weaker, and a draw is half
//! a win. At the maximum each player's expected points are the real ones. Newton's method finds it.

use super::crosstable::Pairing;
use super::groups::RatingGroup;

/// Elo for a `d` of 1. As in Ordo, a score of 76% is 202 Elo.
const ELO_PER_UNIT: f64 = 175.243_854;
const Z_95: f64 = 1.959_964;
/// An exact interval takes a system of equations for each player.
const MAX_PLAYERS_FOR_EXACT_ERRORS: usize = 300;

/// Each player's Elo and half the width of its 95% interval, as measured from the anchor, which
/// is a player with a given Elo, or else from the mean.
pub fn rate(group: &RatingGroup, anchor: Option<(usize, f64)>) -> Vec<(f64, f64)> {
    let count = group.players.len();
    let mut strengths = vec![0.0; count];
    for _ in 0..200 {
        let step = Curvature::at(group, &strengths).solve(surplus(group, &strengths));
        let change =
            |&([one, other], _): &Pairing| (step[one as usize] - step[other as usize]).abs();
        let longest = group.pairings.iter().map(change).fold(0.0, f64::max);
        // Far from the maximum a whole step may overshoot.
        add(&mut strengths, 1.0 / longest.max(1.0), &step);
        if longest < 1e-6 {
            break;
        }
    }
    let mut origin = vec![1.0 / count as f64; count];
    if let Some((anchor, _)) = anchor {
        origin = (0..count).map(|player| f64::from(player == anchor)).collect();
    }
    let shift = anchor.map_or(0.0, |(_, elo)| elo) - dot(&origin, &strengths) * ELO_PER_UNIT;
    let (curvature, dispersion) = (Curvature::at(group, &strengths), dispersion(group, &strengths));
    let variance = |player: usize| match anchor {
        Some((anchor, _)) if anchor == player => 0.0,
        _ if count > MAX_PLAYERS_FOR_EXACT_ERRORS => {
            1.0 / curvature.diagonal[player]
                + anchor.map_or(0.0, |(at, _)| 1.0 / curvature.diagonal[at])
        }
        _ => {
            let mut difference = origin.clone();
            difference[player] -= 1.0;
            dot(&difference, &curvature.solve(difference.clone()))
        }
    };
    let error = |player| Z_95 * ELO_PER_UNIT * (dispersion * variance(player)).sqrt();
    (0..count).map(|player| (strengths[player] * ELO_PER_UNIT + shift, error(player))).collect()
}

fn expected([one, other]: [u32; 2], strengths: &[f64]) -> f64 {
    1.0 / (1.0 + (strengths[other as usize] - strengths[one as usize]).exp())
}

/// Each player's points less the expected ones: the gradient of the log-likelihood.
fn surplus(group: &RatingGroup, strengths: &[f64]) -> Vec<f64> {
    let mut surplus = vec![0.0; strengths.len()];
    for &(who, games) in &group.pairings {
        let points = games.points() - f64::from(games.games()) * expected(who, strengths);
        surplus[who[0] as usize] += points;
        surplus[who[1] as usize] -= points;
    }
    surplus
}

/// How much the results scatter, against games with no draws. Draws narrow the intervals.
fn dispersion(group: &RatingGroup, strengths: &[f64]) -> f64 {
    // A win and a loss in advance, or a few draws would claim certainty.
    let (mut seen, mut without_draws) = (0.5, 0.5);
    for &(who, games) in &group.pairings {
        let score = expected(who, strengths);
        for (count, points) in [(games.wins, 1.0), (games.draws, 0.5), (games.losses, 0.0)] {
            seen += f64::from(count) * (points - score).powi(2);
        }
        without_draws += f64::from(games.games()) * score * (1.0 - score);
    }
    seen / without_draws
}

/// The negated second derivatives of the log-likelihood, a sparse matrix.
struct Curvature<'a> {
    group: &'a RatingGroup,
    /// One for each pairing.
    weights: Vec<f64>,
    diagonal: Vec<f64>,
}

impl<'a> Curvature<'a> {
    fn at(group: &'a RatingGroup, strengths: &[f64]) -> Self {
        let (mut weights, mut diagonal) = (Vec::new(), vec![0.0; strengths.len()]);
        for &(who, games) in &group.pairings {
            let score = expected(who, strengths);
            let weight = (f64::from(games.games()) * score * (1.0 - score)).max(1e-12);
            weights.push(weight);
            diagonal[who[0] as usize] += weight;
            diagonal[who[1] as usize] += weight;
        }
        Self { group, weights, diagonal }
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; vector.len()];
        for (&(who, _), weight) in self.group.pairings.iter().zip(&self.weights) {
            let [one, other] = who.map(|player| player as usize);
            let pull = weight * (vector[one] - vector[other]);
            product[one] += pull;
            product[other] -= pull;
        }
        product
    }

    /// By conjugate gradients. The right side sums to 0, and a constant may be added to the answer.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let count = residual.len();
        let (mut answer, mut direction) = (vec![0.0; count], vec![0.0; count]);
        let (mut first_size, mut last_size) = (None, f64::INFINITY);
        for _ in 0..2 * count {
            // Rounding leaves a sum that no answer could cancel.
            let mean = residual.iter().sum::<f64>() / count as f64;
            for value in &mut residual {
                *value -= mean;
            }
            let mut next: Vec<_> =
                residual.iter().zip(&self.diagonal).map(|(r, d)| r / d).collect();
            let size = dot(&residual, &next);
            if size <= *first_size.get_or_insert(size) * 1e-10 + 1e-24 {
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
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}
