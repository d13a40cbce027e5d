//! Finds the player whom a user means among the names of some games.

use std::collections::BTreeMap;

use crate::board::Color;
use crate::games::excerpt;
use crate::record::pgn::Tags;

/// An error lists this many names, those with the most games first.
const LISTED_NAMES: usize = 20;

/// A name that is equal to itself in any letter case, and however its commas and blanks are set.
#[derive(Clone, Debug)]
pub struct PlayerName {
    shown: String,
    folded: String,
}

impl PlayerName {
    pub fn new(name: &str) -> Self {
        let words: Vec<_> = name.split(',').flat_map(str::split_whitespace).collect();
        // By way of upper case, "ß" becomes "ss".
        Self { shown: excerpt(name.trim()), folded: words.join(" ").to_uppercase().to_lowercase() }
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }

    /// The same for all spellings of the name, and itself one of them.
    pub fn key(&self) -> &str {
        &self.folded
    }

    /// None if the text names nobody.
    pub fn known(text: &str) -> Option<Self> {
        Some(Self::new(text)).filter(|name| !["", "?"].contains(&name.key()))
    }

    fn of(side: Color, tags: &Tags) -> Option<Self> {
        Self::known(tags.get(side.pick("White", "Black"))?)
    }

    pub fn plays(&self, side: Color, tags: &Tags) -> bool {
        Self::of(side, tags).is_some_and(|name| name.folded == self.folded)
    }

    pub fn plays_in(&self, tags: &Tags) -> bool {
        Color::ALL.into_iter().any(|side| self.plays(side, tags))
    }

    /// Whether this could be short for a player of the game.
    pub fn may_play_in(&self, tags: &Tags) -> bool {
        Color::ALL.into_iter().filter_map(|side| Self::of(side, tags)).any(|name| self.fits(&name))
    }

    /// "Magnus Carlsen" and "carl" both fit "Carlsen, Magnus".
    fn fits(&self, whole: &Self) -> bool {
        self.folded.split(' ').all(|word| whole.folded.contains(word))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("no game names its players, so none is by '{0}'")]
    NoNames(String),
    #[error("no player is called '{0}'. The players are:{1}")]
    Nobody(String, String),
    #[error("'{0}' fits several players:{1}")]
    Several(String, String),
}

/// Each player of some games, with the number of those games.
#[derive(Default)]
pub struct Names(BTreeMap<String, (PlayerName, usize)>);

impl Names {
    pub fn add(&mut self, tags: &Tags) {
        self.add_players(["White", "Black"].map(|side| tags.get(side).unwrap_or_default()));
    }

    /// Counts one game.
    pub fn add_players(&mut self, players: [&str; 2]) {
        let mut names: Vec<_> = players.into_iter().filter_map(PlayerName::known).collect();
        names.dedup_by(|one, other| one.folded == other.folded);
        for name in names {
            self.0.entry(name.folded.clone()).or_insert((name, 0)).1 += 1;
        }
    }

    /// Those with the most games first.
    pub fn by_games(&self) -> Vec<&(PlayerName, usize)> {
        let mut names: Vec<_> = self.0.values().collect();
        names.sort_by_key(|(_, games)| std::cmp::Reverse(*games));
        names
    }

    /// The player of this very name, or else the only one whom it fits.
    pub fn choose(&self, wanted: &PlayerName) -> Result<PlayerName, NameError> {
        if let Some((name, _)) = self.0.get(&wanted.folded) {
            return Ok(name.clone());
        }
        let all = self.by_games();
        let fitting: Vec<_> = all.iter().copied().filter(|(name, _)| wanted.fits(name)).collect();
        match fitting[..] {
            [(name, _)] => Ok(name.clone()),
            [] if all.is_empty() => Err(NameError::NoNames(wanted.shown.clone())),
            [] => Err(NameError::Nobody(wanted.shown.clone(), list(&all))),
            _ => Err(NameError::Several(wanted.shown.clone(), list(&fitting))),
        }
    }
}

/// A line for each, since names have commas.
fn list(names: &[&(PlayerName, usize)]) -> String {
    let more =
        (names.len() > LISTED_NAMES).then(|| format!("and {} more", names.len() - LISTED_NAMES));
    let lines = names.iter().take(LISTED_NAMES).map(|(name, _)| name.shown.clone()).chain(more);
    lines.flat_map(|line| ["\n  ".into(), line]).collect()
}
