//! What the engine plays each game with.

use std::sync::Arc;

use super::solved::SolvedEndings;
use super::wdl::material_of;
use crate::board::Color;
use crate::engine::skill::Layout;
use crate::engine::syzygy::Syzygy;
use crate::eval::Evaluator;
use crate::eval::chess::{self, ChessEvaluator};
use crate::eval::gap::{self, GapEvaluator};
use crate::eval::schachen::SchachenEvaluator;
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::search::mate::Provable;
use crate::search::{Searcher, Tablebase};

/// A searcher takes memory only once its game is played.
#[derive(Default)]
pub struct Searchers(Searcher<ChessEvaluator>, Searcher<GapEvaluator>, Searcher<SchachenEvaluator>);

pub trait Playable: Layout + Provable {
    type Evaluator: Evaluator<Self>;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<Self::Evaluator>;

    /// The user's tables if they are of this game, or the game's own.
    fn tablebase(_syzygy: Option<Arc<Syzygy>>) -> Option<Arc<dyn Tablebase<Self>>> {
        None
    }

    /// Of both sides, in pawns.
    fn material(&self) -> u32 {
        material_of(self.pieces().into_iter().map(|(_, piece)| piece.kind()))
    }

    /// Whether the ending is known to be one that neither side can win.
    fn is_dead_draw(&self) -> bool {
        false
    }
}

impl Playable for Chess {
    type Evaluator = ChessEvaluator;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<ChessEvaluator> {
        &mut searchers.0
    }

    fn tablebase(syzygy: Option<Arc<Syzygy>>) -> Option<Arc<dyn Tablebase<Self>>> {
        Some(syzygy?)
    }

    fn is_dead_draw(&self) -> bool {
        chess::is_dead_draw(self)
    }
}

impl Playable for Gap {
    type Evaluator = GapEvaluator;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<GapEvaluator> {
        &mut searchers.1
    }

    fn tablebase(_syzygy: Option<Arc<Syzygy>>) -> Option<Arc<dyn Tablebase<Self>>> {
        Some(Arc::new(SolvedEndings))
    }

    fn is_dead_draw(&self) -> bool {
        gap::is_dead_draw(self)
    }
}

impl Playable for Schachen {
    type Evaluator = SchachenEvaluator;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<SchachenEvaluator> {
        &mut searchers.2
    }

    /// Hands and decks count too.
    fn material(&self) -> u32 {
        let lost = Color::ALL.into_iter().flat_map(|side| self.stock(side).lost.tiles());
        78 - material_of(lost.flatten())
    }
}
