//! Makes a book from games: Polyglot for chess, and the text format for sliding-gap.

mod tally;
mod text;

use super::polyglot;
use super::text_book::MAX_MEBIBYTES;
use crate::games::chess::Chess;
use crate::games::gap::{self, Gap};
use crate::games::{Rules, Variant};
use crate::record::TypedGame;
use crate::record::pgn::{Fault, GameResult, Record};
use tally::Tally;

/// A book while its games are counted.
pub struct BookMaker {
    plies: usize,
    moves: Moves,
}

enum Moves {
    /// A position's Polyglot key, and the code of a move.
    Chess(Tally<(u64, u16)>),
    SlidingGap(Tally<(Gap, gap::Move)>),
}

#[derive(Debug, thiserror::Error)]
pub enum MakeError {
    #[error("{0} has no books, since each deal is new")]
    NoBooks(Variant),
    #[error("no move was played in {0} games or more; try a lower --min-games")]
    NoMoves(u32),
    #[error("the book would be over the limit of {0} MiB; try a higher --min-games")]
    TooLarge(u64),
}

impl BookMaker {
    /// It takes the first `plies` of each game, and keeps the moves of at least `min_games`.
    pub fn new(variant: Variant, plies: usize, min_games: u32) -> Result<Self, MakeError> {
        let moves = match variant {
            Variant::Chess => Moves::Chess(Tally::new(min_games)),
            Variant::SlidingGap => Moves::SlidingGap(Tally::new(min_games)),
            Variant::Schachen => return Err(MakeError::NoBooks(variant)),
        };
        Ok(Self { plies, moves })
    }

    pub const fn variant(&self) -> Variant {
        match self.moves {
            Moves::Chess(_) => Variant::Chess,
            Moves::SlidingGap(_) => Variant::SlidingGap,
        }
    }

    /// Counts a game of the book's variant, up to its first null move.
    pub fn add(&mut self, record: &Record) -> Result<(), Fault> {
        let results = [record.result, GameResult::of_tags(&record.tags)];
        let half_points = results.into_iter().find_map(|result| result?.half_points()).unwrap_or(1);
        match &mut self.moves {
            Moves::Chess(tally) => {
                let entry =
                    |game: &TypedGame<Chess>, mv| (polyglot::keys(game)[0], polyglot::encode(mv));
                tally.add(&played(record)?, self.plies, half_points, entry);
            }
            Moves::SlidingGap(tally) => {
                let entry = |game: &TypedGame<Gap>, mv| (game.position().clone(), mv);
                tally.add(&played(record)?, self.plies, half_points, entry);
            }
        }
        Ok(())
    }

    /// The book's file, and how many moves it has.
    pub fn finish(self) -> Result<(Vec<u8>, usize), MakeError> {
        let (bytes, count, limit) = match self.moves {
            Moves::Chess(tally) => {
                let moves = tally.finish()?;
                let entries = moves.iter().map(|it| (it.entry.0, it.entry.1, it.weight));
                (polyglot::write(entries.collect()), moves.len(), polyglot::MAX_BYTES >> 20)
            }
            Moves::SlidingGap(tally) => {
                let moves = tally.finish()?;
                (text::write(&moves).into_bytes(), moves.len(), MAX_MEBIBYTES)
            }
        };
        if bytes.len() as u64 > limit << 20 {
            Err(MakeError::TooLarge(limit))
        } else {
            Ok((bytes, count))
        }
    }
}

fn played<G: Rules>(record: &Record) -> Result<TypedGame<G>, Fault> {
    let (before_passes, last) = record.play_with_passes()?;
    Ok(before_passes.into_iter().next().unwrap_or(last))
}
