//! A game so far, and what one player may know of it.

use super::pgn::GameResult;
use crate::games::{Legal, MoveError, Rules, Status};

/// The longest game that is kept.
pub const MAX_PLIES: usize = 20_000;

/// A starting position and the legal moves played from it, up to 20,000 plies. Unlike a position,
/// it knows of repetitions and can take moves back. `default()` is a game from the usual start.
///
/// ```
/// use kachel::pgn::GameResult;
/// use kachel::{Chess, Color, Status, TypedGame};
///
/// let mut game = TypedGame::<Chess>::default();
/// for mv in ["f3", "e5", "g4", "Qh4#"] {
///     game.play_san(mv)?;
/// }
/// assert_eq!(game.result(), GameResult::Win(Color::Black));
/// game.undo();
/// assert_eq!((game.status(), game.moves().len()), (Status::Ongoing, 3));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TypedGame<G: Rules> {
    position: G,
    moves: Vec<G::Move>,
    /// The position before each move.
    earlier: Vec<G>,
}

impl<G: Rules> Default for TypedGame<G> {
    fn default() -> Self {
        Self::new(G::default())
    }
}

impl<G: Rules> TypedGame<G> {
    /// A game with no moves yet.
    pub const fn new(start: G) -> Self {
        Self { position: start, moves: Vec::new(), earlier: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The position after the last move.
    pub const fn position(&self) -> &G {
        &self.position
    }

    /// The moves that were played.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Each move with the position that it was played in.
    pub fn history(&self) -> impl Iterator<Item = (G, G::Move)> {
        self.earlier.iter().cloned().zip(self.moves.iter().copied())
    }

    /// Plays a move. After an error the game is unchanged. A game that is drawn by rule may go on.
    pub fn play(&mut self, mv: G::Move) -> Result<(), MoveError> {
        self.advance(mv, self.position.try_play(mv)?)
    }

    /// Plays a move in UCI text.
    pub fn play_uci(&mut self, text: &str) -> Result<(), MoveError> {
        let mv = self.position.parse_uci(text)?;
        self.advance(mv, self.position.play_unchecked(mv, Legal))
    }

    /// Plays a move as a game record has it.
    pub fn play_san(&mut self, text: &str) -> Result<(), MoveError> {
        let mv = self.position.parse_san(text)?;
        self.advance(mv, self.position.play_unchecked(mv, Legal))
    }

    fn advance(&mut self, mv: G::Move, next: G) -> Result<(), MoveError> {
        if self.moves.len() == MAX_PLIES {
            return Err(MoveError::GameTooLong(MAX_PLIES));
        }
        self.moves.push(mv);
        self.earlier.push(std::mem::replace(&mut self.position, next));
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.position = self.earlier.pop()?;
        self.moves.pop()
    }

    /// The first `plies` moves, from this game's start or from a player's view of it.
    #[doc(hidden)]
    pub fn replayed_from(&self, start: &G, plies: usize) -> Self {
        let mut game = Self::new(start.clone());
        for &mv in self.moves.iter().take(plies) {
            game.play(mv).expect("the moves fit the start");
        }
        game
    }

    /// Whether the game goes on, and if not, why.
    pub fn status(&self) -> Status {
        status_after(&self.position, self.keys())
    }

    /// Who has won by the rules, if the game is over.
    pub fn result(&self) -> GameResult {
        GameResult::of(self)
    }

    fn keys(&self) -> impl Iterator<Item = u64> {
        self.earlier.iter().map(Rules::key)
    }

    /// All that the side to move may know.
    #[doc(hidden)]
    pub fn view(&self) -> View<G> {
        let player = self.position.side_to_move();
        // A key tells of hidden tiles too, so the keys are taken of what the player saw.
        let earlier_keys = if self.start().seen_by(player) == *self.start() {
            self.keys().collect()
        } else {
            self.earlier.iter().map(|before| before.seen_by(player).key()).collect()
        };
        View { position: self.position.seen_by(player), earlier_keys }
    }

    /// A view with nothing hidden, to measure what that knowledge is worth.
    #[cfg(feature = "internals")]
    pub fn open_view(&self) -> View<G> {
        View { position: self.position.clone(), earlier_keys: self.keys().collect() }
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
        status_after(&self.position, self.earlier_keys.iter().copied())
    }

    /// Whether a legal move brings a position about for the third time.
    #[cfg(feature = "internals")]
    pub fn repeats_with(&self, mv: G::Move) -> bool {
        stands_thrice(&self.position.play(mv), self.earlier_keys.iter().copied())
    }
}

fn stands_thrice<G: Rules>(position: &G, earlier_keys: impl Iterator<Item = u64>) -> bool {
    let key = position.key();
    earlier_keys.filter(|&earlier| earlier == key).count() >= 2
}

pub(super) fn status_after<G: Rules>(
    position: &G,
    earlier_keys: impl Iterator<Item = u64>,
) -> Status {
    match position.status() {
        Status::Ongoing if stands_thrice(position, earlier_keys) => Status::Repetition,
        status => status,
    }
}
