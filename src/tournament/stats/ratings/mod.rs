//! Ratings by maximum likelihood, from the results of any number of players.
//!
//! A [`Crosstable`] collects results. `groups` finds the players whose differences are finite,
//! `fit` rates each group, and [`Ratings`] is the list that is printed.

mod band;
mod crosstable;
mod fit;
mod groups;
mod information;
mod report;

use std::collections::BTreeMap;

pub use crosstable::{Crosstable, GameCounts};
pub use report::align;

use groups::Partition;

pub struct Ratings<'a> {
    crosstable: &'a Crosstable,
    /// By group, the best of each first; then those who have no rating.
    players: Vec<Rating>,
    /// How many groups there are, and whether some of them never met, not even through others.
    groups: usize,
    has_strangers: bool,
}

struct Rating {
    player: usize,
    games: GameCounts,
    figures: Option<Figures>,
}

#[derive(Clone, Copy)]
struct Figures {
    /// From 1, as the rank within it.
    group: usize,
    rank: usize,
    elo: f64,
    /// Half the width of the 95% interval.
    error: f64,
}

impl<'a> Ratings<'a> {
    /// The mean of each group is 0. The anchors' group is fitted around their given ratings.
    pub fn new(crosstable: &'a Crosstable, given: &[(String, f64)]) -> Result<Self, String> {
        let pairings = crosstable.pairings();
        let unrated = |player| Rating { player, games: GameCounts::default(), figures: None };
        let mut players: Vec<_> = (0..crosstable.names().len()).map(unrated).collect();
        for &([one, other], games) in &pairings {
            players[one as usize].games += games;
            players[other as usize].games += games.reversed();
        }
        let mut anchors = BTreeMap::new();
        for (name, elo) in given {
            let player = crosstable.find(name)?;
            if anchors.insert(player, *elo).is_some_and(|other| other.total_cmp(elo).is_ne()) {
                return Err(format!(
                    "the anchor {} has two ratings",
                    crosstable.short_name(player)
                ));
            }
        }
        let tied: Vec<_> = anchors.keys().copied().collect();
        let Partition { groups, has_strangers } = Partition::new(players.len(), pairings, &tied);
        for (number, group) in (1..).zip(&groups) {
            let place = |(player, &elo)| Some((group.players.binary_search(player).ok()?, elo));
            let own_anchors: Vec<_> = anchors.iter().filter_map(place).collect();
            let fitted = fit::rate(group, &own_anchors);
            let fitted = fitted.ok_or("the anchors are too far apart to fit the games")?;
            let mut fitted: Vec<_> = group.players.iter().zip(fitted).collect();
            // Rounding must not decide the order of equal players.
            fitted.sort_by_key(|(_, (elo, _))| (-elo * 1e3).round() as i64);
            for (rank, (&player, (elo, error))) in (1..).zip(fitted) {
                players[player].figures = Some(Figures { group: number, rank, elo, error });
            }
        }
        if let Some(at) = tied.into_iter().find(|&at| players[at].figures.is_none()) {
            let (name, reason) = (crosstable.short_name(at), players[at].reason_for_none());
            return Err(format!("the anchor {name} has no finite rating: {reason}"));
        }
        let order = |rating: &Rating| match rating.figures {
            Some(Figures { group, rank, .. }) => (group, rank as f64),
            None => (usize::MAX, -rating.games.score()),
        };
        players.sort_by(|one, other| {
            let (one, other) = (order(one), order(other));
            one.0.cmp(&other.0).then(one.1.total_cmp(&other.1))
        });
        Ok(Self { crosstable, players, groups: groups.len(), has_strangers })
    }
}

impl Rating {
    const fn reason_for_none(&self) -> &'static str {
        match self.games {
            GameCounts { losses: 0, draws: 0, .. } => "won every game",
            GameCounts { wins: 0, draws: 0, .. } => "lost every game",
            _ => "won every game against some, and lost every game against the rest",
        }
    }
}
