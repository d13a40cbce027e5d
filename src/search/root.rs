//! The root: its moves keep their scores, PVs and node counts from one iteration to the next.

use super::RootRank;
use super::lmr::PLY;
use super::move_loop::{Candidate, LoopState};
use super::node::{NodeType, Query};
use super::report::PvReporter;
use super::score::{Bound, is_loss};
use super::tt::tt_key_of;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{Hidden, Searchable};

/// In a shallower iteration the moves of last resort would take most of the nodes.
const LAST_RESORT_FROM_DEPTH: i32 = 7;

#[derive(Clone, Debug)]
pub struct RootMove<M> {
    pub mv: M,
    /// From the last search in which the move was the best, like the next five.
    pub score: i32,
    /// The correction history's part of the score.
    pub correction: i32,
    pub bound: Bound,
    /// 0 if there was none.
    pub depth: i32,
    pub seldepth: usize,
    pub pv: Vec<M>,
    pub nodes: u64,
    pub tb_rank: Option<RootRank>,
    /// Whether the game itself would prune the move, and no search has yet shown it to be good.
    pub is_last_resort: bool,
}

impl<M: Copy> RootMove<M> {
    /// A move that has not been searched yet.
    pub fn new(mv: M, score: i32) -> Self {
        Self {
            mv,
            score,
            correction: 0,
            bound: Bound::Exact,
            depth: 0,
            seldepth: 1,
            pv: vec![mv],
            nodes: 0,
            tb_rank: None,
            is_last_resort: false,
        }
    }
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Lists the moves to choose among, the most promising first.
    pub fn list_root_moves(&mut self) {
        let (position, searchmoves) =
            (self.shared.request.view.position(), &self.shared.request.searchmoves);
        let (mut checks, score) = (position.check_info(), self.raw_eval(position, 0));
        G::widen(&mut checks, LAST_RESORT_FROM_DEPTH);
        let entry = self.tt.probe(tt_key_of(position), 0);
        let first = entry.and_then(|entry| super::node::tt_move(position, &checks, &entry));
        let mut picker = self.picker(position, &checks, 0, first);
        while let Some(mv) = self.next_move(&mut picker) {
            if G::Hidden::known_part(position, mv) == mv
                && (searchmoves.is_empty() || searchmoves.contains(&mv))
            {
                let is_last_resort = picker.gives_last_resort();
                self.root_moves.push(RootMove { is_last_resort, ..RootMove::new(mv, score) });
            }
        }
        self.rank_root_moves();
    }

    /// Searches the root moves from `first` on, and brings the best of them to that place.
    pub fn search_root(
        &mut self,
        first: usize,
        (alpha, beta): (i32, i32),
        depth: i32,
        mut reporter: Option<&mut PvReporter<G>>,
    ) -> i32 {
        let position = self.shared.request.view.position();
        let checks = position.check_info();
        let query = Query { alpha, beta, depth, ply: 0, node_type: NodeType::Pv, excluded: 0 };
        let node = self.assess(position, query, self.tt.probe(tt_key_of(position), 0));
        let mut state = LoopState::new(alpha);
        self.frame(2).cutoffs = 0;

        for place in first..self.root_moves.len() {
            let RootMove { mv, is_last_resort, tb_rank, .. } = self.root_moves[place];
            if tb_rank != self.root_moves[first].tb_rank {
                break;
            }
            let nodes_before = self.nodes;
            if is_last_resort
                && self.root_depth < LAST_RESORT_FROM_DEPTH
                && !is_loss(state.best_score)
            {
                continue;
            }
            if let Some(reporter) = reporter.as_deref_mut() {
                reporter.report_currmove(self.root_depth, mv, place + 1);
            }
            let number = (place - first + 1) as i32;
            let extra_lmr = i32::from(is_last_resort) * 2 * PLY;
            let candidate = Candidate { extra_lmr, ..self.candidate(&node, &checks, mv, number) };
            self.move_stack.clear();
            let score = self.pvs(&node, &candidate, &state, 0);
            self.root_moves[place].nodes += self.nodes - nodes_before;
            if self.stopped {
                return 0;
            }
            state.best_score = state.best_score.max(score);
            if score <= state.alpha {
                let _ = state.failures.try_push(mv);
                continue;
            }
            (state.alpha, state.best) = (score, Some((mv, candidate.facts)));
            self.update_pv(0, mv);
            let root_move = &mut self.root_moves[place];
            root_move.is_last_resort = false;
            (root_move.score, root_move.bound) = (score, Bound::of(score, alpha, beta));
            (root_move.depth, root_move.seldepth) = (self.root_depth, self.seldepth);
            root_move.pv.clone_from(&self.pv_table[0]);
            root_move.correction = self.pv_corrections[0];
            self.root_moves[first..=place].rotate_right(1);
            if score >= beta {
                break;
            }
        }

        self.learn_from_moves(&node, &checks, &state);
        if let Some((mv, _)) = state.best.filter(|_| first == 0) {
            // Only a lower bound, since `searchmoves` may have left out a better move.
            let entry = node.to_entry(position.pack(mv), state.best_score, Bound::Lower, depth);
            self.tt.store(tt_key_of(position), 0, entry);
        }
        state.best_score
    }
}
