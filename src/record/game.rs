//! A game so far, and what one player may know of it.

use crate::games::{MoveError, Rules, Status};

/// The longest game that is kept.
pub const MAX_PLIES: usize = 20_000;

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug)]
pub struct TypedGame<G: Rules> {
    start: G,
    position: G,
    moves: Vec<G::Move>,
    /// The key of the position before each move.
    keys: Vec<u64>,
}

impl<G: Rules> TypedGame<G> {
    pub fn new(start: G) -> Self {
        Self { position: start.clone(), start, moves: Vec::new(), keys: Vec::new() }
    }

    pub const fn start(&self) -> &G {
        &self.start
    }

    pub const fn position(&self) -> &G {
        &self.position
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Each move with the position that it was played in.
    pub fn history(&self) -> impl Iterator<Item = (G, G::Move)> {
        self.moves.iter().scan(self.start.clone(), |position, &mv| {
            let next = position.play(mv);
            Some((std::mem::replace(position, next), mv))
        })
    }

    /// Plays a legal move. A game that is drawn by rule may go on, since clients do that.
    pub fn play(&mut self, mv: G::Move) -> Result<(), MoveError> {
        if self.moves.len() == MAX_PLIES {
            return Err(MoveError::GameTooLong(MAX_PLIES));
        }
        self.keys.push(self.position.key());
        self.moves.push(mv);
        self.position = self.position.play(mv);
        Ok(())
    }

    pub fn play_uci(&mut self, text: &str) -> Result<(), MoveError> {
        self.play(self.position.parse_uci(text)?)
    }

    /// The first `plies` moves, from this game's start or from a player's view of it.
    pub fn replayed_from(&self, start: &G, plies: usize) -> Self {
        let mut game = Self::new(start.clone());
        for &mv in self.moves.iter().take(plies) {
            game.play(mv).expect("the copy is no longer than the game");
        }
        game
    }

    pub fn status(&self) -> Status {
        status_after(&self.position, &self.keys)
    }

    /// All that the side to move may know.
    pub fn view(&self) -> View<G> {
        let player = self.position.side_to_move();
        let position = self.position.seen_by(player);
        // A key tells of hidden tiles too, so the keys are taken of what the player saw.
        let earlier_keys = if self.start.seen_by(player) == self.start {
            self.keys.clone()
        } else {
            self.history().map(|(before, _)| before.seen_by(player).key()).collect()
        };
        View { position, earlier_keys }
    }

    /// A view with nothing hidden, to measure what that knowledge is worth.
    #[cfg(feature = "internals")]
    pub fn open_view(&self) -> View<G> {
        View { position: self.position.clone(), earlier_keys: self.keys.clone() }
    }
}

/// A position with everything hidden that the side to move cannot know, and the keys of those
/// before it. Whatever chooses a move takes only this, and only [`TypedGame::view`] makes one.
#[derive(Clone, Debug)]
pub struct View<G> {
    position: G,
    earlier_keys: Vec<u64>,
}

impl<G: Rules> View<G> {
    pub const fn position(&self) -> &G {
        &self.position
    }

    /// Oldest first.
    pub fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }

    /// The same player's view after a legal move by either side.
    pub fn play(&mut self, mv: G::Move) {
        self.earlier_keys.push(self.position.key());
        self.position = self.position.play(mv);
    }

    pub fn status(&self) -> Status {
        status_after(&self.position, &self.earlier_keys)
    }

    /// Whether a legal move brings a position about for the third time.
    #[cfg(feature = "internals")]
    pub fn repeats_with(&self, mv: G::Move) -> bool {
        stands_thrice(&self.position.play(mv), &self.earlier_keys)
    }
}

fn stands_thrice<G: Rules>(position: &G, earlier_keys: &[u64]) -> bool {
    let key = position.key();
    earlier_keys.iter().filter(|&&earlier| earlier == key).count() >= 2
}

fn status_after<G: Rules>(position: &G, earlier_keys: &[u64]) -> Status {
    match position.status() {
        Status::Ongoing if stands_thrice(position, earlier_keys) => Status::Repetition,
        status => status,
    }
}
