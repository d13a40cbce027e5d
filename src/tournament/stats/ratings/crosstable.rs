//! Who scored what against whom.

use std::collections::HashMap;
use std::ops::AddAssign;

use crate::games::excerpt;

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameCounts {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl GameCounts {
    /// One game that gave 0, 1 or 2 half points.
    pub fn of_game(half_points: usize) -> Self {
        let [losses, draws, wins] = [0, 1, 2].map(|outcome| u32::from(outcome == half_points));
        Self { wins, losses, draws }
    }

    pub const fn games(self) -> u32 {
        self.wins + self.losses + self.draws
    }

    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// The share of the points.
    pub fn score(self) -> f64 {
        self.points() / f64::from(self.games().max(1))
    }

    pub fn draw_ratio(self) -> f64 {
        f64::from(self.draws) / f64::from(self.games().max(1))
    }

    /// The opponent's results.
    pub const fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, draws: self.draws }
    }
}

impl AddAssign for GameCounts {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

/// Two players, and the first one's results.
pub type Pairing = ([u32; 2], GameCounts);

/// Its memory grows with the pairings, not with the games.
#[derive(Clone, Debug, Default)]
pub struct Crosstable {
    names: Vec<String>,
    numbers: HashMap<String, u32>,
    /// The lower number first.
    pairings: HashMap<[u32; 2], GameCounts>,
}

impl Crosstable {
    /// Adds results of the first player against another one.
    pub fn add(&mut self, names: [&str; 2], games: GameCounts) {
        let [one, other] = names.map(|name| self.number(name));
        let games = if one < other { games } else { games.reversed() };
        *self.pairings.entry([one.min(other), one.max(other)]).or_default() += games;
    }

    fn number(&mut self, name: &str) -> u32 {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.names.len() as u32);
            self.names.push(name.into());
            self.names.len() as u32 - 1
        })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn short_name(&self, player: usize) -> String {
        excerpt(&self.names[player])
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, String> {
        let number = self.numbers.get(name).map(|&number| number as usize);
        number.ok_or_else(|| format!("no player is called '{}'", excerpt(name)))
    }

    /// In a fixed order, so that sums come out the same in every run.
    pub(super) fn pairings(&self) -> Vec<Pairing> {
        let mut pairings: Vec<_> =
            self.pairings.iter().map(|(&who, &games)| (who, games)).collect();
        pairings.sort_unstable_by_key(|pairing| pairing.0);
        pairings
    }

    pub(super) fn between(&self, one: usize, other: usize) -> Option<GameCounts> {
        let games = self.pairings.get(&[one.min(other) as u32, one.max(other) as u32])?;
        Some(if one < other { *games } else { games.reversed() })
    }
}
