//! The network's arithmetic on vectors of 16-bit numbers, once for each CPU path. It is all integer
//! arithmetic that wraps, so the paths agree to the bit.

use super::network::{Block, NarrowBlock, QA};

/// # Safety
///
/// Every method needs the instructions of the implementing type, and the type is nothing but
/// 16-bit lanes, with a size that divides 64. `Narrow` is nothing but as many 8-bit lanes.
pub unsafe trait Vector: Copy {
    /// 32-bit sums.
    type Sums: Copy;
    type Narrow: Copy;

    unsafe fn widen(narrow: Self::Narrow) -> Self;

    unsafe fn add(self, other: Self) -> Self;

    unsafe fn sub(self, other: Self) -> Self;

    /// Keeps the sign. `bits` is below 16.
    unsafe fn shift_down(self, bits: u32) -> Self;

    unsafe fn no_sums() -> Self::Sums;

    /// Adds each lane, clipped and squared (`SCReLU`), times its weight. Multiplying by the weight
    /// first keeps the first product within 16 bits.
    unsafe fn add_screlu(self, weights: Self, sums: Self::Sums) -> Self::Sums;

    unsafe fn total(sums: Self::Sums) -> i32;

    #[inline(always)]
    fn of(blocks: &[Block]) -> &[Self] {
        let len = size_of_val(blocks) / size_of::<Self>();
        // SAFETY: a block is aligned to 64 bytes, and by the trait's contract it is whole vectors.
        unsafe { std::slice::from_raw_parts(blocks.as_ptr().cast(), len) }
    }

    #[inline(always)]
    fn of_narrow(blocks: &[NarrowBlock]) -> &[Self::Narrow] {
        let len = size_of_val(blocks) / size_of::<Self::Narrow>();
        // SAFETY: as in `of`.
        unsafe { std::slice::from_raw_parts(blocks.as_ptr().cast(), len) }
    }

    #[inline(always)]
    fn of_mut(blocks: &mut [Block]) -> &mut [Self] {
        let len = size_of_val(blocks) / size_of::<Self>();
        // SAFETY: as in `of`; and any vector is valid as 16-bit numbers.
        unsafe { std::slice::from_raw_parts_mut(blocks.as_mut_ptr().cast(), len) }
    }
}

/// Evaluates `$body` with `$vector` standing for the widest [`Vector`] of an `AnyCpu`. The body may
/// call functions that need no more than the instructions of that type.
macro_rules! with_vector {
    ($any:expr, $vector:ident => $body:expr) => {
        match $any {
            AnyCpu::Portable(cpu) => with_vector!(cpu, $vector = super::vector::Baseline, $body),
            #[cfg(target_arch = "x86_64")]
            AnyCpu::Avx2(cpu) => with_vector!(cpu, $vector = std::arch::x86_64::__m256i, $body),
            #[cfg(target_arch = "x86_64")]
            AnyCpu::Avx512(cpu, _) => {
                with_vector!(cpu, $vector = std::arch::x86_64::__m512i, $body)
            }
        }
    };
    ($cpu:ident, $vector:ident = $type:ty, $body:expr) => {{
        type $vector = $type;
        crate::board::cpu::Cpu::run(
            $cpu,
            #[inline(always)]
            // SAFETY: the token proves that the CPU has the instructions of its tier.
            || unsafe { $body },
        )
    }};
}
pub(super) use with_vector;

/// What every CPU of the target has.
#[cfg(target_arch = "aarch64")]
pub type Baseline = std::arch::aarch64::int16x8_t;
#[cfg(target_feature = "simd128")]
pub type Baseline = std::arch::wasm32::v128;
#[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
pub type Baseline = [i16; 16];

// SAFETY: sixteen lanes are 32 bytes, and these plain loops need no special instruction.
unsafe impl Vector for [i16; 16] {
    type Sums = [i32; 8];
    type Narrow = [i8; 16];

