//! The books that are part of the program. Each is read when it is first needed.

use std::collections::HashMap;

use once_cell::sync::OnceCell;
use rand::Rng;
use rand::seq::IteratorRandom;

use super::BookMove;
use super::lines::{BookLine, read_lines};
use crate::engine::Facts;
use crate::games::{Rules, Variant};
use crate::record::TypedGame;

/// A book with its moves as UCI text, so that one type serves all games.
#[derive(Default)]
struct BuiltInBook {
    /// By the key of the position, so that transpositions are found.
    moves: HashMap<u64, Vec<BookMove>>,
    /// The key of each line's start, and its moves.
    lines: Vec<(u64, Vec<String>)>,
}

impl BuiltInBook {
    fn of<G: Rules>() -> &'static Self {
        static INDEXES: [OnceCell<BuiltInBook>; Variant::ALL.len()] =
            [const { OnceCell::new() }; _];
        INDEXES[G::VARIANT as usize].get_or_init(|| {
            let mut index = Self::default();
            match read_lines::<G>(Facts::of(G::VARIANT).book) {
                Ok(lines) => lines.iter().for_each(|line| index.add(line)),
                Err(error) => tracing::error!("{}: {error}", G::VARIANT),
            }
            index
        })
    }

    fn add<G: Rules>(&mut self, line: &BookLine<G>) {
        let mut texts = Vec::new();
        for ((position, mv), &is_shunned) in line.game.history().zip(&line.is_shunned) {
            let uci = position.uci(mv);
            texts.push(uci.clone());
            if !is_shunned {
                let known = self.moves.entry(position.key()).or_default();
                match known.iter_mut().find(|known| known.uci == uci) {
                    Some(known) => known.weight += 1,
                    None => known.push(BookMove { uci, weight: 1 }),
                }
            }
        }
        self.lines.push((line.game.start().key(), texts));
    }
}

/// The book's moves here, each weighted by the number of lines that play it.
pub fn moves<G: Rules>(position: &G) -> &'static [BookMove] {
    BuiltInBook::of::<G>().moves.get(&position.key()).map_or(&[], Vec::as_slice)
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
