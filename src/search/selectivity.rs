//! How deep each move is searched: not at all, reduced, or extended.

use std::ops::ControlFlow;

use super::branches::Branch;
use super::node::{Expect, Node, Query};
use super::params;
use super::picker::{Picker, Wanted};
use super::score::{Bound, is_decisive};
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

/// Reductions are reckoned in fractions of this.
const PLY: i32 = 1024;

/// 64 times the natural logarithm, from a series so that every platform has the same numbers.
static LOGARITHMS: [i16; 256] = {
    let mut table = [0; 256];
    let (mut number, mut logarithm) = (2, 0.0);
    while number < 256 {
        let ratio = 1.0 / (2 * number - 1) as f64;
        logarithm += 2.0 * (ratio + ratio * ratio * ratio / 3.0);
        table[number] = (64.0 * logarithm + 0.5) as i16;
        number += 1;
    }
    table
};

/// The later a move and the deeper the search, the less likely the move is to matter.
#[inline(always)]
fn base_reduction(depth: i32, number: i32) -> i32 {
    let logarithm = |value: i32| i32::from(LOGARITHMS[value.min(255) as u8 as usize]);
    params::reduction_base()
        + logarithm(depth) * logarithm(number) * params::reduction_growth() / 4096
}

/// Whether a move is too unlikely to matter. May also tell the picker to leave out its like.
#[inline(always)]
pub fn is_hopeless<G: Searchable>(
    node: &Node<G>,
    branch: &Branch<G>,
    picker: &mut Picker<G>,
) -> bool {
    let Query { alpha, depth, .. } = node.query;
    let late_from = (params::late_move_base() + params::late_move_growth() * depth * depth)
        / if node.improving { 16 } else { 32 };
    if branch.number > late_from {
        picker.want_at_most(Wanted::Forcing);
    }
    if branch.facts.is_noisy || branch.is_forcing {
        let allowance = params::noisy_exchange_per_ply() * depth + branch.history / 64;
        return !picker.is_early()
            && !node.position.exchange_at_least(branch.mv, -allowance.max(0));
    }
    if branch.history < -params::history_pruning_per_ply() * depth {
        return true;
    }
    let reduction = base_reduction(depth, branch.number) + if node.improving { 0 } else { PLY / 2 };
    let depth =
        (depth - reduction / PLY + branch.history / params::history_per_pruning_ply()).max(0);
    let hope = params::futility_base() + params::futility_per_ply() * depth;
    if depth < 10 && node.evaluation.is_some_and(|evaluation| evaluation + hope <= alpha) {
        picker.want_at_most(Wanted::Forcing);
        return true;
    }
    !node.position.exchange_at_least(branch.mv, -params::quiet_exchange_per_ply() * depth * depth)
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Late move reduction, in whole plies. It is negative for a very promising move.
    #[inline(always)]
    pub fn reduction(&self, node: &Node<G>, branch: &Branch<G>, gives_check: bool) -> i32 {
        let Query { depth, ply, expect, .. } = node.query;
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let history_weight = if branch.facts.is_noisy {
            params::reduction_noisy_history()
        } else {
            params::reduction_quiet_history()
        };
        let has_deep_entry = node.was_pv && node.entry.is_some_and(|entry| entry.depth >= depth);
        let reduction = base_reduction(depth, branch.number)
            + when(expect == Expect::Cut, params::reduction_cut_node())
            + when(!node.improving, params::reduction_not_improving())
            + when(branch.follows_noisy_table_move, params::reduction_noisy_table_move())
            + when(self.earlier(ply + 1, 0).cutoffs > 2, params::reduction_easy_cutoffs())
            + when(branch.is_spare, 2 * PLY)
            - when(branch.facts.is_noisy, params::reduction_noisy())
            - when(expect == Expect::Pv, params::reduction_pv())
            - when(node.was_pv, params::reduction_was_pv())
            - when(has_deep_entry, params::reduction_deep_entry())
            - when(gives_check || branch.is_forcing, params::reduction_check())
            - node.correction.abs() * params::reduction_correction()
            - branch.history * history_weight / PLY;
        reduction / PLY
    }

    /// Singular extension: the table move is searched deeper if no other move comes near it.
    /// Breaks with the node's score if another move reaches beta as well.
    #[inline(always)]
    pub fn extension(&mut self, node: &Node<G>, branch: &Branch<G>) -> ControlFlow<i32, i32> {
        let Query { beta, depth, ply, expect, .. } = node.query;
        let is_trusted = |entry: &super::table::Entry| {
            matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                && entry.depth >= depth - 3
                && !is_decisive(entry.score)
        };
        let is_worthwhile = depth >= 6 && ply < 2 * self.root_depth as usize;
        let Some(entry) = node.entry.filter(|entry| is_worthwhile && is_trusted(entry)) else {
            return ControlFlow::Continue(0);
        };
        let bar = entry.score - depth * params::singular_margin() / 16;
        let others = if expect == Expect::Cut { Expect::Cut } else { Expect::All };
        let query = Query::reaches(bar, (depth - 1) / 2, ply, others);
        let score = self.search(node.position, Query { excluded: entry.best_move, ..query });

        ControlFlow::Continue(if score < bar {
            let lead = if expect == Expect::Pv { 0 } else { bar - score };
            1 + i32::from(lead > params::double_extension_margin())
                + i32::from(lead > params::triple_extension_margin() && !branch.facts.is_noisy)
        } else if score >= beta && expect != Expect::Pv && !is_decisive(score) {
            return ControlFlow::Break(score);
        } else if entry.score >= beta || expect == Expect::Cut {
            -2
        } else {
            0
        })
    }
}
