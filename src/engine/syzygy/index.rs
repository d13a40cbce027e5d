//! Numbering the positions of one table.
//!
//! The pieces fall into groups. The leading group is turned by the board's symmetries into a normal
//! form; each other group is like pieces, counted as a combination of the squares still free. The
//! groups' numbers are the digits of the position's number.

use arrayvec::ArrayVec;

use super::material::{MAX_PIECES, Material};
use crate::board::{Bitboard, Board, Kind, Piece, Square, attacks};

/// The squares below the diagonal a1-h8.
const BELOW: Bitboard = Bitboard(0x0080_c0e0_f0f8_fcfe);
const DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
const CORNER: Bitboard = Bitboard(0x0f0f_0f0f);

struct PieceGroup {
    len: usize,
    /// What one step of this group's number adds to the position's.
    weight: u64,
}

pub struct Indexer {
    pub pieces: ArrayVec<Piece, MAX_PIECES>,
    groups: ArrayVec<PieceGroup, MAX_PIECES>,
    pub positions: u64,
}

fn choose(from: usize, count: usize) -> u64 {
    (0..count as u64)
        .fold(1, |ways, taken| ways * (from as u64).saturating_sub(taken) / (taken + 1))
}

/// How many squares of `set` come before `square`.
fn place_in(set: Bitboard, square: Square) -> u64 {
    (set.0 & (square.bitboard().0 - 1)).count_ones().into()
}

/// 47 for a2, then lower toward the centre files and up the board. The highest pawn leads.
pub fn pawn_order(square: Square) -> usize {
    let from_edge = square.file().min(7 - square.file());
    49 - 12 * from_edge - 2 * square.rank() - usize::from(square.file() > 3)
}

/// The number of ways to place `count` leading pawns with the leader on `file`, below `rank`.
fn pawn_placements(count: usize, file: usize, rank: usize) -> u64 {
    (1..rank).map(|rank| choose(pawn_order(Square::new(file, rank)), count - 1)).sum()
}

impl Indexer {
    /// `digits` gives the digit of the leading group, and of the other side's pawns if it has any.
    /// `file` is the leading pawn's.
    pub fn new(
        material: Material,
        pieces: ArrayVec<Piece, MAX_PIECES>,
        digits: [usize; 2],
        file: usize,
    ) -> Option<Self> {
        let pawn_groups = material.sides_with_pawns();
        let lone_leaders =
            if pawn_groups > 0 { 1 } else { 2 + usize::from(material.has_lone_piece()) };
        let mut groups = ArrayVec::<PieceGroup, MAX_PIECES>::new();
        for (place, piece) in pieces.iter().enumerate() {
            match groups.last_mut() {
                Some(group) if place < lone_leaders || *piece == pieces[place - 1] => {
                    group.len += 1;
                }
                _ => groups.push(PieceGroup { len: 1, weight: 0 }),
            }
        }
        let is_pawns = |group: usize| {
            let first = groups.iter().take(group).map(|group| group.len).sum::<usize>();
            pieces.get(first).is_some_and(|piece| piece.kind() == Kind::Pawn)
        };
        if !(0..pawn_groups).all(is_pawns) {
            return None;
        }

        let mut next = pawn_groups.max(1);
        let mut free = 64 - groups[..next].iter().map(|group| group.len).sum::<usize>();
        let (leaders, mut positions) = (groups[0].len, 1);
        for digit in 0..groups.len() {
            let (group, ways) = match (pawn_groups, leaders) {
                (0, 2) if digit == digits[0] => (0, 462),
                (0, _) if digit == digits[0] => (0, 31_332),
                _ if digit == digits[0] => (0, pawn_placements(leaders, file, 7)),
                (2, _) if digit == digits[1] => (1, choose(48 - leaders, groups[1].len)),
                _ => {
                    let len = groups.get(next)?.len;
                    (next, free) = (next + 1, free - len);
                    (next - 1, choose(free + len, len))
                }
            };
            groups[group].weight = positions;
            positions *= ways;
        }
        Some(Self { pieces, groups, positions })
    }

