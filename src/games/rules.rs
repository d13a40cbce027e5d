//! What every game offers: text, legal moves, play and endings.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::DerefMut;

use super::{MoveError, MoveParts, Point, PositionError, Status, Variant};
use crate::board::{Color, Piece};

/// What shapes the starting position. Each game reads its own field.
///
/// ```
/// use kachel::{Gap, Rules, StartOptions};
///
/// let position = Gap::start(StartOptions { gap_start: 7, ..StartOptions::default() });
/// assert_eq!(position.gap_section().number(), 7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartOptions {
    /// Chess: write castling as king takes rook.
    pub chess960: bool,
    /// Sliding-gap: the section of the gap, 11 or 7. Any other number means 11.
    pub gap_start: u8,
    /// Schachen: 0 is the deal in the rules, any other value seeds a shuffle.
    pub deal: u32,
}

impl Default for StartOptions {
    fn default() -> Self {
        Self { chess960: false, gap_start: 11, deal: 0 }
    }
}

/// A position read from text, and what was wrong with the text.
///
/// ```
/// use kachel::{Chess, Rules};
///
/// let parsed = Chess::parse("4k3/8/8/8/8/8/8/4K3 w K - 0 1", false)?;
/// assert_eq!(parsed.position.fen(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
/// assert!(parsed.dropped[0].starts_with("dropped castling right K"));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parsed<G> {
    /// The position, less the dropped claims.
    pub position: G,
    /// A sentence for each claim that was dropped because the board contradicts it.
    pub dropped: Vec<String>,
}

/// A caller's word that a move is legal. Users of the library cannot name it, so they can neither
/// skip the check nor implement [`Rules`]. The unsafe code of the evaluation relies on that.
#[derive(Clone, Copy)]
pub struct Legal;