    #[inline(always)]
    unsafe fn widen(narrow: [i8; 16]) -> Self {
        narrow.map(i16::from)
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }

    #[inline(always)]
    unsafe fn sub(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_sub(other[lane]))
    }

    #[inline(always)]
    unsafe fn shift_down(self, bits: u32) -> Self {
        self.map(|lane| lane >> bits)
    }

    #[inline(always)]
    unsafe fn no_sums() -> [i32; 8] {
        [0; 8]
    }

    #[inline(always)]
    unsafe fn add_screlu(self, weights: Self, sums: [i32; 8]) -> [i32; 8] {
        let product = |lane: usize| {
            let clipped = self[lane].clamp(0, QA);
            i32::from(clipped.wrapping_mul(weights[lane])) * i32::from(clipped)
        };
        std::array::from_fn(|pair| {
            sums[pair].wrapping_add(product(2 * pair) + product(2 * pair + 1))
        })
    }

    #[inline(always)]
    unsafe fn total(sums: [i32; 8]) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(target_arch = "x86_64")]
macro_rules! x86_vector {
    ($vector:ident, $narrow:ident, $lanes:literal: $widen:ident $add:ident $sub:ident $shift:ident
        $splat:ident $min:ident $max:ident $multiply:ident $multiply_pairs:ident $add_sums:ident) => {
        // SAFETY: the type is 32 or 64 bytes of integer lanes.
        unsafe impl Vector for std::arch::x86_64::$vector {
            type Sums = Self;
            type Narrow = std::arch::x86_64::$narrow;

            #[inline(always)]
            unsafe fn widen(narrow: Self::Narrow) -> Self {
                // SAFETY: the caller vouches for the instructions.
                unsafe { std::arch::x86_64::$widen(narrow) }
            }

            #[inline(always)]
            unsafe fn add(self, other: Self) -> Self {
                // SAFETY: the caller vouches for the instructions.
                unsafe { std::arch::x86_64::$add(self, other) }
            }

            #[inline(always)]
            unsafe fn sub(self, other: Self) -> Self {
                // SAFETY: the caller vouches for the instructions.
                unsafe { std::arch::x86_64::$sub(self, other) }
            }

            #[inline(always)]
            unsafe fn shift_down(self, bits: u32) -> Self {
                use std::arch::x86_64::{_mm_cvtsi32_si128, $shift};
                // SAFETY: the caller vouches for the instructions.
                unsafe { $shift(self, _mm_cvtsi32_si128(bits as i32)) }
            }

            #[inline(always)]
            unsafe fn no_sums() -> Self {
                // SAFETY: the caller vouches for the instructions.
                unsafe { std::arch::x86_64::$splat(0) }
            }

            #[inline(always)]
            unsafe fn add_screlu(self, weights: Self, sums: Self) -> Self {
                use std::arch::x86_64::{
                    $add_sums, $max, $min, $multiply, $multiply_pairs, $splat,
                };
                // SAFETY: the caller vouches for the instructions.
                unsafe {
                    let clipped = $min($max(self, $splat(0)), $splat(QA));
                    $add_sums(sums, $multiply_pairs($multiply(clipped, weights), clipped))
                }
            }

            #[inline(always)]
            unsafe fn total(sums: Self) -> i32 {
                // SAFETY: both types are plain integers of the same total size.
                let lanes = unsafe { std::mem::transmute::<Self, [i32; $lanes]>(sums) };
                lanes.iter().fold(0, |total, &lane| total.wrapping_add(lane))
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
x86_vector!(__m256i, __m128i, 8: _mm256_cvtepi8_epi16 _mm256_add_epi16 _mm256_sub_epi16
    _mm256_sra_epi16 _mm256_set1_epi16 _mm256_min_epi16 _mm256_max_epi16 _mm256_mullo_epi16
    _mm256_madd_epi16 _mm256_add_epi32);
#[cfg(target_arch = "x86_64")]
x86_vector!(__m512i, __m256i, 16: _mm512_cvtepi8_epi16 _mm512_add_epi16 _mm512_sub_epi16
    _mm512_sra_epi16 _mm512_set1_epi16 _mm512_min_epi16 _mm512_max_epi16 _mm512_mullo_epi16
    _mm512_madd_epi16 _mm512_add_epi32);

#[cfg(target_arch = "aarch64")]
mod neon {
    #[allow(clippy::wildcard_imports, reason = "intrinsics are known by their own names")]
    use std::arch::aarch64::*;

    use super::{QA, Vector};

    // SAFETY: the type is 16 bytes of integer lanes.
    unsafe impl Vector for int16x8_t {
        /// Two chains of additions, so that one need not wait for the other.
        type Sums = [int32x4_t; 2];
        type Narrow = int8x8_t;

        #[inline(always)]
        unsafe fn widen(narrow: int8x8_t) -> Self {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe { vmovl_s8(narrow) }
        }

        #[inline(always)]
        unsafe fn add(self, other: Self) -> Self {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe { vaddq_s16(self, other) }
        }

        #[inline(always)]
        unsafe fn sub(self, other: Self) -> Self {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe { vsubq_s16(self, other) }
        }

        #[inline(always)]
        unsafe fn shift_down(self, bits: u32) -> Self {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe { vshlq_s16(self, vdupq_n_s16(-(bits as i16))) }
        }

        #[inline(always)]
        unsafe fn no_sums() -> Self::Sums {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe { [vdupq_n_s32(0); 2] }
        }

        #[inline(always)]
        unsafe fn add_screlu(self, weights: Self, [low, high]: Self::Sums) -> Self::Sums {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe {
                let clipped = vminq_s16(vmaxq_s16(self, vdupq_n_s16(0)), vdupq_n_s16(QA));
                let weighted = vmulq_s16(clipped, weights);
                let low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
                [low, vmlal_high_s16(high, weighted, clipped)]
            }
        }

        #[inline(always)]
        unsafe fn total([low, high]: Self::Sums) -> i32 {
            // SAFETY: every 64-bit Arm CPU has NEON.
            unsafe { vaddvq_s32(vaddq_s32(low, high)) }
        }
    }
}

/// A browser refuses a whole module whose instructions it lacks, so there is nothing to detect.
#[cfg(target_feature = "simd128")]
mod simd128 {
    #[allow(clippy::wildcard_imports, reason = "intrinsics are known by their own names")]
    use std::arch::wasm32::*;

    use super::{QA, Vector};

    // SAFETY: the type is 16 bytes of integer lanes.
    unsafe impl Vector for v128 {
        type Sums = Self;
        type Narrow = [i8; 8];

        #[inline(always)]
        unsafe fn widen(narrow: [i8; 8]) -> Self {
            // SAFETY: it reads the array's eight bytes.
            unsafe { i16x8_load_extend_i8x8(narrow.as_ptr()) }
        }

        #[inline(always)]
        unsafe fn add(self, other: Self) -> Self {
            i16x8_add(self, other)
        }

        #[inline(always)]
        unsafe fn sub(self, other: Self) -> Self {
            i16x8_sub(self, other)
        }

        #[inline(always)]
        unsafe fn shift_down(self, bits: u32) -> Self {
            i16x8_shr(self, bits)
        }

        #[inline(always)]
        unsafe fn no_sums() -> Self {
            i32x4_splat(0)
        }

        #[inline(always)]
        unsafe fn add_screlu(self, weights: Self, sums: Self) -> Self {
            let clipped = i16x8_min(i16x8_max(self, i16x8_splat(0)), i16x8_splat(QA));
            i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped))
        }

        #[inline(always)]
        unsafe fn total(sums: Self) -> i32 {
            // SAFETY: both types are plain integers of the same total size.
            let lanes = unsafe { std::mem::transmute::<Self, [i32; 4]>(sums) };
            lanes.into_iter().fold(0, i32::wrapping_add)
        }
    }
}
