//! A chess position, and how a move changes it.

use once_cell::sync::Lazy;

use super::movegen::{self, en_passant_takers};
use super::{Move, MoveKind, MoveList, castling, fen, legality, list, notation};
use crate::board::{Bitboard, Board, Color, Kind, Piece, Placement, Square, attacks, zobrist};
use crate::games::{
    Legal, MoveError, MoveParts, Parsed, Point, PositionError, Rules, StartOptions, Variant,
};

/// A position of chess or Chess960. Most of its methods are those of [`Rules`].
///
/// ```
/// use kachel::{Chess, Color, Piece, Rules, Square};
///
/// let start = Chess::default();
/// let position = start.play(start.parse_san("Nf3")?);
/// assert_eq!(position.piece_at(Square::F3), Some(Piece::WhiteKnight));
/// assert_eq!(position.side_to_move(), Color::Black);
/// assert_eq!(position.legal_moves().len(), 20);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    pub(super) placement: Placement,
    pub(super) side: Color,
    /// The rooks that may still castle.
    pub(super) castling_rooks: Bitboard,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
    pub(super) checkers: Bitboard,
    /// The key of all but the pieces.
    pub(super) state_key: u64,
    /// Changes only how castling is written.
    pub(super) chess960: bool,
}

impl Chess {
    /// The pieces as bitboards.
    #[inline(always)]
    pub const fn board(&self) -> &Board {
        self.placement.board()
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The pieces that give check.
    #[inline]
    pub const fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The rooks that keep a right to castle.
    #[inline(always)]
    pub const fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square where a pawn may legally take en passant.
    #[inline(always)]
    pub const fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The kind of piece that a legal move captures.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Kind> {
        match mv.kind() {
            MoveKind::Castling => None,
            MoveKind::EnPassant => Some(Kind::Pawn),
            MoveKind::Normal | MoveKind::Promotion => self.placement.kind_at(mv.to()),
        }
    }

    /// Gives the turn to the other side, which ends any chance to take en passant.
    #[inline(always)]
    pub(super) fn hand_over(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.state_key ^= zobrist::en_passant(square);
        }
        self.move_number += self.side as u32;
        self.side = !self.side;
        self.state_key ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    pub(super) fn toggle_castling_rooks(&mut self, rooks: Bitboard) {
        self.castling_rooks ^= rooks;
        for rook in rooks {
            self.state_key ^= zobrist::castling_rook(rook);
        }
    }

    /// Notes that a pawn has just crossed `square`, if it can legally be taken there.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if en_passant_takers(self.board(), self.side, square, self.board().occupied()).any() {
            self.en_passant = Some(square);
            self.state_key ^= zobrist::en_passant(square);
        }
    }
}

impl Rules for Chess {
    type Move = Move;
    type Moves = MoveList;

    const VARIANT: Variant = Variant::Chess;

    fn start(options: StartOptions) -> Self {
        static START: Lazy<Chess> = Lazy::new(|| Chess::numbered_chess960(fen::STANDARD_NUMBER));
        Self { chess960: options.chess960, ..*START }
    }

    fn parse(text: &str, chess960: bool) -> Result<Parsed<Self>, PositionError> {
        fen::parse(text, chess960)
    }

    fn fen(&self) -> String {
        fen::format(self)
    }

    fn diagram(&self) -> String {
        crate::games::fen::diagram(&self.placement, Bitboard::EMPTY)
    }

    fn pieces(&self) -> Vec<(Point, Piece)> {
        self.placement.pieces().map(|(square, piece)| (square.into(), piece)).collect()
    }

    #[inline]
    fn piece_at(&self, point: impl Into<Point>) -> Option<Piece> {
        self.placement.at(point.into().square()?)
    }

    #[inline(always)]
    fn side_to_move(&self) -> Color {
        self.side
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.placement.keys().whole() ^ self.state_key
    }

    #[inline(always)]
    fn has_insufficient_material(&self) -> bool {
        self.board().has_insufficient_material()
    }

    #[inline(always)]
    fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.generate::<{ movegen::ALL }>(&self.masks_for_moves(), Bitboard::FULL, visit);
    }

    #[inline]
    fn legal_moves(&self) -> MoveList {
        list::legal_moves(self)
    }

    fn has_legal_move(&self) -> bool {
        let (board, us) = (self.board(), self.side);
        // Nearly always, a pawn that cannot be pinned can step ahead.
        let pawns = board.pieces(us, Kind::Pawn) & !attacks::lines_through(board.king(us));
        self.checkers.is_empty() && (pawns.ahead(us) & !board.occupied()).any()
            || !self.legal_moves().is_empty()
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        legality::is_legal(self, mv)
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move, _: Legal) -> Self {
        let mut next = self.clone();
        next.play_in_place(mv, Legal);
        next
    }

    #[inline(always)]
    fn play_in_place(&mut self, mv: Move, _: Legal) {
        let (us, from, to) = (self.side, mv.from(), mv.to());
        let ours = self.board().color(us);
        self.hand_over();
        let Some(piece) = self.placement.take(from) else { return };
        let mut captured = self.placement.take(to).is_some();
        match mv.kind() {
            MoveKind::Normal | MoveKind::Promotion => {
                self.placement.put(mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), to);
            }
            MoveKind::EnPassant => {
                self.placement.take(to.ahead(!us));
                self.placement.put(piece, to);
            }
            MoveKind::Castling => {
                let (king_to, rook_to) = castling::destinations(from, to);
                self.placement.put(piece, king_to);
                self.placement.put(Piece::new(us, Kind::Rook), rook_to);
                captured = false;
            }
        }

        let is_pawn = piece.kind() == Kind::Pawn;
        self.halfmove_clock = if is_pawn || captured { 0 } else { self.halfmove_clock + 1 };
        if is_pawn && from.index() ^ to.index() == 16 {
            self.offer_en_passant(from.ahead(us));
        }
        let moved = if piece.kind() == Kind::King { ours } else { from.bitboard() };
        self.toggle_castling_rooks(self.castling_rooks & (moved | to.bitboard()));
        self.checkers = self.board().checkers(!us, self.board().occupied());
    }

    #[inline]
    fn parts(&self, mv: Move) -> MoveParts {
        let castles = mv.kind() == MoveKind::Castling;
        let to = if castles { castling::destinations(mv.from(), mv.to()).0 } else { mv.to() };
        MoveParts {
            captured: self.victim(mv),
            is_en_passant: mv.kind() == MoveKind::EnPassant,
            castling_rook: castles.then(|| mv.to().into()),
            promotions: [mv.promotion(), None],
            ..MoveParts::plain(self.placement.kind_at(mv.from()), mv.from().into(), to.into())
        }
    }

    fn uci(&self, mv: Move) -> String {
        notation::uci(self, mv)
    }

    fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_uci(self, text)
    }

    fn san(&self, mv: Move) -> String {
        notation::san(self, mv)
    }

    #[inline(always)]
    fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_san(self, text)
    }
}
