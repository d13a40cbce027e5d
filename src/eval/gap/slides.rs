//! Terms for what the six slides would do. Both players have the same six, so one look serves both.

use super::terms::own::{
    CARRIED_KING, CARRIED_PAWNS, SHELTER_AT_STAKE, SLIDE_CHECKS, SLIDE_PROMOTIONS, SLIDE_THREATS,
};
use super::terms::turn;
use crate::board::{Bitboard, Board, Color, Kind, attacks};
use crate::eval::terms::Tally;
use crate::games::gap::Gap;

/// What the slides seen so far would do for one side.
struct Prospects {
    checks: i32,
    threats: i32,
    least_shelter: i32,
    most_shelter: i32,
}

#[inline(always)]
pub fn count(position: &Gap, tally: &mut impl Tally) {
    let board = position.board();
    let mut sides = [Prospects::new(board, Color::White), Prospects::new(board, Color::Black)];
    for &slide in position.slides() {
        let after = slide.apply(board);
        let blockers = after.occupied() | slide.named.squares();
        sides[0].add(&after, blockers, Color::White);
        sides[1].add(&after, blockers, Color::Black);
    }
    let [white, black] = sides;
    white.count(position, Color::White, tally);
    black.count(position, Color::Black, tally);
}

impl Prospects {
    #[inline(always)]
    fn new(board: &Board, us: Color) -> Self {
        let shelter = shelter(board, us);
        let threats = pawn_threats(board, us);
        Self { checks: 0, threats, least_shelter: shelter, most_shelter: shelter }
    }

    #[inline(always)]
    fn add(&mut self, after: &Board, blockers: Bitboard, us: Color) {
        self.checks += i32::from(after.checkers(!us, blockers).any());
        self.threats = self.threats.max(pawn_threats(after, us));
        let shelter = shelter(after, us);
        self.least_shelter = self.least_shelter.min(shelter);
        self.most_shelter = self.most_shelter.max(shelter);
    }

    #[inline(always)]
    fn count(self, position: &Gap, us: Color, tally: &mut impl Tally) {
        let (now, turn) = (Self::new(position.board(), us), turn(position, us));
        tally.add(us, SLIDE_CHECKS + turn, self.checks);
        tally.add(us, SLIDE_THREATS + turn, self.threats - now.threats);
        tally.add(us, SHELTER_AT_STAKE, now.least_shelter - self.least_shelter);
        tally.add(us, SHELTER_AT_STAKE + 1, self.most_shelter - now.most_shelter);
        count_riders(position, us, tally);
    }
}

/// The own pawns beside the king and up to two ranks before it.
#[inline(always)]
fn shelter(board: &Board, us: Color) -> i32 {
    let front = attacks::king(board.king(us)).ahead(us);
    ((front | board.pieces(us, Kind::King).ahead(us)) & board.pieces(us, Kind::Pawn)).len() as i32
}

#[inline(always)]
fn pawn_threats(board: &Board, us: Color) -> i32 {
    (attacks::pawns(us, board.pieces(us, Kind::Pawn)) & board.non_pawn_pieces(!us)).len() as i32
}

/// The pawns and the king that stand in the gap's row or column.
#[inline(always)]
fn count_riders(position: &Gap, us: Color, tally: &mut impl Tally) {
    let (board, gap) = (position.board(), position.gap());
    let (behind, before) = (gap.fill_ahead(!us), gap.fill_ahead(us));
    let row = position.gap_section().row_squares();
    for (way, squares) in [behind, row, before].into_iter().enumerate() {
        tally.add(us, CARRIED_KING + way, squares.has(board.king(us)).into());
    }
    let pawns = board.pieces(us, Kind::Pawn);
    for square in pawns & (behind | before) {
        let way = usize::from(before.has(square));
        tally.add(us, CARRIED_PAWNS + 8 * way + square.seen_by(us).rank(), 1);
    }

    // A slide promotes the pawns on their sixth rank that have the gap straight before them.
    if (gap & Bitboard::rank_of(us, 7)).any() {
        let ready = pawns & Bitboard::rank_of(us, 5);
        let first = SLIDE_PROMOTIONS + 2 * turn(position, us);
        tally.add(us, first, (ready & behind).len() as i32);
        tally.add(us, first + 1, (ready & !behind).len() as i32);
    }
}
