//! The names of the games, and the one place where a name becomes a type.

use std::fmt;
use std::str::FromStr;

use super::excerpt;

/// One of the games that Kachel plays.
///
/// ```
/// use kachel::Variant;
///
/// assert_eq!("Sliding-Gap".parse::<Variant>()?, Variant::SlidingGap);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Chess and Chess960.
    #[default]
    Chess,
    /// Chess on a 15-puzzle.
    SlidingGap,
    /// Chess with tiles, hidden hands and no board.
    Schachen,
}

/// Evaluates `$body` with `$rules` standing for the variant's position type.
#[cfg_attr(feature = "internals", macro_export, doc(hidden))]
macro_rules! with_rules {
    ($variant:expr, $rules:ident => $body:expr) => {
        match $variant {
            $crate::Variant::Chess => {
                type $rules = $crate::internals::games::chess::Chess;
                $body
            }
            $crate::Variant::SlidingGap => {
                type $rules = $crate::internals::games::gap::Gap;
                $body
            }
            $crate::Variant::Schachen => {
                type $rules = $crate::internals::games::schachen::Schachen;
                $body
            }
        }
    };
}

impl Variant {
    /// All games, chess first.
    pub const ALL: &[Self] = &[Self::Chess, Self::SlidingGap, Self::Schachen];

    /// The name in options, flags and PGN tags.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chess => "chess",
            Self::SlidingGap => "sliding-gap",
            Self::Schachen => "schachen",
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that belongs to none of the games.
///
/// ```
/// let error = "atomic".parse::<kachel::Variant>().unwrap_err();
/// assert!(error.to_string().starts_with("unknown variant 'atomic'"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant '{0}': choose chess, sliding-gap or schachen")]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        let name = name.trim();
        let name = if name.eq_ignore_ascii_case("standard") { "chess" } else { name };
        let found = Self::ALL.iter().find(|variant| variant.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownVariant(excerpt(name)))
    }
}
