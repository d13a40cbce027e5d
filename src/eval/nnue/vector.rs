//! The network's arithmetic on vectors of 16-bit numbers, once for each CPU path. It is all integer
//! arithmetic that wraps, so the paths agree to the bit.

use super::network::{QA, Row};

/// # Safety
///
/// Every method needs the instructions of the implementing type, and the type is nothing but
/// 16-bit lanes, with a size that divides 64.
pub unsafe trait Vector: Copy {
    /// 32-bit sums.
    type Sums: Copy;

    unsafe fn add(self, other: Self) -> Self;

    unsafe fn sub(self, other: Self) -> Self;

    unsafe fn no_sums() -> Self::Sums;

    /// Adds each lane, clipped and squared, times its weight. Multiplying by the weight first keeps
    /// the first product within 16 bits.
    unsafe fn add_screlu(self, weights: Self, sums: Self::Sums) -> Self::Sums;

    unsafe fn total(sums: Self::Sums) -> i32;

    #[inline(always)]
    fn of(row: &Row) -> &[Self] {
        // SAFETY: a row is aligned to 64 bytes, and by the trait's contract it is whole vectors.
        unsafe {
            std::slice::from_raw_parts(
                std::ptr::from_ref(row).cast(),
                size_of::<Row>() / size_of::<Self>(),
            )
        }
    }

    #[inline(always)]
    fn of_mut(row: &mut Row) -> &mut [Self] {
        // SAFETY: as in `of`; and any vector is valid as 16-bit numbers.
        unsafe {
            std::slice::from_raw_parts_mut(
                std::ptr::from_mut(row).cast(),
                size_of::<Row>() / size_of::<Self>(),
            )
        }
    }
}

/// Plain loops, which the compiler turns into the vectors that every CPU of the target has.
pub type Plain = [i16; 16];

// SAFETY: sixteen lanes are 32 bytes, and nothing here needs a special instruction.
unsafe impl Vector for Plain {
    type Sums = [i32; 8];

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }

    #[inline(always)]
    unsafe fn sub(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_sub(other[lane]))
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
    ($vector:ident, $lanes:literal: $add:ident $sub:ident $splat:ident $min:ident $max:ident
        $multiply:ident $multiply_pairs:ident $add_sums:ident) => {
        // SAFETY: the type is 32 or 64 bytes of integer lanes.
        unsafe impl Vector for std::arch::x86_64::$vector {
            type Sums = Self;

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
x86_vector!(__m256i, 8: _mm256_add_epi16 _mm256_sub_epi16 _mm256_set1_epi16 _mm256_min_epi16
    _mm256_max_epi16 _mm256_mullo_epi16 _mm256_madd_epi16 _mm256_add_epi32);
#[cfg(target_arch = "x86_64")]
x86_vector!(__m512i, 16: _mm512_add_epi16 _mm512_sub_epi16 _mm512_set1_epi16 _mm512_min_epi16
    _mm512_max_epi16 _mm512_mullo_epi16 _mm512_madd_epi16 _mm512_add_epi32);
