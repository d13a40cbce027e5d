//! The search of one position, as a sequence of steps.

use super::history::Continuations;
use super::pruning::table_probcut;
use super::score::{Bound, MAX_DEPTH, MAX_PLY, is_decisive, mated_at, plies_to_mate};
use super::tt::{TtEntry, tt_key_of};
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{Draws, Searchable, Searched};

/// What a node is expected to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// On the principal variation: its exact score is wanted.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

impl NodeType {
    /// The expectation for a child that is searched with a null window.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// The arguments of the search at one node: its window, depth and ply.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    pub node_type: NodeType,
    /// A packed move to leave out, or 0.
    pub excluded: u16,
}

impl Query {
    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub const fn reaches(beta: i32, depth: i32, ply: usize, node_type: NodeType) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, node_type, excluded: 0 }
    }

    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.node_type == NodeType::Pv
    }

    /// Only a shorter mate beats one that is this near, and it likely starts with a sacrifice. So
    /// no move is pruned, and no check reduced.
    #[inline(always)]
    pub const fn seeks_short_mate(&self) -> bool {
        self.alpha > -mated_at(self.ply + 6)
    }
}

/// All that is known of a node before its moves are tried.
pub struct Node<'a, G> {
    pub position: &'a G,
    pub query: Query,
    pub continuations: Continuations,
    pub entry: Option<TtEntry>,
    /// Whether the position is or ever was on a principal variation.
    pub tt_pv: bool,
    /// The evaluator's own result, as the table keeps it.
    pub raw_eval: i32,
    pub correction: i32,
    /// The corrected static evaluation; none in check.
    pub static_eval: Option<i32>,
    /// Whether the evaluation is better than at this side's last turn.
    pub improving: bool,
}

impl<'a, G: Searchable> Node<'a, G> {
    /// The evaluation, or the table's score where that is known to be nearer the truth.
    #[inline(always)]
    pub fn estimate(&self) -> Option<i32> {
        let static_eval = self.static_eval?;
        let better = self.entry.filter(|e| e.settles(static_eval) && !is_decisive(e.score));
        Some(better.map_or(static_eval, |entry| entry.score))
    }

    /// How far the evaluation is above alpha. In check nothing is known of that.
    #[inline(always)]
    pub fn lead_over_alpha(&self) -> i32 {
        self.static_eval.map_or(0, |static_eval| static_eval - self.query.alpha)
    }

