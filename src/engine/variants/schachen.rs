//! What the engine knows of Schachen.

use super::{Facts, Playable, Players, Searchers};
use crate::board::{Color, Kind, material_in_pawns};
use crate::engine::skill::Layout;
use crate::engine::wdl::WdlModel;
use crate::eval::schachen::SchachenEvaluator;
use crate::games::Point;
use crate::games::schachen::{CERTAIN, Schachen};
use crate::search::mate::Provable;

pub const FACTS: Facts = Facts {
    wdl: WdlModel {
        knots: [[402., 61.], [260., 122.], [157., 231.], [74., 221.], [33., 279.]],
        least_pawn: 100.0,
    },
    level_ratings: [0, 300, 1050],
    // Each deal is new, so no line would come up twice.
    book: &[],
    bench_positions: include_str!("../../games/schachen/bench.epd"),
    bench_depth: 10,
    // A move needs two searches, one for each player's view.
    analysis_nodes: 6_000,
    clear_lead: 400.0,
};

/// Both sides' tiles, in pawns: the same as in chess.
const ALL_MATERIAL: u32 = 78;

impl Playable for Schachen {
    type Evaluator = SchachenEvaluator;

    fn players(searchers: &mut Searchers) -> &mut Players<Self> {
        &mut searchers.schachen
    }

    /// Hands and decks count too.
    fn material(&self) -> u32 {
        let lost = Color::ALL.into_iter().flat_map(|side| self.stock(side).lost.tiles());
        ALL_MATERIAL - material_in_pawns(lost.flatten())
    }
}

impl Layout for Schachen {
    fn centre(&self) -> [Point; 2] {
        Color::ALL.map(|side| self.table().king(side))
    }

    fn goal_rank(&self, side: Color) -> i32 {
        self.table().king(!side).rank
    }

    fn home_rank(_side: Color) -> Option<i32> {
        None
    }

    /// What is neither on the table nor lost is in the hand or the deck, seen or not.
    fn in_reserve(&self, side: Color, kind: Kind) -> i32 {
        let stock = self.stock(side);
        let shown = stock.hand.count(Some(kind)) + stock.deck.count(Some(kind));
        (shown + stock.unseen(self.table(), side, kind)) as i32
    }
}

impl Provable for Schachen {
    fn for_each_try(&self, is_attacker: bool, visit: impl FnMut(Self::Move)) {
        let kinds =
            if is_attacker { self.kinds_with_chance(CERTAIN) } else { self.possible_kinds() };
        self.for_each_turn(kinds, visit);
    }
}
