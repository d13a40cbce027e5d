//! The opponents of a game in order of strength, and the one to play next.

use std::cmp::Ordering;

use serde::Serialize;

use super::settings::Opponent;
use crate::engine::Facts;
use crate::engine::skill::{DIAL, RUNG};
use crate::games::Variant;

const LEVELS: [Opponent; 3] = [Opponent::Easy, Opponent::Normal, Opponent::Hard];

/// What the page shows of a game's ladder.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ladder {
    /// The ratings that Easy, Normal and Hard play like.
    levels: [u32; 3],
    /// None until a game has counted.
    next: Option<Opponent>,
}

impl Ladder {
    pub fn new(variant: Variant, next: Option<Opponent>) -> Self {
        Self { levels: Facts::of(variant).level_ratings, next }
    }
}

/// Every opponent that the engine can be.
pub fn opponents() -> impl Iterator<Item = Opponent> {
    DIAL.map(|rating| Opponent::Rating(rating as u16)).chain(LEVELS).chain([Opponent::Crazy])
}

/// Crazy stands one rung above the dial.
pub fn rating(variant: Variant, opponent: Opponent) -> u32 {
    match (opponent, LEVELS.iter().position(|&level| level == opponent)) {
        (_, Some(level)) => Ladder::new(variant, None).levels[level],
        (Opponent::Rating(rating), _) => rating.into(),
        _ => DIAL.end() + RUNG,
    }
}

/// The levels that are below the dial, the dial in even steps, and Crazy.
fn rungs(variant: Variant) -> impl DoubleEndedIterator<Item = Opponent> {
    let below = LEVELS.into_iter().filter(move |&level| rating(variant, level) < *DIAL.start());
    let dial =
        (DIAL.start() / RUNG..=DIAL.end() / RUNG).map(|it| Opponent::Rating((it * RUNG) as u16));
    below.chain(dial).chain([Opponent::Crazy])
}

/// A rung up after a win and a rung down after a loss, so that about half of the games are won.
pub fn step(variant: Variant, opponent: Opponent, result: Ordering) -> Opponent {
    let lies_that_way =
        |&rung: &Opponent| rating(variant, rung).cmp(&rating(variant, opponent)) == result;
    let next = match result {
        Ordering::Greater => rungs(variant).find(lies_that_way),
        Ordering::Less => rungs(variant).rfind(lies_that_way),
        Ordering::Equal => None,
    };
    next.unwrap_or(opponent)
}

#[cfg(test)]
mod tests {
    use Opponent::{Crazy, Easy, Rating};
    use Ordering::{Equal, Greater, Less};

    use super::*;

    #[test]
    fn wins_climb_every_rung_from_easy_to_crazy_and_losses_come_back() {
        for &variant in Variant::ALL {
            let ladder: Vec<_> = rungs(variant).collect();
            assert!(ladder[0] == Easy && ladder.ends_with(&[Rating(2600), Rating(2800), Crazy]));
            for pair in ladder.windows(2) {
                assert_eq!(step(variant, pair[0], Greater), pair[1]);
                assert_eq!(step(variant, pair[1], Less), pair[0]);
            }
            assert_eq!([step(variant, Easy, Less), step(variant, Crazy, Greater)], [Easy, Crazy]);
        }
    }

    #[test]
    fn a_rating_between_two_rungs_leads_to_them() {
        let steps = [Less, Equal, Greater].map(|it| step(Variant::Chess, Rating(1550), it));
        assert_eq!(steps, [Rating(1400), Rating(1550), Rating(1600)]);
    }
}
