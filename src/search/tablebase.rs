//! Probing endgame tablebases.

use std::sync::atomic::Ordering::Relaxed;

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

pub trait Tablebase<G: Rules>: Send + Sync {
    /// The result of a position whose half-move clock is 0, if it is known.
    fn wdl(&self, position: &G) -> Option<Wdl>;

    /// The result at the root, and those of `moves` that keep it and make enough progress.
    fn best_moves(&self, view: &View<G>, moves: &[G::Move]) -> Option<(Wdl, Vec<G::Move>)>;
}

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of a position that the tablebase knows. Positions in check are searched, so that a
    /// mate is still seen as one. So is everything below a root that the tablebase has judged.
    #[inline(always)]
    pub fn probe_tablebase(&self, position: &G, query: &Query) -> Option<i32> {
        let tablebase = self.shared.request.tablebase.as_ref()?;
        if position.halfmove_clock() > 0 || position.in_check() || self.shared.root_wdl.is_some() {
            return None;
        }
        let wdl = tablebase.wdl(position)?;
        self.shared.tb_hits.fetch_add(1, Relaxed);
        Some(if wdl == Wdl::Draw { self.draws.score(query.ply) } else { wdl.score(query.ply) })
    }
}
