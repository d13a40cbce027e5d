//! Whether a side could still mate, which a win on time requires (FIDE's article 6.9).

use crate::board::{Color, Kind};
use crate::games::{Conventions, Point, Rules};

pub fn has_bare_king<G: Rules>(position: &G, side: Color) -> bool {
    let own = position.pieces().into_iter().filter(|(_, piece)| piece.color() == side);
    own.count() == 1 && !position.has_reserves(side)
}

pub fn could_mate<G: Rules>(position: &G, side: Color) -> bool {
    let (own, theirs): (Vec<_>, Vec<_>) = position
        .pieces()
        .into_iter()
        .filter(|(_, piece)| piece.kind() != Kind::King)
        .partition(|(_, piece)| piece.color() == side);
    if position.has_reserves(side) {
        return true;
    } else if !Conventions::of(G::VARIANT).has_chess_endings {
        return !own.is_empty();
    }
    // A lone knight or bishops of one colour mate only a king that its own pieces hem in.
    let shade = |point: Point| (point.file + point.rank) % 2;
    match own[..] {
        [] => false,
        [(_, piece)] if piece.kind() == Kind::Knight => {
            theirs.iter().any(|(_, piece)| piece.kind() != Kind::Queen)
        }
        [(first, _), ..] => {
            let is_like_first = |point, kind| kind == Kind::Bishop && shade(point) == shade(first);
            let is_no_help = |point, kind| {
                is_like_first(point, kind) || matches!(kind, Kind::Rook | Kind::Queen)
            };
            !(own.iter().all(|&(point, piece)| is_like_first(point, piece.kind()))
                && theirs.iter().all(|&(point, piece)| is_no_help(point, piece.kind())))
        }
    }
}
