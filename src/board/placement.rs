//! Where the pieces stand.

use super::zobrist::PieceKeys;
use super::{Bitboard, Color, Kind, Piece, Square, attacks};

/// The pieces of an 8x8 board as bitboards.
///
/// ```
/// use kachel::{Bitboard, Chess, Color, Kind};
///
/// assert_eq!(Chess::default().board().pieces(Color::White, Kind::Pawn), Bitboard::rank(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// By [`Kind::index`].
    pub kinds: [Bitboard; 6],
    /// By [`Color::index`].
    pub colors: [Bitboard; 2],
}

impl Board {
    /// The pieces of a kind, of both colours.
    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> Bitboard {
        self.kinds[kind.index()]
    }

    /// The pieces of one side.
    #[inline(always)]
    pub fn color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// One side's pieces of a kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.color(color) & self.kind(kind)
    }

    /// All pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Kind::King).lowest()
    }

    /// Bishops and queens of both colours.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.kind(Kind::Bishop) | self.kind(Kind::Queen)
    }

    /// Rooks and queens of both colours.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.kind(Kind::Rook) | self.kind(Kind::Queen)
    }

    /// The knights, bishops, rooks and queens of one side.
    #[inline(always)]
    pub fn non_pawn_pieces(&self, color: Color) -> Bitboard {
        self.color(color) & !(self.kind(Kind::Pawn) | self.kind(Kind::King))
    }

    /// A side's non-pawn pieces that are worth more than a piece of this kind.
    #[inline(always)]
    pub(crate) fn greater(&self, color: Color, kind: Kind) -> Bitboard {
        match kind {
            Kind::Pawn => self.non_pawn_pieces(color),
            Kind::Knight | Kind::Bishop => self.color(color) & self.straight_sliders(),
            Kind::Rook => self.pieces(color, Kind::Queen),
            Kind::Queen | Kind::King => Bitboard::EMPTY,
        }
    }

    /// What a side's non-pawn pieces are worth, in pawns.
    #[inline(always)]
    pub fn non_pawn_material(&self, color: Color) -> i32 {
        let value = |kind: Kind| self.pieces(color, kind).len() * kind.value_in_pawns();
        (value(Kind::Knight) + value(Kind::Bishop) + value(Kind::Rook) + value(Kind::Queen)) as i32
    }

    /// Whether each side has one bishop, and the two never meet.
    #[inline(always)]
    pub fn has_opposite_bishops(&self) -> bool {
        let bishops = self.kind(Kind::Bishop);
        let is_halved_by = |squares: Bitboard| (bishops & squares).len() == 1;
        bishops.len() == 2 && is_halved_by(self.colors[0]) && is_halved_by(Bitboard::DARK_SQUARES)
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.kinds[piece.kind().index()] ^= squares;
        self.colors[piece.color().index()] ^= squares;
    }

    /// The pieces of both colours that attack `square` when `blockers` stop the sliders.
    #[inline(always)]
    pub fn attackers(&self, square: Square, blockers: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, Kind::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, Kind::Pawn)
            | attacks::knight(square) & self.kind(Kind::Knight)
            | attacks::king(square) & self.kind(Kind::King)
            | attacks::bishop(square, blockers) & self.diagonal_sliders()
            | attacks::rook(square, blockers) & self.straight_sliders()
    }

    /// The pieces that give check to `color`'s king.
    #[inline(always)]
    pub fn checkers(&self, color: Color, blockers: Bitboard) -> Bitboard {
        self.attackers(self.king(color), blockers) & self.color(!color)
    }

    /// Bare kings, one knight, or only bishops that all stand on one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.kind(Kind::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.kind(Kind::Knight), self.kind(Kind::Bishop));
        let dark_bishops = bishops & Bitboard::DARK_SQUARES;
        let one_colour = dark_bishops.is_empty() || dark_bishops == bishops;
        !(knights | bishops).several() || knights.is_empty() && one_colour
    }
}

/// The bitboards, the piece on each square, and the keys, kept in step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    board: Board,
    squares: [Option<Piece>; 64],
    keys: PieceKeys,
}

impl Default for Placement {
    fn default() -> Self {
        Self { board: Board::default(), squares: [None; 64], keys: PieceKeys::default() }
    }
}

impl Placement {
    #[inline(always)]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    pub const fn keys(&self) -> &PieceKeys {
        &self.keys
    }

    #[inline(always)]
    pub const fn at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    #[inline(always)]
    pub fn kind_at(&self, square: Square) -> Option<Kind> {
        self.at(square).map(Piece::kind)
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = Some(piece);
        self.board.toggle(piece, square.bitboard());
        self.keys.toggle(piece, square);
    }

    /// Empties a square and returns what stood there.
    #[inline(always)]
    pub fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.squares[square.index()].take()?;
        self.board.toggle(piece, square.bitboard());
        self.keys.toggle(piece, square);
        Some(piece)
    }

    /// All pieces, from a1 to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.board.occupied().into_iter().filter_map(|square| Some((square, self.at(square)?)))
    }
}
