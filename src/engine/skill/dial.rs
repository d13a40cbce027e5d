//! The rating dial. It makes some moves with the engine's search, and the rest with a one-ply
//! search that overlooks some replies.
//!
//! A player who is held back by depth alone loses nearly always to one who sees a little further,
//! so the steps would be far apart. Lapses keep them close together, as they do among people.

use std::ops::RangeInclusive;

use super::profile::{EngineSearch, HARD, Horizon, Notices, Profile, Values};

pub const DIAL: RangeInclusive<u32> = 400..=2800;
/// The step in rating between the rungs of the ladder.
pub const RUNG: u32 = 200;

/// For each rung: the percentage of moves that get the engine's search, and its nodes; and for the
/// other moves, the percentage of replies that are overlooked, and the noise.
#[rustfmt::skip]
const RUNGS: [[u32; 4]; 13] = [
    [  0,    170, 66, 140], //  400
    [ 10,    210, 55, 110],
    [ 24,    260, 46,  84], //  800
    [ 39,    340, 36,  62],
    [ 56,    490, 28,  50], // 1200
    [ 68,    760, 22,  40],
    [ 77,  1_300, 18,  35], // 1600
    [ 86,  2_800, 15,  30],
    [ 91,  5_300, 12,  25], // 2000
    [ 94,  8_900, 10,  20],
    [ 98, 19_500, 10,  20], // 2400
    [100, 40_000, 10,  20],
    [100, 87_000, 10,  20], // 2800
];

impl Profile {
    /// The player of a rating on the [`DIAL`]. Between two rungs its numbers are interpolated.
    pub fn rated(elo: u32) -> Self {
        let steps = elo.clamp(*DIAL.start(), *DIAL.end()) - DIAL.start();
        let (below, above) = (RUNGS[(steps / RUNG) as usize], RUNGS[steps.div_ceil(RUNG) as usize]);
        let [percent, nodes, oversight, noise] = std::array::from_fn(|column| {
            (below[column] * (RUNG - steps % RUNG) + above[column] * (steps % RUNG)) / RUNG
        });
        Self {
            values: Values {
                free_piece: 0,
                rescue: 0,
                castling: 60,
                noise: noise as i32,
                ..HARD.values
            },
            notices: Notices { oversight, ..HARD.notices },
            horizon: Horizon {
                plies: 1,
                nodes: 0,
                engine_search: Some(EngineSearch { percent, nodes }),
                finishes: true,
            },
            book_moves: 2 + steps / RUNG,
        }
    }
}
