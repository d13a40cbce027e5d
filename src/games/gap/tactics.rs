//! What the search asks of a sliding-gap position.

use super::{DrawPrices, Gap, Move, MoveKind, Slide};
use crate::board::see::{Exchange, value};
use crate::board::{Bitboard, Board, Color, Kind, Piece, Square, attacks};
use crate::games::chess::check_info::CheckInfo;
use crate::games::chess::movegen::{ALL, NOISY, QUIET};
use crate::games::chess::policy::{Policy, UNDERPROMOTION_PRIOR};
use crate::games::{MoveFacts, Nothing, Searchable, Step, promotion_prior};

const QUEENING_GAIN: i32 = value(Kind::Queen) - value(Kind::Pawn);
/// What slides are to the history tables, in place of a piece and of its threats.
const SLIDE: u8 = 6;
/// About that of a safe move with no purpose.
const SLIDE_PRIOR: i32 = 2000;

impl Searchable for Gap {
    type CheckInfo = CheckInfo;
    type Draws = DrawPrices;
    type Hidden = Nothing;

    /// A slide uses up a turn and changes little, so games are long.
    const LENGTH_PERCENT: u32 = 120;

    #[inline(always)]
    fn check_info(&self) -> CheckInfo {
        CheckInfo::new(self.board(), self.side, self.blockers(), self.masks())
    }

    #[inline(always)]
    fn noisy_moves(&self, checks: &CheckInfo, mut visit: impl FnMut(Move)) {
        self.piece_moves::<NOISY>(&checks.masks, Bitboard::FULL, &mut visit);
        self.slide_moves::<NOISY>(&mut visit);
    }

    #[inline(always)]
    fn quiet_moves(&self, checks: &CheckInfo, mut visit: impl FnMut(Move)) {
        self.piece_moves::<QUIET>(&checks.masks, Bitboard::FULL, &mut visit);
        self.slide_moves::<QUIET>(&mut visit);
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> u16 {
        mv.packed()
    }

    #[inline(always)]
    fn unpack(&self, checks: &CheckInfo, packed: u16) -> Option<Move> {
        let (from, mut found) = (Square::from_index(packed.into()), None);
        let mut compare = |mv: Move| found = found.or((mv.packed() == packed).then_some(mv));
        if packed & Move::PACKED_SLIDE == 0 {
            self.piece_moves::<ALL>(&checks.masks, from.bitboard(), &mut compare);
        } else {
            let slide = self.slides().iter().find(|slide| slide.named.corner() == from)?;
            self.moves_of_slide::<ALL>(*slide, &mut compare);
        }
        found
    }

    #[inline(always)]
    fn facts(&self, checks: &CheckInfo, mv: Move) -> MoveFacts {
        let (from, to, victim) = (mv.from(), mv.to(), self.victim(mv));
        let mover = self.placement.kind_at(from).unwrap_or(Kind::Pawn);
        let step = if mv.slide().is_some() {
            // To the histories it is the gap that moves: all six slides have the same target.
            Step { piece: SLIDE, from: to as u8, to: from as u8, threats: SLIDE }
        } else {
            checks.step(mover, from, to)
        };
        let is_noisy = if mv.promotes() { mv.makes_only_queens() } else { victim.is_some() };
        MoveFacts { step, second_step: None, victim, is_noisy }
    }

    #[inline(always)]
    fn noisy_prior(&self, _checks: &CheckInfo, mv: Move) -> i32 {
        if mv.promotes() { promotion_prior(Kind::Queen) } else { 0 }
    }

    /// The pieces move as in chess, so its policy serves.
    #[inline(always)]
    fn quiet_priors(&self, checks: &CheckInfo) -> impl Fn(Move) -> i32 {
        let policy = Policy::new(self.board(), self.side, self.blockers(), &checks.checking);
        #[inline(always)]
        move |mv| match self.placement.kind_at(mv.from()) {
            _ if mv.promotes() => UNDERPROMOTION_PRIOR,
            Some(mover) if mv.slide().is_none() => policy.prior(mover, mv.from(), mv.to()),
            _ => SLIDE_PRIOR,
        }
    }

    /// A check is forcing, and so is a slide that promotes an own pawn or newly threatens a piece.
    /// So is one that takes back the last slide: it may draw, however bad the position is.
    #[inline(always)]
    fn is_forcing(&self, checks: &CheckInfo, mv: Move) -> bool {
        let Some(slide) = mv.slide() else {
            let mover = self.placement.kind_at(mv.from()).unwrap_or(Kind::King);
            return checks.gives_check(mover, mv.to());
        };
        if mv.promotes() || self.trail.take_back == Some(slide.named) {
            return true;
        }
        let after = slide.apply(self.board());
        let threats = threatened(&after, self.side, after.occupied() | slide.named.squares());
        let old_threats = || slide.shift(threatened(self.board(), self.side, self.blockers()));
        threats.any() && (threats & !old_threats()).any()
    }

    #[inline(always)]
    fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        if let Some(slide) = mv.slide() {
            return self.slide_see_ge(slide, mv, threshold);
        }
        let victim = match mv.kind() {
            MoveKind::Castling => return threshold <= 0,
            MoveKind::EnPassant => mv.to().ahead(!self.side),
            MoveKind::Normal | MoveKind::Slide => mv.to(),
        };
        let (blockers, squares) = (self.blockers(), (mv.from(), mv.to()));
        Exchange::after_move(&self.placement, blockers, squares, victim, mv.promotions()[0])
            .see_ge(self.board(), threshold)
    }

