//! The list of legal moves, filled as fast as the CPU at hand allows.

use std::mem::MaybeUninit;

use arrayvec::ArrayVec;

use super::movegen::{ALL, Sink};
use super::{Chess, Move};
use crate::board::cpu::{AnyCpu, Cpu};
use crate::board::{Bitboard, Square};

/// Fifteen queens and a king could have no more.
const MAX_MOVES: usize = 15 * 27 + 8 + 2;
/// A set of moves is written as a whole vector of this many, however few it has. A queen's moves
/// come as two sets, so none has more.
const VECTOR: usize = 16;
const CAPACITY: usize = MAX_MOVES + VECTOR;

/// The legal moves of a position, on the stack.
pub type MoveList = ArrayVec<Move, CAPACITY>;

#[inline]
pub fn legal_moves(position: &Chess) -> MoveList {
    // A list that was touched before the call would be copied to the caller's place afterwards.
    let mut place = MaybeUninit::uninit();
    fill(position, &mut place);
    // SAFETY: `fill` has written a list.
    unsafe { place.assume_init() }
}

#[inline(never)]
fn fill(position: &Chess, place: &mut MaybeUninit<MoveList>) {
    let moves = place.write(MoveList::new());
    with_cpu!(AnyCpu::best(), cpu => fill_on(cpu, position, moves));
}

#[inline(always)]
fn fill_on<C: Cpu>(cpu: C, position: &Chess, moves: &mut MoveList) {
    cpu.run(
        #[inline(always)]
        || {
            // SAFETY: the list owns this many slots, which need not be initialised.
            let slots = unsafe { &mut *moves.as_mut_ptr().cast() };
            let mut writer = Writer { slots, len: 0, _cpu: cpu };
            position.generate_into::<ALL>(&position.masks_for_moves(), Bitboard::FULL, &mut writer);
            let len = writer.len;
            // SAFETY: the writer counts only the slots that it has written.
            unsafe { moves.set_len(len) };
        },
    );
}

/// Keeps the length apart from the list, so that it stays in a register.
struct Writer<'a, C> {
    slots: &'a mut [MaybeUninit<Move>; CAPACITY],
    len: usize,
    _cpu: C,
}

impl<C: Cpu> Writer<'_, C> {
    /// Adds the move `to * factor + base` for each of at most [`VECTOR`] targets.
    #[inline(always)]
    fn push_set(&mut self, targets: Bitboard, factor: u16, base: u16) {
        #[cfg(target_arch = "x86_64")]
        if C::TIER == crate::board::cpu::Tier::Avx512 {
            let room = &mut self.slots[self.len..self.len + VECTOR];
            // SAFETY: the writer holds the token of AVX-512, and `room` is one vector long.
            unsafe { write_vector(room.as_mut_ptr(), targets, factor, base) };
            self.len += (targets.len() as usize).min(VECTOR);
            return;
        }
        for to in targets {
            self.push(Move((to as u16 * factor).wrapping_add(base)));
        }
    }
}

/// A [`Move`] is its origin plus 64 times its target.
impl<C: Cpu> Sink for Writer<'_, C> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.slots[self.len].write(mv);
        self.len += 1;
    }

    #[inline(always)]
    fn push_piece(&mut self, from: Square, targets: Bitboard) {
        self.push_set(targets, 64, from as u16);
    }

    #[inline(always)]
    fn push_pawns(&mut self, offset: isize, targets: Bitboard) {
        self.push_set(targets, 65, offset as u16);
    }
}

/// Packs the numbers of the targets to the front of a vector, with no branch on how many they are.
///
/// # Safety
///
/// The CPU has AVX-512 with VBMI2, and `room` has [`VECTOR`] slots.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn write_vector(room: *mut MaybeUninit<Move>, targets: Bitboard, factor: u16, base: u16) {
    use std::arch::x86_64::{
        _mm256_add_epi16, _mm256_cvtepu8_epi16, _mm256_mullo_epi16, _mm256_set1_epi16,
        _mm256_storeu_si256, _mm512_castsi512_si128, _mm512_loadu_si512,
        _mm512_maskz_compress_epi8,
    };

    static NUMBERS: [u8; 64] = {
        let (mut numbers, mut square) = ([0; 64], 0);
        while square < 64 {
            numbers[square] = square as u8;
            square += 1;
        }
        numbers
    };
    // SAFETY: the caller vouches for the instructions and the room. `NUMBERS` is one vector long.
    unsafe {
        let packed =
            _mm512_maskz_compress_epi8(targets.0, _mm512_loadu_si512(NUMBERS.as_ptr().cast()));
        let targets = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(packed));
        let scaled = _mm256_mullo_epi16(targets, _mm256_set1_epi16(factor as i16));
        _mm256_storeu_si256(room.cast(), _mm256_add_epi16(scaled, _mm256_set1_epi16(base as i16)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Rules;

    #[test]
    fn every_cpu_lists_the_moves_that_the_search_gets() {
        for fen in [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
            "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
        ] {
            let root = Chess::from_fen(fen).unwrap();
            for position in root.legal_moves().iter().map(|&mv| root.play(mv)).chain([root.clone()])
            {
                let mut visited = MoveList::new();
                position.generate::<ALL>(&position.masks(), Bitboard::FULL, |mv| visited.push(mv));
                for any in AnyCpu::available() {
                    let mut listed = MoveList::new();
                    with_cpu!(any, cpu => fill_on(cpu, &position, &mut listed));
                    assert_eq!(listed, visited, "{position} on {any:?}");
                }
            }
        }
    }
}
