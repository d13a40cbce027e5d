//! Opening books: the built-in lines of `books/`, and Polyglot files.

mod built_in;
mod lines;
pub mod polyglot;

use std::any::Any;

use rand::Rng;
use rand::seq::IndexedRandom;

pub use built_in::random_line;
#[cfg(feature = "internals")]
pub use lines::{BookLine, read_lines};
pub use polyglot::Polyglot;

use crate::games::Rules;
use crate::record::TypedGame;

/// A book's move as UCI text. Its chance is its share of the weights in its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub uci: String,
    pub weight: u32,
}

/// The book in use.
#[derive(Debug, Default)]
pub enum Book {
    #[default]
    BuiltIn,
    /// Stands in for the chess lines. The format knows no other game.
    File(Polyglot),
}

impl Book {
    pub fn moves<G: Rules>(&self, game: &TypedGame<G>) -> Vec<BookMove> {
        match (self, (game as &dyn Any).downcast_ref()) {
            (Self::File(file), Some(chess)) => file.moves(chess),
            // Where the game has been before, the book would only lead round the same circle.
            _ if game.history().any(|(earlier, _)| earlier.key() == game.position().key()) => {
                vec![]
            }
            _ => built_in::moves(game.position()).to_vec(),
        }
    }

    /// Draws a move by weight. Unless `searchmoves` is empty, it is one of those.
    pub fn choose<G: Rules>(
        &self,
        game: &TypedGame<G>,
        searchmoves: &[G::Move],
        rng: &mut impl Rng,
    ) -> Option<G::Move> {
        let moves: Vec<_> = (self.moves(game).iter())
            .filter_map(|it| Some((game.position().parse_uci(&it.uci).ok()?, it.weight)))
            .filter(|(mv, _)| searchmoves.is_empty() || searchmoves.contains(mv))
            .collect();
        // A move of weight 0 is played only where the book has no other.
        let weighted = moves.choose_weighted(rng, |&(_, weight)| u64::from(weight)).ok();
        weighted.or_else(|| moves.choose(rng)).map(|&(mv, _)| mv)
    }
}
