//! How a position looks to a player with certain [`Values`].

use super::Layout;
use super::profile::Values;
use crate::board::{Color, Kind, Piece, see};
use crate::games::Point;

/// In hundredths of a pawn.
pub const fn worth(kind: Kind) -> i32 {
    [100, 310, 325, 500, 925, 0][kind.index()]
}

/// With no more than this in enemy pieces about, a king comes out and pawns run.
const ENDING_MATERIAL: i32 = 1400;
/// A side is beaten if it has at most this in pieces, and trails by at least as much.
const BEATEN_MATERIAL: i32 = 400;

/// One side's material.
#[derive(Clone, Copy, Default)]
struct Material {
    /// All but the pawns.
    non_pawn: i32,
    total: i32,
    reserve_count: i32,
    king: Option<Point>,
}

impl Material {
    fn both<G: Layout>(position: &G, pieces: &[(Point, Piece)]) -> [Self; 2] {
        let mut sides = [Self::default(); 2];
        for &(point, piece) in pieces {
            let own = &mut sides[piece.color().index()];
            own.add(piece.kind(), 1);
            if piece.kind() == Kind::King {
                own.king = Some(point);
            }
        }
        for (own, side) in sides.iter_mut().zip(Color::ALL) {
            for &kind in &Kind::ALL[..Kind::King.index()] {
                let count = position.in_reserve(side, kind);
                own.add(kind, count);
                own.reserve_count += count;
            }
        }
        sides
    }

    const fn add(&mut self, kind: Kind, count: i32) {
        self.total += count * worth(kind);
        self.non_pawn += if matches!(kind, Kind::Pawn) { 0 } else { count * worth(kind) };
    }

    const fn has_beaten(&self, other: &Self) -> bool {
        other.non_pawn <= BEATEN_MATERIAL && self.total - other.total >= BEATEN_MATERIAL
    }
}

/// Whether the side to move has won the material and has only the mate left to find.
pub fn is_finishing<G: Layout>(position: &G) -> bool {
    let (sides, us) = (Material::both(position, &position.pieces()), position.side_to_move());
    sides[us.index()].has_beaten(&sides[(!us).index()])
}

/// The value in pawns of the knight, bishop, rook or queen that a move takes, if nothing defends
/// it. A defender counts even if it could not afford to take back: that is for the search to find.
pub fn free_piece_value<G: Layout>(position: &G, mv: G::Move) -> Option<u32> {
    let parts = position.parts(mv);
    let victim = parts.captured.filter(|&victim| victim != Kind::Pawn)?;
    let is_free = position.see_ge(mv, see::value(victim)) && {
        let after = position.play(mv);
        !any_noisy_move(&after, |reply| after.parts(reply).to == parts.to)
    };
    is_free.then_some(victim.value_in_pawns())
}

/// The value of the best free piece that the side to move could take, or 0.
pub fn hanging_value<G: Layout>(position: &G) -> u32 {
    let mut most = None;
    position
        .noisy_moves(&position.check_info(), |mv| most = most.max(free_piece_value(position, mv)));
    most.unwrap_or(0)
}

fn any_noisy_move<G: Layout>(position: &G, holds: impl Fn(G::Move) -> bool) -> bool {
    let mut found = false;
    position.noisy_moves(&position.check_info(), |mv| found = found || holds(mv));
    found
}

/// Centipawns for the side to move.
pub fn evaluate<G: Layout>(position: &G, values: &Values) -> i32 {
    let pieces = position.pieces();
    let evaluation = Evaluation { position, values, sides: Material::both(position, &pieces) };
    let mut scores = Color::ALL.map(|side| evaluation.material_score(side));
    for (point, piece) in pieces {
        scores[piece.color().index()] += evaluation.square_score(piece, point);
    }
    let us = position.side_to_move();
    scores[us.index()] - scores[(!us).index()]
}

struct Evaluation<'a, G> {
    position: &'a G,
    values: &'a Values,
    sides: [Material; 2],
}

impl<G: Layout> Evaluation<'_, G> {
    fn material_score(&self, side: Color) -> i32 {
        let (values, position) = (self.values, self.position);
        let (ours, theirs) = (&self.sides[side.index()], &self.sides[(!side).index()]);
        let mut score = ours.total * values.material / worth(Kind::Pawn)
            - ours.reserve_count * values.development
            + i32::from(position.may_castle(side)) * values.castling / 4;
        if let Some((king, enemy_king)) =
            ours.king.zip(theirs.king).filter(|_| ours.has_beaten(theirs))
        {
            let steps = (king.file - enemy_king.file).abs() + (king.rank - enemy_king.rank).abs();
            score +=
                values.mop_up * (2 * (3 - self.centrality(enemy_king)) + (14 - steps).max(-30));
            if values.restriction != 0 && position.side_to_move() != side && !position.in_check() {
                score += values.restriction * (8 - position.count_moves().min(8) as i32);
            }
        }
        score
    }

    fn square_score(&self, piece: Piece, point: Point) -> i32 {
        let (values, side) = (self.values, piece.color());
        let is_ending = self.sides[(!side).index()].non_pawn <= ENDING_MATERIAL;
        let centre = values.centre * self.centrality(point);
        let from_home = G::home_rank(side).map(|home| (point.rank - home).abs());
        match piece.kind() {
            Kind::Pawn => {
                let to_go = (self.position.goal_rank(side) - point.rank) * side.pick(1, -1);
                let advance = values.advance * (6 - to_go.clamp(1, 6)).pow(2);
                if is_ending { 2 * advance } else { advance / 2 + centre.max(-values.centre.abs()) }
            }
            Kind::Knight | Kind::Bishop => {
                let centre = if piece.kind() == Kind::Knight { 2 * centre } else { centre };
                centre - i32::from(from_home == Some(0)) * values.development
            }
            Kind::Rook | Kind::Queen => centre / 3,
            // With no edges there is no place where a king belongs.
            Kind::King => from_home.map_or(0, |ranks| {
                let is_on_wing = matches!(point.file, 1..=3 | 7..=8);
                let shelter = values.castling * (i32::from(is_on_wing) - ranks) / 4;
                if is_ending { centre } else { shelter }
            }),
        }
    }

    /// 3 in the centre, and one less for each file and rank away from it: -3 in a board's corner.
    fn centrality(&self, point: Point) -> i32 {
        let [near, far] = self.position.centre();
        let files = (2 * point.file - near.file - far.file).abs() / 2;
        let ranks = (2 * point.rank - near.rank - far.rank).abs() / 2;
        3 - (files + ranks).min(12)
    }
}
