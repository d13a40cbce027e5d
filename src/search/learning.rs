//! What the histories learn from a node.

use super::move_loop::{Candidate, LoopState};
use super::node::{Node, NodeType, Query};
use super::params;
use super::score::{Bound, is_decisive};
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Credits the opponent's last quiet move with the change that it made to the evaluation.
    #[inline(always)]
    pub fn learn_from_evaluation(&mut self, node: &Node<G>) {
        let parent = *self.earlier(node.query.ply, 1);
        if let Some(facts) = parent.played.filter(|facts| !facts.is_noisy)
            && let (Some(ours), Some(theirs)) = (node.static_eval, parent.static_eval)
        {
            let bonus = (-(ours + theirs) * params::history_evaluation_gain()).clamp(-700, 900);
            self.data.history.update_butterfly(!node.position.side_to_move(), &facts, bonus);
        }
    }

    /// Rewards the best move and marks down those that failed. If all failed, the opponent's last
    /// move earns the reward.
    #[inline(always)]
    pub fn learn_from_moves(
        &mut self,
        node: &Node<G>,
        checks: &G::CheckInfo,
        state: &LoopState<G>,
    ) {
        let (Query { depth, ply, .. }, side) = (node.query, node.position.side_to_move());
        let Some((_, best)) = state.best else {
            if let Some(facts) = self.earlier(ply, 1).played.filter(|facts| !facts.is_noisy) {
                // The reward is larger at a node that was expected to cut off.
                let surprise = if node.query.node_type == NodeType::All { 2 } else { 5 };
                let bonus = (params::history_fail_low_per_ply() * depth * surprise / 2).min(1400);
                let continuations = self.continuations(ply - 1);
                self.data.history.update(!side, &facts, continuations, bonus);
            }
            return;
        };
        let depth =
            depth + i32::from(state.best_score > node.query.beta + params::history_bonus_lead());
        let bonus = (params::history_bonus_per_ply() * depth - 70).min(params::history_bonus_cap());
        let penalty =
            (params::history_penalty_per_ply() * depth - 70).min(params::history_penalty_cap());
        // The more moves have failed, the less each failure says.
        let sharing = 64 + (state.failures.len() as i32 - 3) * params::history_penalty_sharing();
        let penalty = penalty * 64 / sharing;
        self.data.history.update(side, &best, node.continuations, bonus);
        for &mv in &state.failures {
            let facts = node.position.facts(checks, mv);
            // Quiet moves get no penalty when the best move is a capture.
            if facts.is_noisy || !best.is_noisy {
                self.data.history.update(side, &facts, node.continuations, -penalty);
            }
        }
    }

    /// A reduced quiet move that beat alpha has now held at its full depth, or has not.
    #[inline(always)]
    pub fn learn_from_research(&mut self, node: &Node<G>, candidate: &Candidate<G>, held: bool) {
        let bonus = (params::history_research_per_ply() * node.query.depth).min(1200);
        if !candidate.facts.is_noisy {
            let (side, bonus) =
                (node.position.side_to_move(), if held { bonus } else { -bonus / 2 });
            self.data.history.update_continuations(
                side,
                &candidate.facts,
                node.continuations,
                bonus,
            );
        }
    }

    /// Corrects the evaluation toward a score that proves it wrong and that no capture explains.
    #[inline(always)]
    pub fn learn_from_score(
        &mut self,
        node: &Node<G>,
        state: &LoopState<G>,
        score: i32,
        bound: Bound,
    ) {
        if let Some(static_eval) = node.static_eval
            && bound.settles(score, static_eval)
            && !is_decisive(score)
            && state.best.is_none_or(|(_, facts)| !facts.is_noisy)
        {
            let error = score - static_eval;
            self.data.corrections.update(
                node.position,
                node.continuations,
                error,
                node.query.depth,
            );
        }
    }
}
