//! Counts how often each move was played, and with what results.

use std::collections::HashMap;

use super::MakeError;
use crate::games::Rules;
use crate::record::TypedGame;

/// The keys of the positions before and after a move.
type MoveKey = (u64, u64);

/// `E` is what the book's format needs to know of a move.
pub struct Tally<E> {
    min_games: u32,
    games: u32,
    counts: HashMap<MoveKey, Count>,
    /// Most moves never reach `min_games`, so only the others have an entry.
    kept: Vec<(MoveKey, E)>,
}

#[derive(Default)]
struct Count {
    games: u32,
    /// The mover's.
    half_points: u32,
    /// A game counts once, even if it repeats the move.
    last_game: u32,
}

pub struct Weighted<E> {
    pub entry: E,
    pub games: u32,
    /// 2 for each win and 1 for each draw, but at least 1: many programs skip a move of weight 0.
    pub weight: u32,
}

impl<E> Tally<E> {
    pub fn new(min_games: u32) -> Self {
        Self { min_games, games: 0, counts: HashMap::new(), kept: Vec::new() }
    }

    /// `half_points` are White's.
    pub fn add<G: Rules>(
        &mut self,
        game: &TypedGame<G>,
        plies: usize,
        half_points: usize,
        entry: impl Fn(&TypedGame<G>, G::Move) -> E,
    ) {
        self.games += 1;
        let mut so_far = TypedGame::new(game.start().clone());
        for &mv in game.moves().iter().take(plies) {
            let position = so_far.position();
            let key = (position.key(), position.play(mv).key());
            let count = self.counts.entry(key).or_default();
            if std::mem::replace(&mut count.last_game, self.games) != self.games {
                count.games += 1;
                count.half_points +=
                    position.side_to_move().pick(half_points, 2 - half_points) as u32;
                self.kept
                    .extend((count.games == self.min_games).then(|| (key, entry(&so_far, mv))));
            }
            so_far.play(mv).expect("the copy is no longer than the game");
        }
    }

    /// A move comes after those that led to it.
    pub fn finish(self) -> Result<Vec<Weighted<E>>, MakeError> {
        if self.kept.is_empty() {
            return Err(MakeError::NoMoves(self.min_games));
        }
        let weigh = |(key, entry)| {
            let Count { games, half_points, .. } = self.counts[&key];
            Weighted { entry, games, weight: half_points.max(1) }
        };
        Ok(self.kept.into_iter().map(weigh).collect())
    }
}
