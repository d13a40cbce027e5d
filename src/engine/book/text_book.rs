//! A book in the text format, made ready for looking up positions.

use std::collections::HashMap;
use std::path::Path;

use super::BookMove;
use super::lines::{BookLine, Weight, for_each_line};
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::{Rules, Variant};
use crate::record::{FileError, Lines};

/// Room for about half a million lines.
pub const MAX_MEBIBYTES: u64 = 64;

/// It has its moves as UCI text, so that one type serves all games.
#[derive(Debug)]
pub struct TextBook {
    variant: Variant,
    /// By the key of the position, so that transpositions are found.
    moves: HashMap<u64, Vec<BookMove>>,
}

impl TextBook {
    pub fn new(variant: Variant) -> Self {
        Self { variant, moves: HashMap::new() }
    }

    /// The file is for the game whose rules its lines fit. If they fit none, the error is that of
    /// the game which they fit for longer.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let book = Self::read::<Chess>(path).or_else(|first| {
            let later = |second: FileError| if second.line > first.line { second } else { first };
            Self::read::<Gap>(path).map_err(later)
        })?;
        if book.moves.is_empty() { Err(FileError::new(path, "it holds no move")) } else { Ok(book) }
    }

    fn read<G: Rules>(path: &Path) -> Result<Self, FileError> {
        let mut book = Self::new(G::VARIANT);
        for_each_line::<G>(Lines::open_within(path, MAX_MEBIBYTES)?, |line| book.add(&line))?;
        Ok(book)
    }

    pub fn add<G: Rules>(&mut self, line: &BookLine<G>) {
        let weighted = line.game.history().zip(&line.weights);
        for ((position, mv), &weight) in weighted.filter(|(_, it)| **it != Weight::Never) {
            let (moves, uci) = (self.moves.entry(position.key()).or_default(), position.uci(mv));
            let place = moves.iter().position(|known| known.uci == uci).unwrap_or_else(|| {
                moves.push(BookMove { uci, weight: 0 });
                moves.len() - 1
            });
            moves[place].weight = match weight {
                Weight::Stated(weight) => weight,
                _ => moves[place].weight.saturating_add(1),
            };
        }
    }

    pub const fn variant(&self) -> Variant {
        self.variant
    }

    pub fn moves<G: Rules>(&self, position: &G) -> &[BookMove] {
        self.moves.get(&position.key()).map_or(&[], Vec::as_slice)
    }
}
