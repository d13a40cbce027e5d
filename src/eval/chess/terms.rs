//! The terms of the handcrafted chess evaluation. Sliding-gap counts them too, and adds its own.

use super::{ending, pawns, pieces, weights};
use crate::board::{Bitboard, Board, Color, Kind};
use crate::eval::terms::{FULL_PHASE, Tally, Taper, TermGroup, Terms, Weight};
use crate::games::Rules;
use crate::games::chess::Chess;

term_groups! {
    MATERIAL: 5,
    /// By kind and square, with the board mirrored so that the own king is on the east side.
    SQUARES: 6 * 64,
    /// By the number of safe squares: knights, bishops, rooks, queens.
    MOBILITY: 9 + 14 + 15 + 28,
    BISHOP_PAIR: 1,
    /// For each own pawn on the bishop's colour.
    BAD_BISHOP: 1,
    /// Knight, bishop: guarded by a pawn where no enemy pawn can attack it.
    OUTPOSTS: 2,
    /// Open, half open.
    ROOK_FILES: 2,
    /// Isolated, doubled.
    WEAK_PAWNS: 2,
    /// By rank: guarded by a pawn, then beside one.
    CONNECTED_PAWNS: 2 * 8,
    /// By rank: blocked, then free to step on to an attacked square, then on to a safe one.
    PASSED_PAWNS: 3 * 8,
    /// By rank, for each step from the square ahead: to the own king, then to the enemy's.
    PASSER_ESCORT: 2 * 8,
    /// The enemy has only pawns, and its king is too far away.
    UNSTOPPABLE_PAWN: 1,
    /// For each file around the king, by the rank of the nearest own pawn, then of the enemy's.
    KING_SHELTER: 2 * 8,
    /// By kind, for each attacked square around the enemy king.
    KING_ATTACKS: 4,
    /// By the number of pieces that attack the enemy king's surroundings, with a queen at hand.
    KING_ATTACKERS: 5,
    /// By kind, for each safe square from which it would give check.
    SAFE_CHECKS: 4,
    /// By victim: attacked by a pawn, by a minor piece, by a rook, and attacked while unguarded.
    THREATS: 4 * 5,
    /// Against a bare king: its distance from the centre, the distance between the kings, and its
    /// distance from a corner of the only bishop's colour.
    BARE_KING: 3,
    TEMPO: 1,
}

/// Counts all terms above. The `missing` squares block pieces and pawns.
#[inline(always)]
pub fn count_board(
    board: &Board,
    missing: Bitboard,
    side_to_move: Color,
    tally: &mut impl Tally,
) -> Taper {
    let white = pieces::count(board, missing, Color::White, tally);
    let black = pieces::count(board, missing, Color::Black, tally);
    for (side, ours, theirs) in [(Color::White, &white, &black), (Color::Black, &black, &white)] {
        pawns::count(board, missing, side, side == side_to_move, theirs.once, tally);
        pieces::count_pressure(board, missing, side, ours, theirs, tally);
        ending::count_bare_king(board, side, tally);
    }
    tally.add(side_to_move, TEMPO, 1);
    Taper { phase: phase(board), scale: Color::ALL.map(|side| ending::scale(board, side)) }
}

#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    let minors = (board.kind(Kind::Knight) | board.kind(Kind::Bishop)).len();
    let phase = minors + 2 * board.kind(Kind::Rook).len() + 4 * board.kind(Kind::Queen).len();
    (phase as i32).min(FULL_PHASE)
}

#[derive(Clone)]
pub struct ChessTerms;

impl Terms for ChessTerms {
    type Position = Chess;

    const GROUPS: &'static [TermGroup] = GROUPS;
    const WEIGHTS: &'static [Weight] = &weights::WEIGHTS;

    #[inline(always)]
    fn count(position: &Chess, tally: &mut impl Tally) -> Taper {
        count_board(position.board(), Bitboard::EMPTY, position.side_to_move(), tally)
    }
}
