//! The library's public face: one type for a game of any variant, with moves as UCI text.

use std::fmt;
use std::sync::atomic::AtomicBool;

use crate::engine::{Engine, Limits};
use crate::games::{StartOptions, Status, Variant};
use crate::perft;
use crate::record::AnyGame;

/// Why a position, a move or a request was refused. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl fmt::Display) -> Error {
    Error(cause.to_string())
}

/// A game of any variant: a starting position and the moves played since.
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
        Ok(Self(AnyGame::parse(variant, fen, chess960).map_err(error)?.position))
    }

    /// The present position, as [`Self::from_fen`] reads it.
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// Whether the game goes on, and if not, why.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The legal moves, in no particular order. A game that is drawn by rule may still have some.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// Plays a move. After an error the game is unchanged.
    pub fn play(&mut self, mv: &str) -> Result<(), Error> {
        self.0.play_uci(mv).map_err(error)
    }

    /// The number of ways to play `depth` more plies, ignoring draws. Depths above 64 are refused.
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        let (settings, stop) = (perft::Settings::default(), AtomicBool::new(false));
        let count =
            || with_game!(&self.0, game => perft::count(game.position(), depth, &settings, &stop));
        let leaves = if depth <= perft::MAX_DEPTH { count() } else { None };
        leaves.ok_or_else(|| error(format!("the greatest depth is {}", perft::MAX_DEPTH)))
    }

    /// The engine's move after a search of `nodes` nodes, or `None` if there is no legal move. The
    /// same game and number give the same move.
    ///
    /// ```
    /// use kachel::{Game, Variant};
    ///
    /// let game = Game::from_fen(Variant::Chess, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
    /// assert_eq!(game.best_move(1000)?.as_deref(), Some("a1a8"));
    /// # Ok::<(), kachel::Error>(())
    /// ```
    pub fn best_move(&self, nodes: u64) -> Result<Option<String>, Error> {
        let mut engine = Engine::new().map_err(error)?;
        engine.set_option("UCI_Variant", self.0.variant().name()).map_err(error)?;
        engine.set_game(self.0.clone());
        let lines = engine.search(Limits { nodes: Some(nodes), ..Limits::default() }.into());
        Ok(lines.map_err(error)?.into_iter().flat_map(|best| best.pv).next())
    }
}
