//! The coach's report, as a value that the command prints and the board draws.

use std::cmp::Reverse;
use std::ops::AddAssign;

use serde::Serialize;

use super::{Coach, Moment, Phase, advice};
use crate::board::Color;
use crate::engine::analysis::{MoveScores, Theme};
use crate::record::pgn::GameResult;

/// For each colour. The rarer ones share a row.
const MOST_OPENINGS: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CoachReport"))]
pub struct Report {
    /// With none, both sides of each game are counted.
    pub player: Option<String>,
    pub games: usize,
    /// What to practise, the most urgent first.
    pub advice: Vec<String>,
    pub total: Tally,
    pub colors: Vec<Tally>,
    pub phases: Vec<Tally>,
    pub white_openings: Vec<Tally>,
    pub black_openings: Vec<Tally>,
    /// The kinds of fault, the costliest first.
    pub causes: Vec<CauseTally>,
    /// The worst fault of a game, for the games with the worst.
    pub worst: Vec<Moment>,
    pub puzzles: usize,
}

/// The player's games or moves of one kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CoachTally"))]
pub struct Tally {
    pub name: String,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The share of the points in the finished games, in percent.
    pub score: Option<f64>,
    /// The mean of the games' accuracies. For a phase, each game weighs as much as its moves there.
    pub accuracy: Option<f64>,
    pub moves: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// The winning chances that the marked moves threw away, in points: 1 is a whole game.
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CauseTally {
    pub cause: Theme,
    pub name: &'static str,
    pub count: usize,
    /// As in [`Tally::cost`].
    pub cost: f64,
    /// Where it cost the most.
    pub phase: Phase,
}

/// What a [`Tally`] is worked out from.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    games: usize,
    /// Lost, drawn and won.
    results: [usize; 3],
    weighted_accuracy: f64,
    weight: usize,
    moves: usize,
    marks: [usize; 3],
    cost: f64,
}

impl Sums {
    pub fn of_moves(moves: impl IntoIterator<Item = MoveScores>) -> Self {
        let mut sums = Self::default();
        for scores in moves {
            sums.moves += 1;
            if let Some(mark) = scores.mark() {
                sums.marks[mark as usize] += 1;
                sums.cost += scores.loss();
            }
        }
        sums
    }

    pub fn add_game(
        &mut self,
        result: GameResult,
        side: Color,
        accuracy: Option<f64>,
        weight: usize,
    ) {
        self.games += 1;
        if let Some(whites) = result.half_points() {
            self.results[side.pick(whites, 2 - whites)] += 1;
        }
        if let Some(accuracy) = accuracy {
            self.weighted_accuracy += accuracy * weight as f64;
            self.weight += weight;
        }
    }

    fn tally(&self, name: &str) -> Tally {
        let ([losses, draws, wins], [inaccuracies, mistakes, blunders]) =
            (self.results, self.marks);
        let (finished, weight) = (wins + draws + losses, self.weight as f64);
        Tally {
            name: name.into(),
            games: self.games,
            wins,
            draws,
            losses,
            score: (finished > 0)
                .then(|| percent((2 * wins + draws) as f64 / (2 * finished) as f64)),
            accuracy: (self.weight > 0).then(|| percent(self.weighted_accuracy / weight / 100.0)),
            moves: self.moves,
            inaccuracies,
            mistakes,
            blunders,
            cost: points(self.cost),
        }
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.weighted_accuracy += other.weighted_accuracy;
        self.weight += other.weight;
        self.moves += other.moves;
        self.cost += other.cost;
        for index in 0..3 {
            self.results[index] += other.results[index];
            self.marks[index] += other.marks[index];
        }
    }
}

/// A share from 0 to 1 in percent, with one decimal.
pub fn percent(share: f64) -> f64 {
    (1000.0 * share).round() / 10.0
}

fn points(cost: f64) -> f64 {
    (100.0 * cost).round() / 100.0
}

impl Coach {
    pub fn report(&self) -> Report {
        let [white_openings, black_openings] = Color::ALL.map(|side| self.openings_of(side));
        let mut report = Report {
            player: self.player.as_ref().map(|name| name.as_str().into()),
            games: self.games,
            advice: Vec::new(),
            total: self.all.tally("All"),
            colors: Color::ALL
                .map(|side| self.colors[side.index()].tally(&side.to_string()))
                .into(),
            phases: Phase::ALL.map(|phase| self.phases[phase as usize].tally(phase.name())).into(),
            white_openings,
            black_openings,
            causes: self.causes(),
            worst: self.worst.clone(),
            puzzles: self.puzzles.len(),
        };
        report.advice = advice::for_report(&report, &self.winning.tally("Winning"));
        report
    }

    fn openings_of(&self, side: Color) -> Vec<Tally> {
        let mut openings: Vec<_> =
            self.openings.iter().filter(|((own, _), _)| *own == side).collect();
        openings.sort_by_key(|(_, sums)| Reverse(sums.games));
        let named = if openings.len() > MOST_OPENINGS + 1 { MOST_OPENINGS } else { openings.len() };
        let mut others = Sums::default();
        openings.drain(named..).for_each(|(_, sums)| others += *sums);
        let others = (others.games > 0).then(|| others.tally(advice::OTHER_OPENINGS));
        openings.into_iter().map(|((_, name), sums)| sums.tally(name)).chain(others).collect()
    }

    fn causes(&self) -> Vec<CauseTally> {
        let tally = |(&cause, by_phase): (&Theme, &[Sums; 3])| {
            let cost_in = |phase: &Phase| by_phase[*phase as usize].cost;
            let phase = Phase::ALL.into_iter().max_by(|a, b| cost_in(a).total_cmp(&cost_in(b)));
            CauseTally {
                cause,
                name: advice::name(cause),
                count: by_phase.iter().map(|sums| sums.moves).sum(),
                cost: points(Phase::ALL.iter().map(cost_in).sum()),
                phase: phase.unwrap_or(Phase::Middlegame),
            }
        };
        let mut causes: Vec<_> = self.themes.iter().map(tally).collect();
        causes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        causes
    }
}
