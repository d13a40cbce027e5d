//! What a running search tells its front end.

use super::Info;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Info(Info),
    /// The root move that a long search has turned to, and its place in the order, from 1.
    CurrMove {
        depth: u32,
        mv: String,
        number: usize,
    },
    /// A sentence for the user.
    Remark(String),
    /// The answer. `best` is none if there is no legal move; `ponder` is the expected reply.
    BestMove {
        best: Option<String>,
        ponder: Option<String>,
    },
}
