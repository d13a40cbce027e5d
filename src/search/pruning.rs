//! Forward pruning: of whole nodes before any move is tried, and of single moves.

use super::lmr::{PLY, lmr_base};
use super::move_loop::Candidate;
use super::node::{Node, NodeType, Query};
use super::params;
use super::picker::{MoveFilter, MovePicker};
use super::score::{Bound, is_decisive};
use super::tt::tt_key_of;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::board::see::value;
use crate::eval::Evaluator;
use crate::games::{Hidden, Searchable};

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// A change of depth, now that the evaluation shows what the reduced last move achieved.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node<G>) -> i32 {
        let parent = self.earlier(node.query.ply, 1);
        let (Some(ours), Some(theirs)) = (node.static_eval, parent.static_eval) else { return 0 };
        let our_gain = ours + theirs;
        let was_idle = our_gain > params::hindsight_margin() && node.query.depth >= 2;
        i32::from(parent.reduction >= 3 && our_gain < 0)
            - i32::from(parent.reduction >= 1 && was_idle)
    }

    /// Gives up on a node whose estimate lies far outside the window.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<G>) -> Option<i32> {
        let Query { alpha, beta, depth, ply, .. } = node.query;
        let may_prune = !node.query.is_pv();
        let estimate = node.estimate().filter(|_| may_prune && !is_decisive(beta))?;

        // Reverse futility: so far ahead that the few plies left will not change it. A move at the
        // root is soon given a real look, since one that hangs a piece may threaten mate.
        let margin = params::reverse_futility_per_ply() * depth
            - params::reverse_futility_improving() * i32::from(node.improving)
            + node.correction.abs() * params::reverse_futility_correction() / 64
            + self.earlier(ply, 1).history * params::reverse_futility_history() / 16_384;
        if !node.tt_pv
            && depth < if ply == 1 { 3 } else { 12 }
            && estimate - margin.max(params::reverse_futility_floor()) >= beta
        {
            return Some(estimate.midpoint(beta));
        }

        // Razoring: so far behind that only a capture could help. The margin grows fast with the
        // depth, since a quiet move may mate.
        if estimate + params::razoring_per_ply() * depth * (depth + 1) / 2 < alpha {
            let score = self.qsearch(node.position, node.query);
            if score <= alpha {
                return Some(score);
            }
        }
        self.null_move(node, estimate)
    }

    /// Null move pruning: if the side to move reaches beta even when it passes, a real move will
    /// too.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<G>, estimate: i32) -> Option<i32> {
        let Query { beta, depth, ply, node_type, .. } = node.query;
        let margin = params::null_move_margin()
            - params::null_move_margin_per_ply() * depth
            - params::null_move_improving() * i32::from(node.improving);
        let is_promising = depth >= 3
            && node_type == NodeType::Cut
            && estimate >= beta
            && node.static_eval? >= beta + margin;
        let may_pass = self.earlier(ply, 1).played.is_some() && ply >= self.nmp_min_ply;
        if !is_promising || !may_pass || node.position.risks_zugzwang() {
            return None;
        }
        let surplus = ((estimate - beta) / params::null_move_surplus_per_ply()).min(4);
        let reduced = depth - 5 - depth / 3 - surplus;
        let child = self.play_null_move(node.position, ply);
        let score = -self.search(&child, Query::reaches(1 - beta, reduced, ply + 1, NodeType::All));
        if score < beta {
            return None;
        }
        // A mate that follows a pass proves nothing.
        let score = if is_decisive(score) { beta } else { score };
        if depth < 14 || self.nmp_min_ply > 0 {
            return Some(score);
        }
        // A deep cutoff is verified by a search without null moves, in case of zugzwang.
        self.nmp_min_ply = ply + 1 + reduced.max(0) as usize * 3 / 4;
        let verified =
            self.search(node.position, Query::reaches(beta, reduced, ply, NodeType::All));
        self.nmp_min_ply = 0;
        (verified >= beta).then_some(score)
    }

    /// `ProbCut`: a capture that beats beta by a margin in a shallow search would beat it in a deep
    /// one.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node<G>, checks: &G::CheckInfo) -> Option<i32> {
        let Query { beta, depth, ply, node_type, excluded, .. } = node.query;
        if depth < 4 || node_type != NodeType::Cut || excluded != 0 || is_decisive(beta) {
            return None;
        }
        let margin =
            params::probcut_margin() - params::probcut_improving() * i32::from(node.improving);
        let (goal, position) = (beta + margin, node.position);
        if node.entry.is_some_and(|entry| entry.bound.is_some() && entry.score < goal) {
            return None;
        }
        let mut picker = self.picker(position, checks, ply, None).winning(goal - node.static_eval?);
        while let Some(mv) = self.next_move(&mut picker) {
            let mv = G::Hidden::known_part(position, mv);
            let child = self.play(position, ply, mv, &position.facts(checks, mv));
            let query = Query::reaches(1 - goal, depth - 4, ply + 1, node_type.opposite());
            if -self.qsearch(&child, query) < goal {
                continue;
            }
            let score = -self.search(&child, query);
            if score >= goal && !self.stopped {
                let entry = node.to_entry(position.pack(mv), score, Bound::Lower, depth - 3);
                self.tt.store(tt_key_of(position), ply, entry);
                return Some(if is_decisive(score) { score } else { score - margin });
            }
        }
        None
    }
}

