//! The running totals of a match.

use std::collections::{BTreeMap, HashMap};

use super::schedule::Plan;
use super::statistics::{Pentanomial, Sprt};
use crate::board::Color;
use crate::record::pgn::GameResult;

/// What the totals need to know of a finished game.
pub struct ScoredGame {
    /// The game's number in the plan, from 0.
    pub game: usize,
    pub result: GameResult,
    pub ending: String,
}

/// One engine's results against all others.
#[derive(Clone, Debug, Default)]
pub struct EngineTotals {
    pub name: String,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub pairs: Pentanomial,
}

#[derive(Clone, Debug)]
pub struct Standings {
    pub tallies: Vec<EngineTotals>,
    pub endings: BTreeMap<String, usize>,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    /// The first that the test reached. Games that were under way then do not undo it.
    pub verdict: Option<&'static str>,
    pub(super) plan: Plan,
    /// For each game whose return game is missing, White's half points.
    unpaired: HashMap<usize, usize>,
}

impl Standings {
    pub(super) fn new(names: Vec<String>, plan: Plan, seed: u64, sprt: Option<Sprt>) -> Self {
        let tallies = names
            .into_iter()
            .map(|name| EngineTotals { name, ..EngineTotals::default() })
            .collect();
        let (endings, unpaired) = Default::default();
        Self { tallies, endings, seed, sprt, verdict: None, plan, unpaired }
    }

    pub fn games(&self) -> usize {
        self.endings.values().sum()
    }

    pub const fn planned_games(&self) -> usize {
        self.plan.games()
    }

    pub(super) fn add(&mut self, entry: ScoredGame) {
        *self.endings.entry(entry.ending).or_default() += 1;
        let half_points = match entry.result {
            GameResult::Win(Color::White) => 2,
            GameResult::Win(Color::Black) => 0,
            _ => 1,
        };
        let [white, black] = self.plan.engines(entry.game);
        self.tallies[white].count(half_points);
        self.tallies[black].count(2 - half_points);

        let Some(conceded) = self.unpaired.remove(&(entry.game ^ 1)) else {
            self.unpaired.insert(entry.game, half_points);
            return;
        };
        let in_pair = half_points + 2 - conceded;
        self.tallies[white].pairs.0[in_pair] += 1;
        self.tallies[black].pairs.0[4 - in_pair] += 1;
        self.verdict = self.verdict.or_else(|| self.sprt?.verdict(self.tallies[0].pairs));
    }
}

impl EngineTotals {
    pub const fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    pub fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    const fn count(&mut self, half_points: usize) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
    }
}
