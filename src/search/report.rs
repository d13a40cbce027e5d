//! What a search tells of its progress and its result.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::root::RootMove;
use super::score::{Bound, Score, TABLEBASE_WIN, is_decisive, plies_to_mate};
use super::worker::Shared;
use crate::eval::MAX_EVALUATION;
use crate::games::{Searchable, Status};
use crate::record::View;

/// One line of play, with the state of the search that found it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    /// 1 for the best line.
    pub rank: usize,
    pub depth: u32,
    pub deepest_ply: u32,
    pub score: Score,
    pub bound: Bound,
    pub nodes: u64,
    pub elapsed: Duration,
    pub permille_full: u32,
    /// How often the oracle has answered.
    pub oracle_hits: u64,
    /// It ends where the game would.
    pub line: Vec<M>,
}

impl<M> Report<M> {
    /// For a result that took no search, such as a book move.
    pub fn without_search(score: Score, line: Vec<M>) -> Self {
        Self {
            rank: 1,
            depth: line.len() as u32,
            deepest_ply: line.len() as u32,
            score,
            bound: Bound::Exact,
            nodes: 0,
            elapsed: Duration::ZERO,
            permille_full: 0,
            oracle_hits: 0,
            line,
        }
    }

    pub fn map_moves<T>(&self, convert: impl FnMut(M) -> T) -> Report<T>
    where
        M: Copy,
    {
        Report {
            rank: self.rank,
            depth: self.depth,
            deepest_ply: self.deepest_ply,
            score: self.score,
            bound: self.bound,
            nodes: self.nodes,
            elapsed: self.elapsed,
            permille_full: self.permille_full,
            oracle_hits: self.oracle_hits,
            line: self.line.iter().copied().map(convert).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<M> {
    /// The last report of the best line; none if there is no legal move.
    pub best: Option<Report<M>>,
    pub nodes: u64,
}

pub struct Reporter<'a, G: Searchable> {
    shared: &'a Shared<'a, G>,
    listener: &'a mut dyn FnMut(&Report<G::Move>),
    /// A mate score that holds whatever is hidden.
    certain_mate: Option<i32>,
    /// The last mate score that could not be proven, and the budget that was not enough.
    doubted_mate: (i32, u64),
    pub best: Option<Report<G::Move>>,
}

impl<'a, G: Searchable> Reporter<'a, G> {
    pub fn new(shared: &'a Shared<'a, G>, listener: &'a mut dyn FnMut(&Report<G::Move>)) -> Self {
        Self { shared, listener, certain_mate: None, doubted_mate: (0, 0), best: None }
    }

    /// Reports the given root moves, best first.
    pub fn report(&mut self, root_moves: &[RootMove<G::Move>], nodes: u64) {
        let table = self.shared.table;
        let permille_full =
            if self.shared.request.reports_progress { table.permille_full() } else { 0 };
        for (place, root_move) in root_moves.iter().enumerate() {
            let report = Report {
                rank: place + 1,
                depth: root_move.depth.max(1) as u32,
                deepest_ply: root_move.deepest_ply as u32,
                score: self.shown_score(root_move.score, nodes / root_moves.len() as u64),
                bound: root_move.bound,
                nodes,
                elapsed: self.shared.request.started.elapsed(),
                permille_full,
                oracle_hits: self.shared.oracle_hits.load(Relaxed),
                line: shown_line(&self.shared.request.view, &root_move.line),
            };
            (self.listener)(&report);
            if place == 0 {
                self.best = Some(report);
            }
        }
    }

    /// A win that is no certain mate is shown as a score just above all evaluations.
    pub fn shown_score(&mut self, score: i32, nodes: u64) -> Score {
        let known = self.shared.root_verdict.filter(|_| plies_to_mate(score).is_none());
        let score = known.map_or(score, |verdict| verdict.score(0));
        match plies_to_mate(score) {
            Some(plies) if self.is_certain(score, plies, nodes) => {
                Score::Mate(score.signum() * plies.div_ceil(2) as i32)
            }
            _ if is_decisive(score) => {
                Score::Centipawns(score - score.signum() * (TABLEBASE_WIN - MAX_EVALUATION - 1000))
            }
            _ => Score::Centipawns(score),
        }
    }

    fn is_certain(&mut self, score: i32, plies: u32, nodes: u64) -> bool {
        if !G::HIDES_INFORMATION || self.certain_mate == Some(score) {
            return true;
        }
        // The proof ignores the clock, so it gets only a small share of the work done so far.
        let mut budget = nodes.clamp(10_000, 80_000);
        if self.shared.is_cut_off() {
            budget /= 10;
        }
        if self.doubted_mate.0 == score && budget < 2 * self.doubted_mate.1 {
            return false;
        }
        self.doubted_mate = (score, budget);
        let is_certain = self.shared.request.view.position().mate_is_certain(plies, &mut budget);
        self.certain_mate = is_certain.then_some(score).or(self.certain_mate);
        is_certain
    }
}

/// A line ends where the game would, or before a guess at something hidden.
pub fn shown_line<G: Searchable>(view: &View<G>, line: &[G::Move]) -> Vec<G::Move> {
    let mut view = view.clone();
    let goes_on = |pair: &&[G::Move]| {
        view.play(pair[0]);
        view.status() == Status::Ongoing && view.position().guess(pair[1]).is_none()
    };
    let length = 1 + line.windows(2).take_while(goes_on).count();
    line.iter().copied().take(length).collect()
}
