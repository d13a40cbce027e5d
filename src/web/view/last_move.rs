//! The move that led to a position: what to mark, what to animate, and what to say.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use super::drawable::Drawable;
use super::moves::Arrow;
use crate::games::{MoveParts, Point};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LastMove {
    /// The squares to mark.
    squares: Vec<String>,
    /// What went from where to where.
    paths: Vec<[String; 2]>,
    /// Whether the squares themselves went.
    slide: bool,
    capture: bool,
    drop: Option<String>,
    arrow: Arrow,
    sentence: String,
}

impl LastMove {
    pub fn new<G: Drawable>(before: &G, mv: G::Move) -> Self {
        let parts = before.parts(mv);
        let drop = parts.drop.map(|(_, at)| at);
        let (squares, paths): (Vec<_>, Vec<_>) = if let Some((_, paths)) = G::slide_of(mv) {
            (paths.iter().map(|&[_, to]| to).collect(), paths)
        } else {
            let rook = parts.castling_rook.map(|rook| [rook, castled_rook(&parts, rook)]);
            let squares = [parts.from, parts.to].into_iter().chain(drop);
            (squares.collect(), [[parts.from, parts.to]].into_iter().chain(rook).collect())
        };
        Self {
            squares: squares.iter().map(Point::to_string).collect(),
            paths: paths.iter().map(|path| path.map(|at| at.to_string())).collect(),
            slide: parts.mover.is_none(),
            capture: parts.captured.is_some(),
            drop: drop.map(|at| at.to_string()),
            arrow: Arrow::of(before, mv),
            sentence: sentence(before, mv, &paths),
        }
    }
}

/// The rook lands next to the king, on the side that it did not come from.
fn castled_rook(parts: &MoveParts, rook: Point) -> Point {
    Point {
        file: parts.to.file - (rook.file - parts.from.file).signum(),
        rank: parts.to.rank - (rook.rank - parts.from.rank).signum(),
    }
}

fn sentence<G: Drawable>(before: &G, mv: G::Move, paths: &[[Point; 2]]) -> String {
    let (side, after) = (before.side_to_move(), before.play(mv));
    let MoveParts { mover, from, to, captured, castling_rook, drop, .. } = before.parts(mv);
    let [old, new] = [before, &after].map(|it| BTreeMap::from_iter(it.pieces()));
    let mut text = match (mover, captured) {
        _ if castling_rook.is_some() => format!("{side} castled."),
        (Some(kind), None) => format!("{side}'s {} went from {from} to {to}.", kind.name()),
        (Some(kind), Some(victim)) => {
            format!(
                "{side}'s {} went from {from} to {to} and took a {}.",
                kind.name(),
                victim.name()
            )
        }
        (None, _) => {
            let carried = paths.iter().filter(|[from, _]| old.contains_key(from)).count();
            let (sections, pieces) = (count(paths.len() / 4, "section"), count(carried, "piece"));
            let gap = after.gap_number().unwrap_or_default();
            format!("{side} slid {sections} with {pieces}. The gap is now section {gap}.")
        }
    };
    for [from, to] in paths {
        if let Some((_, piece)) = old.get(from).zip(new.get(to)).filter(|(was, is)| was != is) {
            let _ = write!(text, " The pawn on {to} became a {}.", piece.kind().name());
        }
    }
    if let Some((kind, at)) = drop {
        let _ = write!(text, " Then {side} dropped a {} on {at}.", kind.name());
    }
    text
}

fn count(number: usize, thing: &str) -> String {
    match number {
        0 => format!("no {thing}"),
        1 => format!("one {thing}"),
        _ => format!("{number} {thing}s"),
    }
}
