//! A game of any variant behind one type, for callers that choose the variant at run time.

use super::TypedGame;
use crate::board::Color;
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::games::{MoveError, Parsed, PositionError, Rules, StartOptions, Status, Variant};

/// Positions and moves are text here. `with_game!` opens it for code that needs their types.
#[derive(Clone, Debug)]
pub enum AnyGame {
    Chess(TypedGame<Chess>),
    SlidingGap(TypedGame<Gap>),
    Schachen(TypedGame<Schachen>),
}

/// Evaluates `$body` with `$game` standing for the typed [`TypedGame`] inside an [`AnyGame`].
macro_rules! with_game {
    ($any:expr, $game:pat => $body:expr) => {
        match $any {
            $crate::record::AnyGame::Chess($game) => $body,
            $crate::record::AnyGame::SlidingGap($game) => $body,
            $crate::record::AnyGame::Schachen($game) => $body,
        }
    };
}

macro_rules! wrap {
    ($($variant:ident($rules:ty))+) => {$(
        impl From<TypedGame<$rules>> for AnyGame {
            fn from(game: TypedGame<$rules>) -> Self {
                Self::$variant(game)
            }
        }
    )+};
}
wrap!(Chess(Chess) SlidingGap(Gap) Schachen(Schachen));

impl AnyGame {
    pub fn new(variant: Variant, options: StartOptions) -> Self {
        with_rules!(variant, G => TypedGame::new(G::start(options)).into())
    }

    /// A game that starts from a position in text.
    pub fn parse(
        variant: Variant,
        fen: &str,
        chess960: bool,
    ) -> Result<Parsed<Self>, PositionError> {
        with_rules!(variant, G => {
            let Parsed { position, dropped } = G::parse(fen, chess960)?;
            Ok(Parsed { position: TypedGame::new(position).into(), dropped })
        })
    }

    pub const fn variant(&self) -> Variant {
        match self {
            Self::Chess(_) => Variant::Chess,
            Self::SlidingGap(_) => Variant::SlidingGap,
            Self::Schachen(_) => Variant::Schachen,
        }
    }

    /// Whether [`Self::parse`] must be told of Chess960 to read [`Self::start_fen`] back.
    pub fn is_chess960(&self) -> bool {
        let Self::Chess(game) = self else { return false };
        !Chess::parse(&game.start().fen(), false).is_ok_and(|it| it.position == *game.start())
    }

    pub fn start_fen(&self) -> String {
        with_game!(self, game => game.start().fen())
    }

    pub fn fen(&self) -> String {
        with_game!(self, game => game.position().fen())
    }

    pub fn side_to_move(&self) -> Color {
        with_game!(self, game => game.position().side_to_move())
    }

    pub fn status(&self) -> Status {
        with_game!(self, game => game.status())
    }

    pub fn plies(&self) -> usize {
        with_game!(self, game => game.moves().len())
    }

    /// The moves that were played, in UCI text.
    pub fn moves(&self) -> Vec<String> {
        with_game!(self, game => game.history().map(|(position, mv)| position.uci(mv)).collect())
    }

    /// In UCI text.
    pub fn legal_moves(&self) -> Vec<String> {
        with_game!(self, game => {
            let position = game.position();
            position.legal_moves().into_iter().map(|mv| position.uci(mv)).collect()
        })
    }

    pub fn play_uci(&mut self, text: &str) -> Result<(), MoveError> {
        with_game!(self, game => game.play_uci(text))
    }

    /// The game as it stood after its first `plies` moves.
    pub fn first(&self, plies: usize) -> Self {
        let mut first = self.clone();
        while first.plies() > plies {
            first.undo();
        }
        first
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        with_game!(self, game => game.undo().is_some())
    }
}
