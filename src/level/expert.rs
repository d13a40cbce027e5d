//! The top of the dial: the engine's search on a ration of nodes, with a network of its own.

use crate::eval::chess::ChessEvaluator;
use crate::eval::nnue::{Aligned, Network};
use crate::games::chess::{Chess, Move};
use crate::search::{Limits, Listener, Outcome, Request, Searcher, Signals, TranspositionTable};

/// The dial is calibrated with this network, so it stays when the engine gets a better one.
static NETWORK: &Aligned<[u8]> = &Aligned(*include_bytes!("expert.nnue"));

/// The table is the expert's own, so that neither `Hash` nor an earlier search has a say.
const TABLE_MEBIBYTES: usize = 1;

/// Takes no memory before its first search.
pub struct Expert {
    searcher: Searcher<ChessEvaluator>,
    table: Option<TranspositionTable>,
}

impl Default for Expert {
    fn default() -> Self {
        Self {
            searcher: Searcher::with_evaluator(ChessEvaluator::new(Network::built_in(NETWORK))),
            table: None,
        }
    }
}

impl Expert {
    /// Searches afresh with one thread. None if there is no memory for the table.
    pub fn search(
        &mut self,
        nodes: u64,
        request: &Request<Chess>,
        signals: &Signals,
        listener: &mut Listener<Move>,
    ) -> Option<Outcome<Move>> {
        let mut table =
            self.table.take().or_else(|| TranspositionTable::new(TABLE_MEBIBYTES).ok())?;
        table.clear();
        self.searcher.reset(1);
        let nodes = Some(request.limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
        let request =
            Request { limits: Limits { nodes, ..request.limits }, threads: 1, ..request.clone() };
        let table = self.table.insert(table);
        Some(self.searcher.search(&request, table, signals, listener))
    }
}
