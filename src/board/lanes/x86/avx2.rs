//! Four lanes in AVX2.

#[allow(clippy::wildcard_imports, reason = "the names say where they come from")]
use std::arch::x86_64::*;

use crate::board::Bitboard;
use crate::board::cpu::Avx2;
use crate::board::lanes::{Geometry, HasLanes, Lanes, MAX_WIDTH};

#[derive(Clone, Copy)]
pub struct Four(__m256i);

impl HasLanes for Avx2 {
    type Lanes = Four;

    #[inline(always)]
    fn load(self, column: &[Bitboard; MAX_WIDTH]) -> Four {
        // SAFETY: the token proves AVX2, and the column has more than 32 bytes.
        Four(unsafe { _mm256_loadu_si256(column.as_ptr().cast()) })
    }
}

set_operators!(Four: BitAnd::bitand by _mm256_and_si256, BitOr::bitor by _mm256_or_si256,
    BitXor::bitxor by _mm256_xor_si256);

/// For each set of lanes to drop, the order of 32-bit halves that brings the others to the front.
static PACKINGS: [[u32; 8]; 16] = {
    let mut packings = [[0; 8]; 16];
    let mut dropped = 0;
    while dropped < 16 {
        let (mut half, mut kept) = (0, 0);
        while half < 8 {
            packings[dropped][kept] = half;
            kept += !dropped >> (half / 2) & 1;
            half += 1;
        }
        dropped += 1;
    }
    packings
};

impl Four {
    #[inline(always)]
    pub fn new(cpu: Avx2, boards: [Bitboard; 4]) -> Self {
        let mut column = [Bitboard::EMPTY; MAX_WIDTH];
        column[..4].copy_from_slice(&boards);
        cpu.load(&column)
    }

    #[inline(always)]
    pub fn boards(self) -> [Bitboard; 4] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { std::mem::transmute::<__m256i, [Bitboard; 4]>(self.0) }
    }

    /// All squares in the empty lanes, none in the others.
    #[inline(always)]
    fn vacant(self) -> Self {
        Self(intrinsic!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
    }
}

impl Lanes for Four {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn splat(self, squares: Bitboard) -> Self {
        Self(intrinsic!(_mm256_set1_epi64x(squares.0 as i64)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        intrinsic!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        self & !test.vacant()
    }

    #[inline(always)]
    fn if_none(self, test: Self) -> Self {
        self & test.vacant()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_sub_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        let distance = self.splat(Bitboard(bits.unsigned_abs().into()));
        if bits < 0 { self.shift_down_by(distance) } else { self.shift_up_by(distance) }
    }

    #[inline(always)]
    fn shift_up_by(self, bits: Self) -> Self {
        Self(intrinsic!(_mm256_sllv_epi64(self.0, bits.0)))
    }

    #[inline(always)]
    fn shift_down_by(self, bits: Self) -> Self {
        Self(intrinsic!(_mm256_srlv_epi64(self.0, bits.0)))
    }

    /// A count for each byte, from a table of the counts of all 16 half-bytes.
    #[inline(always)]
    fn tally(self) -> Self {
        const HALF_BYTES: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);
        let (first, second) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
        let table = intrinsic!(_mm256_setr_epi64x(first, second, first, second));
        let low = intrinsic!(_mm256_shuffle_epi8(table, self.within(HALF_BYTES).0));
        let high = intrinsic!(_mm256_shuffle_epi8(table, self.shift(-4).within(HALF_BYTES).0));
        Self(low).plus(Self(high))
    }

    #[inline(always)]
    fn settle(self) -> Self {
        Self(intrinsic!(_mm256_sad_epu8(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn pack(self, keep: Self, column: &mut [Bitboard; MAX_WIDTH]) -> usize {
        let dropped = intrinsic!(_mm256_movemask_pd(_mm256_castsi256_pd(keep.vacant().0)));
        let packing = &PACKINGS[dropped as usize];
        // SAFETY: `self` proves AVX2, the packing has 32 bytes, and the column has more.
        unsafe {
            let order = _mm256_loadu_si256(packing.as_ptr().cast());
            let packed = _mm256_permutevar8x32_epi32(self.0, order);
            _mm256_storeu_si256(column.as_mut_ptr().cast(), packed);
        }
        Self::WIDTH - dropped.count_ones() as usize
    }
}

impl Geometry for Four {}
