//! What differs between a program and the static site: the clock, chance, and the large files.
//!
//! `make -C tools site` sets `cfg(site)`. In a browser `std` has no clock, so code that the board
//! uses must take the time from here.

#[cfg(site)]
#[macro_use]
mod browser;
#[cfg(not(site))]
#[macro_use]
mod native;

#[cfg(site)]
pub use browser::*;
#[cfg(not(site))]
pub use native::*;

/// The bytes of a large file, at an address where they can serve as weights without a copy.
#[repr(C, align(64))]
pub struct Aligned<T: ?Sized>(pub T);
