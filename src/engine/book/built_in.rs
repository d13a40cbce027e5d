//! The books that are part of the program. Each is read when it is first needed.

use once_cell::sync::OnceCell;
use rand::Rng;
use rand::seq::IteratorRandom;

use super::BookMove;
use super::lines::{BookLine, read_lines};
use super::text_book::TextBook;
use crate::engine::Facts;
use crate::games::{Rules, Variant};
use crate::record::TypedGame;

struct BuiltInBook {
    book: TextBook,
    /// The key of each line's start, and its moves.
    lines: Vec<(u64, Vec<String>)>,
}

impl BuiltInBook {
    fn of<G: Rules>() -> &'static Self {
        static INDEXES: [OnceCell<BuiltInBook>; Variant::ALL.len()] =
            [const { OnceCell::new() }; _];
        INDEXES[G::VARIANT as usize].get_or_init(|| {
            let mut index = Self { book: TextBook::new(G::VARIANT), lines: Vec::new() };
            match read_lines::<G>(Facts::of(G::VARIANT).book) {
                Ok(lines) => lines.iter().for_each(|line| index.add(line)),
                Err(error) => tracing::error!("{}: {error}", G::VARIANT),
            }
            index
        })
    }

    fn add<G: Rules>(&mut self, line: &BookLine<G>) {
        self.book.add(line);
        let texts = line.game.history().map(|(position, mv)| position.uci(mv)).collect();
        self.lines.push((line.game.start().key(), texts));
    }
}

/// The book's moves here, each weighted by the number of lines that play it.
pub fn moves<G: Rules>(position: &G) -> &'static [BookMove] {
    BuiltInBook::of::<G>().book.moves(position)
}

/// A game that has followed a random built-in line from `start` to its end, or that stands at
/// `start` if no line begins there.
pub fn random_line<G: Rules>(start: G, rng: &mut impl Rng) -> TypedGame<G> {
    let lines = BuiltInBook::of::<G>().lines.iter().filter(|(key, _)| *key == start.key());
    let moves = lines.choose(rng).map_or(&[][..], |(_, moves)| moves);
    let mut game = TypedGame::new(start);
    // The moves were legal when the book was read.
    let _ = moves.iter().try_for_each(|mv| game.play_uci(mv));
    game
}
