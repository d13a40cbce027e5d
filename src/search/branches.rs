//! The loop over a node's moves: principal variation search.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::node::{Expect, Node, Query};
use super::params;
use super::picker::{Picker, Wanted};
use super::score::{Bound, INFINITE, is_decisive, is_loss, mated_at};
use super::selectivity::is_hopeless;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{MoveFacts, Searchable};

/// A move about to be searched.
pub struct Branch<G: Searchable> {
    pub mv: G::Move,
    pub facts: MoveFacts,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    pub is_forcing: bool,
    /// Set only at the root, where spare moves are tried although nothing is lost.
    pub is_spare: bool,
    /// Whether this move is quiet and the table move is not.
    pub follows_noisy_table_move: bool,
}

/// How the search of a node's moves stands.
pub struct Progress<G: Searchable> {
    pub alpha: i32,
    pub best_score: i32,
    /// The last move that raised alpha.
    pub best: Option<(G::Move, MoveFacts)>,
    /// The first moves that did not.
    pub failures: ArrayVec<G::Move, 32>,
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    #[inline(always)]
    pub fn next_move(&mut self, picker: &mut Picker<G>) -> Option<G::Move> {
        let mv = self.cpu.run(
            #[inline(always)]
            || picker.next(&mut self.move_stack, &self.memory.history),
        )?;
        if let Some(key) = picker.position.likely_key_after(mv) {
            self.table.prefetch(key);
        }
        Some(mv)
    }

    #[inline(always)]
    pub fn branch(
        &self,
        node: &Node<G>,
        survey: &G::Survey,
        mv: G::Move,
        number: i32,
    ) -> Branch<G> {
        let (facts, side) = (node.position.facts(survey, mv), node.position.side_to_move());
        let history = if facts.is_noisy {
            self.memory.history.noisy_score(side, &facts)
        } else {
            self.memory.history.quiet_score(side, &facts, node.context)
        };
        let is_forcing = !facts.is_noisy && node.position.is_forcing(survey, mv);
        Branch {
            mv,
            facts,
            number,
            history,
            is_forcing,
            is_spare: false,
            follows_noisy_table_move: false,
        }
    }

    #[inline(always)]
    pub fn search_moves(
        &mut self,
        node: &Node<G>,
        survey: &G::Survey,
        table_move: Option<G::Move>,
    ) -> i32 {
        let (position, Query { alpha, beta, ply, excluded, .. }) = (node.position, node.query);
        let table_move_is_noisy = table_move.is_some_and(|mv| position.facts(survey, mv).is_noisy);
        // To beat a mate that is this near takes a shorter one, which is likely a sacrifice.
        let seeks_short_mate = alpha > -mated_at(ply + 6);
        let may_prune =
            !position.risks_zugzwang() && ply >= self.first_ply_to_prune && !seeks_short_mate;
        let mut picker =
            Picker::new(position, survey, node.context, table_move, self.move_stack.len());
        let mut progress =
            Progress { alpha, best_score: -INFINITE, best: None, failures: ArrayVec::new() };
        let mut number = 0;

        while let Some(mv) = self.next_move(&mut picker) {
            if excluded != 0 && position.pack(mv) == excluded {
                continue;
            }
            number += 1;
            let mut branch = self.branch(node, survey, mv, number);
            branch.follows_noisy_table_move = table_move_is_noisy && !branch.facts.is_noisy;
            // While every move so far is mated, nothing is pruned: the next may be the only defence.
            if may_prune && !is_loss(progress.best_score) && is_hopeless(node, &branch, &mut picker)
            {
                continue;
            }
            let mut extension = 0;
            if Some(mv) == table_move {
                match self.extension(node, &branch) {
                    ControlFlow::Continue(plies) => extension = plies,
                    ControlFlow::Break(score) => return score,
                }
            }

            let score = self.search_branch(node, &branch, &progress, extension);
            let score = self.weigh_guess(node, (mv, score), progress.alpha, |worker, sure| {
                let branch = worker.branch(node, survey, sure, number);
                worker.search_branch(node, &branch, &progress, 0)
            });
            if self.stopped {
                return 0;
            }
            progress.best_score = progress.best_score.max(score);
            if !is_loss(score) {
                picker.want_at_most(Wanted::NoisyAndQuiet);
            }
            if score <= progress.alpha {
                let _ = progress.failures.try_push(mv);
                continue;
            }
            (progress.alpha, progress.best) = (score, Some((mv, branch.facts)));
            if node.query.is_pv() {
                self.extend_line(ply, mv);
            }
            if score >= beta {
                self.frame(ply).cutoffs += 1;
                break;
            }
        }

        match number {
            0 if excluded != 0 => alpha,
            0 if position.in_check() => mated_at(ply),
            0 => self.draw_score(ply),
            _ => self.conclude(node, survey, &progress),
        }
    }

    /// Plays a move and searches it. Only the first gets the full window at once. The others are
    /// expected to fail, which a shallower search with a null window shows most cheaply.
    #[inline(always)]
    pub fn search_branch(
        &mut self,
        node: &Node<G>,
        branch: &Branch<G>,
        progress: &Progress<G>,
        extension: i32,
    ) -> i32 {
        let (Query { beta, ply, expect, .. }, alpha) = (node.query, progress.alpha);
        let child = self.play(node.position, ply, branch.mv, &branch.facts);
        let mut depth = node.query.depth - 1 + extension;
        let null_window = |depth, expect| Query::reaches(-alpha, depth, ply + 1, expect);
        let mut score = INFINITE;

        if branch.number > 1 + i32::from(ply == 0) && node.query.depth >= 2 {
            let reduced =
                (depth - self.reduction(node, branch, child.in_check())).clamp(1, depth + 1);
            self.frame(ply).reduction = depth - reduced;
            score = -self.search(&child, null_window(reduced, Expect::Cut));
            self.frame(ply).reduction = 0;
            if score > alpha {
                let lead = score - progress.best_score;
                depth += i32::from(reduced < depth && lead > params::deeper_margin() + 2 * depth);
                depth -= i32::from(depth > 1 && ply > 0 && lead < params::shallower_margin());
                if reduced < depth {
                    score = -self.search(&child, null_window(depth, expect.opposite()));
                }
            }
        } else if branch.number > 1 || expect != Expect::Pv {
            score = -self.search(&child, null_window(depth, expect.opposite()));
        }

        if expect == Expect::Pv && score > alpha {
            score = -self.search(&child, Query { alpha: -beta, ..null_window(depth, Expect::Pv) });
        }
        score
    }

    /// Learns from a node whose moves are searched, stores it, and gives its score.
    #[inline(always)]
    fn conclude(&mut self, node: &Node<G>, survey: &G::Survey, progress: &Progress<G>) -> i32 {
        let Query { alpha, beta, depth, ply, excluded, .. } = node.query;
        let mut score = progress.best_score;
        let bound = Bound::of(score, alpha, beta);
        // A shallow search that overshoots beta is believed only in part.
        if bound == Bound::Lower && !is_decisive(score) && !is_decisive(beta) {
            score = (score * depth + beta) / (depth + 1);
        }
        self.learn_from_moves(node, survey, progress);
        if excluded == 0 {
            self.learn_from_score(node, progress, score, bound);
            let best_move = progress.best.map_or(0, |(mv, _)| node.position.pack(mv));
            let mut entry = node.to_entry(best_move, score, bound, depth);
            entry.was_pv |= bound == Bound::Upper && depth > 3 && self.earlier(ply, 1).was_pv;
            self.table.store(node.position.key(), ply, entry);
        }
        score
    }
}
