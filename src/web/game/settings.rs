//! What the player chooses before a game. Saves hold these types, so their JSON must stay readable.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Color;
use crate::engine::skill::DIAL;
use crate::games::Variant;
use crate::web::Refusal;
use crate::web::view::side::Side;

const MAX_CLOCK_SECONDS: u32 = 3 * 3600;
const MAX_INCREMENT_SECONDS: u32 = 180;

/// Each player's time, and what each move adds to it, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockSetting {
    pub seconds: u32,
    pub increment: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSettings {
    pub variant: Variant,
    pub opponent: Opponent,
    /// The player's side; with two people, the one at the bottom of the board.
    pub side: Side,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub clock: Option<ClockSetting>,
}

impl GameSettings {
    pub fn check(self) -> Result<(), Refusal> {
        if let Some(ClockSetting { seconds, increment }) = self.clock
            && !((1..=MAX_CLOCK_SECONDS).contains(&seconds) && increment <= MAX_INCREMENT_SECONDS)
        {
            return Err(
                "A clock has from a second to 3 hours, and adds at most 180 seconds.".into()
            );
        }
        match self.opponent {
            Opponent::Rating(rating) if !DIAL.contains(&rating.into()) => {
                Err(format!("A rating lies from {} to {}.", DIAL.start(), DIAL.end()).into())
            }
            _ => Ok(()),
        }
    }

    pub fn engine_side(self) -> Option<Color> {
        (self.opponent != Opponent::Person).then(|| !Color::from(self.side))
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
