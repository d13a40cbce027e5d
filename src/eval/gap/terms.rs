//! The terms of the sliding-gap evaluation. They follow those of chess in one list of weights.

use super::{barrier, slides, weights};
use crate::board::Color;
use crate::eval::chess::terms as chess;
use crate::eval::terms::{Tally, Taper, TermGroup, Terms, Weight};
use crate::games::Rules;
use crate::games::gap::Gap;

/// The terms that chess does not have, numbered from 0. Where a term comes "by turn", the first
/// is for the side that waits and the second for the side to move.
pub mod own {
    term_groups! {
        /// Bishop, rook, queen: for each square that only the gap keeps it from.
        BEHIND_THE_GAP: 3,
        /// By turn and victim: an enemy piece on such a square, which a slide may uncover.
        SCREENED_TARGETS: 2 * 6,
        /// A pawn whose next square is missing.
        PAWNS_AT_THE_GAP: 1,
        /// By the number of rows and columns between the own king's section and the gap.
        GAP_FROM_KING: 6,
        /// By rank: a pawn that may still step twice.
        UNMOVED_PAWNS: 8,
        /// For each right: king and rook are out of line for now, or in line.
        CASTLING_RIGHTS: 2,
        /// By rank: a pawn that a slide would carry forward, then one that it would carry back.
        CARRIED_PAWNS: 2 * 8,
        /// By turn, for each pawn on its sixth rank: a slide promotes it now, or after one more.
        SLIDE_PROMOTIONS: 2 * 2,
        /// By turn: a slide that gives check, which the enemy therefore cannot play.
        SLIDE_CHECKS: 2,
        /// By turn: an enemy piece that some slide puts under a pawn's attack.
        SLIDE_THREATS: 2,
        /// A slide would carry the king forward, sideways, back.
        CARRIED_KING: 3,
        /// For each pawn near the king that the worst slide takes away, and that the best one brings.
        SHELTER_AT_STAKE: 2,
    }
}

pub const TERM_COUNT: usize = chess::TERM_COUNT + own::TERM_COUNT;

const GROUPS: [TermGroup; chess::GROUPS.len() + own::GROUPS.len()] = {
    let mut groups = [own::GROUPS[0]; _];
    let (first, rest) = groups.split_at_mut(chess::GROUPS.len());
    first.copy_from_slice(chess::GROUPS);
    rest.copy_from_slice(own::GROUPS);
    groups
};

#[derive(Clone)]
pub struct GapTerms;

impl Terms for GapTerms {
    type Position = Gap;

    const GROUPS: &'static [TermGroup] = &GROUPS;
    const WEIGHTS: &'static [Weight] = &weights::WEIGHTS;

    #[inline(always)]
    fn count(position: &Gap, tally: &mut impl Tally) -> Taper {
        let taper =
            chess::count_board(position.board(), position.gap(), position.side_to_move(), tally);
        let tally = &mut AfterChess(tally);
        barrier::count(position, Color::White, tally);
        barrier::count(position, Color::Black, tally);
        slides::count(position, tally);
        taper
    }
}

/// Renumbers the gap's own terms so that they follow those of chess.
struct AfterChess<'a, T>(&'a mut T);

impl<T: Tally> Tally for AfterChess<'_, T> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: usize, count: i32) {
        self.0.add(side, chess::TERM_COUNT + term, count);
    }
}

/// Picks between the two terms of a pair that comes by turn.
#[inline(always)]
pub(super) fn turn(position: &Gap, side: Color) -> usize {
    usize::from(side == position.side_to_move())
}
