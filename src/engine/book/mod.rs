//! Opening books: the built-in lines of `books/`, and files in that format or in Polyglot's.

mod built_in;
mod lines;
#[cfg(feature = "cli")]
pub mod make;
pub mod polyglot;
mod text_book;

use std::any::Any;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;

pub use built_in::random_line;
#[cfg(feature = "internals")]
pub use lines::{BookLine, Weight, read_lines};
pub use polyglot::Polyglot;
use text_book::TextBook;

use crate::games::Rules;
use crate::record::{FileError, TypedGame};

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
    Polyglot(Polyglot),
    /// Stands in for the lines of its own game.
    Text(TextBook),
}

impl Book {
    /// Reads a file of either format.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if is_text(path) {
            TextBook::open(path).map(Self::Text)
        } else {
            Polyglot::open(path).map(Self::Polyglot)
        }
    }

    pub fn moves<G: Rules>(&self, game: &TypedGame<G>) -> Vec<BookMove> {
        match (self, (game as &dyn Any).downcast_ref()) {
            (Self::Polyglot(file), Some(chess)) => file.moves(chess),
            // Where the game has been before, the book would only lead round the same circle.
            _ if game.history().any(|(earlier, _)| earlier.key() == game.position().key()) => {
                vec![]
            }
            (Self::Text(book), _) if book.variant() == G::VARIANT => {
                book.moves(game.position()).to_vec()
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

/// Polyglot's entries are full of zeros. Text has none, unless a byte order mark announces UTF-16.
fn is_text(path: &Path) -> bool {
    let mut head = Vec::new();
    // Opening a pipe would wait for its writer.
    path.is_file()
        && File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok()
        && (!head.contains(&0) || encoding_rs::Encoding::for_bom(&head).is_some())
}
