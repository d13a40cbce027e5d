//! Random openings, from which self-play games differ.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::OpeningFile;
use crate::games::{Hidden, Searchable, StartOptions, Status};

const PLIES_AFTER_FILE: u32 = 4;

/// A position a few random plies into a game, with a random gap or deal.
pub fn random_opening<G: Searchable>(random: &mut impl Rng) -> G {
    loop {
        let gap_start = if random.random() { 11 } else { 7 };
        let deal = random.random_range(1..=i32::MAX as u32);
        let start = G::start(StartOptions { chess960: false, gap_start, deal });
        // A random Schachen turn nearly always drops a tile, and there are few to drop.
        let plies = if G::Hidden::EXISTS {
            random.random_range(1..=4)
        } else {
            random.random_range(6..=11)
        };
        if let Some(position) = after_random_plies(start, plies, random) {
            return position;
        }
    }
}

/// A position a few random plies after one of a file's openings.
pub fn random_opening_from<G: Searchable>(file: &OpeningFile<G>, random: &mut impl Rng) -> G {
    let start = file.get(random.random_range(0..file.count())).position().clone();
    after_random_plies(start.clone(), PLIES_AFTER_FILE, random).unwrap_or(start)
}

/// Plays random moves, of which only a few give material away. None if the game ends on the way.
fn after_random_plies<G: Searchable>(
    mut position: G,
    plies: u32,
    random: &mut impl Rng,
) -> Option<G> {
    const CARELESS_SHARE: f64 = 0.15;
    for _ in 0..plies {
        let mut moves = position.legal_moves().to_vec();
        if !random.random_bool(CARELESS_SHARE) {
            let checks = position.check_info();
            // Captures count several times, or a piece that hangs would seldom be taken.
            let captures = moves.iter().filter(|&&mv| position.facts(&checks, mv).is_noisy);
            moves.extend(captures.copied().collect::<Vec<_>>().repeat(5));
            moves.retain(|&mv| position.see_ge(mv, 0));
        }
        position = position.play(*moves.choose(random)?);
    }
    (position.status() == Status::Ongoing).then_some(position)
}
