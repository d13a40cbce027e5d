//! The platform of a program: the system's clock, and large files that are built in.

use std::hash::{BuildHasher, RandomState};
pub use std::time::Instant;
#[cfg(feature = "board")]
use std::time::SystemTime;

#[cfg(feature = "board")]
pub fn wall_time() -> SystemTime {
    SystemTime::now()
}

pub fn random_seed() -> u32 {
    RandomState::new().hash_one(0) as u32
}

/// Here a search is stopped only by another thread, through its `Signals`.
pub const fn is_interrupted() -> bool {
    false
}

/// A network or a table, as a `&'static Aligned<[u8]>`. The path is as for `include_bytes!`.
macro_rules! large_file {
    ($path:expr) => {{
        use $crate::platform::Aligned;
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!($path));
        FILE
    }};
}
