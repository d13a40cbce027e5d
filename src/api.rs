//! The library's public face: one type for a game of any variant, with moves as UCI text.

use std::sync::atomic::AtomicBool;

use crate::board::Color;
use crate::engine::options::Options;
use crate::engine::{Engine, EngineError, Event, Go, Limits, SearchRoot, Signals};
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::games::{MoveError, PositionError, StartOptions, Status, UnknownVariant, Variant};
use crate::perft;
use crate::record::pgn::{GameResult, NodeId, Tree};
use crate::record::{AnyGame, TypedGame};

/// A search of so many nodes fills less than half a MiB of the transposition table.
const NODES_PER_MEBIBYTE: u64 = 40_000;

/// Any error of this library. Its text names the cause.
///
/// ```
/// use kachel::{Error, Game, MoveError, Variant};
///
/// let error = Game::new(Variant::Chess).play("e2e5").unwrap_err();
/// assert!(matches!(error, Error::Move(MoveError::Illegal { .. })));
/// assert_eq!(error.to_string(), "illegal move 'e2e5': White has no such move");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position was refused.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move was refused.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The engine refused an option or a search.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// A name belongs to none of the games.
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    /// A perft was asked for more than 64 plies.
    #[error("the greatest depth is {}", perft::MAX_DEPTH)]
    TooDeep,
}

/// A game of any variant: a starting position and the moves played since. Its moves are UCI text.
/// For typed moves and for speed, take a [`TypedGame`].
///
/// ```
/// use kachel::{Game, Status, Variant};
///
/// let mut game = Game::new(Variant::Chess);
/// for mv in ["f2f3", "e7e5", "g2g4", "d8h4"] {
///     game.play(mv)?;
/// }
/// assert_eq!(game.status(), Status::Checkmate);
/// assert!(game.play("a2a3").is_err());
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(AnyGame);

impl Game {
    /// A game from the variant's usual start.
    pub fn new(variant: Variant) -> Self {
        Self(AnyGame::new(variant, StartOptions::default()))
    }

    /// A game from a position in FEN, or in the variant's form of it. A castling right or an en
    /// passant square that the board contradicts is dropped.
    ///
    /// ```
    /// use kachel::{Game, Variant};
    ///
    /// let error = Game::from_fen(Variant::Chess, "8/8/8/8/8/8/8/K7 w - - 0 1").unwrap_err();
    /// assert_eq!(error.to_string(), "Black has no king");
    /// ```
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, Error> {
        Self::parse(variant, fen, false)
    }

    /// A game of Chess960 from X-FEN or Shredder FEN. Castling is written as king takes rook.
    pub fn from_chess960_fen(fen: &str) -> Result<Self, Error> {
        Self::parse(Variant::Chess, fen, true)
    }

    fn parse(variant: Variant, fen: &str, chess960: bool) -> Result<Self, Error> {
        Ok(Self(AnyGame::parse(variant, fen, chess960)?.position))
    }

    /// The present position, as [`Self::from_fen`] reads it.
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// Whether the game goes on, and if not, why.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// Who has won by the rules, if the game is over.
    pub fn result(&self) -> GameResult {
        with_game!(&self.0, game => game.result())
    }

    /// The game that is played.
    pub const fn variant(&self) -> Variant {
        self.0.variant()
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.0.side_to_move()
    }

    /// The moves that were played.
    pub fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// The legal moves, in no particular order. A game that is drawn by rule may still have some.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// Plays a move. After an error the game is unchanged.
    pub fn play(&mut self, mv: &str) -> Result<(), Error> {
        Ok(self.0.play_uci(mv)?)
    }

    /// The number of ways to play `depth` more plies, ignoring draws. Depths above 64 are refused.
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        let (settings, stop) = (perft::Settings::default(), AtomicBool::new(false));
        let count =
            || with_game!(&self.0, game => perft::count(game.position(), depth, &settings, &stop));
        let leaves = if depth <= perft::MAX_DEPTH { count() } else { None };
        leaves.ok_or(Error::TooDeep)
    }

    /// The engine's move after a search of `nodes` nodes, or `None` if there is no legal move. The
    /// same game and number give the same move. For many searches, keep an [`Engine`].
    ///
    /// ```
    /// use kachel::{Game, Variant};
    ///
    /// let game = Game::from_fen(Variant::Chess, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
    /// assert_eq!(game.best_move(1000)?.as_deref(), Some("a1a8"));
    /// # Ok::<(), kachel::Error>(())
    /// ```
    pub fn best_move(&self, nodes: u64) -> Result<Option<String>, Error> {
        // Getting the table's memory would take longer than a short search.
        let defaults = Options::default();
        let hash = (nodes / NODES_PER_MEBIBYTE).clamp(1, defaults.hash as u64) as usize;
        let options = Options { hash, variant: self.0.variant(), ..defaults };
        Ok(Engine::with_options(options)?.best_move(self, Limits::nodes(nodes))?)
    }
}

macro_rules! from_typed {
    ($($rules:ty)+) => {$(
        impl From<TypedGame<$rules>> for Game {
            fn from(game: TypedGame<$rules>) -> Self {
                Self(game.into())
            }
        }
    )+};
}
from_typed!(Chess Gap Schachen);

/// The game as the main line of a tree, which can be annotated and written as PGN.
impl From<&Game> for Tree {
    fn from(game: &Game) -> Self {
        Self::of_game(&game.0)
    }
}

impl Tree {
    /// The game up to a node, to play on or to search. It starts at the last null move, if any.
    pub fn game(&self, id: NodeId) -> Game {
        Game(self.game_at(id))
    }
}

impl SearchRoot for Game {
    type Move = String;

    fn search_by(
        &self,
        engine: &mut Engine,
        go: Go,
        signals: &Signals,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<(), EngineError> {
        self.0.search_by(engine, go, signals, on_event)
    }
}
