//! Ways to answer for a node without searching its moves in full.

use super::node::{Expect, Node, Query};
use super::params;
use super::picker::Picker;
use super::score::{Bound, is_decisive};
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// A change of depth, now that the evaluation shows what the reduced last move achieved.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node<G>) -> i32 {
        let parent = self.earlier(node.query.ply, 1);
        let (Some(ours), Some(theirs)) = (node.evaluation, parent.evaluation) else { return 0 };
        let our_gain = ours + theirs;
        let was_idle = our_gain > params::hindsight_margin() && node.query.depth >= 2;
        i32::from(parent.reduction >= 3 && our_gain < 0)
            - i32::from(parent.reduction >= 1 && was_idle)
    }

    /// Gives up on a node whose estimate lies far outside the window.
    #[inline(always)]
    pub fn prune_by_estimate(&mut self, node: &Node<G>) -> Option<i32> {
        let Query { alpha, beta, depth, .. } = node.query;
        let may_prune = !node.query.is_pv() && node.query.ply >= self.first_ply_to_prune;
        let estimate = node.estimate().filter(|_| may_prune && !is_decisive(beta))?;

        // Reverse futility: so far ahead that the few plies left will not change it.
        let margin = params::reverse_futility_per_ply() * depth
            - params::reverse_futility_improving() * i32::from(node.improving)
            + node.correction.abs() / 2;
        if !node.was_pv
            && depth < 12
            && estimate - margin.max(params::reverse_futility_floor()) >= beta
        {
            return Some(estimate.midpoint(beta));
        }

        // Razoring: so far behind that only a capture could help.
        if depth <= 4 && estimate + params::razoring_per_ply() * depth < alpha {
            let score = self.quiesce(node.position, node.query);
            if score <= alpha {
                return Some(score);
            }
        }
        self.null_move(node, estimate)
    }

    /// If the side to move reaches beta even when it passes, a real move will too.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<G>, estimate: i32) -> Option<i32> {
        let Query { beta, depth, ply, expect, .. } = node.query;
        let margin = params::null_move_margin() - params::null_move_margin_per_ply() * depth;
        let is_promising = depth >= 3
            && expect == Expect::Cut
            && estimate >= beta
            && node.evaluation? >= beta + margin;
        let may_pass = self.earlier(ply, 1).played.is_some() && ply >= self.first_ply_to_pass;
        if !is_promising || !may_pass || node.position.risks_zugzwang() {
            return None;
        }
        let surplus = ((estimate - beta) / params::null_move_surplus_per_ply()).min(4);
        let reduced = depth - 4 - depth / 3 - surplus;
        let child = self.pass(node.position, ply);
        let score = -self.search(&child, Query::reaches(1 - beta, reduced, ply + 1, Expect::All));
        if score < beta {
            return None;
        }
        // A mate that follows a pass proves nothing.
        let score = if is_decisive(score) { beta } else { score };
        if depth < 14 || self.first_ply_to_pass > 0 {
            return Some(score);
        }
        // So much hangs on a deep cutoff that it is checked for zugzwang, with passing forbidden.
        self.first_ply_to_pass = ply + 1 + reduced.max(0) as usize * 3 / 4;
        let verified = self.search(node.position, Query::reaches(beta, reduced, ply, Expect::All));
        self.first_ply_to_pass = 0;
        (verified >= beta).then_some(score)
    }

    /// A capture that beats beta by a margin in a shallow search would beat it in a deep one.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node<G>, survey: &G::Survey) -> Option<i32> {
        let Query { beta, depth, ply, expect, excluded, .. } = node.query;
        if depth < 5 || node.query.is_pv() || excluded != 0 || is_decisive(beta) {
            return None;
        }
        let margin =
            params::probcut_margin() - params::probcut_improving() * i32::from(node.improving);
        let (goal, position) = (beta + margin, node.position);
        if node.entry.is_some_and(|entry| entry.bound.is_some() && entry.score < goal) {
            return None;
        }
        let picker = Picker::new(position, survey, node.context, None, self.move_stack.len());
        let mut picker = picker.winning(goal - node.evaluation?);
        while let Some(mv) = self.next_move(&mut picker) {
            let mv = position.guess(mv).map_or(mv, |guess| guess.sure_part);
            let child = self.play(position, ply, mv, &position.facts(survey, mv));
            let query = Query::reaches(1 - goal, depth - 4, ply + 1, expect.opposite());
            if -self.quiesce(&child, query) < goal {
                continue;
            }
            let score = -self.search(&child, query);
            if score >= goal && !self.stopped {
                let entry = node.to_entry(position.pack(mv), score, Bound::Lower, depth - 3);
                self.table.store(position.key(), ply, entry);
                return Some(if is_decisive(score) { score } else { score - margin });
            }
        }
        None
    }
}
