//! What a game hides from its players. In chess that is [`Nothing`].

use super::{Rules, SearchLine};

/// A move that the search has scored, and the node that it was played in.
#[derive(Clone, Copy)]
pub struct Searched<'a, G: Rules> {
    pub position: &'a G,
    pub ply: usize,
    pub static_eval: Option<i32>,
    pub alpha: i32,
    pub beta: i32,
    pub mv: G::Move,
    pub score: i32,
}

/// The provided items are those of a game of perfect information. A value lasts for one search.
pub trait Hidden<G: Rules>: Default {
    /// Whether the two players know different things.
    const EXISTS: bool = false;

    /// What is left of a move when nothing is supposed of the unseen.
    #[inline(always)]
    fn known_part(_position: &G, mv: G::Move) -> G::Move {
        mv
    }

    /// The score that counts for a move. `search` scores another move of the same node.
    #[inline(always)]
    fn final_score<L: SearchLine<G>>(
        searched: Searched<G>,
        _line: &mut L,
        _search: impl FnOnce(&mut L, G::Move) -> i32,
    ) -> i32 {
        searched.score
    }

    /// Whether a mate in `plies` that was found holds whatever is hidden. If `plies` is even, the
    /// side to move is mated. The proof visits at most `budget` positions.
    fn proves_mate(&mut self, _position: &G, _plies: u32, _budget: u64) -> bool {
        true
    }
}

#[derive(Default)]
pub struct Nothing;

impl<G: Rules> Hidden<G> for Nothing {}
