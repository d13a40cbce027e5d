//! Endings against a bare king, as retrograde analysis has solved them.
//!
//! A slide frees a king from nearly every mating net. Of one or two pieces, only a queen or two
//! rooks force mate, and the way is too long for a search to find unguided.

use super::rooks::Place;
use crate::board::{Board, Color, Kind, Square, attacks};
use crate::games::Rules;
use crate::games::gap::{Gap, Symmetry};

/// Moves to mate with a queen, by the kind of gap, the king, the queen, and the bare king, which is
/// to move. `kachel-tools gap-endings Q` writes it.
fn queen_table() -> &'static [u8] {
    &large_file!("queen.dtm").0
}

/// A known win gets this bonus, and `PER_MOVE` more for each move that it is shorter than
/// `LAST_MOVE`.
const KNOWN_WIN: i32 = 600;
const PER_MOVE: i32 = 100;
const LAST_MOVE: u8 = 50;
/// Centipawns for each pawn of material, since to a network all large leads look alike. Much more
/// makes the engine take pawns while slides drag its king into the open.
const MATERIAL_SHARE: i32 = 12;

/// The `score` for the side to move, corrected if the ending is a known one.
#[inline(always)]
pub fn correct(position: &Gap, score: i32) -> i32 {
    let (board, us) = (position.board(), position.side_to_move());
    let leader = if score > 0 { us } else { !us };
    if cannot_win(board, leader) {
        0
    } else if board.color(!leader).several() {
        score + material_bonus(position)
    } else {
        mating_score(position, leader).map_or(score, |lead| if leader == us { lead } else { -lead })
    }
}

/// What is added to the network's score, for the side to move.
#[inline(always)]
pub fn material_bonus(position: &Gap) -> i32 {
    let (board, us) = (position.board(), position.side_to_move());
    MATERIAL_SHARE * (material(board, us) - material(board, !us))
}

/// Whether neither side can make progress, short of a blunder that the search would see.
pub fn is_dead_draw(position: &Gap) -> bool {
    Color::ALL.into_iter().all(|side| cannot_win(position.board(), side))
}

#[inline(always)]
fn cannot_win(board: &Board, side: Color) -> bool {
    let has = |kind| board.pieces(side, kind);
    (has(Kind::Pawn) | has(Kind::Queen)).is_empty()
        && !has(Kind::Rook).several()
        && board.non_pawn_pieces(side).len() <= 2
}

/// In pawns.
#[inline(always)]
fn material(board: &Board, side: Color) -> i32 {
    board.non_pawn_material(side) + board.pieces(side, Kind::Pawn).len() as i32
}

/// For a bare king that is to move against just a queen or just two rooks: in how many moves it is
/// mated at the latest, if the tables know.
pub fn moves_until_mated(position: &Gap) -> Option<u8> {
    let (board, attacker) = (position.board(), !position.side_to_move());
    let count = board.occupied().len();
    let is_solved = [(3, Kind::Queen), (4, Kind::Rook)]
        .into_iter()
        .any(|(all, kind)| count == all && board.pieces(attacker, kind).len() == all - 2);
    is_solved.then(|| way_to_mate(position, attacker))??.ok()
}

/// The lead of a side that has a queen or two rooks against a bare king. Further pieces are
/// ignored: the search finds a quicker mate with them when it is near.
#[inline(never)]
fn mating_score(position: &Gap, attacker: Color) -> Option<i32> {
    let progress = match way_to_mate(position, attacker)? {
        Ok(moves) => PER_MOVE * i32::from(LAST_MOVE - moves) + KNOWN_WIN,
        Err(nearby) => PER_MOVE / 2 * (nearby + 1).pow(2).ilog2() as i32,
    };
    Some(KNOWN_WIN + 100 * material(position.board(), attacker) + progress)
}

/// The moves to mate, if the attacker has the pieces. If the table lacks the position, the error is
/// the number of known wins with these kings and this gap. The more there are, the sooner a search
/// will reach one.
fn way_to_mate(position: &Gap, attacker: Color) -> Option<Result<u8, usize>> {
    let (board, gap) = (position.board(), position.gap_section());
    let (king, bare_king) = (board.king(attacker), board.king(!attacker));
    let known = |moves: u8| Some(moves).filter(|&moves| moves < LAST_MOVE);
    let with_queen = |queen| {
        let symmetry = Symmetry::of(gap);
        moves_to_mate(position, attacker, [king, queen], Kind::Queen, |[king, queen]| {
            let squares = [king, queen, bare_king].map(|square| symmetry.apply(square).index());
            queen_table()
                [squares.into_iter().fold(symmetry.gap, |index, square| 64 * index + square)]
        })
    };
    if let Some(moves) = board.pieces(attacker, Kind::Queen).into_iter().map(with_queen).min() {
        return Some(known(moves).ok_or(0));
    }
    let mut rooks = board.pieces(attacker, Kind::Rook).into_iter();
    let squares = [king, rooks.next()?, rooks.next()?];
    let look_up = |squares| Place::new(gap, squares, bare_king).moves_to_mate().unwrap_or(u8::MAX);
    let moves = moves_to_mate(position, attacker, squares, Kind::Rook, look_up);
    Some(known(moves).ok_or_else(|| Place::new(gap, squares, bare_king).neighbours().len()))
}

/// For the `squares` of a king and pieces of one `kind`. A table has only positions with the bare
/// king to move, so for the others it is asked about each move.
fn moves_to_mate<const N: usize>(
    position: &Gap,
    attacker: Color,
    squares: [Square; N],
    kind: Kind,
    look_up: impl Fn([Square; N]) -> u8,
) -> u8 {
    if position.side_to_move() != attacker {
        return look_up(squares);
    }
    let (blockers, mut least) = (position.blockers(), u8::MAX);
    for (index, &from) in squares.iter().enumerate() {
        let kind = if index == 0 { Kind::King } else { kind };
        for to in attacks::of(attacker, kind, from, blockers) & !blockers {
            let mut after = squares;
            after[index] = to;
            least = least.min(look_up(after).saturating_add(1));
        }
    }
    least
}
