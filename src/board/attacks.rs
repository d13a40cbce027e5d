//! The squares that each piece attacks, and the lines between squares.

pub use super::magic::{bishop, rook};
use super::{Bitboard, Color, Kind, Square};

/// Steps as (files, ranks).
pub const KNIGHT_STEPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
pub const KING_STEPS: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

static KNIGHT: [Bitboard; 64] = leaps(&KNIGHT_STEPS);
static KING: [Bitboard; 64] = leaps(&KING_STEPS);
static PAWN: [[Bitboard; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
/// For each square, the other squares of its file, a diagonal, its rank and the other diagonal.
static LINES: [[u64; 4]; 64] = lines();
static NEAR_KING: [[Bitboard; 3]; 64] = near_king();

/// The two squares on which a pawn captures.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// The attacks of a whole set of pawns.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns.east() | pawns.west()).ahead(color)
}

/// The attacks of a knight.
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

/// The attacks of a king.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

/// The squares that a king on any of these attacks.
#[inline(always)]
pub fn kings(squares: Bitboard) -> Bitboard {
    let beside = squares.east() | squares.west();
    beside | (squares | beside).ahead(Color::White) | (squares | beside).ahead(Color::Black)
}

/// The attacks of any piece.
#[inline(always)]
pub fn of(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    match kind {
        Kind::Pawn => pawn(color, from),
        Kind::Knight => knight(from),
        Kind::Bishop => bishop(from, occupied),
        Kind::Rook => rook(from, occupied),
        Kind::Queen => bishop(from, occupied) | rook(from, occupied),
        Kind::King => king(from),
    }
}

/// The squares strictly between two squares; none unless they share a rank, file or diagonal.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    let (ours, theirs) = (&LINES[from.index()], &LINES[to.index()]);
    let shared = ours.iter().zip(theirs).fold(0, |shared, (ours, theirs)| shared | ours & theirs);
    Bitboard(shared & (u64::MAX << from.index() ^ u64::MAX << to.index()))
}

/// By kind, the squares from which a piece of `color` would check the other side's `king`.
#[inline(always)]
pub fn checking_squares(color: Color, king: Square, occupied: Bitboard) -> [Bitboard; 6] {
    let (diagonal, straight) = (bishop(king, occupied), rook(king, occupied));
    [pawn(!color, king), knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// All squares that share a rank, file or diagonal with this one.
#[inline(always)]
pub fn lines_through(square: Square) -> Bitboard {
    Bitboard(LINES[square.index()].iter().fold(0, |all, line| all | line))
}

/// The squares from which a knight, a bishop and a rook could attack a king or a square next to it,
/// if nothing stood in the way.
#[inline(always)]
pub fn in_reach_of_king(king: Square) -> [Bitboard; 3] {
    NEAR_KING[king.index()]
}

/// The squares reached by repeating `step`, up to and including the first blocker.
pub const fn ray(from: Square, step: (i8, i8), blockers: Bitboard) -> Bitboard {
    let (mut file, mut rank) = (from.file() as i8 + step.0, from.rank() as i8 + step.1);
    let mut squares = 0;
    while (file | rank) & !7 == 0 && squares & blockers.0 == 0 {
        squares |= 1 << (rank * 8 + file);
        file += step.0;
        rank += step.1;
    }
    Bitboard(squares)
}

const fn leaps(steps: &[(i8, i8)]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut entry = 0;
    while entry < 64 * steps.len() {
        let (from, step) = (Square::from_index(entry), steps[entry / 64]);
        table[from.index()].0 |= ray(from, step, Bitboard::FULL).0;
        entry += 1;
    }
    table
}

const fn lines() -> [[u64; 4]; 64] {
    let mut table = [[0; 4]; 64];
    let mut entry = 0;
    while entry < 64 * KING_STEPS.len() {
        // The steps that lie four apart are each other's opposite.
        let (from, step) = (Square::from_index(entry), entry / 64);
        table[from.index()][step % 4] |= ray(from, KING_STEPS[step], Bitboard::EMPTY).0;
        entry += 1;
    }
    table
}

const fn near_king() -> [[Bitboard; 3]; 64] {
    let mut table = [[Bitboard::EMPTY; 3]; 64];
    let mut entry = 0;
    while entry < 64 * 64 {
        let (king, target) = (entry / 64, entry % 64);
        if king == target || KING[king].0 >> target & 1 == 1 {
            let [file, diagonal, rank, antidiagonal] = LINES[target];
            table[king][0].0 |= KNIGHT[target].0;
            table[king][1].0 |= diagonal | antidiagonal;
            table[king][2].0 |= file | rank;
        }
        entry += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_squares_between_are_those_that_a_walk_passes() {
        for from in Bitboard::FULL {
            for to in Bitboard::FULL {
                let rays = KING_STEPS.map(|step| ray(from, step, to.bitboard()));
                let way = rays.into_iter().find(|ray| ray.has(to)).unwrap_or_default();
                assert_eq!(between(from, to), way & !to.bitboard(), "{from} to {to}");
            }
        }
    }
}
