//! A sliding-gap position, and how a turn changes it.

use super::{Move, MoveKind, MoveList, Section, Slide, fen, notation};
use crate::board::{Bitboard, Board, Color, Kind, Piece, Placement, Square, attacks, zobrist};
use crate::games::chess::movegen::{ALL, en_passant_takers};
use crate::games::{
    Legal, MoveError, MoveParts, Parsed, Point, PositionError, Rules, StartOptions, Variant,
};

static GAP_KEYS: [u64; 64] = zobrist::square_keys(15);

/// A position of sliding-gap chess. Most of its methods are those of [`Rules`].
///
/// ```
/// use kachel::{Gap, Rules};
///
/// let start = Gap::default();
/// assert_eq!(start.gap_section().number(), 11);
/// let slide = start.parse_uci("e5e3")?;
/// assert_eq!(start.san(slide), "[7]↓");
/// assert_eq!(start.play(slide).gap_section().number(), 7);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub(super) placement: Placement,
    pub(super) missing: Section,
    pub(super) side: Color,
    /// The pawns that may step twice, and the rooks that may castle.
    pub(super) unmoved: Bitboard,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
    pub(super) checkers: Bitboard,
    pub(super) trail: Trail,
}

/// What the search needs of the way to a position. It never makes two positions differ.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Trail {
    /// Plies since a capture, a promotion or a piece's first move: what no slide can undo.
    pub reversible_plies: u32,
    /// After a slide that promoted nothing, the section whose slide takes it back.
    pub take_back: Option<Section>,
}

impl PartialEq for Trail {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Gap {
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

    /// The four squares that do not exist.
    #[inline(always)]
    pub const fn gap(&self) -> Bitboard {
        self.missing.squares()
    }

    /// The place of the gap.
    #[inline(always)]
    pub const fn gap_section(&self) -> Section {
        self.missing
    }

    /// All that stops a slider: the pieces and the gap.
    #[inline(always)]
    pub fn blockers(&self) -> Bitboard {
        self.board().occupied() | self.gap()
    }

    /// The rooks that keep a right to castle, whether or not they line up with their king now.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.unmoved & self.board().kind(Kind::Rook)
    }

    /// The pawns that may still step twice.
    #[inline(always)]
    pub fn unmoved_pawns(&self) -> Bitboard {
        self.unmoved & self.board().kind(Kind::Pawn)
    }

    /// The square where a pawn may legally take en passant.
    #[inline(always)]
    pub const fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// All six slides, legal or not.
    #[inline(always)]
    pub fn slides(&self) -> &'static [Slide; 6] {
        Slide::all(self.missing)
    }

    /// Whether one of [`Self::slides`] is legal.
    #[inline(always)]
    pub fn allows(&self, slide: Slide) -> bool {
        !slide.leaves_in_check(self.board(), self.side)
    }

    #[inline(always)]
    pub(super) fn victim(&self, mv: Move) -> Option<Kind> {
        match mv.kind() {
            // A double step may have promoted, so the victim need not be a pawn.
            MoveKind::EnPassant => self.placement.kind_at(mv.to().ahead(!self.side)),
            _ => self.placement.kind_at(mv.to()),
        }
    }

    /// The rook of a castling: the first piece beyond where the king lands.
    #[inline(always)]
    pub(super) fn castling_rook(&self, mv: Move) -> Square {
        let step = (mv.to() as isize - mv.from() as isize) / 2;
        let near = mv.to().offset(step);
        if self.unmoved.has(near) { near } else { near.offset(step) }
    }

    /// Gives the turn to the other side, which ends any chance to take en passant.
    #[inline(always)]
    pub(super) fn hand_over(&mut self) {
        self.en_passant = None;
        self.trail.take_back = None;
        self.move_number += self.side as u32;
        self.side = !self.side;
    }

    /// Notes that a pawn has just crossed `square`, if it can legally be taken there.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if en_passant_takers(self.board(), self.side, square, self.blockers()).any() {
            self.en_passant = Some(square);
        }
    }

    #[inline(always)]
    fn restart_clocks(&mut self) {
        self.halfmove_clock = 0;
        self.trail = Trail::default();
    }

    /// Plays a piece move on `next`, a copy whose turn has been handed over.
    #[inline(always)]
    fn move_piece(&self, mv: Move, next: &mut Self) {
        let (us, from, to) = (self.side, mv.from(), mv.to());
        let Some(piece) = next.placement.take(from) else { return };
        let taken = if mv.kind() == MoveKind::EnPassant { to.ahead(!us) } else { to };
        if next.placement.take(taken).is_some() || mv.promotes() {
            next.restart_clocks();
        }
        next.placement.put(mv.promotions()[0].map_or(piece, |kind| Piece::new(us, kind)), to);
        next.unmoved &= !(from.bitboard() | taken.bitboard());
        match piece.kind() {
            Kind::Pawn => {
                next.halfmove_clock = 0;
                if from.rank().abs_diff(to.rank()) == 2 {
                    next.offer_en_passant(from.ahead(us));
                }
            }
            Kind::King => next.unmoved &= !self.board().pieces(us, Kind::Rook),
            _ => {}
        }
        if mv.kind() == MoveKind::Castling {
            next.placement.take(self.castling_rook(mv));
            next.placement.put(Piece::new(us, Kind::Rook), attacks::between(from, to).lowest());
        }
        if next.unmoved != self.unmoved {
            next.trail.reversible_plies = 0;
        }
    }

    /// Plays a slide on `next`, a copy whose turn has been handed over.
    #[inline(always)]
    fn move_sections(&self, slide: Slide, mv: Move, next: &mut Self) {
        next.missing = slide.named;
        // No slide brings back a chance to take en passant.
        next.trail.take_back = self.en_passant.is_none().then_some(self.missing);
        next.unmoved = slide.shift(self.unmoved);
        let riders = self.board().occupied() & slide.carried;
        for from in riders {
            next.placement.take(from);
        }
        // The mover names pieces for own pawns only, and one slide promotes only one colour.
        let mut choices = mv.promotions().into_iter().flatten();
        for from in riders {
            let Some(mut piece) = self.placement.at(from) else { continue };
            let to = slide.destination(from);
            if piece.kind() == Kind::Pawn && Bitboard::rank_of(piece.color(), 7).has(to) {
                piece = Piece::new(piece.color(), choices.next().unwrap_or(Kind::Queen));
                next.unmoved &= !to.bitboard();
                next.restart_clocks();
            }
            next.placement.put(piece, to);
        }
    }
}

