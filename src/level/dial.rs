//! The rating dial: one player who sees ever further.

use std::ops::RangeInclusive;

use super::profile::{HARD, Notices, Profile, Sight, Values};

pub const DIAL: RangeInclusive<u32> = 800..=2800;

// Each table gives a value at a few ratings. Between them it runs straight, and past them flat.

/// The percentage of moves that are overlooked.
const OVERSIGHT: &[(u32, u64)] = &[(800, 35), (1050, 18), (1300, 5), (1450, 0)];
const WHIM: &[(u32, u64)] = &[(800, 60), (1300, 20), (1600, 10)];
const NODES: &[(u32, u64)] =
    &[(800, 0), (1100, 300), (1300, 900), (1550, 3000), (1650, 7000), (2800, 100_000)];
/// The expert takes over at the first of these.
const EXPERT_NODES: &[(u32, u64)] = &[
    (1650, 350),
    (1800, 1300),
    (2000, 6000),
    (2200, 25_000),
    (2400, 55_000),
    (2600, 120_000),
    (2800, 300_000),
];
const BOOK_MOVES: &[(u32, u64)] = &[(800, 3), (2800, 13)];
/// From here on the player knows the elementary mates.
const FINISHES_FROM: u32 = 1200;

impl Profile {
    /// The player of a rating on the [`DIAL`].
    pub fn rated(elo: u32) -> Self {
        let at = |table| interpolate(table, elo);
        Self {
            values: Values {
                loot: 0,
                rescue: 0,
                castling: 60,
                whim: at(WHIM) as i32,
                ..HARD.values
            },
            notices: Notices { oversight: at(OVERSIGHT) as u32, ..HARD.notices },
            sight: Sight {
                plies: 1,
                nodes: at(NODES),
                expert_nodes: (elo >= EXPERT_NODES[0].0).then(|| at(EXPERT_NODES)),
                finishes: elo >= FINISHES_FROM,
            },
            book_moves: at(BOOK_MOVES) as u32,
        }
    }
}

fn interpolate(table: &[(u32, u64)], elo: u32) -> u64 {
    let above = table.partition_point(|&(rung, _)| rung < elo).clamp(1, table.len() - 1);
    let ((low, low_value), (high, high_value)) = (table[above - 1], table[above]);
    let elo = elo.clamp(low, high);
    (low_value * u64::from(high - elo) + high_value * u64::from(elo - low)) / u64::from(high - low)
}
