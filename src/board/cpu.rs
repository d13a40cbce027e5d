//! Choosing, at run time, the copy of a hot loop that was compiled for the CPU at hand.
//!
//! Hot code is generic over a [`Cpu`] token. [`Cpu::run`] compiles a closure with that CPU's
//! instructions switched on, and with it everything that is inlined into the closure. A token
//! exists only once its instructions were detected, which makes using them sound.

use once_cell::sync::Lazy;

/// The instruction sets that have a copy of the hot loops, from slowest to fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86 has the vector tiers"))]
pub enum Tier {
    Portable,
    Avx2,
    Avx512,
}

impl Tier {
    pub const fn name(self) -> &'static str {
        ["portable", "avx2", "avx512"][self as usize]
    }
}

/// Proof that the CPU has the instructions of [`Self::TIER`].
pub trait Cpu: Copy + Send + Sync + 'static {
    const TIER: Tier;

    /// Runs `work`, which should be marked `#[inline(always)]`, with this CPU's instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    const TIER: Tier = Tier::Portable;

    // Like the other paths, one function for each closure rather than a copy at each call.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
macro_rules! x86_token {
    ($name:ident: $($feature:tt)+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl Cpu for $name {
            const TIER: Tier = Tier::$name;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn compiled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: only `detect` makes this token, after finding these very features.
                unsafe { compiled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
x86_token!(Avx2: "popcnt" "lzcnt" "bmi1" "bmi2" "avx2" "fma");
#[cfg(target_arch = "x86_64")]
x86_token!(Avx512: "popcnt" "lzcnt" "bmi1" "bmi2" "avx2" "fma" "avx512f" "avx512bw" "avx512dq"
    "avx512vl" "avx512cd" "avx512vbmi" "avx512vbmi2" "avx512vpopcntdq" "avx512bitalg" "avx512vnni"
    "gfni");

/// A token of any tier. `with_cpu!` opens it.
#[derive(Clone, Copy, Debug)]
pub enum AnyCpu {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512, Avx2),
}

/// Evaluates `$body` with `$cpu` bound to the concrete token inside an [`AnyCpu`].
#[cfg_attr(feature = "internals", macro_export, doc(hidden))]
macro_rules! with_cpu {
    ($any:expr, $cpu:ident => $body:expr) => {
        match $any {
            $crate::internals::board::cpu::AnyCpu::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::board::cpu::AnyCpu::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::board::cpu::AnyCpu::Avx512($cpu, _) => $body,
        }
    };
}

/// As `with_cpu!`, for plain code that gains nothing from vectors wider than AVX2's. That spares the
/// compiler a copy, and a debug build does with the portable one.
#[cfg_attr(feature = "internals", macro_export, doc(hidden))]
macro_rules! with_narrow_cpu {
    ($any:expr, $cpu:ident => $body:expr) => {
        match $any {
            #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
            $crate::internals::board::cpu::AnyCpu::Avx2($cpu)
            | $crate::internals::board::cpu::AnyCpu::Avx512(_, $cpu) => $body,
            _ => {
                let $cpu = $crate::internals::board::cpu::Portable;
                $body
            }
        }
    };
}

impl AnyCpu {
    /// Every path that this CPU can run, the fastest last.
    pub fn available() -> Vec<Self> {
        let paths = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().zip(Avx2::detect()).map(|(wide, narrow)| Self::Avx512(wide, narrow)),
        ];
        paths.into_iter().flatten().collect()
    }

    /// The fastest path, or the one that the environment variable `KACHEL_CPU` names.
    #[inline]
    pub fn best() -> Self {
        static BEST: Lazy<AnyCpu> = Lazy::new(|| {
            let paths = AnyCpu::available();
            let fastest = paths[paths.len() - 1];
            let Ok(name) = std::env::var("KACHEL_CPU") else { return fastest };
            let named = paths.into_iter().find(|cpu| cpu.tier().name().eq_ignore_ascii_case(&name));
            named.unwrap_or_else(|| {
                let used = fastest.tier().name();
                tracing::warn!("KACHEL_CPU={name} is no path that this CPU has; using {used}");
                fastest
            })
        });
        *BEST
    }

    /// For code that has one copy with vectors, and one without.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub const fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Portable(_) => None,
            Self::Avx2(cpu) | Self::Avx512(_, cpu) => Some(cpu),
        }
    }

    pub fn tier(self) -> Tier {
        fn tier_of<C: Cpu>(_: C) -> Tier {
            C::TIER
        }
        with_cpu!(self, cpu => tier_of(cpu))
    }
}
