//! From stored values to results.
//!
//! Where a capture is as good as any move, a file holds whatever value compresses best, and it
//! knows nothing of en passant. So each probe tries the captures too.

use super::Syzygy;
use super::file::{Metric, TableFile};
use super::material::Material;
use crate::board::{Bitboard, Board, Color, Kind};
use crate::games::chess::{Chess, Move};
use crate::games::{Rules, Status};
use crate::record::View;
use crate::search::{Tablebase, Wdl};

/// Results run from `-WIN` to `WIN`. At 1 and -1 the fifty-move rule turns them into draws.
const WIN: i32 = 2;
/// The search may choose among all winning moves that reset the clock before it shows this.
const LEISURE: i32 = 60;

/// The distance of a position whose best move resets the clock.
const fn dtz_at_reset(wdl: i32) -> i32 {
    wdl.signum() * if wdl.abs() == WIN { 1 } else { 101 }
}

impl Syzygy {
    /// The file for a position, with the board and the side to move in that file's colours.
    fn file(&self, position: &Chess, metric: Metric) -> Option<(&TableFile, Board, Color)> {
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

    /// The wdl for the side to move, and whether one of the moves tried is known to be best.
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
                best = best.max(Some(-self.probe_wdl(&position.play(mv))?));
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
    pub fn probe_wdl(&self, position: &Chess) -> Option<i32> {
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
        self.dtz_within(position, 1)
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
    fn dtz_by(&self, position: &Chess, mv: Move, plies: u32) -> Option<i32> {
        let next = position.play(mv);
        if next.halfmove_clock() == 0 || !next.has_legal_move() {
            return Some(dtz_at_reset(-self.probe_wdl(&next)?));
        }
        let distance = -self.dtz_within(&next, plies)?;
        Some(distance + distance.signum())
    }

    fn covers(&self, position: &Chess) -> bool {
        position.board().occupied().len() <= self.most_pieces
            && position.castling_rooks().is_empty()
    }

    /// How good a move is, the higher the better. Moves of one rank are left to the search.
    fn rank(&self, view: &View<Chess>, mv: Move, is_urgent: bool) -> Option<(Wdl, i32)> {
        let mut after = view.clone();
        after.play(mv);
        match after.status() {
            Status::Ongoing => {}
            Status::Checkmate => return Some((Wdl::Win, 0)),
            _ => return Some((Wdl::Draw, 0)),
        }
        let distance = self.dtz_by(view.position(), mv, 1)?;
        let clock_at_reset = view.position().halfmove_clock() as i32 + distance.abs();
        Some(match (distance.signum(), clock_at_reset <= 100 || distance.abs() == 1) {
            (1, true) if clock_at_reset <= LEISURE && !is_urgent => (Wdl::Win, 0),
            (1, true) => (Wdl::Win, -distance),
            (-1, true) => (Wdl::Loss, -distance),
            // A draw only by the clock is still worth pressing, or holding off for longest.
            (1, false) => (Wdl::Draw, 10_000 - distance),
            (-1, false) => (Wdl::Draw, -10_000 - distance),
            _ => (Wdl::Draw, 0),
        })
    }
}

impl Tablebase<Chess> for Syzygy {
    fn wdl(&self, position: &Chess) -> Option<Wdl> {
        Some(match self.covers(position).then(|| self.probe_wdl(position))?? {
            WIN => Wdl::Win,
            -1..=1 => Wdl::Draw,
            _ => Wdl::Loss,
        })
    }

    fn best_moves(&self, view: &View<Chess>, moves: &[Move]) -> Option<(Wdl, Vec<Move>)> {
        let position = view.position();
        if !self.covers(position) {
            return None;
        }
        // After a repetition the winner takes the shortest way, on which no position comes again.
        let earlier = view.earlier_keys().iter().rev().take(position.halfmove_clock() as usize);
        let mut keys: Vec<u64> = earlier.copied().chain([position.key()]).collect();
        keys.sort_unstable();
        let is_urgent = keys.windows(2).any(|pair| pair[0] == pair[1]);

        let ranks: Vec<_> =
            moves.iter().map(|&mv| self.rank(view, mv, is_urgent)).collect::<Option<_>>()?;
        let best = *ranks.iter().max()?;
        let kept = moves.iter().zip(ranks).filter(|&(_, rank)| rank == best);
        Some((best.0, kept.map(|(&mv, _)| mv).collect()))
    }
}
