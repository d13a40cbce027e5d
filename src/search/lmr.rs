//! Late move reductions: a move far down the order is first searched less deeply.

use super::move_loop::Candidate;
use super::node::{Node, NodeType, Query};
use super::params;
use super::picker::MovePicker;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

/// Reductions are reckoned in fractions of this.
pub const PLY: i32 = 1024;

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
pub fn lmr_base(depth: i32, number: i32) -> i32 {
    let logarithm = |value: i32| i32::from(LOGARITHMS[value.min(255) as u8 as usize]);
    params::reduction_base()
        + logarithm(depth) * logarithm(number) * params::reduction_growth() / 4096
}

/// The extra reduction for the move that the `picker` has just given, from how it was ranked.
#[inline(always)]
pub fn lmr_by_order<G: Searchable>(
    candidate: &Candidate<G>,
    picker: &MovePicker<G>,
    tt_move_is_noisy: bool,
) -> i32 {
    if candidate.facts.is_noisy {
        return i32::from(picker.gives_bad_noisy()) * params::reduction_bad_noisy();
    }
    i32::from(tt_move_is_noisy) * params::reduction_noisy_table_move()
        + picker.prior_shortfall * params::reduction_prior_shortfall() / PLY
        - params::reduction_highest_prior()
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The reduction in whole plies. It is negative for a very promising move.
    #[inline(always)]
    pub fn lmr(&self, node: &Node<G>, candidate: &Candidate<G>, gives_check: bool) -> i32 {
        let Query { depth, ply, node_type, .. } = node.query;
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let history_weight = if candidate.facts.is_noisy {
            params::reduction_noisy_history()
        } else {
            params::reduction_quiet_history()
        };
        let has_deep_entry = node.tt_pv && node.entry.is_some_and(|entry| entry.depth >= depth);
        let reduction = lmr_base(depth, candidate.number)
            + when(node_type == NodeType::Cut, params::reduction_cut_node())
            + when(!node.improving, params::reduction_not_improving())
            + when(self.earlier(ply + 1, 0).cutoffs > 2, params::reduction_easy_cutoffs())
            + (20 - node.lead_over_alpha().clamp(-160, 60)) * params::reduction_deficit()
            + candidate.extra_lmr
            - when(candidate.facts.is_noisy, params::reduction_noisy())
            - when(node_type == NodeType::Pv, params::reduction_pv())
            - when(node.tt_pv, params::reduction_was_pv())
            - when(has_deep_entry, params::reduction_deep_entry())
            - when(
                gives_check || candidate.is_forcing && !candidate.facts.is_noisy,
                params::reduction_check(),
            )
            - node.correction.abs() * params::reduction_correction()
            - candidate.history * history_weight / PLY;
        if gives_check && node.query.seeks_short_mate() { 0 } else { reduction / PLY }
    }
}
