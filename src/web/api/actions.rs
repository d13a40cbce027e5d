//! What the page may ask: `POST /api/NAME`, with the fields as a JSON object.
//!
//! No field is a list or is flattened, and so a request takes little more memory than its text.

use serde::Deserialize;
use serde::de::{Error, IgnoredAny};

use crate::games::{Variant, excerpt};
use crate::web::game::settings::{GameSettings, variant_name};
use crate::web::study::set_up::SetUp;

#[derive(Debug)]
pub enum Action {
    State,
    New(NewGame),
    Move(Attempt),
    /// Waits for the engine's move.
    Reply(Seen),
    Hint(Seen),
    Uncover(Seen),
    Clock(TimeLeft),
    TakeBack(Named),
    Resign(Named),
    Reset(Named),
    /// The table after the first half of a Schachen turn.
    Preview(Question),
    /// The moves that a typed text may mean, or why there are none.
    Complete(Question),
    /// An earlier position of the game.
    Look(AtPly),
    Copy(Named),
    Review(AtPly),
    /// A position of the review, to move in.
    ReviewPosition(AtPly),
    /// Judges another move in place of one of the game.
    Retry(AtPly),
    Library,
    Statistics,
    Ladders,
    Open(Named),
    Delete(Named),
    /// The game, for the analysis board.
    Analyse(Named),
    Study(Line),
    SetUp(SetUp),
    BestLines(Line),
    StopLines,
}

impl Action {
    pub fn parse(name: &str, body: &[u8]) -> serde_json::Result<Self> {
        let unknown = || Error::custom(format!("unknown variant `{}` of action", excerpt(name)));
        Self::parse_if_known(name, body).ok_or_else(unknown)?
    }

    pub fn exists(name: &str) -> bool {
        Self::parse_if_known(name, b"").is_some()
    }

    fn parse_if_known(name: &str, body: &[u8]) -> Option<serde_json::Result<Self>> {
        use serde_json::from_slice as fields;
        let bare = |action| fields::<IgnoredAny>(body).map(|_| action);
        Some(match name {
            "state" => bare(Self::State),
            "new" => fields(body).map(Self::New),
            "move" => fields(body).map(Self::Move),
            "reply" => fields(body).map(Self::Reply),
            "hint" => fields(body).map(Self::Hint),
            "uncover" => fields(body).map(Self::Uncover),
            "clock" => fields(body).map(Self::Clock),
            "take-back" => fields(body).map(Self::TakeBack),
            "resign" => fields(body).map(Self::Resign),
            "reset" => fields(body).map(Self::Reset),
            "preview" => fields(body).map(Self::Preview),
            "complete" => fields(body).map(Self::Complete),
            "look" => fields(body).map(Self::Look),
            "copy" => fields(body).map(Self::Copy),
            "review" => fields(body).map(Self::Review),
            "review-position" => fields(body).map(Self::ReviewPosition),
            "retry" => fields(body).map(Self::Retry),
            "library" => bare(Self::Library),
            "ladders" => bare(Self::Ladders),
            "statistics" => bare(Self::Statistics),
            "open" => fields(body).map(Self::Open),
            "delete" => fields(body).map(Self::Delete),
            "analyse" => fields(body).map(Self::Analyse),
            "study" => fields(body).map(Self::Study),
            "set-up" => fields(body).map(Self::SetUp),
            "best-lines" => fields(body).map(Self::BestLines),
            "stop-lines" => bare(Self::StopLines),
            _ => return None,
        })
    }
}

#[derive(Debug, Deserialize)]
pub struct NewGame {
    pub settings: GameSettings,
    /// A game or a position to go on from.
    pub text: Option<String>,
}

/// A game, for an action that means the same whether or not the engine has moved in the meantime.
#[derive(Debug, Deserialize)]
pub struct Named {
    pub id: String,
}

/// The state of the game that the page had before it when it asked.
#[derive(Debug, Deserialize)]
pub struct Seen {
    pub id: String,
    pub revision: u32,
}

#[derive(Debug, Deserialize)]
pub struct Attempt {
    pub id: String,
    pub revision: u32,
    #[serde(rename = "move")]
    pub text: String,
    /// The milliseconds on the mover's clock.
    pub left: Option<u32>,
}

#[derive(Debug, Deserialize)]
pub struct TimeLeft {
    pub id: String,
    pub revision: u32,
    pub left: u32,
}

/// About a move at the end of `line`, or else in the game that `id` and `revision` name.
#[derive(Debug, Deserialize)]
pub struct Question {
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub revision: u32,
    pub line: Option<Line>,
    #[serde(rename = "move")]
    pub text: String,
}

#[derive(Debug, Deserialize)]
pub struct AtPly {
    pub id: String,
    pub ply: usize,
    /// Whether the player accepts that a review makes an unfinished game count for nothing.
    #[serde(default)]
    pub early: bool,
    #[serde(default, rename = "move")]
    pub text: String,
}

/// A game on the analysis board or in a lesson. The page holds it, and the server keeps nothing.
#[derive(Debug, Deserialize)]
pub struct Line {
    #[serde(with = "variant_name")]
    pub variant: Variant,
    /// Whatever can be pasted. Without any, the game's usual start.
    pub text: Option<String>,
    /// One more move.
    #[serde(rename = "move")]
    pub next: Option<String>,
}