    /// A move of this node with its score, which the game may still adjust.
    #[inline(always)]
    pub const fn searched(&self, mv: G::Move, score: i32, alpha: i32) -> Searched<'a, G> {
        let (position, static_eval, Query { ply, beta, .. }) =
            (self.position, self.static_eval, self.query);
        Searched { position, ply, static_eval, alpha, beta, mv, score }
    }

    #[inline(always)]
    pub fn to_entry(&self, best_move: u16, score: i32, bound: Bound, depth: i32) -> TtEntry {
        let (raw_eval, tt_pv) = (self.raw_eval, self.tt_pv);
        TtEntry { best_move, score, bound: Some(bound), raw_eval, depth, tt_pv }
    }
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of `position` for its side to move. Outside the window it is only a bound.
    #[inline(always)]
    pub fn search(&mut self, position: &G, query: Query) -> i32 {
        if query.depth <= 0 {
            return self.qsearch(position, query);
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

        let entry = self.tt.probe(tt_key_of(position), query.ply).filter(|_| query.excluded == 0);
        if let Some(score) = tt_cutoff(position, &query, entry) {
            return score;
        }
        if let Some(score) = self.probe_tablebase(position, &query) {
            return score;
        }

        let mut node = self.assess(position, query, entry);
        self.frame(query.ply + 2).cutoffs = 0;
        if query.excluded == 0 {
            self.learn_from_evaluation(&node);
            node.query.depth += self.hindsight(&node);
            if let Some(score) = self.prune_node(&node) {
                return score;
            }
        }

        let mut checks = position.check_info();
        G::widen(&mut checks, node.query.depth);
        let tt_move = entry.and_then(|entry| tt_move(position, &checks, &entry));
        // Internal iterative reduction: with no good move to start from, a shallower search finds
        // one.
        if (tt_move.is_none() || entry.is_some_and(|entry| entry.depth + 4 < node.query.depth))
            && query.excluded == 0
            && query.node_type != NodeType::All
            && node.query.depth >= 4
        {
            node.query.depth -= 1;
        }
        if let Some(score) = self.probcut(&node, &checks).or_else(|| table_probcut(&node)) {
            return score;
        }
        self.move_loop(&node, &checks, tt_move)
    }

    /// The score of a node that is drawn, too deep, or cannot beat a mate that is already known.
    #[inline(always)]
    pub fn score_without_search(&mut self, position: &G, query: &mut Query) -> Option<i32> {
        let ply = query.ply;
        if query.is_pv() {
            self.pv_table[ply].clear();
            self.pv_corrections[ply] = 0;
            self.seldepth = self.seldepth.max(ply);
        }
        if let Some(score) = self.score_if_drawn(position, query) {
            return Some(score);
        }
        if self.stopped || ply >= MAX_PLY {
            return Some(self.draws.score(ply));
        }
        // Mate distance pruning. One wider than the possible scores, so that a mate keeps its PV.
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
        entry: Option<TtEntry>,
    ) -> Node<'p, G> {
        let ply = query.ply;
        let tt_pv = match entry {
            _ if query.excluded != 0 => self.frame(ply).tt_pv,
            entry => query.is_pv() || entry.is_some_and(|entry| entry.tt_pv),
        };
        let mut node = Node {
            position,
            query,
            continuations: self.continuations(ply),
            entry,
            tt_pv,
            raw_eval: 0,
            correction: 0,
            static_eval: None,
            improving: false,
        };
        if !position.in_check() {
            node.raw_eval = match entry {
                Some(entry) => entry.raw_eval,
                None => self.raw_eval(position, ply),
            };
            if entry.is_none() && query.excluded == 0 {
                let only_evaluation =
                    TtEntry { bound: None, ..node.to_entry(0, 0, Bound::Exact, 0) };
                self.tt.store(tt_key_of(position), ply, only_evaluation);
            }
            // A known draw evaluates to exactly 0, and has no error to correct.
            if node.raw_eval != 0 {
                node.correction = self.data.corrections.of(position, node.continuations);
            }
            let faded = faded(node.raw_eval, position.halfmove_clock());
            let static_eval = faded + node.correction + self.draws.eval_bias(position, ply);
            let before = self.earlier(ply, 2).static_eval.or(self.earlier(ply, 4).static_eval);
            node.static_eval = Some(static_eval);
            node.improving = before.is_none_or(|before| static_eval > before);
        }
        let frame = self.frame(ply);
        (frame.static_eval, frame.tt_pv) = (node.static_eval, tt_pv);
        node
    }
}

/// Shrinks an evaluation as the fifty-move draw nears: to 81% halfway, and 12% at the end.
#[inline(always)]
fn faded(raw_eval: i32, halfmove_clock: u32) -> i32 {
    let clock = halfmove_clock.min(100) as i32;
    raw_eval * (256 - clock - (clock - 50).max(0).pow(2) / 20) / 256
}

/// The table's score, if it answers the query.
#[inline(always)]
pub fn tt_cutoff<G: Searchable>(
    position: &G,
    query: &Query,
    entry: Option<TtEntry>,
) -> Option<i32> {
    let entry = entry?;
    // A mate that was stored at a lower clock may come too late at this one.
    let is_late = |plies: u32| plies + position.halfmove_clock() > 100 + query.ply as u32;
    let answers = !query.is_pv() && entry.depth >= query.depth && entry.settles(query.beta);
    (answers && !plies_to_mate(entry.score).is_some_and(is_late)).then_some(entry.score)
}

#[inline(always)]
pub fn tt_move<G: Searchable>(
    position: &G,
    checks: &G::CheckInfo,
    entry: &TtEntry,
) -> Option<G::Move> {
    if entry.best_move == 0 { None } else { position.unpack(checks, entry.best_move) }
}