/// `ProbCut` for free: the table has such a result from a search that was nearly deep enough.
#[inline(always)]
pub fn table_probcut<G: Searchable>(node: &Node<G>) -> Option<i32> {
    let Query { beta, depth, .. } = node.query;
    let (goal, entry) = (beta + params::probcut_table_margin(), node.entry?);
    let reaches = entry.score >= goal && entry.settles(goal) && entry.depth >= depth - 3;
    let is_plain = !is_decisive(entry.score) && !is_decisive(beta);
    (reaches && is_plain && !node.query.is_pv()).then_some(goal)
}

/// Late move pruning: whether so many moves have failed that no further quiet one is worth a try.
/// The further the evaluation is below alpha, the sooner that is.
#[inline(always)]
fn is_late<G: Searchable>(node: &Node<G>, number: i32) -> bool {
    let Query { depth, node_type, .. } = node.query;
    let sixteenths = 13
        + params::late_move_improving() * i32::from(node.improving)
        + params::late_move_cut_node() * i32::from(node_type == NodeType::Cut);
    let usual =
        (params::late_move_base() + params::late_move_growth() * depth * depth) * sixteenths / 16;
    // An evaluation this far below alpha halves the number of moves that are tried.
    let halving = params::late_move_deficit() + params::late_move_deficit_per_ply() * depth;
    let lead = node.lead_over_alpha().clamp(-2000, 150);
    16 * number * (halving - lead.min(0)) > usual * (halving + lead.max(0) / 2)
}

/// Whether a move is too unlikely to matter. May also tell the picker to skip all moves of its
/// sort.
#[inline(always)]
pub fn prunes_move<G: Searchable>(
    node: &Node<G>,
    candidate: &Candidate<G>,
    picker: &mut MovePicker<G>,
) -> bool {
    let Query { alpha, depth, .. } = node.query;
    if is_late(node, candidate.number) {
        picker.want_at_most(MoveFilter::Forcing);
    }
    // Futility pruning of captures that lose material.
    let hope =
        params::bad_noisy_futility_per_ply() * depth + candidate.facts.victim.map_or(0, value) / 4;
    if picker.gives_bad_noisy()
        && depth < 6
        && node.static_eval.is_some_and(|it| it + hope <= alpha)
        && !candidate.is_forcing
    {
        return true;
    }
    // SEE pruning of captures and checks.
    if candidate.facts.is_noisy || candidate.is_forcing {
        let allowance = params::noisy_exchange_per_ply() * depth + candidate.history / 64;
        return !picker.is_early() && !node.position.see_ge(candidate.mv, -allowance.max(0));
    }
    let reduction = lmr_base(depth, candidate.number) + if node.improving { 0 } else { PLY / 2 };
    let depth =
        (depth - reduction / PLY + candidate.history / params::history_per_pruning_ply()).max(0);
    // Futility pruning.
    let hope = params::futility_base() + params::futility_per_ply() * depth;
    if depth < 10 && node.static_eval.is_some_and(|static_eval| static_eval + hope <= alpha) {
        picker.want_at_most(MoveFilter::Forcing);
        return true;
    }
    // SEE pruning of quiet moves. A piece that is attacked on neither square cannot be lost.
    candidate.facts.step.threats != 0
        && !node.position.see_ge(candidate.mv, -params::quiet_exchange_per_ply() * depth * depth)
}
