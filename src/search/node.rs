//! The search of one position, as a sequence of steps.

use super::history::Context;
use super::score::{Bound, MAX_DEPTH, MAX_PLY, is_decisive, mated_at};
use super::table::Entry;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::Searchable;

/// What a node is expected to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// On the principal variation: its exact score is wanted.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

impl Expect {
    /// The expectation for a child that is searched with a null window.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// The question put to a node: where does its score lie against `alpha` and `beta`?
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub expect: Expect,
    /// A packed move to leave out, or 0.
    pub excluded: u16,
}

impl Query {
    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub const fn reaches(beta: i32, depth: i32, ply: usize, expect: Expect) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, expect, excluded: 0 }
    }

    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.expect == Expect::Pv
    }
}

/// All that is known of a node before its moves are tried.
pub struct Node<'a, G> {
    pub position: &'a G,
    pub query: Query,
    pub context: Context,
    pub entry: Option<Entry>,
    pub was_pv: bool,
    /// The evaluator's own result, as the table keeps it.
    pub raw_evaluation: i32,
    pub correction: i32,
    /// The corrected static evaluation; none in check.
    pub evaluation: Option<i32>,
    /// Whether the evaluation is better than at this side's last turn.
    pub improving: bool,
}

impl<G> Node<'_, G> {
    /// The evaluation, or the table's score where that is known to be nearer the truth.
    #[inline(always)]
    pub fn estimate(&self) -> Option<i32> {
        let evaluation = self.evaluation?;
        let better = self.entry.filter(|e| e.settles(evaluation) && !is_decisive(e.score));
        Some(better.map_or(evaluation, |entry| entry.score))
    }

    #[inline(always)]
    pub fn to_entry(&self, best_move: u16, score: i32, bound: Bound, depth: i32) -> Entry {
        let (evaluation, was_pv) = (self.raw_evaluation, self.was_pv);
        Entry { best_move, score, bound: Some(bound), evaluation, depth, was_pv }
    }
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of `position` for its side to move. Outside the window it is only a bound.
    #[inline(always)]
    pub fn search(&mut self, position: &G, query: Query) -> i32 {
        if query.depth <= 0 {
            return self.quiesce(position, query);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_node(position, query),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, position: &G, mut query: Query) -> i32 {
        if let Some(score) = self.score_without_search(position, &mut query) {
            return score;
        }
        query.depth = query.depth.min(MAX_DEPTH);

        let entry = self.table.probe(position.key(), query.ply).filter(|_| query.excluded == 0);
        if let Some(score) = table_cutoff(position, &query, entry) {
            return score;
        }
        if let Some(score) = self.consult_oracle(position, &query) {
            return score;
        }

        let mut node = self.assess(position, query, entry);
        self.frame(query.ply + 2).cutoffs = 0;
        if query.excluded == 0 {
            self.learn_from_evaluation(&node);
            node.query.depth += self.hindsight(&node);
            if let Some(score) = self.prune_by_estimate(&node) {
                return score;
            }
        }

        let survey = position.survey();
        let table_move = entry.and_then(|entry| table_move(position, &survey, &entry));
        // Internal iterative reduction: with no move to start from, a shallower search finds one.
        if table_move.is_none()
            && query.excluded == 0
            && query.expect != Expect::All
            && node.query.depth >= 4
        {
            node.query.depth -= 1;
        }
        if let Some(score) = self.probcut(&node, &survey) {
            return score;
        }
        self.search_moves(&node, &survey, table_move)
    }

    /// The score of a node that is drawn, too deep, or cannot beat a mate that is already known.
    #[inline(always)]
    pub fn score_without_search(&mut self, position: &G, query: &mut Query) -> Option<i32> {
        let ply = query.ply;
        if query.is_pv() {
            self.lines[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if G::REPEATS_AT_WILL
            && let Some(score) = self.score_of_shuffling(position, query)
        {
            return Some(score);
        }
        if self.stopped || ply >= MAX_PLY || self.is_draw(position, ply) {
            return Some(self.draw_score(ply));
        }
        // One wider than the possible scores, so that a mate still comes with its line.
        query.alpha = query.alpha.max(mated_at(ply) - 1);
        query.beta = query.beta.min(-mated_at(ply));
        (query.alpha >= query.beta).then_some(query.alpha.min(-mated_at(ply)))
    }

    /// Evaluates the node, or takes the evaluation from the table.
    #[inline(always)]
    pub fn assess<'p>(
        &mut self,
        position: &'p G,
        query: Query,
        entry: Option<Entry>,
    ) -> Node<'p, G> {
        let ply = query.ply;
        let was_pv = match entry {
            _ if query.excluded != 0 => self.frame(ply).was_pv,
            entry => query.is_pv() || entry.is_some_and(|entry| entry.was_pv),
        };
        let mut node = Node {
            position,
            query,
            context: self.context(ply),
            entry,
            was_pv,
            raw_evaluation: 0,
            correction: 0,
            evaluation: None,
            improving: false,
        };
        if !position.in_check() {
            self.memory.corrections.prefetch(position, node.context);
            node.raw_evaluation = match entry {
                Some(entry) => entry.evaluation,
                None => self.evaluate(position, ply),
            };
            if entry.is_none() && query.excluded == 0 {
                let only_evaluation = Entry { bound: None, ..node.to_entry(0, 0, Bound::Exact, 0) };
                self.table.store(position.key(), ply, only_evaluation);
            }
            node.correction = self.memory.corrections.of(position, node.context);
            let evaluation = Self::corrected(position, node.raw_evaluation, node.correction)
                + self.drift_toward_draw(position, ply);
            let before = self.earlier(ply, 2).evaluation.or(self.earlier(ply, 4).evaluation);
            node.evaluation = Some(evaluation);
            node.improving = before.is_none_or(|before| evaluation > before);
        }
        let frame = self.frame(ply);
        (frame.evaluation, frame.was_pv) = (node.evaluation, was_pv);
        node
    }
}

/// The table's score, if it answers the query.
#[inline(always)]
pub fn table_cutoff<G: Searchable>(
    position: &G,
    query: &Query,
    entry: Option<Entry>,
) -> Option<i32> {
    let entry = entry?;
    // The key leaves out the half-move clock, so near the limit the entry may be of another game.
    let is_valid = entry.depth >= query.depth && position.halfmove_clock() < 90;
    (!query.is_pv() && is_valid && entry.settles(query.beta)).then_some(entry.score)
}

#[inline(always)]
pub fn table_move<G: Searchable>(
    position: &G,
    survey: &G::Survey,
    entry: &Entry,
) -> Option<G::Move> {
    if entry.best_move == 0 { None } else { position.unpack(survey, entry.best_move) }
}
