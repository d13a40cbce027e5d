//! The ratings under which a group's results are likeliest, and how sure they are.
//!
//! A player is expected to score `1 / (1 + e^-d)` against one who is `d` weaker, and a draw is half
//! a win. At the maximum each player's expected points are the real ones. Newton's method finds it.

use super::band::{Band, Layout};
use super::crosstable::Pairing;
use super::groups::RatingGroup;
use super::information::{Information, add};

/// Elo for a `d` of 1. As in Ordo, a score of 76% is 202 Elo.
const ELO_PER_UNIT: f64 = 175.243_854;
const Z_95: f64 = 1.959_964;
/// Exact intervals may take this many steps, about two seconds. That covers any 1,800 players, and
/// far more if each meets only those of similar strength or of the same years.
const MAX_EXACT_WORK: u64 = 2_000_000_000;
/// Conjugate gradients pass over the pairings about this often.
const PASSES: u64 = 200;

/// Each player's Elo and half the width of its 95% interval. Both are measured from the anchors,
/// which are players with a given Elo, or else from the mean. None if no maximum is found.
pub fn rate(group: &RatingGroup, anchors: &[(usize, f64)]) -> Option<Vec<(f64, f64)>> {
    rate_within(MAX_EXACT_WORK, group, anchors)
}

fn rate_within(
    max_exact_work: u64,
    group: &RatingGroup,
    anchors: &[(usize, f64)],
) -> Option<Vec<(f64, f64)>> {
    let count = group.players.len();
    let middle = anchors.iter().map(|(_, elo)| elo).sum::<f64>() / anchors.len().max(1) as f64;
    let (mut strengths, mut is_fixed) = (vec![0.0; count], vec![false; count]);
    for &(player, elo) in anchors {
        (strengths[player], is_fixed[player]) = ((elo - middle) / ELO_PER_UNIT, true);
    }
    if anchors.is_empty() {
        // Only differences count, so someone must stand still.
        is_fixed[group.player_with_most_opponents()] = true;
    }
    let layout = Layout::new(&group.pairings, &is_fixed);
    let information = |strengths: &[f64]| {
        let weight = |&(who, games): &Pairing| {
            let score = expected(who, strengths);
            (f64::from(games.games()) * score * (1.0 - score)).max(1e-12)
        };
        Information::new(&group.pairings, group.pairings.iter().map(weight).collect(), &is_fixed)
    };

    let is_narrow = layout.work() <= PASSES * group.pairings.len() as u64;
    let mut longest = f64::INFINITY;
    for _ in 0..200 {
        let (information, surplus) = (information(&strengths), surplus(group, &strengths));
        let step = if is_narrow {
            Band::factor(&layout, &information).solve(&surplus)
        } else {
            information.solve(surplus)
        };
        let change =
            |&([one, other], _): &Pairing| (step[one as usize] - step[other as usize]).abs();
        longest = group.pairings.iter().map(change).fold(0.0, f64::max);
        // Far from the maximum a whole step may overshoot.
        add(&mut strengths, 1.0 / longest.max(1.0), &step);
        if longest < 1e-6 {
            break;
        }
    }
    if longest > 1e-3 || strengths.iter().any(|strength| !strength.is_finite()) {
        return None;
    }

    // The covariance of the strengths is the inverse of the information.
    let (information, mean) = (information(&strengths), vec![1.0 / count as f64; count]);
    let (with_mean, mut variances) = if layout.work() <= max_exact_work {
        let band = Band::factor(&layout, &information);
        (band.solve(&mean), band.diagonal_of_inverse())
    } else {
        (information.solve(mean), information.sampled_diagonal_of_inverse())
    };
    let mut shift = middle;
    if anchors.is_empty() {
        shift = -ELO_PER_UNIT * strengths.iter().sum::<f64>() / count as f64;
        let of_mean = with_mean.iter().sum::<f64>() / count as f64;
        for (variance, with_mean) in variances.iter_mut().zip(with_mean) {
            *variance += of_mean - 2.0 * with_mean;
        }
    }
    let dispersion = dispersion(group, &strengths, &is_fixed);
    let error = |variance: f64| Z_95 * ELO_PER_UNIT * (dispersion * variance.max(0.0)).sqrt();
    let mut ratings: Vec<_> = (0..count)
        .map(|player| (strengths[player] * ELO_PER_UNIT + shift, error(variances[player])))
        .collect();
    for &(player, elo) in anchors {
        ratings[player] = (elo, 0.0);
    }
    Some(ratings)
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
fn dispersion(group: &RatingGroup, strengths: &[f64], is_fixed: &[bool]) -> f64 {
    // A win and a loss in advance, or a few draws would claim certainty.
    let (mut seen, mut without_draws) = (0.5, 0.5);
    // Two anchors may have been given ratings that their games belie.
    let is_fitted = |(who, _): &&Pairing| who.iter().any(|&player| !is_fixed[player as usize]);
    for &(who, games) in group.pairings.iter().filter(is_fitted) {
        let score = expected(who, strengths);
        for (count, points) in [(games.wins, 1.0), (games.draws, 0.5), (games.losses, 0.0)] {
            seen += f64::from(count) * (points - score).powi(2);
        }
        without_draws += f64::from(games.games()) * score * (1.0 - score);
    }
    seen / without_draws
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::super::GameCounts;
    use super::*;

    /// Clubs of 100 in a row. Each player meets a few of their club, and one game joins two clubs.
    fn clubs(count: u32, opponents: usize) -> RatingGroup {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let games = GameCounts { wins: 2, losses: 1, draws: 1 };
        let mut pairings: Vec<_> = (1..count * 100).map(|one| ([one - 1, one], games)).collect();
        for one in (0..count * 100).flat_map(|one| std::iter::repeat_n(one, opponents)) {
            let other = one / 100 * 100 + (one + rng.random_range(1..100)) % 100;
            pairings.push(([one, other], games));
        }
        RatingGroup { players: (0..count as usize * 100).collect(), pairings }
    }

    #[test]
    fn sampled_intervals_are_near_the_exact_ones() {
        for group in [clubs(1, 0), clubs(1, 1), clubs(4, 3)] {
            for anchors in [&[][..], &[(0, 0.0)], &[(3, 100.0), (90, 0.0)]] {
                let [exact, sampled] =
                    [u64::MAX, 0].map(|work| rate_within(work, &group, anchors).unwrap());
                for ((_, exact), (_, sampled)) in exact.into_iter().zip(sampled) {
                    assert!((exact - sampled).abs() <= 0.05 * exact, "{exact}, {sampled}");
                }
            }
        }
    }
}
