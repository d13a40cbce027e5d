//! Solves with the information exactly, by factoring it as `L D Lᵀ`.
//!
//! In the order of a breadth-first walk (Cuthill and `McKee`) a player's opponents come soon after
//! them. The factors stay within that band, and so does all that the inverse's diagonal needs.

use super::crosstable::Pairing;
use super::information::{Information, add, dot};

pub struct Layout {
    /// The player of each row. Those whose strength is fixed have none.
    players: Vec<usize>,
    rows: Vec<Option<usize>>,
    /// For each row, the last column that may be other than 0. It never falls.
    ends: Vec<usize>,
}

impl Layout {
    pub fn new(pairings: &[Pairing], is_fixed: &[bool]) -> Self {
        let mut opponents = vec![Vec::new(); is_fixed.len()];
        for &([one, other], _) in pairings {
            if !is_fixed[one as usize] && !is_fixed[other as usize] {
                opponents[one as usize].push(other);
                opponents[other as usize].push(one);
            }
        }
        let walk = |first: usize, is_seen: &mut [bool]| {
            let (mut order, mut next) = (vec![first], 0);
            is_seen[first] = true;
            while let Some(&player) = order.get(next) {
                let opponents = opponents[player].iter().map(|&opponent| opponent as usize);
                order.extend(opponents.filter(|&it| !std::mem::replace(&mut is_seen[it], true)));
                next += 1;
            }
            order
        };
        let (mut is_found, mut is_placed) = (is_fixed.to_vec(), is_fixed.to_vec());
        let mut players = Vec::new();
        for player in 0..is_fixed.len() {
            if !is_found[player] {
                // The band is narrowest from a far end.
                let far_end = walk(player, &mut is_found).pop().unwrap_or(player);
                players.extend(walk(far_end, &mut is_placed));
            }
        }
        let mut rows = vec![None; is_fixed.len()];
        for (row, &player) in players.iter().enumerate() {
            rows[player] = Some(row);
        }
        let ends = players.iter().enumerate().scan(0, |end, (row, &player)| {
            let columns = opponents[player].iter().filter_map(|&opponent| rows[opponent as usize]);
            *end = columns.fold(row.max(*end), usize::max);
            Some(*end)
        });
        Self { ends: ends.collect(), players, rows }
    }

    /// About how many multiplications factoring and inverting take.
    pub fn work(&self) -> u64 {
        self.ends.iter().enumerate().map(|(row, end)| ((end - row + 1) as u64).pow(2)).sum()
    }
}

/// Each row from the diagonal on: its entry of `D`, and then its part of `Lᵀ`.
pub struct Band<'a> {
    layout: &'a Layout,
    rows: Vec<Vec<f64>>,
}

impl<'a> Band<'a> {
    pub fn factor(layout: &'a Layout, information: &Information) -> Self {
        let mut rows: Vec<_> =
            layout.ends.iter().enumerate().map(|(row, end)| vec![0.0; end - row + 1]).collect();
        for (row, &player) in rows.iter_mut().zip(&layout.players) {
            row[0] = information.diagonal[player];
        }
        for (&(who, _), weight) in information.pairings.iter().zip(&information.weights) {
            if let [Some(one), Some(other)] = who.map(|player| layout.rows[player as usize]) {
                rows[one.min(other)][one.abs_diff(other)] -= weight;
            }
        }
        let mut rest = &mut rows[..];
        while let [row, below @ ..] = rest {
            for (column, later) in (1..row.len()).zip(&mut *below) {
                let factor = row[column] / row[0];
                if factor != 0.0 {
                    add(later, -factor, &row[column..]);
                }
                row[column] = factor;
            }
            rest = below;
        }
        Self { layout, rows }
    }

    /// The inverse times a vector.
    pub fn solve(&self, vector: &[f64]) -> Vec<f64> {
        let mut values: Vec<_> = self.layout.players.iter().map(|&player| vector[player]).collect();
        for (at, row) in self.rows.iter().enumerate() {
            let value = values[at];
            add(&mut values[at + 1..], -value, &row[1..]);
        }
        for (at, row) in self.rows.iter().enumerate().rev() {
            values[at] = values[at] / row[0] - dot(&row[1..], &values[at + 1..at + row.len()]);
        }
        self.layout.rows.iter().map(|row| row.map_or(0.0, |row| values[row])).collect()
    }

    /// By Takahashi's equations: from the last row up, each becomes that row of the inverse.
    pub fn diagonal_of_inverse(mut self) -> Vec<f64> {
        for at in (0..self.rows.len()).rev() {
            let (diagonal, factors) = (self.rows[at][0], &self.rows[at][1..]);
            let mut inverse = vec![0.0; factors.len() + 1];
            for (column, later) in self.rows[at + 1..].iter().take(factors.len()).enumerate() {
                // The inverse is symmetric, so a row stands for its column too.
                let later = &later[..factors.len() - column];
                inverse[column + 1] -= dot(later, &factors[column..]);
                add(&mut inverse[column + 2..], -factors[column], &later[1..]);
            }
            inverse[0] = 1.0 / diagonal - dot(factors, &inverse[1..]);
            self.rows[at] = inverse;
        }
        self.layout.rows.iter().map(|row| row.map_or(0.0, |row| self.rows[row][0])).collect()
    }
}