    #[inline(always)]
    fn play_null_move(&self) -> Self {
        let mut next = self.clone();
        next.hand_over();
        next
    }

    #[inline(always)]
    fn risks_zugzwang(&self) -> bool {
        self.board().non_pawn_pieces(self.side).is_empty()
    }

    /// Slides carry pawns back, so the half-move clock is no bound here.
    #[inline(always)]
    fn repetition_window(&self) -> usize {
        self.trail.reversible_plies as usize
    }

    #[inline(always)]
    fn structure_keys(&self) -> [u64; 3] {
        self.placement.keys().0
    }
}

impl Gap {
    /// A slide takes nothing, so all that it wins or loses at once lies in its promotions.
    #[inline(always)]
    fn slide_see_ge(&self, slide: Slide, mv: Move, threshold: i32) -> bool {
        let (board, us) = (self.board(), self.side);
        if !mv.promotes() {
            return -QUEENING_GAIN * slide.promotions(board, !us).len() as i32 >= threshold;
        }
        let new_pieces = slide.promotions(board, us).into_iter().zip(mv.promotions());
        let mut new_pieces = new_pieces.filter_map(|(square, kind)| Some((square, kind?)));
        let (mut after, mut gain) = (slide.apply(board), 0);
        for (square, kind) in new_pieces.clone() {
            after.toggle(Piece::new(us, Kind::Queen), square.bitboard());
            after.toggle(Piece::new(us, kind), square.bitboard());
            gain += value(kind) - value(Kind::Pawn);
        }
        let blockers = after.occupied() | slide.named.squares();
        new_pieces.all(|(square, standing)| {
            let blockers = blockers ^ square.bitboard();
            Exchange { square, mover: us, gain, standing, blockers }.see_ge(&after, threshold)
        })
    }
}

/// The opponent's king if `us` gives check, and the opponent's pieces above a pawn that `us`
/// attacks with something cheaper or finds undefended.
#[inline(always)]
fn threatened(board: &Board, us: Color, blockers: Bitboard) -> Bitboard {
    let by = |kind: Kind| {
        let pieces = board.pieces(us, kind).into_iter();
        pieces.fold(Bitboard::EMPTY, |all, from| all | attacks::of(us, kind, from, blockers))
    };
    let by_pawns = attacks::pawns(us, board.pieces(us, Kind::Pawn));
    let (by_minors, by_rooks) = (by(Kind::Knight) | by(Kind::Bishop), by(Kind::Rook));
    let attacked = by_pawns | by_minors | by_rooks | by(Kind::Queen) | by(Kind::King);
    let mut threatened = by_pawns & board.non_pawn_pieces(!us)
        | by_minors & board.straight_sliders() & board.color(!us)
        | by_rooks & board.pieces(!us, Kind::Queen)
        | attacked & board.pieces(!us, Kind::King);
    for square in attacked & board.non_pawn_pieces(!us) & !threatened {
        if (board.attackers(square, blockers) & board.color(!us)).is_empty() {
            threatened |= square.bitboard();
        }
    }
    threatened
}
