//! What every game offers: text, legal moves, play and endings.

use std::fmt::Debug;

use super::{MoveError, MoveParts, Point, PositionError, Status, Variant};
use crate::board::{Color, Piece};

/// The options that shape `startpos`. Each game reads its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartOptions {
    /// Chess: write castling as king takes rook.
    pub chess960: bool,
    /// Sliding-gap: the section of the gap, 11 or 7.
    pub gap_start: u8,
    /// Schachen: 0 is the deal in the rules, any other value seeds a shuffle.
    pub deal: u32,
}

impl Default for StartOptions {
    fn default() -> Self {
        Self { chess960: false, gap_start: 11, deal: 0 }
    }
}

/// A position read from text.
#[derive(Clone, Debug)]
pub struct Parsed<G> {
    pub position: G,
    /// A sentence for each claim that was dropped because the board contradicts it.
    pub dropped: Vec<String>,
}

/// A valid position of one game. Methods that take a move expect a legal one.
pub trait Rules: Clone + Debug + PartialEq + Send + Sync + 'static {
    type Move: Copy + Debug + Eq + Send + Sync + 'static;

    const VARIANT: Variant;

    fn start(options: StartOptions) -> Self;

    /// Reads a position. Trailing counters may be left out, as in EPD.
    fn parse(text: &str, chess960: bool) -> Result<Parsed<Self>, PositionError>;

    /// The text that [`Self::parse`] reads.
    fn fen(&self) -> String;

    /// A picture in lines of text.
    fn diagram(&self) -> String;

    /// The pieces on the board or table.
    fn pieces(&self) -> Vec<(Point, Piece)>;

    fn side_to_move(&self) -> Color;

    fn halfmove_clock(&self) -> u32;

    fn move_number(&self) -> u32;

    fn in_check(&self) -> bool;

    /// Equal for positions that count as the same for repetition.
    fn key(&self) -> u64;

    /// Whether the material alone makes the game a draw.
    fn has_insufficient_material(&self) -> bool;

    /// Whether `side` has pieces that are not yet in play.
    fn has_reserves(&self, _side: Color) -> bool {
        false
    }

    /// The position with all that `player` cannot know hidden.
    fn seen_by(&self, _player: Color) -> Self {
        self.clone()
    }

    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// The position after `mv`.
    fn play(&self, mv: Self::Move) -> Self;

    fn parts(&self, mv: Self::Move) -> MoveParts;

    fn uci(&self, mv: Self::Move) -> String;

    fn parse_uci(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The move as a game record has it, with its `+` or `#`.
    fn san(&self, mv: Self::Move) -> String;

    /// Reads a move of a game record as people write it, UCI text included.
    fn parse_san(&self, text: &str) -> Result<Self::Move, MoveError>;

    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    /// How many legal moves there are. Perft spends its time here, so a game does well to count
    /// without listing, and to mark its version `#[inline(always)]`.
    #[inline(always)]
    fn count_moves(&self) -> u64 {
        let mut count = 0;
        self.for_each_move(|_| count += 1);
        count
    }

    fn has_legal_move(&self) -> bool {
        let mut found = false;
        self.for_each_move(|_| found = true);
        found
    }

    /// The status, except for repetition, which needs the game's history.
    fn status(&self) -> Status {
        if !self.has_legal_move() {
            if self.in_check() { Status::Checkmate } else { Status::Stalemate }
        } else if self.has_insufficient_material() {
            Status::InsufficientMaterial
        } else if self.halfmove_clock() >= 100 {
            Status::FiftyMoves
        } else {
            Status::Ongoing
        }
    }

    /// `#` if the side to move is mated, `+` if it is in check, else nothing.
    fn check_mark(&self) -> &'static str {
        match self.in_check() {
            true if self.has_legal_move() => "+",
            true => "#",
            false => "",
        }
    }
}
