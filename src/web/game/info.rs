//! All about a game but its moves. Saves hold these types, so their JSON must stay readable.

use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::settings::GameSettings;
use crate::board::Color;
use crate::games::{Status, excerpt};
use crate::platform::wall_time;
use crate::record::pgn::{GameResult, Tree, date_tag};
use crate::record::{AnyGame, MAX_PLIES};
use crate::web::Refusal;
use crate::web::view::side::{BySide, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameInfo {
    /// Random, and unrelated to the deal. It names the game's file in the library.
    pub id: String,
    /// Rises with each move, take-back and ending, so that a stale tab cannot act.
    pub revision: u32,
    pub settings: GameSettings,
    pub date: String,
    pub assisted: bool,
    pub pasted: bool,
    pub resigned: Option<Side>,
    /// Any other ending that the moves do not show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<GameOver>,
    /// The milliseconds on White's clock and on Black's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<[u32; 2]>,
    /// The window whose clock counts. In all others it stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timekeeper: Option<String>,
    /// Those of a pasted game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<(String, String)>,
    /// When it was last played, in milliseconds since 1970.
    #[serde(default)]
    pub played: u64,
    /// Whether it left the board finished, so that opening it counts no result again.
    #[serde(default)]
    pub closed: bool,
}

impl GameInfo {
    pub fn new(settings: GameSettings, pasted: bool) -> Self {
        Self {
            id: new_id(),
            revision: 0,
            settings,
            date: date_tag(wall_time()),
            assisted: false,
            pasted,
            resigned: None,
            ended: None,
            times: settings.clock.map(|clock| [clock.seconds * 1000; 2]),
            timekeeper: None,
            tags: Vec::new(),
            played: now(),
            closed: false,
        }
    }

    pub fn check(&self) -> Result<(), Refusal> {
        if !is_id(&self.id) {
            return Err("its id is not a word of letters and digits".into());
        }
        self.settings.check()
    }

    pub fn advance(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.played = now();
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn players(&self) -> BySide<String> {
        BySide::from_fn(|color| match self.tag(color.pick("White", "Black")) {
            Some("?") => color.to_string(),
            Some(name) => excerpt(name),
            None if self.settings.engine_side() == Some(color) => {
                format!("Kachel ({})", self.settings.opponent)
            }
            None => "Player".into(),
        })
    }

    /// Why the game counts in no statistics, if it does not.
    pub fn uncounted(&self) -> Option<Uncounted> {
        let reasons = [
            (self.settings.engine_side().is_none(), Uncounted::TwoPeople),
            (self.pasted, Uncounted::Pasted),
            (self.assisted, Uncounted::Assisted),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }
}

/// Why a game counts in no statistics.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Uncounted {
    TwoPeople,
    Pasted,
    Assisted,
}

/// Whether a text is a day as PGN writes it, such as `2024.02.29`.
pub fn is_day(text: &str) -> bool {
    text.len() == 10 && humantime::parse_rfc3339(&(text.replace('.', "-") + "T00:00:00Z")).is_ok()
}

pub fn new_id() -> String {
    format!("{:016x}", rand::random::<u64>())
}

pub fn is_id(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    wall_time().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameOver {
    pub winner: Option<Side>,
    /// A word of [`Status`], or `resignation`, `time`, `agreement`, `forfeit` (by both) or `move-limit`.
    pub reason: String,
}

impl GameOver {
    pub fn new(winner: Option<Color>, reason: &str) -> Self {
        Self { winner: winner.map(Side::from), reason: reason.into() }
    }

    pub fn of_tree(tree: &Tree) -> Option<Self> {
        let game = tree.main_game();
        Self::stated(tree, &game).or_else(|| Self::of(&game))
    }

    /// The ending that a text states, if `game`, its main line, does not show it.
    pub fn stated(tree: &Tree, game: &AnyGame) -> Option<Self> {
        let after_moves = Some(tree.result()).filter(|&it| it != GameResult::Unfinished);
        let winner = match after_moves.or_else(|| GameResult::of_tags(&tree.tags))? {
            GameResult::Unfinished => return None,
            GameResult::DoubleForfeit => return Some(Self::new(None, "forfeit")),
            GameResult::Draw => None,
            GameResult::Win(winner) => Some(winner),
        };
        let reason = match (game.status(), winner) {
            (Status::Checkmate, _) => return None,
            (Status::Ongoing, _) | (_, Some(_)) if tree.tags.is_time_forfeit() => "time",
            (_, Some(_)) => "resignation",
            (Status::Ongoing, None) => "agreement",
            (_, None) => return None,
        };
        Some(Self::new(winner, reason))
    }

    pub fn result(&self) -> GameResult {
        match self.winner {
            Some(winner) => GameResult::Win(winner.into()),
            None if self.reason == "forfeit" => GameResult::DoubleForfeit,
            None => GameResult::Draw,
        }
    }

    /// The ending that the moves alone show.
    pub fn of(game: &AnyGame) -> Option<Self> {
        match game.status() {
            Status::Ongoing => (game.plies() == MAX_PLIES).then(|| Self::new(None, "move-limit")),
            Status::Checkmate => Some(Self::new(Some(!game.side_to_move()), "checkmate")),
            draw => Some(Self::new(None, draw.word())),
        }
    }
}