/// A valid position of one game: [`Chess`](crate::Chess), [`Gap`](crate::Gap) or
/// [`Schachen`](crate::Schachen). The engine plays through this same trait.
///
/// A position never changes. Playing a move makes a new one, so there is nothing to undo.
/// `default()` is the start, and `to_string()` and `parse()` write and read FEN.
///
/// Playing checks the move, so a position is always valid. The methods that only describe a move
/// expect a legal one: given another, they may return nonsense or panic.
///
/// ```
/// use kachel::{Chess, Gap, Rules, Schachen};
///
/// fn perft<G: Rules>(position: &G, depth: u32) -> usize {
///     let moves = position.legal_moves();
///     match depth {
///         1 => moves.len(),
///         _ => moves.iter().map(|&mv| perft(&position.play(mv), depth - 1)).sum(),
///     }
/// }
///
/// assert_eq!(perft(&Chess::default(), 3), 8902);
/// assert_eq!(perft(&Gap::default(), 3), 12_596);
/// assert_eq!(perft(&Schachen::default(), 2), 4356);
/// ```
pub trait Rules: Clone + Debug + Default + Display + Eq + Hash + Send + Sync + 'static {
    /// One turn of a player.
    type Move: Copy + Debug + Eq + Hash + Send + Sync + 'static;

    /// A list of moves, which can be used as a slice.
    type Moves: DerefMut<Target = [Self::Move]>
        + IntoIterator<Item = Self::Move>
        + Clone
        + Debug
        + Eq;

    /// The game that this is a position of.
    const VARIANT: Variant;

    /// The starting position.
    fn start(options: StartOptions) -> Self;

    /// Reads a position. Trailing counters may be left out, as in EPD. `chess960` counts only in
    /// chess.
    fn parse(text: &str, chess960: bool) -> Result<Parsed<Self>, PositionError>;

    /// Reads a position in FEN, or in the game's own form of it. A castling right or an en passant
    /// square that the board contradicts is dropped: [`Self::parse`] tells of those.
    fn from_fen(text: &str) -> Result<Self, PositionError> {
        Ok(Self::parse(text, false)?.position)
    }

    /// The position as FEN, or in the game's own form of it.
    fn fen(&self) -> String;

    /// A picture in lines of text.
    fn diagram(&self) -> String;

    /// The pieces on the board or table.
    fn pieces(&self) -> Vec<(Point, Piece)>;

    /// The piece on a [`Square`](crate::Square) or a [`Point`].
    fn piece_at(&self, point: impl Into<Point>) -> Option<Piece>;

    /// Whose turn it is.
    fn side_to_move(&self) -> Color;

    /// The plies that count toward the fifty-move rule.
    fn halfmove_clock(&self) -> u32;

    /// Starts at 1, and rises after each move of Black.
    fn move_number(&self) -> u32;

    /// Whether the king of the side to move is attacked.
    fn in_check(&self) -> bool;

    /// A Zobrist key, equal for positions that count as the same for repetition. Keys may change
    /// from one release to the next.
    fn key(&self) -> u64;

    /// Whether the material alone makes the game a draw.
    fn has_insufficient_material(&self) -> bool;

    /// Whether `side` has pieces that are not yet in play.
    fn has_reserves(&self, _side: Color) -> bool {
        false
    }

    /// The position with all that `player` cannot know hidden. Only Schachen hides anything.
    fn seen_by(&self, _player: Color) -> Self {
        self.clone()
    }

    /// Visits each legal move. It allocates nothing in any game.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// The legal moves, in no particular order. In chess and sliding-gap the list is on the stack.
    /// Schachen can have thousands, so its list is a `Vec`.
    fn legal_moves(&self) -> Self::Moves;

    /// Whether `mv` may be played here, wherever it comes from.
    ///
    /// In a view of Schachen this also holds for the drop of a tile that a hidden hand could have,
    /// though that is not listed among the legal moves.
    fn is_legal(&self, mv: Self::Move) -> bool;

    /// The position after `mv`.
    ///
    /// # Panics
    ///
    /// If the move is not legal here. [`Self::try_play`] gives an error instead.
    #[inline]
    #[track_caller]
    #[must_use = "a position never changes: this is the next one"]
    fn play(&self, mv: Self::Move) -> Self {
        assert!(self.is_legal(mv), "{} in {self}", refusal(self, mv));
        self.play_unchecked(mv, Legal)
    }

    /// The position after `mv`, or an error if the move is not legal here.
    #[inline]
    fn try_play(&self, mv: Self::Move) -> Result<Self, MoveError> {
        if self.is_legal(mv) { Ok(self.play_unchecked(mv, Legal)) } else { Err(refusal(self, mv)) }
    }

    #[doc(hidden)]
    fn play_unchecked(&self, mv: Self::Move, _: Legal) -> Self;

    /// The same with no copy, for one who reads games by the million.
    #[doc(hidden)]
    #[inline]
    fn play_in_place(&mut self, mv: Self::Move, _: Legal) {
        *self = self.play_unchecked(mv, Legal);
    }

    /// What a move does, in terms that fit all games.
    fn parts(&self, mv: Self::Move) -> MoveParts;

    /// The move as UCI text, such as `g1f3`.
    fn uci(&self, mv: Self::Move) -> String;

    /// The legal move that UCI text stands for.
    fn parse_uci(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The move as a game record has it, such as `Nf3+`.
    fn san(&self, mv: Self::Move) -> String;

    /// Reads a move of a game record as people write it, UCI text included.
    fn parse_san(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// How many legal moves there are.
    #[inline(always)]
    fn count_moves(&self) -> u64 {
        let mut count = 0;
        self.for_each_move(|_| count += 1);
        count
    }

    /// False at checkmate and stalemate.
    fn has_legal_move(&self) -> bool {
        let mut found = false;
        self.for_each_move(|_| found = true);
        found
    }

    /// Whether the game goes on. Only a [`TypedGame`](crate::TypedGame) knows of repetitions.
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

#[cold]
fn refusal<G: Rules>(position: &G, mv: G::Move) -> MoveError {
    MoveError::illegal(&position.uci(mv), format!("{} has no such move", position.side_to_move()))
}
