//! The running totals of a match.

use std::collections::{BTreeMap, HashMap};

use super::ratings::{Crosstable, GameCounts};
use super::{EloModel, Multinomial, Pentanomial, Sprt};
use crate::tournament::MatchConfig;
use crate::tournament::schedule::Plan;

/// What the totals need to know of a finished game.
pub struct ScoredGame {
    /// The game's number in the plan, from 0.
    pub game: usize,
    /// White's.
    pub half_points: usize,
    pub ending: String,
}

/// One engine's results against all others.
#[derive(Clone, Debug, Default)]
pub struct EngineTotals {
    pub name: String,
    /// The values of these options, if it has them.
    pub threads: Option<String>,
    pub hash: Option<String>,
    pub games: GameCounts,
    /// With White, and with Black.
    pub games_by_color: [GameCounts; 2],
    /// For each ending, how often it has lost, drawn and won so.
    pub endings: BTreeMap<String, [u32; 3]>,
    pub pairs: Pentanomial,
    /// The games of the complete pairs.
    pub paired_games: GameCounts,
    /// How many of the pairs with one point were two draws.
    pub double_draws: u32,
}

#[derive(Clone, Debug)]
pub struct Standings {
    pub engines: Vec<EngineTotals>,
    pub crosstable: Crosstable,
    pub endings: BTreeMap<String, usize>,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    /// The first that the test reached. Games that were under way then do not undo it.
    pub verdict: Option<&'static str>,
    /// Whether the statistics take pairs, and not single games.
    pub is_paired: bool,
    pub plan: Plan,
    /// For each game whose return game is missing, the half points of the engine that is listed first.
    unpaired: HashMap<usize, usize>,
}

impl Standings {
    pub fn new(engines: Vec<EngineTotals>, plan: Plan, seed: u64, config: &MatchConfig) -> Self {
        let (sprt, (crosstable, endings, unpaired)) = (config.sprt, Default::default());
        let tests_single_games =
            sprt.is_some_and(|sprt| matches!(sprt.model, EloModel::Bayesian | EloModel::Cutechess));
        let is_paired = plan.has_pairs() && !config.unpaired && !tests_single_games;
        Self { engines, crosstable, endings, seed, sprt, verdict: None, is_paired, plan, unpaired }
    }

    pub fn games(&self) -> usize {
        self.endings.values().sum()
    }

    pub const fn planned_games(&self) -> usize {
        self.plan.games()
    }

    /// The names of a game's engines, White first.
    pub fn names(&self, game: usize) -> [&str; 2] {
        self.plan.engines(game).map(|engine| self.engines[engine].name.as_str())
    }

    /// What an engine's Elo and the test are taken from.
    pub fn sample(&self, engine: &EngineTotals) -> Multinomial {
        if self.is_paired { engine.pairs.into() } else { engine.games.into() }
    }

    pub fn llr(&self) -> Option<f64> {
        Some(self.sprt?.llr(&self.sample(&self.engines[0])))
    }

    pub fn add(&mut self, ScoredGame { game, half_points, ending }: ScoredGame) {
        let [white, black] = self.plan.engines(game);
        for (color, engine, half_points) in [(0, white, half_points), (1, black, 2 - half_points)] {
            let engine = &mut self.engines[engine];
            engine.games += GameCounts::of_game(half_points);
            engine.games_by_color[color] += GameCounts::of_game(half_points);
            engine.endings.entry(ending.clone()).or_default()[half_points] += 1;
        }
        *self.endings.entry(ending).or_default() += 1;
        let (one, other) = (white.min(black), white.max(black));
        let half_points = if one == white { half_points } else { 2 - half_points };
        let names = [one, other].map(|engine| self.engines[engine].name.as_str());
        self.crosstable.add(names, GameCounts::of_game(half_points));

        if let Some(first) = self.unpaired.remove(&(game ^ 1)) {
            self.engines[one].add_pair([first, half_points]);
            self.engines[other].add_pair([2 - first, 2 - half_points]);
        } else if self.is_paired {
            self.unpaired.insert(game, half_points);
            return;
        }
        self.verdict = self.verdict.or_else(|| self.sprt?.verdict(&self.sample(&self.engines[0])));
    }
}

impl EngineTotals {
    fn add_pair(&mut self, half_points: [usize; 2]) {
        self.pairs.0[half_points[0] + half_points[1]] += 1;
        self.double_draws += u32::from(half_points == [1, 1]);
        for half_points in half_points {
            self.paired_games += GameCounts::of_game(half_points);
        }
    }
}
