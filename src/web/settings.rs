//! What the player chooses before a game. Saves hold these types, so their JSON must stay readable.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Refusal;
use crate::board::Color;
use crate::games::Variant;

const RATINGS: RangeInclusive<u16> = 800..=2800;

/// A [`Color`] as JSON has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.pick(Self::White, Self::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        if side == Side::White { Self::White } else { Self::Black }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Easy,
    Normal,
    Hard,
    Crazy,
    Rating(u16),
    Person,
}

/// A level's name is its value of the option `Level`, and its key in the statistics.
impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Easy => f.write_str("Easy"),
            Self::Normal => f.write_str("Normal"),
            Self::Hard => f.write_str("Hard"),
            Self::Crazy => f.write_str("Crazy"),
            Self::Rating(rating) => write!(f, "rating {rating}"),
            Self::Person => f.write_str("a person"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSettings {
    #[serde(serialize_with = "write_variant", deserialize_with = "read_variant")]
    pub variant: Variant,
    pub opponent: Opponent,
    /// The player's side; with two people, the one at the bottom of the board.
    pub side: Side,
}

impl GameSettings {
    pub fn check(self) -> Result<(), Refusal> {
        match self.opponent {
            Opponent::Rating(_) if self.variant != Variant::Chess => {
                Err("The rating dial is for chess only. Choose a level.".into())
            }
            Opponent::Rating(rating) if !RATINGS.contains(&rating) => {
                Err(format!("A rating lies from {} to {}.", RATINGS.start(), RATINGS.end()).into())
            }
            _ => Ok(()),
        }
    }

    pub fn engine_side(self) -> Option<Color> {
        (self.opponent != Opponent::Person).then(|| !Color::from(self.side))
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn write_variant<S: Serializer>(variant: &Variant, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(variant.name())
}

fn read_variant<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}
