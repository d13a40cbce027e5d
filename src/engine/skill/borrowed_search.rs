//! The dial when it thinks: the engine's search on a ration of nodes.

use super::choice::with_queens;
use crate::eval::Evaluator;
use crate::games::{Rules, Searchable};
use crate::search::{Limits, Listener, Outcome, Request, Searcher, Signals, TranspositionTable};

/// The table is the expert's own, so that neither `Hash` nor an earlier search has a say.
const TABLE_MEBIBYTES: usize = 1;

/// Takes no memory before its first search.
pub struct Expert<E> {
    searcher: Searcher<E>,
    table: Option<TranspositionTable>,
}

impl<E: Clone> Expert<E> {
    pub fn new(evaluator: E) -> Self {
        Self { searcher: Searcher::with_evaluator(evaluator), table: None }
    }

    /// Searches afresh with one thread. None if there is no memory for the table.
    pub fn search<G: Searchable>(
        &mut self,
        nodes: u64,
        request: &Request<G>,
        signals: &Signals,
        listener: &mut Listener<G::Move>,
    ) -> Option<Outcome<G::Move>>
    where
        E: Evaluator<G>,
    {
        let mut table =
            self.table.take().or_else(|| TranspositionTable::new(TABLE_MEBIBYTES).ok())?;
        table.clear();
        self.searcher.reset(1);
        let nodes = Some(request.limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
        let mut request =
            Request { limits: Limits { nodes, ..request.limits }, threads: 1, ..request.clone() };
        if request.searchmoves.is_empty() && request.multipv == 1 {
            request.searchmoves = without_idle_underpromotions(request.view.position());
        }
        let table = self.table.insert(table);
        Some(self.searcher.search(&request, table, signals, listener))
    }
}

/// The legal moves, or none if all are fine. So short a search cannot tell a lesser piece from a
/// queen that is taken at once. A reason is a check that the queen would not give, or its stalemate.
fn without_idle_underpromotions<G: Rules>(position: &G) -> Vec<G::Move> {
    let moves = position.legal_moves();
    let is_idle = |mv| {
        with_queens(position, mv, &moves).map(|it| position.play(it)).is_some_and(|queened| {
            queened.in_check() || queened.has_legal_move() && !position.play(mv).in_check()
        })
    };
    let kept: Vec<_> = moves.iter().copied().filter(|&mv| !is_idle(mv)).collect();
    if kept.len() < moves.len() { kept } else { Vec::new() }
}
