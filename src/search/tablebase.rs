//! Probing endgame tablebases.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::Request;
use super::node::Query;
use super::score::TABLEBASE_WIN;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{Draws, Rules, Searchable};
use crate::record::View;

/// Win, draw or loss: the result of best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Wdl {
    pub const fn score(self, ply: usize) -> i32 {
        (self as i32 - 1) * (TABLEBASE_WIN - ply as i32)
    }
}

/// What the tablebase says of a root move. The greater is the better, and the search chooses only
/// among equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RootRank {
    pub wdl: Wdl,
    /// Orders the moves of one result, so that a win makes progress.
    pub preference: i32,
    /// Whether the result is known to hold under the fifty-move rule.
    pub is_sure: bool,
}

pub struct RootRanks<M> {
    pub moves: Vec<(M, RootRank)>,
    /// Whether the ranks alone lead to the win. If not, the search must probe for the way.
    pub has_dtz: bool,
}

impl<M: Copy + Eq> RootRanks<M> {
    /// For the moves that a request allows, if the tablebase knows them all.
    pub fn of<G: Searchable<Move = M>>(request: &Request<G>) -> Option<Self> {
        let tablebase = request.tablebase.as_ref()?;
        let mut moves = request.view.position().legal_moves().to_vec();
        moves.retain(|mv| request.searchmoves.is_empty() || request.searchmoves.contains(mv));
        tablebase.rank_moves(&request.view, &moves)
    }

    pub fn get(&self, mv: M) -> Option<RootRank> {
        self.moves.iter().find(|&&(known, _)| known == mv).map(|&(_, rank)| rank)
    }
}

pub trait Tablebase<G: Rules>: Send + Sync {
    /// The result of a position whose half-move clock is 0, if it is known.
    fn wdl(&self, position: &G) -> Option<Wdl>;

    fn rank_moves(&self, view: &View<G>, moves: &[G::Move]) -> Option<RootRanks<G::Move>>;
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Orders the root moves by their ranks, and drops those that no line will reach.
    pub fn rank_root_moves(&mut self) {
        let Some(ranks) = &self.shared.root_ranks else { return };
        for root_move in &mut self.root_moves {
            root_move.tb_rank = ranks.get(root_move.mv);
        }
        self.root_moves.sort_by_key(|root_move| Reverse(root_move.tb_rank));
        let last_line = self.root_moves.get(self.shared.request.multipv.max(1) - 1);
        let least = last_line.and_then(|root_move| root_move.tb_rank);
        self.root_moves.retain(|root_move| root_move.tb_rank >= least);
    }

    /// The score of a position that the tablebase knows. A mate is left to be seen as one.
    #[inline(always)]
    pub fn probe_tablebase(&self, position: &G, query: &Query) -> Option<i32> {
        let tablebase = self.shared.request.tablebase.as_ref()?;
        if position.halfmove_clock() > 0
            || self.shared.root_ranks.as_ref().is_some_and(|ranks| ranks.has_dtz)
            || position.in_check() && !position.has_legal_move()
        {
            return None;
        }
        let wdl = tablebase.wdl(position)?;
        self.shared.tb_hits.fetch_add(1, Relaxed);
        Some(if wdl == Wdl::Draw { self.draws.score(query.ply) } else { wdl.score(query.ply) })
    }
}
