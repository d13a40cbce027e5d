//! Iterative deepening with aspiration windows, and the decision when to stop.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::params;
use super::report::PvReporter;
use super::root::RootMove;
use super::score::{Bound, INFINITE, MAX_DEPTH, Score, WIN, is_decisive, is_loss};
use super::time::Stability;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// A thread's whole work. Only the main one has a `reporter`, and its end is that of all.
    pub fn run(mut self, reporter: Option<&mut PvReporter<G>>) -> Vec<RootMove<G::Move>> {
        self.deepen(reporter);
        self.publish_nodes();
        self.shared.finished.fetch_or(self.is_main(), Relaxed);
        self.root_moves
    }

    /// Searches ever deeper until a limit is reached.
    fn deepen(&mut self, mut reporter: Option<&mut PvReporter<G>>) {
        self.list_root_moves();
        let Some(first) = self.root_moves.first() else { return };
        let (mut favourite, mut average, mut stable_iterations) = (first.mv, first.score, 0);
        let lines = self.shared.request.multipv.clamp(1, self.root_moves.len());

        for depth in 1..=MAX_DEPTH {
            self.root_depth = depth;
            let completed = self.root_moves[..lines].to_vec();
            for line in 0..lines {
                self.seldepth = 0;
                self.aspirate(line, reporter.as_deref_mut());
                if self.stopped {
                    if depth > 1 && !is_progress(&self.root_moves[0], &completed) {
                        self.root_moves = completed;
                    }
                    return;
                }
                self.root_moves[..=line].sort_by_key(|it| Reverse((it.tb_rank, it.score)));
            }
            // A move that took long to refute is the likeliest to become the best.
            self.root_moves[lines..].sort_by_key(|it| Reverse((it.tb_rank, it.nodes)));
            let position = self.shared.request.view.position();
            self.shared.votes.cast(self.number, position.pack(self.root_moves[0].mv));

            let Some(reporter) = reporter.as_deref_mut() else { continue };
            let nodes = self.publish_nodes();
            if self.shared.request.reports_progress {
                reporter.report(&self.root_moves[..lines], nodes);
            }
            let best = &self.root_moves[0];
            let score = reporter.shown_score(best, nodes);
            stable_iterations = if best.mv == favourite { stable_iterations + 1 } else { 0 };
            let stability = Stability {
                node_share: best.nodes as f64 / self.nodes as f64,
                stable_iterations,
                score_loss: average - best.score,
                dissent: self.shared.votes.dissent(),
            };
            (favourite, average) = (best.mv, (2 * average + best.score) / 3);
            if self.has_met_limit(nodes) {
                return;
            }
            self.stops_at_ponder_hit = self.should_save_time(score, stability);
            if self.stops_at_ponder_hit && !self.shared.signals.is_pondering() {
                return;
            }
        }
        if self.is_main() {
            self.sit_out_move_time();
        }
    }

    /// Searches in a narrow window around the last score, which is widened until the score fits.
    fn aspirate(&mut self, line: usize, mut reporter: Option<&mut PvReporter<G>>) {
        let expected = self.root_moves[line].score;
        let mut margin = params::aspiration_window() + expected * expected / 16_000;
        let (mut alpha, mut beta) = (-INFINITE, INFINITE);
        if self.root_depth >= 4 && !is_decisive(expected) {
            (alpha, beta) = ((expected - margin).max(alpha), (expected + margin).min(beta));
        }
        let mut depth = self.root_depth;
        loop {
            let score = self.search_root(line, (alpha, beta), depth, reporter.as_deref_mut());
            if self.stopped {
                return;
            } else if score <= alpha {
                (alpha, beta) = ((score - margin).max(-INFINITE), alpha.midpoint(beta));
                depth = self.root_depth;
            } else if score >= beta {
                beta = (score + margin).min(INFINITE);
                // After a fail high, the search is repeated at a lower depth.
                depth -= i32::from(depth > 1.max(self.root_depth - 4) && !is_decisive(score));
            } else {
                return;
            }
            margin += margin / 2;
        }
    }

    fn has_met_limit(&self, nodes: u64) -> bool {
        let limits = &self.shared.request.limits;
        limits.depth.is_some_and(|depth| self.root_depth as u32 >= depth)
            || limits.soft_nodes.is_some_and(|soft_nodes| nodes >= soft_nodes)
    }

    fn should_save_time(&self, score: Score, stability: Stability) -> bool {
        let request = self.shared.request;
        let is_forced = self.root_moves.len() == 1 && request.searchmoves.is_empty();
        // Reductions can hide a shorter mate, so the search goes on well past the mate's length.
        let is_proven =
            matches!(score, Score::Mate(moves) if self.root_depth >= 3 * moves.abs() + 6);
        request.limits.is_timed() && (is_forced || is_proven)
            || !self.shared.time_limits.allows_iteration(request.started.elapsed(), stability)
    }

    /// A fixed move time is used in full, even if there is nothing left to search.
    fn sit_out_move_time(&self) {
        let (request, signals) = (self.shared.request, self.shared.signals);
        if let Some(hard) = self.shared.time_limits.hard.filter(|_| request.limits.clock.is_none())
        {
            let used = signals.clock_time(request.started).unwrap_or(Duration::MAX);
            signals.wait_while(hard.saturating_sub(used), || true);
        }
    }
}

/// Whether the best move of an unfinished iteration says more than the `completed` lines. A mere
/// bound does not; nor a loss, as the defences may be still to come; nor less than a proven win.
fn is_progress<M>(unfinished: &RootMove<M>, completed: &[RootMove<M>]) -> bool {
    let [before] = completed else { return false };
    unfinished.bound == Bound::Exact
        && !is_loss(unfinished.score)
        && (before.score < WIN || unfinished.score >= before.score)
}
