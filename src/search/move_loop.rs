//! The loop over a node's moves: principal variation search.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::lmr::lmr_by_order;
use super::node::{Node, NodeType, Query};
use super::params;
use super::picker::{MoveFilter, MovePicker};
use super::pruning::prunes_move;
use super::score::{Bound, INFINITE, is_decisive, is_loss, mated_at};
use super::tt::tt_key_of;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{Draws, Hidden, MoveFacts, Searchable};

/// A move about to be searched.
pub struct Candidate<G: Searchable> {
    pub mv: G::Move,
    pub facts: MoveFacts,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    pub is_forcing: bool,
    /// What the caller adds to the late move reduction, in its units.
    pub extra_lmr: i32,
}

/// How the search of a node's moves stands.
pub struct LoopState<G: Searchable> {
    pub alpha: i32,
    pub best_score: i32,
    /// The last move that raised alpha.
    pub best: Option<(G::Move, MoveFacts)>,
    /// The first moves that did not.
    pub failures: ArrayVec<G::Move, 32>,
}

impl<G: Searchable> LoopState<G> {
    #[inline(always)]
    pub fn new(alpha: i32) -> Self {
        Self { alpha, best_score: -INFINITE, best: None, failures: ArrayVec::new() }
    }
}

impl<'a, G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'a, G, E, C> {
    #[inline(always)]
    pub fn picker<'p>(
        &self,
        position: &'p G,
        checks: &'p G::CheckInfo,
        ply: usize,
        tt_move: Option<G::Move>,
    ) -> MovePicker<'p, G>
    where
        'a: 'p,
    {
        let start = self.move_stack.len();
        MovePicker::new(position, self.tt, checks, self.continuations(ply), tt_move, start)
    }

    #[inline(always)]
    pub fn next_move(&mut self, picker: &mut MovePicker<G>) -> Option<G::Move> {
        self.cpu.run(
            #[inline(always)]
            || picker.next(&mut self.move_stack, &self.data.history),
        )
    }

    #[inline(always)]
    pub fn candidate(
        &self,
        node: &Node<G>,
        checks: &G::CheckInfo,
        mv: G::Move,
        number: i32,
    ) -> Candidate<G> {
        let (facts, side) = (node.position.facts(checks, mv), node.position.side_to_move());
        let history = if facts.is_noisy {
            self.data.history.noisy_score(side, &facts)
        } else {
            self.data.history.quiet_scores(side, node.continuations)(&facts)
        };
        let is_forcing = node.position.is_forcing(checks, mv);
        Candidate { mv, facts, number, history, is_forcing, extra_lmr: 0 }
    }

    #[inline(always)]
    pub fn move_loop(
        &mut self,
        node: &Node<G>,
        checks: &G::CheckInfo,
        tt_move: Option<G::Move>,
    ) -> i32 {
        let (position, Query { alpha, beta, ply, excluded, .. }) = (node.position, node.query);
        let tt_move_is_noisy = tt_move.is_some_and(|mv| position.facts(checks, mv).is_noisy);
        let may_prune = !position.risks_zugzwang() && !node.query.seeks_short_mate();
        let mut picker = self.picker(position, checks, ply, tt_move);
        let mut state = LoopState::new(alpha);
        let mut number = 0;

        while let Some(mv) = self.next_move(&mut picker) {
            if excluded != 0 && position.pack(mv) == excluded {
                continue;
            }
            number += 1;
            let mut candidate = self.candidate(node, checks, mv, number);
            candidate.extra_lmr = lmr_by_order(&candidate, &picker, tt_move_is_noisy);
            // While every move so far is mated, nothing is pruned: the next may be the only
            // defence.
            if may_prune && !is_loss(state.best_score) && prunes_move(node, &candidate, &mut picker)
            {
                continue;
            }
            let mut extension = 0;
            if Some(mv) == tt_move {
                match self.singular_extension(node, &candidate) {
                    ControlFlow::Continue(plies) => extension = plies,
                    ControlFlow::Break(score) => return score,
                }
            }
            // Once a move has raised alpha, a still better one is unlikely.
            let has_best = state.best.is_some() && !is_decisive(state.best_score);
            extension -= i32::from(has_best && node.query.depth > 2);

            let score = self.pvs(node, &candidate, &state, extension);
            let score = G::Hidden::final_score(
                node.searched(mv, score, state.alpha),
                self,
                |worker, mv| {
                    let candidate = worker.candidate(node, checks, mv, number);
                    worker.pvs(node, &candidate, &state, 0)
                },
            );
            if self.stopped {
                return 0;
            }
            state.best_score = state.best_score.max(score);
            if !is_loss(score) {
                picker.want_at_most(MoveFilter::NoisyAndQuiet);
            }
            if score <= state.alpha {
                let _ = state.failures.try_push(mv);
                continue;
            }
            (state.alpha, state.best) = (score, Some((mv, candidate.facts)));
            if node.query.is_pv() {
                self.update_pv(ply, mv);
            }
            if score >= beta {
                self.frame(ply).cutoffs += 1;
                break;
            }
        }

        match number {
            0 if excluded != 0 => alpha,
            0 if position.in_check() => mated_at(ply),
            0 => self.draws.score(ply),
            _ => self.conclude(node, checks, &state),
        }
    }

    /// Principal variation search of one move. Only the first gets the full window at once. The
    /// others are expected to fail, which a shallower search with a null window shows most cheaply.
    #[inline(always)]
    pub fn pvs(
        &mut self,
        node: &Node<G>,
        candidate: &Candidate<G>,
        state: &LoopState<G>,
        extension: i32,
    ) -> i32 {
        let (Query { beta, ply, node_type, .. }, alpha) = (node.query, state.alpha);
        let child = self.play(node.position, ply, candidate.mv, &candidate.facts);
        if !candidate.facts.is_noisy {
            self.frame(ply).history = candidate.history;
        }
        let mut depth = node.query.depth - 1 + extension;
        let null_window = |depth, node_type| Query::reaches(-alpha, depth, ply + 1, node_type);
        let mut score = INFINITE;

        if candidate.number > 1 + i32::from(ply == 0) && node.query.depth >= 2 {
            let reduced = (depth - self.lmr(node, candidate, child.in_check())).clamp(1, depth + 1);
            self.frame(ply).reduction = depth - reduced;
            score = -self.search(&child, null_window(reduced, NodeType::Cut));
            self.frame(ply).reduction = 0;
            if score > alpha {
                let lead = score - state.best_score;
                depth += i32::from(reduced < depth && lead > params::deeper_margin() + 2 * depth);
                depth -= i32::from(depth > 1 && ply > 0 && lead < params::shallower_margin());
                if reduced < depth {
                    score = -self.search(&child, null_window(depth, node_type.opposite()));
                    self.learn_from_research(node, candidate, score > alpha);
                }
            }
        } else if candidate.number > 1 || node_type != NodeType::Pv {
            score = -self.search(&child, null_window(depth, node_type.opposite()));
        }

        if node_type == NodeType::Pv && score > alpha {
            score =
                -self.search(&child, Query { alpha: -beta, ..null_window(depth, NodeType::Pv) });
        }
        score
    }

    /// Learns from a node whose moves are searched, stores it, and gives its score.
    #[inline(always)]
    fn conclude(&mut self, node: &Node<G>, checks: &G::CheckInfo, state: &LoopState<G>) -> i32 {
        let Query { alpha, beta, depth, ply, excluded, .. } = node.query;
        let mut score = state.best_score;
        let bound = Bound::of(score, alpha, beta);
        // A shallow search that overshoots beta has its score pulled back toward beta.
        if bound == Bound::Lower && !is_decisive(score) && !is_decisive(beta) {
            score = (score * depth + beta) / (depth + 1);
        }
        self.learn_from_moves(node, checks, state);
        if excluded == 0 {
            self.learn_from_score(node, state, score, bound);
            let best_move = state.best.map_or(0, |(mv, _)| node.position.pack(mv));
            let mut entry = node.to_entry(best_move, score, bound, depth);
            entry.tt_pv |= bound == Bound::Upper && depth > 3 && self.earlier(ply, 1).tt_pv;
            self.tt.store(tt_key_of(node.position), ply, entry);
        }
        score
    }
}
