//! What the engine knows of sliding-gap chess.

use std::sync::Arc;

use super::gap_endings::SolvedEndings;
use super::{Facts, Playable, Players, Searchers};
use crate::board::Color;
use crate::engine::skill::Layout;
use crate::engine::syzygy::Syzygy;
use crate::engine::wdl::WdlModel;
use crate::eval::gap::{GapEvaluator, is_dead_draw};
use crate::games::gap::Gap;
use crate::search::Tablebase;
use crate::search::mate::Provable;

pub const FACTS: Facts = Facts {
    wdl: WdlModel {
        knots: [[339., 80.], [457., 120.], [412., 130.], [337., 158.], [475., 238.]],
        least_pawn: 0.0,
    },
    level_ratings: [0, 300, 1450],
    book: include_bytes!("../../../books/sliding-gap.txt"),
    bench_positions: include_str!("../../games/gap/bench.epd"),
    bench_depth: 13,
    analysis_nodes: 25_000,
    clear_lead: 120.0,
};

impl Playable for Gap {
    type Evaluator = GapEvaluator;

    fn players(searchers: &mut Searchers) -> &mut Players<Self> {
        &mut searchers.gap
    }

    fn tablebase(_syzygy: Option<Arc<Syzygy>>) -> Option<Arc<dyn Tablebase<Self>>> {
        Some(Arc::new(SolvedEndings))
    }

    fn is_dead_draw(&self) -> bool {
        is_dead_draw(self)
    }
}

impl Layout for Gap {
    fn may_castle(&self, side: Color) -> bool {
        (self.castling_rooks() & self.board().color(side)).any()
    }
}

impl Provable for Gap {}
