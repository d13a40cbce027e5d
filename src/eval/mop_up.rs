//! The evaluation against a bare king. All such positions look equally won to a network, so a few
//! simple terms lead the way to the mate instead.

use super::nnue::OnBoard;
use crate::board::{Board, Color, Kind};

/// For each pawn's worth of material. It is high, so that no piece is given away to save time.
const MATERIAL: i32 = 150;
/// For the square of the number of ranks that a pawn stands from its side's first one.
const PAWN_ADVANCE: i32 = 12;
/// For each step by which the bare king is further from the square ahead of a pawn than the own
/// king.
const PAWN_ESCORT: i32 = 15;
/// For each file and rank between the bare king and the centre.
const KING_AT_EDGE: i32 = 20;
/// For each file and rank by which the kings are nearer than opposite corners.
const KINGS_CLOSE: i32 = 10;

/// The side that has more than pawns against a bare king, if one has.
///
/// Where slides can carry a pawn back, these terms seldom promote it. So with a gap they wait until
/// no pawn is left.
#[inline(always)]
pub fn strong_side(position: &impl OnBoard) -> Option<Color> {
    let board = position.placement().board();
    let is_strong =
        |side: Color| !board.color(!side).several() && board.non_pawn_pieces(side).any();
    let strong = Color::ALL.into_iter().find(|&side| is_strong(side))?;
    (position.missing().is_empty() || board.kind(Kind::Pawn).is_empty()).then_some(strong)
}

/// The named terms in centipawns, for the `strong` side.
pub fn terms(board: &Board, strong: Color) -> [(&'static str, i32); 5] {
    let (king, bare_king) = (board.king(strong), board.king(!strong));
    let pawns = board.pieces(strong, Kind::Pawn);
    let material = board.non_pawn_material(strong) + pawns.len() as i32;
    let advance: i32 =
        pawns.into_iter().map(|pawn| pawn.seen_by(strong).rank().pow(2) as i32).sum();
    let lead_to = |square| bare_king.distance(square) as i32 - king.distance(square) as i32;
    let escort: i32 = pawns.ahead(strong).into_iter().map(lead_to).sum();
    let from_centre = |line: usize| line.max(7 - line) as i32 - 4;
    let apart = king.file().abs_diff(bare_king.file()) + king.rank().abs_diff(bare_king.rank());
    [
        ("material", MATERIAL * material),
        ("pawn advance", PAWN_ADVANCE * advance),
        ("pawn escort", PAWN_ESCORT * escort),
        (
            "king at the edge",
            KING_AT_EDGE * (from_centre(bare_king.file()) + from_centre(bare_king.rank())),
        ),
        ("kings close", KINGS_CLOSE * (14 - apart as i32)),
    ]
}

/// Centipawns for the side to move, if there is a [`strong_side`].
#[cold]
#[inline(never)]
pub fn score(position: &impl OnBoard) -> i32 {
    let (board, side_to_move) = (position.placement().board(), position.side_to_move());
    strong_side(position).map_or(0, |strong| {
        let lead: i32 = terms(board, strong).into_iter().map(|(_, term)| term).sum();
        if strong == side_to_move { lead } else { -lead }
    })
}
