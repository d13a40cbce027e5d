//! Ratings by maximum likelihood, from the results of any number of players.
//!
//! A [`Crosstable`] collects results. `groups` finds the players whose differences are finite,
//! `fit` rates each group, and [`Ratings`] is the list that is printed.

mod crosstable;
mod fit;
mod groups;
mod report;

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
    /// The group from 1, the Elo, and half the width of its 95% interval.
    figures: Option<(usize, f64, f64)>,
}

impl<'a> Ratings<'a> {
    /// The mean of each group is 0, unless the anchor's Elo is given for one of its players.
    pub fn new(crosstable: &'a Crosstable, anchor: Option<(&str, f64)>) -> Result<Self, String> {
        let pairings = crosstable.pairings();
        let unrated = |player| Rating { player, games: GameCounts::default(), figures: None };
        let mut players: Vec<_> = (0..crosstable.names().len()).map(unrated).collect();
        for &([one, other], games) in &pairings {
            players[one as usize].games += games;
            players[other as usize].games += games.reversed();
        }
        let anchor =
            anchor.map(|(name, elo)| crosstable.find(name).map(|at| (at, elo))).transpose()?;
        let Partition { groups, has_strangers } = Partition::new(players.len(), pairings);
        for (number, group) in (1..).zip(&groups) {
            let own_anchor =
                anchor.and_then(|(at, elo)| Some((group.players.binary_search(&at).ok()?, elo)));
            for (&player, (elo, error)) in group.players.iter().zip(fit::rate(group, own_anchor)) {
                players[player].figures = Some((number, elo, error));
            }
        }
        if let Some((at, _)) = anchor.filter(|&(at, _)| players[at].figures.is_none()) {
            let (name, reason) = (crosstable.short_name(at), players[at].reason_for_none());
            return Err(format!("the anchor {name} has no finite rating: {reason}"));
        }
        let order = |rating: &Rating| match rating.figures {
            Some((group, elo, _)) => (group, -elo),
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
