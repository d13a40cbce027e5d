//! Which squares a side attacks or defends, with what, and how often.

#[cfg(target_arch = "x86_64")]
mod fills;

use super::cpu::AnyCpu;
use super::{Bitboard, Board, Color, Kind, attacks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Control {
    pub by_kind: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    /// White's and Black's.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables, reason = "there is one path"))]
    pub fn of_both(cpu: AnyCpu, board: &Board, blockers: Bitboard) -> [Self; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx2() {
            return super::cpu::Cpu::run(
                cpu,
                #[inline(always)]
                || fills::of_both(cpu, board, blockers),
            );
        }
        Color::ALL.map(|side| Self::piece_by_piece(board, side, blockers))
    }

    #[inline(always)]
    fn piece_by_piece(board: &Board, side: Color, blockers: Bitboard) -> Self {
        let mut control = Self::default();
        control.add_pawns_and_king(board, side);
        control.add_non_pawn_pieces(|kind| board.pieces(side, kind), blockers, |_, _| ());
        control
    }

    /// A side's pawns count as one attacker, since networks have learned it so.
    #[inline(always)]
    fn add_pawns_and_king(&mut self, board: &Board, side: Color) {
        self.add(Kind::Pawn, attacks::pawns(side, board.pieces(side, Kind::Pawn)));
        self.add(Kind::King, attacks::king(board.king(side)));
    }

    /// Counts the non-pawn pieces among `pieces`, and shows `visit` the attacks of each.
    #[inline(always)]
    pub fn add_non_pawn_pieces(
        &mut self,
        pieces: impl Fn(Kind) -> Bitboard,
        blockers: Bitboard,
        mut visit: impl FnMut(Kind, Bitboard),
    ) {
        for kind in Kind::NON_PAWN_PIECES {
            for from in pieces(kind) {
                // Only a pawn's attacks depend on its colour.
                let attacked = attacks::of(Color::White, kind, from, blockers);
                self.add(kind, attacked);
                visit(kind, attacked);
            }
        }
    }

    /// Counts one more attacker.
    #[inline(always)]
    pub fn add(&mut self, kind: Kind, attacked: Bitboard) {
        self.by_kind[kind.index()] |= attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }

    #[inline(always)]
    pub const fn by(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares attacked by a piece that is worth less than one of this kind.
    #[inline(always)]
    pub fn by_lesser(&self, kind: Kind) -> Bitboard {
        let [pawns, knights, bishops, rooks, ..] = self.by_kind;
        match kind {
            Kind::Queen => pawns | knights | bishops | rooks,
            Kind::Rook => pawns | knights | bishops,
            _ => pawns,
        }
    }

    /// The squares that have a defender other than the king or the queen alone.
    #[inline(always)]
    pub fn firmly(&self) -> Bitboard {
        self.twice | self.by_lesser(Kind::Queen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::zobrist::scramble;
    use crate::board::{Piece, Placement, Square};

    #[test]
    fn every_cpu_path_counts_as_a_visit_of_each_piece_does() {
        for seed in 1..2000 {
            let random = |number: u64| scramble(seed << 8 | number);
            let mut placement = Placement::default();
            for index in 0..2 + seed % 40 {
                let kind =
                    if index < 2 { Kind::King } else { Kind::ALL[random(index + 64) as usize % 5] };
                let free = !placement.board().occupied();
                let square: Square =
                    free.into_iter().nth(random(index) as usize % free.len() as usize).unwrap();
                placement.put(Piece::new(Color::ALL[index as usize % 2], kind), square);
            }
            let board = placement.board();
            // A gap stops sliders too.
            let blockers = board.occupied() | Bitboard(random(200) & random(201) & random(202));
            let visited = Color::ALL.map(|side| Control::piece_by_piece(board, side, blockers));
            for cpu in AnyCpu::available() {
                assert_eq!(Control::of_both(cpu, board, blockers), visited, "{cpu:?}, seed {seed}");
            }
        }
    }
}
