//! The standard traits of a position, which are the same for every game.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::chess::Chess;
use super::gap::Gap;
use super::schachen::Schachen;
use super::{PositionError, Rules, StartOptions};

macro_rules! std_traits {
    ($($position:ty)+) => {$(
        /// The usual start.
        impl Default for $position {
            fn default() -> Self {
                Self::start(StartOptions::default())
            }
        }

        /// Writes [`Rules::fen`].
        impl fmt::Display for $position {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.fen())
            }
        }

        /// Reads as [`Rules::from_fen`] does.
        impl FromStr for $position {
            type Err = PositionError;

            fn from_str(text: &str) -> Result<Self, PositionError> {
                Self::from_fen(text)
            }
        }

        impl Hash for $position {
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u64(self.key());
            }
        }
    )+};
}
std_traits!(Chess Gap Schachen);
