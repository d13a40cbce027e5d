//! Singular extensions.

use std::ops::ControlFlow;

use super::move_loop::Candidate;
use super::node::{Node, NodeType, Query};
use super::params;
use super::score::{Bound, is_decisive};
use super::tt::TtEntry;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The plies by which the table's move is extended, because no other move comes near it.
    /// Multi-cut: breaks with the node's score if another move reaches beta as well.
    #[inline(always)]
    pub fn singular_extension(
        &mut self,
        node: &Node<G>,
        candidate: &Candidate<G>,
    ) -> ControlFlow<i32, i32> {
        let Query { beta, depth, ply, node_type, .. } = node.query;
        let is_trusted = |entry: &TtEntry| {
            matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                && entry.depth >= depth - 3
                && !is_decisive(entry.score)
        };
        let is_worthwhile = depth >= 6 && ply < 2 * self.root_depth as usize;
        let Some(entry) = node.entry.filter(|entry| is_worthwhile && is_trusted(entry)) else {
            // Too shallow to test: a move that cut off here against the evaluation is likely
            // singular.
            let has_cut_off = node.entry.is_some_and(|entry| entry.bound == Some(Bound::Lower));
            let looks_worse =
                node.static_eval.is_some_and(|it| it + params::shallow_singular_margin() < beta);
            let is_singular = depth < 6 && node_type == NodeType::Cut && has_cut_off && looks_worse;
            // A principal variation that was searched further is not cut short at the horizon.
            let goes_on =
                depth == 1 && node.query.is_pv() && node.entry.is_some_and(|it| it.depth > 1);
            let extends = is_singular || goes_on;
            return ControlFlow::Continue(i32::from(extends && ply < 2 * self.root_depth as usize));
        };
        let singular_beta = entry.score - depth * params::singular_margin() / 16;
        let others = if node_type == NodeType::Cut { NodeType::Cut } else { NodeType::All };
        let query = Query::reaches(singular_beta, (depth - 1) / 2, ply, others);
        let score = self.search(node.position, Query { excluded: entry.best_move, ..query });

        ControlFlow::Continue(if score < singular_beta {
            let lead = if node_type == NodeType::Pv { 0 } else { singular_beta - score };
            1 + i32::from(lead > params::double_extension_margin())
                + i32::from(lead > params::triple_extension_margin() && !candidate.facts.is_noisy)
        } else if score >= beta && node_type != NodeType::Pv && !is_decisive(score) {
            return ControlFlow::Break(score);
        } else if entry.score >= beta {
            -3
        } else if node_type == NodeType::Cut {
            -2
        } else {
            0
        })
    }
}
