//! Whole games between two players.

use anyhow::Result;
use kachel::internals::board::Color;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::{Status, Variant, with_rules};
use rand::RngExt;

use super::opponent::{Conditions, Opponent, Strength};
use crate::game::{half_points, play_on};

/// Percentages.
pub struct Tally {
    /// Of the points, for the first player.
    pub score: f64,
    /// Of the games.
    pub stalemates: f64,
}

/// Plays each game from the start to its end by the rules, with colours, gaps and deals in turn.
pub fn duel(pair: [Strength; 2], variant: Variant, conditions: &Conditions) -> Result<Tally> {
    with_rules!(variant, G => play::<G>(pair, conditions))
}

fn play<G: Rules>([first, second]: [Strength; 2], conditions: &Conditions) -> Result<Tally> {
    let mut first = Opponent::new(first, G::VARIANT, conditions)?;
    let mut second = Opponent::new(second, G::VARIANT, conditions)?;
    let (mut rng, mut tally) = (conditions.rng(), Tally { score: 0.0, stalemates: 0.0 });
    let share = 100.0 / f64::from(conditions.count);
    for number in 0..conditions.count as usize {
        let first_side = Color::ALL[number % 2];
        let (gap_start, deal) = ([11, 7][number / 2 % 2], rng.random_range(1..1 << 31));
        let mut game = TypedGame::new(G::start(StartOptions { chess960: false, gap_start, deal }));
        play_on(&mut game, usize::MAX, |game| {
            let is_first = game.position().side_to_move() == first_side;
            if is_first { &mut first } else { &mut second }.choose(game, &mut rng)
        })?;
        tally.score += share * f64::from(half_points(&game, first_side)) / 2.0;
        tally.stalemates += if game.status() == Status::Stalemate { share } else { 0.0 };
    }
    Ok(tally)
}
