//! Castling features: whether and how soon a side can castle, and what it suffers if it cannot. The
//! pieces alone do not show that.

use super::finder::{Finder, Found};
use crate::board::{Bitboard, Kind, attacks};

/// The most that a side has.
pub const CASTLING_FEATURES: usize = 16;
/// How many of them are for a king that cannot castle.
const WITHOUT_RIGHTS: usize = 2;

/// The files f to h.
const KINGSIDE: Bitboard = Bitboard(0xe0e0_e0e0_e0e0_e0e0);

/// A bit for each castling feature of the finder's side. A network knows them by their order.
#[inline(always)]
pub fn castling_features(finder: &Finder, castling_rooks: Bitboard) -> u64 {
    let mut found = Found::default();
    match castling_rooks & finder.board.color(finder.us) {
        Bitboard::EMPTY => finder.displaced_king(&mut found),
        rooks => {
            found.count = WITHOUT_RIGHTS;
            finder.castling_rights(&mut found, rooks);
        }
    }
    debug_assert!(found.count <= CASTLING_FEATURES);
    found.bits
}

impl Finder<'_> {
    /// Whether our king shuts its rook in, and whether it is caught in the centre.
    #[inline(always)]
    fn displaced_king(&self, found: &mut Found) {
        let (board, us) = (self.board, self.us);
        let (file, home) = (board.king(us).file(), Bitboard::rank_of(us, 0));
        let to_corner = if file > 3 { u8::MAX << file << 1 } else { (1 << file) - 1 };
        let corner = Bitboard(u64::from(to_corner) * Bitboard::file(0).0) & (home | home.ahead(us));
        found.note((corner & board.pieces(us, Kind::Rook)).any());
        found.note((2..6).contains(&file) & self.their(Kind::Queen).any());
    }

    /// To which side we may castle with these `rooks`, and whether the way is clear. For the
    /// kingside also whether the way is attacked, and how many pawns are missing from the shelter.
    #[inline(always)]
    fn castling_rights(&self, found: &mut Found, rooks: Bitboard) {
        let (us, king) = (self.us, self.board.king(self.us));
        let home = Bitboard::rank_of(us, 0);
        let east = home & Bitboard(u64::MAX << king.index() << 1);
        let in_view = attacks::rook(king, self.blockers());
        for rooks in [rooks & east, rooks & !east] {
            found.note(rooks.any());
            found.note((rooks & in_view).any());
        }
        if (rooks & east).any() {
            found.note((east & !rooks & self.theirs.once).any());
            let shelter = KINGSIDE & (home | home.ahead(us)).ahead(us);
            let pawns = (shelter & self.board.pieces(us, Kind::Pawn)).len();
            found.note_steps(3_u32.saturating_sub(pawns), 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Color;
    use crate::board::control::Control;
    use crate::board::cpu::AnyCpu;
    use crate::games::Rules;
    use crate::games::chess::Chess;

    fn features(fen: &str, side: Color) -> u64 {
        let position = Chess::parse(fen, true).unwrap().position;
        let board = position.board();
        let control = Control::of_both(AnyCpu::best(), board, board.occupied());
        let finder = Finder::new(board, Bitboard::EMPTY, &control, side);
        castling_features(&finder, position.castling_rooks())
    }

    #[test]
    fn each_feature_is_found_for_either_colour() {
        let [shut_in, caught, short, short_now, long, long_now, barred, one_gone, two_gone] =
            std::array::from_fn(|bit| 1 << bit);
        for (fen, expected) in [
            ("rn2k2r/5ppp/8/8/8/8/5PPP/RN2K2R w KQkq -", short | short_now | long),
            ("r3k1nr/5ppp/8/8/8/8/5PPP/R3K1NR w KQkq -", short | long | long_now),
            ("4k2r/5p1p/B7/8/8/b7/5P1P/4K2R w Kk -", short | short_now | one_gone),
            ("4k2r/7p/7B/8/8/7b/7P/4K2R w Kk -", short | short_now | barred | one_gone | two_gone),
            ("rk4r1/5ppp/8/8/8/8/5PPP/RK4R1 w Aa -", long | long_now),
            ("6kr/8/8/8/8/8/8/6KR w - -", shut_in),
            ("r3k3/1q6/8/8/8/8/1Q6/R3K3 w - -", caught),
            ("5rk1/1q6/8/8/8/8/1Q6/5RK1 w - -", 0),
        ] {
            assert_eq!(Color::ALL.map(|side| features(fen, side)), [expected; 2], "{fen}");
        }
    }
}
