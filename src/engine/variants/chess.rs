//! What the engine knows of chess.

use std::sync::Arc;

use super::{Facts, Playable, Players, Searchers};
use crate::board::{Color, attacks};
use crate::engine::skill::Layout;
use crate::engine::syzygy::Syzygy;
use crate::engine::wdl::WdlModel;
use crate::eval::chess::{ChessEvaluator, is_dead_draw};
use crate::eval::nnue::Network;
use crate::games::Rules;
use crate::games::chess::Chess;
use crate::search::Tablebase;
use crate::search::mate::Provable;

pub const FACTS: Facts = Facts {
    wdl: WdlModel {
        knots: [[425., 119.], [262., 84.], [170., 116.], [116., 139.], [79., 138.]],
        least_pawn: 0.0,
    },
    level_ratings: [0, 250, 1500],
    book: include_bytes!("../../../books/chess.txt"),
    bench_positions: include_str!("../../games/chess/bench.epd"),
    bench_depth: 14,
    analysis_nodes: 25_000,
    // As lichess has fitted it to people's games.
    clear_lead: 1.0 / 0.003_682_08,
};

impl Playable for Chess {
    type Evaluator = ChessEvaluator;

    fn players(searchers: &mut Searchers) -> &mut Players<Self> {
        &mut searchers.chess
    }

    /// The dial is calibrated with this network, so it stays when the engine gets a better one.
    fn dial_evaluator() -> ChessEvaluator {
        ChessEvaluator::new(Network::built_in(large_file!("../skill/expert.nnue")))
    }

    fn tablebase(syzygy: Option<Arc<Syzygy>>) -> Option<Arc<dyn Tablebase<Self>>> {
        Some(syzygy?)
    }

    fn is_dead_draw(&self) -> bool {
        is_dead_draw(self)
    }
}

impl Layout for Chess {
    fn may_castle(&self, side: Color) -> bool {
        (self.castling_rooks() & self.board().color(side)).any()
    }
}

impl Provable for Chess {
    #[inline(always)]
    fn flights(&self) -> u32 {
        let (board, us) = (self.board(), self.side_to_move());
        let king = board.king(us);
        let (blockers, mut flights) = (board.occupied() ^ king.bitboard(), 0);
        for square in attacks::king(king) & !board.color(us) {
            flights += u32::from((board.attackers(square, blockers) & board.color(!us)).is_empty());
        }
        flights
    }
}