impl Rules for Gap {
    type Move = Move;
    type Moves = MoveList;

    const VARIANT: Variant = Variant::SlidingGap;

    fn start(options: StartOptions) -> Self {
        fen::start(Section::new(2, if options.gap_start == 7 { 2 } else { 1 }))
    }

    fn parse(text: &str, _chess960: bool) -> Result<Parsed<Self>, PositionError> {
        fen::parse(text)
    }

    fn fen(&self) -> String {
        fen::format(self)
    }

    fn diagram(&self) -> String {
        crate::games::fen::diagram(&self.placement, self.gap())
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
        let gap = GAP_KEYS[self.missing.corner().index()];
        // A slide moves many rights at once, so they are hashed as one word.
        self.placement.keys().whole()
            ^ zobrist::scramble(self.unmoved.0 ^ gap)
            ^ self.en_passant.map_or(0, zobrist::en_passant)
            ^ self.side.pick(0, zobrist::BLACK_TO_MOVE)
    }

    #[inline(always)]
    fn has_insufficient_material(&self) -> bool {
        self.board().has_insufficient_material()
    }

    #[inline(always)]
    fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        self.piece_moves::<ALL>(&self.masks(), Bitboard::FULL, &mut visit);
        self.slide_moves::<ALL>(&mut visit);
    }

    fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        let compare = &mut |legal: Move| found |= legal == mv;
        if mv.kind() == MoveKind::Slide {
            self.slide_moves::<ALL>(compare);
        } else {
            self.piece_moves::<ALL>(&self.masks(), mv.from().bitboard(), compare);
        }
        found
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move, _: Legal) -> Self {
        let mut next = self.clone();
        next.hand_over();
        next.halfmove_clock += 1;
        next.trail.reversible_plies += 1;
        match mv.slide() {
            Some(slide) => self.move_sections(slide, mv, &mut next),
            None => self.move_piece(mv, &mut next),
        }
        next.checkers = next.board().checkers(next.side, next.blockers());
        next
    }

    #[inline]
    fn parts(&self, mv: Move) -> MoveParts {
        let mover = self.placement.kind_at(mv.from()).filter(|_| mv.kind() != MoveKind::Slide);
        MoveParts {
            captured: self.victim(mv),
            is_en_passant: mv.kind() == MoveKind::EnPassant,
            castling_rook: (mv.kind() == MoveKind::Castling).then(|| self.castling_rook(mv).into()),
            promotions: mv.promotions(),
            ..MoveParts::plain(mover, mv.from().into(), mv.to().into())
        }
    }

    fn uci(&self, mv: Move) -> String {
        notation::uci(mv)
    }

    fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_uci(self, text)
    }

    fn san(&self, mv: Move) -> String {
        notation::record(self, mv)
    }

    fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_record(self, text)
    }
}
