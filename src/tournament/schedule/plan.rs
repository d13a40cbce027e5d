//! Who plays whom in which game.
//!
//! The pairings take turns, an encounter of a few games each, and then begin again. A game's number
//! thus says all about it, however long the match is.

use crate::tournament::{MatchConfig, OpeningPolicy, Runner, ScheduleConfig};

/// Games count from 0.
#[derive(Clone, Debug)]
pub struct Plan {
    like: Option<Runner>,
    config: ScheduleConfig,
    pairings: Vec<[usize; 2]>,
    games_per_round: usize,
    /// A new opening comes with each block of so many games, and within it after `repeat`.
    block: usize,
    repeat: usize,
}

impl Plan {
    /// Without `follows_policy`, the policy for openings is read as in a file with no `MatchPolicy`:
    /// it only ends a repetition early.
    pub fn new(config: &MatchConfig, follows_policy: bool) -> Self {
        let (like, engines, config) = (config.like, config.engines.len(), config.schedule);
        let seeds = config.gauntlet.map(|seeds| seeds.clamp(1, engines - 1));
        let against = |one: usize, first: usize| (first..engines).map(move |other| [one, other]);
        let pairings: Vec<_> = match (like, seeds) {
            (Some(Runner::Cutechess), None) => circle_method(engines),
            // Only in fastchess do the seeds meet each other.
            (Some(Runner::Fastchess), _) | (None, None) => {
                (0..seeds.unwrap_or(engines)).flat_map(|one| against(one, one + 1)).collect()
            }
            (_, Some(seeds)) => (0..seeds).flat_map(|one| against(one, seeds)).collect(),
        };
        let cycle = pairings.len() * config.encounter;
        let games_per_round = match like {
            Some(Runner::Cutechess) if seeds.is_none() => engines / 2 * config.encounter,
            Some(Runner::Fastchess) => config.encounter,
            _ => cycle,
        };
        let (block, repeat) = match like {
            Some(Runner::Cutechess) if config.policy == Some(OpeningPolicy::Round) => {
                (games_per_round, 1)
            }
            Some(Runner::Cutechess) if engines == 2 => (usize::MAX, 1),
            Some(Runner::Cutechess) => (config.encounter, 1),
            _ => (games_per_round, games_per_round),
        };
        let (block, repeat) = match config.policy.filter(|_| follows_policy) {
            Some(OpeningPolicy::Encounter) => (config.encounter, config.encounter),
            Some(OpeningPolicy::Round) => (games_per_round, games_per_round),
            None => (block, config.repeat.unwrap_or(repeat)),
        };
        Self { like, config, pairings, games_per_round, block, repeat }
    }

    pub const fn games(&self) -> usize {
        self.pairings.len() * self.config.games
    }

    /// How often each pairing has its turn.
    pub const fn cycles(&self) -> usize {
        self.config.games.div_ceil(self.config.encounter)
    }

    /// The number after the last game's.
    pub(super) const fn end(&self) -> usize {
        self.cycles() * self.config.encounter * self.pairings.len()
    }

    const fn cycle(&self, game: usize) -> usize {
        game / self.config.encounter / self.pairings.len()
    }

    /// How many games its two engines have had with each other before.
    const fn earlier_games(&self, game: usize) -> usize {
        self.cycle(game) * self.config.encounter + game % self.config.encounter
    }

    /// The last encounters may be cut short.
    pub const fn includes(&self, game: usize) -> bool {
        self.earlier_games(game) < self.config.games
    }

    /// The engines of a game, White first.
    pub fn engines(&self, game: usize) -> [usize; 2] {
        let ScheduleConfig { encounter, swaps, reverses, .. } = self.config;
        let [one, two] = self.pairings[game / encounter % self.pairings.len()];
        let (swapped, reversed) = match self.like {
            Some(Runner::Fastchess) => (game, 1),
            // It reverses a pairing each time that it follows another.
            Some(Runner::Cutechess) if self.pairings.len() > 1 => {
                (self.earlier_games(game), self.cycle(game) + 1)
            }
            _ => (self.earlier_games(game), 1),
        };
        let changes = swapped * usize::from(swaps) + reversed * usize::from(reverses);
        if changes.is_multiple_of(2) { [one, two] } else { [two, one] }
    }

    pub const fn opening(&self, game: usize) -> usize {
        game / self.block * self.block.div_ceil(self.repeat) + game % self.block / self.repeat
    }

    /// How many openings the whole match takes.
    pub const fn openings(&self) -> usize {
        self.opening(self.end() - 1) + 1
    }

    /// The value of PGN's `Round` tag.
    pub const fn round(&self, game: usize) -> usize {
        1 + if self.like.is_some() { game / self.games_per_round } else { game }
    }

    /// Whether games 0 and 1, 2 and 3 and so on each have the same engines and opening.
    pub const fn has_pairs(&self) -> bool {
        let is_one_encounter = self.block == usize::MAX;
        (self.config.encounter.is_multiple_of(2) || is_one_encounter)
            && self.repeat.is_multiple_of(2)
    }

    /// Match files hold a hash of this. The usual schedule has none.
    pub fn identity(&self) -> Option<serde_json::Value> {
        let ScheduleConfig { encounter, gauntlet, repeat, policy, swaps, reverses, .. } =
            self.config;
        let opening_per_round = policy == Some(OpeningPolicy::Round);
        let is_usual = (self.like, encounter, gauntlet, repeat, swaps, reverses)
            == (None, 2, None, None, true, false);
        let like = self.like.map(|runner| runner as u8);
        (!is_usual).then(|| {
            serde_json::json!([
                like,
                encounter,
                gauntlet,
                repeat,
                opening_per_round,
                swaps,
                reverses
            ])
        })
    }
}

/// Rounds in which each engine plays once: two rows face each other, and all but the first engine
/// move on by one seat. With an odd number, one seat is empty.
fn circle_method(engines: usize) -> Vec<[usize; 2]> {
    let mut seats: Vec<_> = (0..engines.next_multiple_of(2)).collect();
    let mut pairings = Vec::new();
    for _ in 1..seats.len() {
        let facing = seats.iter().zip(seats.iter().rev()).take(seats.len() / 2);
        pairings.extend(
            facing.map(|(&one, &other)| [one, other]).filter(|who| !who.contains(&engines)),
        );
        seats[1..].rotate_right(1);
    }
    pairings
}
