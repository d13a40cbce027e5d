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
            own.enlist(piece.kind(), 1);
            if piece.kind() == Kind::King {
                own.king = Some(point);
            }
        }
        for (own, side) in sides.iter_mut().zip(Color::ALL) {
            for &kind in &Kind::ALL[..Kind::King.index()] {
                let count = position.in_reserve(side, kind);
                own.enlist(kind, count);
                own.reserve_count += count;
            }
        }
        sides
    }

    const fn enlist(&mut self, kind: Kind, count: i32) {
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

/// Whether a move takes a knight, bishop, rook or queen for nothing.
pub fn takes_free_piece<G: Layout>(position: &G, mv: G::Move) -> bool {
    let victim = position.parts(mv).captured.filter(|&victim| victim != Kind::Pawn);
    victim.is_some_and(|victim| position.see_ge(mv, see::value(victim)))
}

/// Whether the side to move could take a piece that nothing guards. A guard counts even if it could
/// not afford to take back: that is for the look ahead to find.
pub fn has_loose_piece<G: Layout>(position: &G) -> bool {
    any_noisy_move(position, |capture| {
        takes_free_piece(position, capture) && {
            let (after, square) = (position.play(capture), position.parts(capture).to);
            !any_noisy_move(&after, |reply| after.parts(reply).to == square)
        }
    })
}

fn any_noisy_move<G: Layout>(position: &G, holds: impl Fn(G::Move) -> bool) -> bool {
    let mut found = false;
    position.noisy_moves(&position.check_info(), |mv| found = found || holds(mv));
    found
}

/// Centipawns for the side to move.
pub fn judge<G: Layout>(position: &G, values: &Values) -> i32 {
    let pieces = position.pieces();
    let appraisal = Appraisal { position, values, sides: Material::both(position, &pieces) };
    let mut scores = Color::ALL.map(|side| appraisal.material_score(side));
    for (point, piece) in pieces {
        scores[piece.color().index()] += appraisal.square_score(piece, point);
    }
    let us = position.side_to_move();
    scores[us.index()] - scores[(!us).index()]
}

struct Appraisal<'a, G> {
    position: &'a G,
    values: &'a Values,
    sides: [Material; 2],
}

impl<G: Layout> Appraisal<'_, G> {
    fn material_score(&self, side: Color) -> i32 {
        let (values, position) = (self.values, self.position);
        let (ours, theirs) = (&self.sides[side.index()], &self.sides[(!side).index()]);
        let mut score = ours.total * values.material / worth(Kind::Pawn)
            - ours.reserve_count * values.development
            + i32::from(position.may_castle(side)) * values.castling / 4;
        if let Some((king, prey)) = ours.king.zip(theirs.king).filter(|_| ours.has_beaten(theirs)) {
            let steps = (king.file - prey.file).abs() + (king.rank - prey.rank).abs();
            score += values.driving * (2 * (3 - self.centrality(prey)) + (14 - steps).max(-30));
            if values.smothering != 0 && position.side_to_move() != side && !position.in_check() {
                score += values.smothering * (8 - position.count_moves().min(8) as i32);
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
