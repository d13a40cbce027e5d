//! The solved endings of sliding-gap as a tablebase. The evaluation knows them too, but a search
//! that prunes would often miss the only winning moves.

use crate::eval::gap::moves_until_mated;
use crate::games::gap::{Gap, Move};
use crate::games::{Legal, Rules};
use crate::record::View;
use crate::search::{RootRank, RootRanks, Tablebase, Wdl};

pub struct SolvedEndings;

impl Tablebase<Gap> for SolvedEndings {
    fn wdl(&self, _position: &Gap) -> Option<Wdl> {
        None
    }

    /// Only for the winner, and only if some move is known to mate within the fifty moves.
    fn rank_moves(&self, view: &View<Gap>, moves: &[Move]) -> Option<RootRanks<Move>> {
        let rank = |mv: Move| {
            let after = view.position().play_unchecked(mv, Legal);
            let is_in_time = |&moves: &u8| after.halfmove_clock() + 2 * u32::from(moves) <= 100;
            // The tables leave out the winner's slides, which are taken back.
            let distance =
                moves_until_mated(&after).filter(|it| is_in_time(it) && mv.slide().is_none());
            let is_mate = after.in_check() && !after.has_legal_move();
            match if is_mate { Some(0) } else { distance } {
                Some(moves) => {
                    RootRank { wdl: Wdl::Win, preference: -i32::from(moves), is_sure: true }
                }
                None => RootRank { wdl: Wdl::Draw, preference: 0, is_sure: false },
            }
        };
        if view.position().board().occupied().len() > 4 {
            return None;
        }
        let moves: Vec<_> = moves.iter().map(|&mv| (mv, rank(mv))).collect();
        moves
            .iter()
            .any(|(_, rank)| rank.preference < 0)
            .then_some(RootRanks { moves, has_dtz: true })
    }
}
