//! The rating dial: one player who makes some moves at a glance, and thinks about the others.
//!
//! A player who is held back by depth alone loses nearly always to one who sees a little further,
//! which makes cliffs. Lapses keep each step within reach of the next, as they do among people.

use std::ops::RangeInclusive;

use super::profile::{HARD, Horizon, Notices, Profile, Thought, Values};

pub const DIAL: RangeInclusive<u32> = 400..=2800;
/// The step in rating between the rungs of the ladder.
pub const RUNG: u32 = 200;

/// For each rung: the percentage of moves that it thinks about, and with how many nodes; and at a
/// glance, the percentage of replies that it overlooks, and its whim.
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
    /// The player of a rating on the [`DIAL`]. Between two rungs its numbers run straight.
    pub fn rated(elo: u32) -> Self {
        let steps = elo.clamp(*DIAL.start(), *DIAL.end()) - DIAL.start();
        let (below, above) = (RUNGS[(steps / RUNG) as usize], RUNGS[steps.div_ceil(RUNG) as usize]);
        let [percent, nodes, oversight, whim] = std::array::from_fn(|column| {
            (below[column] * (RUNG - steps % RUNG) + above[column] * (steps % RUNG)) / RUNG
        });
        Self {
            values: Values { loot: 0, rescue: 0, castling: 60, whim: whim as i32, ..HARD.values },
            notices: Notices { oversight, ..HARD.notices },
            horizon: Horizon {
                plies: 1,
                nodes: 0,
                thought: Some(Thought { percent, nodes }),
                finishes: true,
            },
            book_moves: 2 + steps / RUNG,
        }
    }
}
