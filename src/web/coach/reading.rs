//! Reads a player's reviewed games into a [`Coach`], a few with each request.

use std::collections::HashMap;

use crate::engine::analysis::ReviewedGame;
use crate::engine::analysis::coach::{Coach, Names, PlayerName};
use crate::web::storage::listing::Listing;
use crate::web::storage::saves::Saves;

/// These take about a tenth of a second.
const GAMES_AT_ONCE: usize = 200;

/// The library's games that the coach can use. A review of one that can go on would be help.
fn games(saves: &mut Saves) -> impl Iterator<Item = Listing> + use<> {
    saves.list().into_iter().filter(|game| !game.live && game.plies > 0)
}

fn players(game: &Listing) -> [&str; 2] {
    [&game.players.white, &game.players.black]
}

/// It changes whenever the game does.
const fn stamp(game: &Listing) -> (u32, u64) {
    (game.revision, game.played)
}

pub fn names(saves: &mut Saves) -> Names {
    let mut names = Names::default();
    games(saves).for_each(|game| names.add_players(players(&game)));
    names
}

/// Only a cache: a new one catches up with the library by itself.
#[derive(Default)]
pub struct Reading {
    /// With none, both sides of all games count.
    player: Option<PlayerName>,
    /// The id of each game that the coach has had, with its [`stamp`].
    read: HashMap<String, (u32, u64)>,
    pub coach: Coach,
    /// How many reviewed games are still to be read.
    pub unread: usize,
    /// The ids of the player's other games, the latest first.
    pub unreviewed: Vec<String>,
}

impl Reading {
    /// Reads some more games. It starts again if one that it has read is changed or gone.
    pub fn go_on(&mut self, saves: &mut Saves, player: Option<&str>) {
        let player = player.map(PlayerName::new);
        let key = player.as_ref().map(PlayerName::key);
        let is_own = |game: &Listing| {
            key.is_none_or(|key| players(game).iter().any(|it| PlayerName::new(it).key() == key))
        };
        let (reviewed, unreviewed): (Vec<_>, Vec<_>) =
            games(saves).filter(is_own).partition(|game| game.reviewed);
        let unchanged = reviewed.iter().filter(|it| self.read.get(&it.id) == Some(&stamp(it)));
        if unchanged.count() < self.read.len() || self.player.as_ref().map(PlayerName::key) != key {
            *self = Self { coach: Coach::new(player.clone()), player, ..Self::default() };
        }

        let unread: Vec<_> = reviewed.iter().filter(|it| !self.read.contains_key(&it.id)).collect();
        let next = &unread[..unread.len().min(GAMES_AT_ONCE)];
        let ids: Vec<_> = next.iter().map(|game| game.id.as_str()).collect();
        saves.read_all(&ids, |game| {
            let tree = game.tree();
            if let Some(verdicts) = ReviewedGame::read(&tree) {
                self.coach.add(game.id(), &tree, &verdicts);
            }
        });
        self.read.extend(next.iter().map(|game| (game.id.clone(), stamp(game))));
        self.unread = unread.len() - next.len();
        self.unreviewed = unreviewed.into_iter().map(|game| game.id).collect();
    }
}
