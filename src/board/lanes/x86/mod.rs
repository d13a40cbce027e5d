//! Lanes in x86 vectors. It takes a CPU token to make one from nothing, so holding a vector proves
//! that its instructions exist.

/// Wraps a call to intrinsics that need nothing but the instructions of the vector at hand.
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: a vector or token is at hand, so the CPU has these instructions.
        unsafe { $call }
    };
}

macro_rules! set_operators {
    ($lanes:ident: $($operator:ident::$method:ident by $intrinsic:ident),+) => {
        $(impl std::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(intrinsic!($intrinsic(self.0, other.0)))
            }
        })+

        impl std::ops::Not for $lanes {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.splat(Bitboard::FULL)
            }
        }
    };
}

mod avx2;
mod avx512;

pub use avx2::Four;
