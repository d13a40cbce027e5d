//! The engine's own search with a small node limit, which the dial uses for some of its moves.

use super::choice::with_queens;
use crate::eval::Evaluator;
use crate::games::{Rules, Searchable};
use crate::search::{Limits, Listener, Outcome, Request, Searcher, Signals, TranspositionTable};

/// It has its own table, so that neither `Hash` nor an earlier search changes its strength.
const TABLE_MEBIBYTES: usize = 1;

/// Takes no memory and no network before its first search.
pub struct BorrowedSearch<E> {
    evaluator: fn() -> E,
    searcher: Option<Searcher<E>>,
    table: Option<TranspositionTable>,
}

impl<E: Clone> BorrowedSearch<E> {
    pub fn new(evaluator: fn() -> E) -> Self {
        Self { evaluator, searcher: None, table: None }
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
        let searcher =
            self.searcher.get_or_insert_with(|| Searcher::with_evaluator((self.evaluator)()));
        searcher.reset(1);
        let nodes = Some(request.limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
        let mut request =
            Request { limits: Limits { nodes, ..request.limits }, threads: 1, ..request.clone() };
        if request.searchmoves.is_empty() && request.multipv == 1 {
            request.searchmoves = without_pointless_underpromotions(request.view.position());
        }
        let table = self.table.insert(table);
        Some(searcher.search(&request, table, signals, listener))
    }
}

/// The legal moves without underpromotions, or an empty list if there is nothing to leave out. If
/// the new piece is taken at once, the search would choose any of the four. An underpromotion stays
/// if it gives a check that the queen would not, or avoids a stalemate.
fn without_pointless_underpromotions<G: Rules>(position: &G) -> Vec<G::Move> {
    let moves = position.legal_moves();
    let is_pointless = |mv| {
        with_queens(position, mv, &moves).map(|it| position.play(it)).is_some_and(|queened| {
            queened.in_check() || queened.has_legal_move() && !position.play(mv).in_check()
        })
    };
    let kept: Vec<_> = moves.iter().copied().filter(|&mv| !is_pointless(mv)).collect();
    if kept.len() < moves.len() { kept } else { Vec::new() }
}
