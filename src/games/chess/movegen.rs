//! Legal move generation from check and pin masks.

use super::masks::{Masks, PawnTargets, Pieces};
use super::{Chess, Move, MoveKind, castling};
use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};

/// Selects captures and promotions to a queen.
pub const NOISY: u8 = 1;
/// Selects all other moves.
pub const QUIET: u8 = 2;
pub const ALL: u8 = NOISY | QUIET;

/// Takes the moves that are generated. Most come as sets of targets, which it may take whole.
pub trait Sink {
    fn push(&mut self, mv: Move);

    #[inline(always)]
    fn push_piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(Move::new(from, to, MoveKind::Normal));
        }
    }

    /// Each pawn stands `offset` squares from its target.
    #[inline(always)]
    fn push_pawns(&mut self, offset: isize, targets: Bitboard) {
        for to in targets {
            self.push(Move::new(to.offset(offset), to, MoveKind::Normal));
        }
    }
}

impl<F: FnMut(Move)> Sink for F {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self(mv);
    }
}

/// Visits the origin and the legal targets within `allowed` of each of the `movers` that is no
/// pawn. Castling is left out.
#[inline(always)]
pub fn plain_moves(
    board: &Board,
    masks: &Masks,
    movers: Bitboard,
    occupied: Bitboard,
    allowed: Bitboard,
    mut visit: impl FnMut(Square, Bitboard),
) {
    let answers = allowed & masks.check;
    let within = |pins: Bitboard, from: Square| if pins.has(from) { pins } else { Bitboard::FULL };
    for from in movers & board.kind(Kind::Knight) & !masks.pins() {
        visit(from, attacks::knight(from) & answers);
    }
    for from in movers & board.diagonal_sliders() & !masks.straight_pins {
        visit(from, attacks::bishop(from, occupied) & answers & within(masks.diagonal_pins, from));
    }
    for from in movers & board.straight_sliders() & !masks.diagonal_pins {
        visit(from, attacks::rook(from, occupied) & answers & within(masks.straight_pins, from));
    }
    let king = movers & board.kind(Kind::King);
    if king.any() {
        visit(king.lowest(), attacks::king(king.lowest()) & allowed & !masks.danger);
    }
}

/// The pawns of `us` that may legally take en passant on `target`.
#[inline(always)]
pub fn en_passant_takers(board: &Board, us: Color, target: Square, occupied: Bitboard) -> Bitboard {
    let victim = target.ahead(!us).bitboard();
    let mut takers = Bitboard::EMPTY;
    // Two pawns leave their squares at once, which no pin mask foresees. So try the capture out.
    for from in attacks::pawn(!us, target) & board.pieces(us, Kind::Pawn) {
        let after = occupied ^ from.bitboard() ^ victim | target.bitboard();
        if (board.checkers(us, after) & !victim).is_empty() {
            takers |= from.bitboard();
        }
    }
    takers
}

impl Chess {
    #[doc(hidden)]
    #[inline(always)]
    pub fn masks(&self) -> Masks {
        Masks::new(self.board(), self.side, self.board().occupied())
    }

    /// Masks that serve only to generate moves: `danger` is right only where the king could go.
    #[inline(always)]
    pub(super) fn masks_for_moves(&self) -> Masks {
        let (board, us) = (self.board(), self.side);
        let mut pieces = Pieces::new(board, us);
        if self.rooks_that_may_castle().is_empty() {
            let [knights, diagonal, straight] = attacks::in_reach_of_king(board.king(us));
            pieces.knights &= knights;
            pieces.diagonal &= diagonal;
            pieces.straight &= straight;
        }
        Masks::in_lanes(&pieces, us, board.occupied())
    }

    /// Those that have the right, and nothing between themselves and the king.
    #[inline(always)]
    fn rooks_that_may_castle(&self) -> Bitboard {
        let board = self.board();
        match self.castling_rooks & board.color(self.side) {
            Bitboard::EMPTY => Bitboard::EMPTY,
            rooks => rooks & attacks::rook(board.king(self.side), board.occupied()),
        }
    }

    /// Visits the legal moves of the pieces on `movers`: [`NOISY`], [`QUIET`] or [`ALL`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn generate<const WHICH: u8>(
        &self,
        masks: &Masks,
        movers: Bitboard,
        mut visit: impl FnMut(Move),
    ) {
        self.generate_into::<WHICH>(masks, movers, &mut visit);
    }

    #[inline(always)]
    pub(super) fn generate_into<const WHICH: u8>(
        &self,
        masks: &Masks,
        movers: Bitboard,
        sink: &mut impl Sink,
    ) {
        let board = self.board();
        let (movers, occupied) = (movers & board.color(self.side), board.occupied());
        let allowed = match WHICH {
            NOISY => board.color(!self.side),
            QUIET => !occupied,
            _ => !board.color(self.side),
        };
        self.pawn_moves::<WHICH>(masks, movers & board.kind(Kind::Pawn), sink);
        plain_moves(
            board,
            masks,
            movers,
            occupied,
            allowed,
            #[inline(always)]
            |from, targets| sink.push_piece(from, targets),
        );
        let king = board.king(self.side);
        if WHICH & QUIET != 0 && movers.has(king) && self.checkers.is_empty() {
            for rook in self.rooks_that_may_castle() & !masks.straight_pins {
                if castling::is_open(king, rook, occupied, masks.danger) {
                    sink.push(Move::new(king, rook, MoveKind::Castling));
                }
            }
        }
    }

    #[inline(always)]
    fn pawn_moves<const WHICH: u8>(&self, masks: &Masks, pawns: Bitboard, sink: &mut impl Sink) {
        let (board, us) = (self.board(), self.side);
        let PawnTargets { single, double, west, east } =
            masks.pawn_targets(pawns, us, board.occupied(), board.color(!us));
        let back = us.pick(-8, 8);

        if WHICH & NOISY != 0 {
            for (targets, offset) in [(west, back + 1), (east, back - 1)] {
                sink.push_pawns(offset, targets & !Bitboard::BACK_RANKS);
            }
            if let Some(to) = self.en_passant {
                for from in en_passant_takers(board, us, to, board.occupied()) & pawns {
                    sink.push(Move::new(from, to, MoveKind::EnPassant));
                }
            }
        }
        if WHICH & QUIET != 0 {
            sink.push_pawns(back, single & !Bitboard::BACK_RANKS);
            sink.push_pawns(2 * back, double);
        }
        if ((single | west | east) & Bitboard::BACK_RANKS).is_empty() {
            return;
        }
        let promotions = match WHICH {
            NOISY => &Kind::PROMOTIONS[..1],
            QUIET => &Kind::PROMOTIONS[1..],
            _ => &Kind::PROMOTIONS,
        };
        for (targets, offset) in [(single, back), (west, back + 1), (east, back - 1)] {
            for to in targets & Bitboard::BACK_RANKS {
                for &piece in promotions {
                    sink.push(Move::promoting(to.offset(offset), to, piece));
                }
            }
        }
    }
}
