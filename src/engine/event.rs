//! What a running search tells its front end.

use super::Info;
use super::info::line_in_text;
use crate::games::Rules;

/// The progress of a search, as [`Engine::search_with`](crate::Engine::search_with) reports it.
///
/// ```
/// use kachel::{Engine, Event, Game, Limits, Signals, Variant};
///
/// let (game, mut depths) = (Game::new(Variant::Chess), Vec::new());
/// Engine::new()?.search_with(&game, Limits::depth(3), &Signals::default(), |event| {
///     if let Event::Info(line) = event {
///         depths.push(line.depth);
///     }
/// })?;
/// assert_eq!(depths, [1, 2, 3]);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(site, derive(serde::Serialize, serde::Deserialize))]
pub enum Event<M = String> {
    /// A line that has been searched to a new depth.
    Info(Info<M>),
    /// A long search has turned to another root move.
    CurrMove {
        /// The depth of the iteration.
        depth: u32,
        /// The root move.
        mv: M,
        /// Its place in the order, from 1.
        number: usize,
    },
    /// A sentence for the user.
    Remark(String),
    /// The answer, which is always the last event.
    BestMove {
        /// `None` if there is no legal move.
        best: Option<M>,
        /// The expected reply.
        ponder: Option<M>,
    },
}

impl<M: Clone> Event<M> {
    pub(crate) fn best_move(best_line: Option<&Info<M>>) -> Self {
        let mut moves = best_line.into_iter().flat_map(|line| &line.pv).cloned();
        Self::BestMove { best: moves.next(), ponder: moves.next() }
    }
}

impl<M: Copy> Event<M> {
    /// The same with moves as UCI text.
    pub(super) fn into_text<G: Rules<Move = M>>(self, root: &G) -> Event {
        match self {
            Self::Info(info) => Event::Info(info.into_text(root)),
            Self::CurrMove { depth, mv, number } => {
                Event::CurrMove { depth, mv: root.uci(mv), number }
            }
            Self::Remark(sentence) => Event::Remark(sentence),
            Self::BestMove { best, ponder } => {
                let mut moves = line_in_text(root, best.into_iter().chain(ponder)).into_iter();
                Event::BestMove { best: moves.next(), ponder: moves.next() }
            }
        }
    }
}