    /// The number of a board that has this table's pieces.
    pub fn number(&self, board: &Board) -> u64 {
        let mut rest = *board;
        let take = |&piece: &Piece| {
            let square = rest.pieces(piece.color(), piece.kind()).lowest();
            rest.toggle(piece, square.bitboard());
            square
        };
        let mut squares: ArrayVec<Square, MAX_PIECES> = self.pieces.iter().map(take).collect();
        let leaders = self.groups[0].len;
        let leading = if self.pieces[0].kind() == Kind::Pawn {
            number_pawns(&mut squares, leaders)
        } else {
            number_pieces(&mut squares, leaders)
        };

        let (mut number, mut placed) = (leading * self.groups[0].weight, leaders);
        for group in &self.groups[1..] {
            let mut free = !squares[..placed].iter().copied().collect::<Bitboard>();
            if self.pieces[placed].kind() == Kind::Pawn {
                free &= !Bitboard::BACK_RANKS;
            }
            let own: Bitboard = squares[placed..placed + group.len].iter().copied().collect();
            let digits = own
                .into_iter()
                .zip(1..)
                .map(|(square, nth)| choose(place_in(free, square) as usize, nth));
            number += digits.sum::<u64>() * group.weight;
            placed += group.len;
        }
        number
    }
}

fn turn(squares: &mut [Square], how: impl Fn(Square) -> usize) {
    for square in squares {
        *square = Square::from_index(how(*square));
    }
}

fn number_pawns(squares: &mut [Square], leaders: usize) -> u64 {
    squares[..leaders].sort_by_key(|&square| std::cmp::Reverse(pawn_order(square)));
    if squares[0].file() > 3 {
        turn(squares, |square| square.index() ^ 7);
    }
    squares[1..leaders].sort_by_key(|&square| pawn_order(square));
    let followers = (1..leaders).map(|nth| choose(pawn_order(squares[nth]), nth));
    pawn_placements(leaders, squares[0].file(), squares[0].rank()) + followers.sum::<u64>()
}

/// Turns the board so that the first piece is in the triangle a1-d1-d4, and the first that is off
/// the diagonal lies below it.
fn number_pieces(squares: &mut [Square], leaders: usize) -> u64 {
    let mirror =
        if squares[0].file() > 3 { 7 } else { 0 } | if squares[0].rank() > 3 { 56 } else { 0 };
    turn(squares, |square| square.index() ^ mirror);
    let first_off = squares[..leaders].iter().position(|&square| !DIAGONAL.has(square));
    if first_off.is_some_and(|first| !BELOW.has(squares[first])) {
        turn(squares, |square| square.file() * 8 + square.rank());
    }
    let [first, second, third] = [squares[0], squares[1], squares[2]];
    if leaders == 2 {
        return number_kings(first, second);
    }
    let (after_first, after_second) = (!first.bitboard(), !(first.bitboard() | second.bitboard()));
    let diagonal_pair = first.rank() as u64 * 7 + place_in(DIAGONAL & after_first, second);
    let (with_first_off, with_second_off, with_third_off) = (6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28);
    match first_off {
        Some(0) => {
            (place_in(BELOW & CORNER, first) * 63 + place_in(after_first, second)) * 62
                + place_in(after_second, third)
        }
        Some(1) => {
            with_first_off
                + (first.rank() as u64 * 28 + place_in(BELOW, second)) * 62
                + place_in(after_second, third)
        }
        Some(_) => with_first_off + with_second_off + diagonal_pair * 28 + place_in(BELOW, third),
        None => {
            with_first_off
                + with_second_off
                + with_third_off
                + diagonal_pair * 6
                + place_in(DIAGONAL & after_second, third)
        }
    }
}

/// The 462 ways to place two kings, in three runs by how many stand on the diagonal.
fn number_kings(first: Square, second: Square) -> u64 {
    let mut number = 0;
    for (firsts, seconds) in [(BELOW, Bitboard::FULL), (DIAGONAL, BELOW), (DIAGONAL, DIAGONAL)] {
        for square in firsts & CORNER {
            let allowed = seconds & !(attacks::king(square) | square.bitboard());
            if square == first && allowed.has(second) {
                return number + place_in(allowed, second);
            }
            number += u64::from(allowed.len());
        }
    }
    number
}
