//! The root: its moves keep their scores, lines and node counts from one iteration to the next.

use arrayvec::ArrayVec;

use super::branches::{Branch, Progress};
use super::node::{Expect, Query};
use super::picker::Picker;
use super::score::{Bound, INFINITE, is_loss};
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

/// In a shallower iteration the spare moves would take most of the nodes.
const SPARE_MOVES_FROM_DEPTH: i32 = 5;

#[derive(Clone, Debug)]
pub struct RootMove<M> {
    pub mv: M,
    /// From the last search in which the move was the best, like the next four.
    pub score: i32,
    pub bound: Bound,
    /// 0 if there was none.
    pub depth: i32,
    pub deepest_ply: usize,
    pub line: Vec<M>,
    pub nodes: u64,
    /// One of the many that the game does not think worth a search, until it proves otherwise.
    is_spare: bool,
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Lists the moves to choose among, the most promising first.
    pub fn list_root_moves(&mut self) {
        let (position, only_moves) = (self.shared.request.view.position(), self.shared.only_moves);
        let (survey, score) = (position.survey(), self.evaluate(position, 0));
        let entry = self.table.probe(position.key(), 0);
        let first = entry.and_then(|entry| super::node::table_move(position, &survey, &entry));
        let mut picker = Picker::new(position, &survey, self.context(0), first, 0);
        while let Some(mv) = self.next_move(&mut picker) {
            if position.guess(mv).is_none() && (only_moves.is_empty() || only_moves.contains(&mv)) {
                let (bound, line) = (Bound::Exact, vec![mv]);
                self.root_moves.push(RootMove {
                    mv,
                    score,
                    bound,
                    depth: 0,
                    deepest_ply: 1,
                    line,
                    nodes: 0,
                    is_spare: picker.gives_spare_moves(),
                });
            }
        }
    }

    /// Searches the root moves from `first` on, and brings the best of them to that place.
    pub fn search_root(&mut self, first: usize, alpha: i32, beta: i32, depth: i32) -> i32 {
        let position = self.shared.request.view.position();
        let survey = position.survey();
        let query = Query { alpha, beta, depth, ply: 0, expect: Expect::Pv, excluded: 0 };
        let node = self.assess(position, query, self.table.probe(position.key(), 0));
        let mut progress =
            Progress { alpha, best_score: -INFINITE, best: None, failures: ArrayVec::new() };
        self.frame(2).cutoffs = 0;

        for place in first..self.root_moves.len() {
            let RootMove { mv, is_spare, .. } = self.root_moves[place];
            let nodes_before = self.nodes;
            if is_spare && self.root_depth < SPARE_MOVES_FROM_DEPTH && !is_loss(progress.best_score)
            {
                continue;
            }
            let number = (place - first + 1) as i32;
            let branch = Branch { is_spare, ..self.branch(&node, &survey, mv, number) };
            self.move_stack.clear();
            let score = self.search_branch(&node, &branch, &progress, 0);
            self.root_moves[place].nodes += self.nodes - nodes_before;
            if self.stopped {
                return 0;
            }
            progress.best_score = progress.best_score.max(score);
            if score <= progress.alpha {
                let _ = progress.failures.try_push(mv);
                continue;
            }
            (progress.alpha, progress.best) = (score, Some((mv, branch.facts)));
            self.extend_line(0, mv);
            let root_move = &mut self.root_moves[place];
            root_move.is_spare = false;
            (root_move.score, root_move.bound) = (score, Bound::of(score, alpha, beta));
            (root_move.depth, root_move.deepest_ply) = (self.root_depth, self.deepest_ply);
            // A cutoff ends the line early, and then the old one says more.
            if score < beta || root_move.line.len() < self.lines[0].len() {
                root_move.line.clone_from(&self.lines[0]);
            }
            self.root_moves[first..=place].rotate_right(1);
            if score >= beta {
                break;
            }
        }

        self.learn_from_moves(&node, &survey, &progress);
        if let Some((mv, _)) = progress.best.filter(|_| first == 0) {
            // Only a lower bound, since `searchmoves` may have left out a better move.
            let entry = node.to_entry(position.pack(mv), progress.best_score, Bound::Lower, depth);
            self.table.store(position.key(), 0, entry);
        }
        progress.best_score
    }
}
