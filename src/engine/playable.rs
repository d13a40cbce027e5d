//! What the engine plays each game with.

use std::sync::Arc;

use crate::eval::Evaluator;
use crate::eval::chess::ChessEvaluator;
use crate::eval::gap::GapEvaluator;
use crate::eval::schachen::SchachenEvaluator;
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::level::Layout;
use crate::search::{Searcher, Tablebase};
use crate::syzygy::Syzygy;

/// A searcher takes memory only once its game is played.
#[derive(Default)]
pub struct Searchers(Searcher<ChessEvaluator>, Searcher<GapEvaluator>, Searcher<SchachenEvaluator>);

pub trait Playable: Layout {
    type Evaluator: Evaluator<Self>;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<Self::Evaluator>;

    /// The tables, if they are of this game.
    fn tablebase(_syzygy: Arc<Syzygy>) -> Option<Arc<dyn Tablebase<Self>>> {
        None
    }
}

impl Playable for Chess {
    type Evaluator = ChessEvaluator;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<ChessEvaluator> {
        &mut searchers.0
    }

    fn tablebase(syzygy: Arc<Syzygy>) -> Option<Arc<dyn Tablebase<Self>>> {
        Some(syzygy)
    }
}

impl Playable for Gap {
    type Evaluator = GapEvaluator;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<GapEvaluator> {
        &mut searchers.1
    }
}

impl Playable for Schachen {
    type Evaluator = SchachenEvaluator;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<SchachenEvaluator> {
        &mut searchers.2
    }
}
