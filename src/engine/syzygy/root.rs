//! What the search gets from the tables: results within its tree, and a rank for each root move.

use std::sync::atomic::Ordering::Relaxed;

use super::Syzygy;
use super::probe::WIN;
use crate::games::chess::{Chess, Move};
use crate::games::{Rules, Status};
use crate::record::View;
use crate::search::{RootRank, RootRanks, Tablebase, Wdl};

/// The search may choose freely among the winning moves that reset the half-move clock by this
/// count.
const UNHURRIED_CLOCK: i32 = 60;
/// Without distances, a win is taken as sure up to this half-move clock: most need far fewer moves.
const TRUSTED_CLOCK: u32 = 30;

impl Syzygy {
    fn covers(&self, position: &Chess) -> bool {
        position.board().occupied().len() <= self.most_pieces.min(self.probe_limit.load(Relaxed))
            && position.castling_rooks().is_empty()
    }

    fn rank_by_dtz(&self, position: &Chess, mv: Move, is_urgent: bool) -> Option<RootRank> {
        let distance = self.dtz_by(position, mv, 1)?;
        let clock_at_reset = position.halfmove_clock() as i32 + distance.abs();
        let (wdl, preference) =
            match (distance.signum(), clock_at_reset <= 100 || distance.abs() == 1) {
                (1, true) if clock_at_reset <= UNHURRIED_CLOCK && !is_urgent => (Wdl::Win, 0),
                (1, true) => (Wdl::Win, -distance),
                (-1, true) => (Wdl::Loss, -distance),
                // A draw only by the clock is still worth pressing, or holding off for longest.
                (1, false) => (Wdl::Draw, 10_000 - distance),
                (-1, false) => (Wdl::Draw, -10_000 - distance),
                _ => (Wdl::Draw, 0),
            };
        Some(RootRank { wdl, preference, is_sure: true })
    }

    fn rank_by_wdl(&self, position: &Chess, mv: Move) -> Option<RootRank> {
        let next = position.play(mv);
        let result = -self.wdl_without_waiting(&next)?;
        let is_sure = result.abs() < WIN || next.halfmove_clock() <= TRUSTED_CLOCK;
        Some(RootRank { wdl: to_wdl(result), preference: result % WIN, is_sure })
    }
}

const fn to_wdl(result: i32) -> Wdl {
    match result {
        WIN => Wdl::Win,
        -1..=1 => Wdl::Draw,
        _ => Wdl::Loss,
    }
}

/// The rank of a move that ends the game, or else what `rank` says.
fn ranks(
    view: &View<Chess>,
    moves: &[Move],
    rank: impl Fn(Move) -> Option<RootRank>,
) -> Option<Vec<(Move, RootRank)>> {
    let ranked = moves.iter().map(|&mv| {
        let mut after = view.clone();
        after.play(mv);
        let wdl = match after.status() {
            Status::Ongoing => return Some((mv, rank(mv)?)),
            Status::Checkmate => Wdl::Win,
            _ => Wdl::Draw,
        };
        Some((mv, RootRank { wdl, preference: 0, is_sure: true }))
    });
    ranked.collect()
}

impl Tablebase<Chess> for Syzygy {
    fn wdl(&self, position: &Chess) -> Option<Wdl> {
        self.covers(position).then(|| self.wdl_without_waiting(position))?.map(to_wdl)
    }

    fn rank_moves(&self, view: &View<Chess>, moves: &[Move]) -> Option<RootRanks<Move>> {
        let position = view.position();
        if !self.covers(position) {
            return None;
        }
        // After a repetition the winner takes the shortest way, on which no position comes again.
        let earlier = view.earlier_keys().iter().rev().take(position.halfmove_clock() as usize);
        let mut keys: Vec<u64> = earlier.copied().chain([position.key()]).collect();
        keys.sort_unstable();
        let is_urgent = keys.windows(2).any(|pair| pair[0] == pair[1]);

        let by_dtz = ranks(view, moves, |mv| self.rank_by_dtz(position, mv, is_urgent));
        let has_dtz = by_dtz.is_some();
        let moves = by_dtz.or_else(|| ranks(view, moves, |mv| self.rank_by_wdl(position, mv)))?;
        Some(RootRanks { moves, has_dtz })
    }
}
