//! The player's results, for each game and level.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::board_game::BoardGame;
use super::ladder::{self, Ladder};
use super::settings::{GameSettings, Opponent};
use crate::games::Variant;
use crate::web::view::side::Side;

/// Enough that a game is not counted again after another server has counted a few more.
const REMEMBERED_GAMES: usize = 16;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    wins: u32,
    losses: u32,
    draws: u32,
    /// Wins in a row, up to the last game.
    streak: u32,
    best_streak: u32,
}

impl Tally {
    fn games(self) -> u64 {
        [self.wins, self.losses, self.draws].map(u64::from).iter().sum()
    }

    /// The streak that goes on is this one's, if it has a game.
    fn and(self, other: Self) -> Self {
        Self {
            wins: self.wins.saturating_add(other.wins),
            losses: self.losses.saturating_add(other.losses),
            draws: self.draws.saturating_add(other.draws),
            streak: if self.games() > 0 { self.streak } else { other.streak },
            best_streak: self.best_streak.max(other.best_streak),
        }
    }
}

/// By variant, then by opponent.
pub type Tallies = BTreeMap<String, BTreeMap<String, Tally>>;

/// By variant.
pub type Ladders = BTreeMap<&'static str, Ladder>;

/// A game whose result counts.
#[derive(PartialEq, Eq)]
pub struct Finished {
    id: String,
    settings: GameSettings,
    winner: Option<Side>,
}

impl Finished {
    pub fn of(game: &BoardGame) -> Option<Self> {
        let info = game.info();
        let winner = game.outcome().filter(|_| info.uncounted().is_none() && !info.closed)?.winner;
        Some(Self { id: info.id.clone(), settings: info.settings, winner })
    }
}

/// The content of `statistics.json`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Statistics {
    /// Of the games that ended here.
    tallies: Tallies,
    /// Tells these tallies from those of other libraries. See [`Self::origin`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
    /// The tallies of other libraries, by origin. Each stays apart, so that none is added twice.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    imported: BTreeMap<String, Tallies>,
    /// The ids of the latest games, newest first.
    counted: Vec<String>,
    /// By variant: the opponent that the last result leads to.
    #[serde(default)]
    next: BTreeMap<String, Opponent>,
}

impl Statistics {
    pub fn tally(&self, settings: GameSettings) -> Tally {
        let totals = self.totals();
        let by_opponent = totals.get(settings.variant.name());
        by_opponent
            .and_then(|it| it.get(&settings.opponent.to_string()))
            .copied()
            .unwrap_or_default()
    }

    /// Of this library and of all that were imported.
    pub fn totals(&self) -> Tallies {
        let mut totals = self.tallies.clone();
        self.imported.values().for_each(|tallies| combine(&mut totals, tallies, Tally::and));
        totals
    }

    /// The id of one of the library's games. A file of format 1 names none, and then the same one
    /// is found until the next game counts and fixes it.
    fn origin(&self) -> &str {
        self.origin.as_ref().or(self.counted.last()).map_or("", String::as_str)
    }

    /// Takes in another library's results. Of two tallies with one origin, the later has more games.
    pub fn merge(&mut self, other: &Self) {
        let later =
            |ours: Tally, theirs: Tally| if theirs.games() > ours.games() { theirs } else { ours };
        let imported = other.imported.iter().map(|(origin, tallies)| (origin.as_str(), tallies));
        for (origin, tallies) in imported.chain([(other.origin(), &other.tallies)]) {
            if origin == self.origin() {
                combine(&mut self.tallies, tallies, later);
            } else if !tallies.is_empty() {
                combine(self.imported.entry(origin.into()).or_default(), tallies, later);
            }
        }
        for (variant, &opponent) in &other.next {
            self.next.entry(variant.clone()).or_insert(opponent);
        }
    }

    pub fn ladders(&self) -> Ladders {
        let ladder = |&variant: &Variant| {
            let next = self.next.get(variant.name()).copied();
            (variant.name(), Ladder::new(variant, next.or_else(|| self.next_by_tallies(variant))))
        };
        Variant::ALL.iter().map(ladder).collect()
    }

    /// For a file with only tallies: up from the strongest opponent that the player leads, or else
    /// down from the weakest.
    fn next_by_tallies(&self, variant: Variant) -> Option<Opponent> {
        let tallies = self.totals().remove(variant.name())?;
        let result =
            |it: Opponent| tallies.get(&it.to_string()).map(|t| (it, t.wins.cmp(&t.losses)));
        let met: Vec<_> = ladder::opponents().filter_map(result).collect();
        let rating = |(opponent, _): &&(Opponent, Ordering)| ladder::rating(variant, *opponent);
        let led = met.iter().filter(|(_, result)| result.is_gt()).max_by_key(rating);
        let &(opponent, result) = led.or_else(|| met.iter().min_by_key(rating))?;
        Some(ladder::step(variant, opponent, result))
    }

    pub fn has_counted(&self, game: &Finished) -> bool {
        self.counted.contains(&game.id)
    }

    pub fn count(&mut self, game: &Finished) {
        let Finished { ref id, settings, winner } = *game;
        if self.has_counted(game) {
            return;
        }
        self.origin = Some(if self.tallies.is_empty() { id.clone() } else { self.origin().into() });
        let streak = self.tally(settings).streak;
        self.counted.insert(0, id.clone());
        self.counted.truncate(REMEMBERED_GAMES);

        let by_opponent = self.tallies.entry(settings.variant.name().to_owned()).or_default();
        let tally = by_opponent.entry(settings.opponent.to_string()).or_default();
        let won = winner == Some(settings.side);
        let (games, result) = match winner {
            None => (&mut tally.draws, Ordering::Equal),
            Some(_) if won => (&mut tally.wins, Ordering::Greater),
            Some(_) => (&mut tally.losses, Ordering::Less),
        };
        let next = ladder::step(settings.variant, settings.opponent, result);
        self.next.insert(settings.variant.name().to_owned(), next);
        *games = games.saturating_add(1);
        tally.streak = if won { streak.saturating_add(1) } else { 0 };
        tally.best_streak = tally.best_streak.max(tally.streak);
    }
}

fn combine(ours: &mut Tallies, theirs: &Tallies, both: fn(Tally, Tally) -> Tally) {
    for (variant, by_opponent) in theirs {
        for (opponent, &tally) in by_opponent {
            let own = ours.entry(variant.clone()).or_default().entry(opponent.clone()).or_default();
            *own = both(*own, tally);
        }
    }
}
