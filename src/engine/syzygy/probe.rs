//! From stored values to results.
//!
//! Where a capture is as good as any move, a file holds whatever value compresses best, and it
//! knows nothing of en passant. So each probe tries the captures too.

use super::Syzygy;
use super::file::{Metric, TableFile};
use super::material::Material;
use crate::board::{Bitboard, Board, Color, Kind};
use crate::games::Rules;
use crate::games::chess::{Chess, Move};

/// Results run from `-WIN` to `WIN`. At 1 and -1 the fifty-move rule turns them into draws.
pub const WIN: i32 = 2;

/// The distance of a position whose best move resets the clock.
const fn dtz_at_reset(wdl: i32) -> i32 {
    wdl.signum() * if wdl.abs() == WIN { 1 } else { 101 }
}

impl Syzygy {
    /// The verified file for a position, with the board and the side to move in that file's
    /// colours.
    fn file(&self, position: &Chess, metric: Metric) -> Option<(&TableFile, Board, Color)> {
        self.find(position, metric).filter(|(file, ..)| self.verifier.admits(&file.verification))
    }

    fn find(&self, position: &Chess, metric: Metric) -> Option<(&TableFile, Board, Color)> {
        let (board, side) = (*position.board(), position.side_to_move());
        let material = Material::of(&board);
        if let Some(file) = self.files.get(&(material, metric))
            && !(material.is_symmetric() && side == Color::Black)
        {
            return Some((file, board, side));
        }
        let flip = |squares: Bitboard| Bitboard(squares.0.swap_bytes());
        let board = Board {
            kinds: board.kinds.map(flip),
            colors: [board.colors[1], board.colors[0]].map(flip),
        };
        Some((self.files.get(&(material.swapped(), metric))?, board, !side))
    }

    /// The result for the side to move, and whether one of the moves tried is known to be best.
    fn resolve(&self, position: &Chess, tries_pawn_moves: bool) -> Option<(i32, bool)> {
        let is_tried = |mv: Move| {
            position.victim(mv).is_some()
                || tries_pawn_moves && position.board().kind(Kind::Pawn).has(mv.from())
        };
        let (mut best, mut has_other_moves) = (None, false);
        for mv in position.legal_moves() {
            if !is_tried(mv) {
                has_other_moves = true;
            } else if best != Some(WIN) {
                best = best.max(Some(-self.wdl_without_waiting(&position.play(mv))?));
            }
        }
        if let Some(best) = best.filter(|&best| best == WIN || !has_other_moves) {
            return Some((best, true));
        }
        let (file, board, side) = self.file(position, Metric::Wdl)?;
        let stored = file.probe_wdl(&board, side)?;
        Some(best.filter(|&best| best >= stored).map_or((stored, false), |best| (best, best > 0)))
    }

    /// From -2 for a loss to 2 for a win, as if the half-move clock were 0.
    ///
    /// It waits until the files are verified, and logs any that is damaged.
    #[cfg(any(feature = "cli", feature = "internals"))]
    pub fn probe_wdl(&self, position: &Chess) -> Option<i32> {
        let result = self.when_verified(|| self.wdl_without_waiting(position), || false);
        for failure in self.take_failures() {
            tracing::error!("{failure}; it is not used");
        }
        result
    }

    pub(super) fn wdl_without_waiting(&self, position: &Chess) -> Option<i32> {
        if position.has_insufficient_material() {
            Some(0)
        } else {
            Some(self.resolve(position, false)?.0)
        }
    }

    /// Plies to the next capture, pawn move or mate, maybe one too few; negative for the loser, and
    /// 0 in a draw.
    #[cfg(feature = "internals")]
    pub fn probe_dtz(&self, position: &Chess) -> Option<i32> {
        self.when_verified(|| self.dtz_within(position, 1), || false)
    }

    fn dtz_within(&self, position: &Chess, plies: u32) -> Option<i32> {
        if position.has_insufficient_material() {
            return Some(0);
        }
        let (wdl, resets_at_once) = self.resolve(position, true)?;
        if wdl == 0 || resets_at_once || !position.has_legal_move() {
            return Some(dtz_at_reset(wdl));
        }
        let (file, board, side) = self.file(position, Metric::Dtz)?;
        if file.has_dtz_for(&board, side) {
            return Some(wdl.signum() * file.probe_dtz(&board, side, wdl)?);
        }
        let plies = plies.checked_sub(1)?;
        let moves = position.legal_moves().into_iter();
        let distances: Option<Vec<_>> = moves.map(|mv| self.dtz_by(position, mv, plies)).collect();
        distances?.into_iter().filter(|distance| distance.signum() == wdl.signum()).min()
    }

    /// The distance of `position` if `mv` is played.
    pub(super) fn dtz_by(&self, position: &Chess, mv: Move, plies: u32) -> Option<i32> {
        let next = position.play(mv);
        if next.halfmove_clock() == 0 || !next.has_legal_move() {
            return Some(dtz_at_reset(-self.wdl_without_waiting(&next)?));
        }
        let distance = -self.dtz_within(&next, plies)?;
        Some(distance + distance.signum())
    }
}
