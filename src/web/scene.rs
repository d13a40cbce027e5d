//! Positions and moves in the terms that the page draws. `page/types.js` has the same shapes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::settings::Side;
use crate::board::{Color, Kind, Piece};
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::games::{MoveParts, Point, Rules};
use crate::record::AnyGame;

/// Who looks at the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Player(Color),
    /// Two people at once, who may see neither hand.
    Both,
    /// The game is over, and nothing is secret.
    Anyone,
}

impl Audience {
    /// Everything that reaches the page is made from a position that has passed through here.
    pub fn view<G: Rules>(self, position: &G) -> G {
        match self {
            Self::Player(player) => position.seen_by(player),
            Self::Both => position.seen_by(Color::White).seen_by(Color::Black),
            Self::Anyone => position.clone(),
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct BySide<T> {
    white: T,
    black: T,
}

/// A player's tiles off the table, as FEN letters with `?` for a hidden one.
#[derive(Debug, Serialize)]
pub struct Tiles {
    hand: String,
    deck: u32,
    lost: String,
}

#[derive(Debug, Serialize)]
pub struct SlideChoice {
    section: usize,
    legal: bool,
}

/// What only some of the games have to show.
pub trait Drawable: Rules {
    fn gap_number(&self) -> Option<usize> {
        None
    }

    fn slide_choices(&self) -> Vec<SlideChoice> {
        Vec::new()
    }

    /// If the move is a slide: the section that it names, and the way of each square that goes.
    fn slide_of(_mv: Self::Move) -> Option<(usize, Vec<[Point; 2]>)> {
        None
    }

    fn tiles(&self) -> Option<BySide<Tiles>> {
        None
    }
}

pub fn has_hands(game: &AnyGame) -> bool {
    with_game!(game, game => game.position().tiles().is_some())
}

impl Drawable for Chess {}

impl Drawable for Gap {
    fn gap_number(&self) -> Option<usize> {
        Some(self.gap_section().number())
    }

    fn slide_choices(&self) -> Vec<SlideChoice> {
        let slides = self.slides().iter();
        slides
            .map(|&it| SlideChoice { section: it.named.number(), legal: self.allows(it) })
            .collect()
    }

    fn slide_of(mv: Self::Move) -> Option<(usize, Vec<[Point; 2]>)> {
        let slide = mv.slide()?;
        let paths = slide.carried.into_iter().map(|from| [from, slide.destination(from)]);
        Some((slide.named.number(), paths.map(|path| path.map(Point::from)).collect()))
    }
}

impl Drawable for Schachen {
    fn tiles(&self) -> Option<BySide<Tiles>> {
        let [white, black] = Color::ALL.map(|owner| {
            let letter = |tile: Option<Kind>| tile.map_or('?', |it| Piece::new(owner, it).letter());
            let stock = self.stock(owner);
            let [hand, lost] = [stock.hand, stock.lost].map(|it| it.tiles().map(letter).collect());
            Tiles { hand, deck: stock.deck.size(), lost }
        });
        Some(BySide { white, black })
    }
}

#[derive(Debug, Serialize)]
pub struct Scene {
    pieces: BTreeMap<String, char>,
    turn: Side,
    check: Option<String>,
    gap: Option<usize>,
    tiles: Option<BySide<Tiles>>,
    taken: BySide<String>,
    last: Option<LastMove>,
}

impl Scene {
    pub fn of(game: &AnyGame, audience: Audience) -> Self {
        with_game!(game, game => Self::after(game.start(), game.moves(), audience))
    }

    /// The position that `moves` lead to.
    pub fn after<G: Drawable>(start: &G, moves: &[G::Move], audience: Audience) -> Self {
        let mut position = start.clone();
        let mut victims = Vec::new();
        let mut last = None;
        for &mv in moves {
            let (parts, side) = (position.parts(mv), position.side_to_move());
            victims.extend(parts.captured.map(|kind| Piece::new(!side, kind)));
            last = Some((mv, parts));
            position = position.play(mv);
        }
        victims.sort_unstable_by(|a, b| b.cmp(a));
        let [white, black] = Color::ALL.map(|taker| {
            victims.iter().filter(|it| it.color() != taker).map(|it| it.letter()).collect()
        });

        let view = audience.view(&position);
        let (pieces, turn) = (view.pieces(), view.side_to_move());
        let king = pieces.iter().find(|(_, piece)| *piece == Piece::new(turn, Kind::King));
        Self {
            pieces: pieces.iter().map(|(at, piece)| (at.to_string(), piece.letter())).collect(),
            turn: turn.into(),
            check: king.filter(|_| view.in_check()).map(|(at, _)| at.to_string()),
            gap: view.gap_number(),
            tiles: view.tiles(),
            taken: BySide { white, black },
            last: last.map(|(mv, parts)| LastMove::new::<G>(mv, &parts)),
        }
    }
}

#[derive(Debug, Serialize)]
struct LastMove {
    squares: Vec<String>,
    paths: Vec<[String; 2]>,
    slide: bool,
    capture: bool,
    drop: Option<String>,
}

impl LastMove {
    fn new<G: Drawable>(mv: G::Move, parts: &MoveParts) -> Self {
        let drop = parts.drop.map(|(_, at)| at);
        let (squares, paths): (Vec<_>, Vec<_>) = if let Some((_, paths)) = G::slide_of(mv) {
            (paths.iter().map(|&[_, to]| to).collect(), paths)
        } else {
            let rook = parts.castling_rook.map(|rook| [rook, castled_rook(parts, rook)]);
            let squares = [parts.from, parts.to].into_iter().chain(drop);
            (squares.collect(), [[parts.from, parts.to]].into_iter().chain(rook).collect())
        };
        Self {
            squares: squares.iter().map(Point::to_string).collect(),
            paths: paths.iter().map(|path| path.map(|at| at.to_string())).collect(),
            slide: parts.mover.is_none(),
            capture: parts.captured.is_some(),
            drop: drop.map(|at| at.to_string()),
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
