//! Proof numbers, and which move each side tries next.
//!
//! A classic proof number sums those of all defences, which counts transposed lines over and over.
//! Here it is that of the hardest defence, plus a penalty for how many there are.

use self::Finding::{Open, Proven, Refuted};

/// A threshold that no proof number reaches.
pub const UNLIMITED: u32 = 1 << 16;
/// The proof number of a position in which the attacker has tried nothing yet.
pub const UNTRIED: u32 = 4;
/// Added for a defence that captures, and for one that checks. Those refute most often.
pub const COUNTERBLOW: u32 = 2;

/// What is known of a position for some number of plies. The attacker prefers the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    /// The attacker mates in at most this many plies.
    Proven(u16),
    /// The proof number: a guess at the logarithm of the work that a proof would take.
    Open(u16),
    Refuted,
}

/// The move to work on in a position that is still open.
pub struct Focus {
    pub place: usize,
    pub proof_number: u32,
    /// What the position adds to the move's proof number.
    pub penalty: u32,
    /// At this proof number another move gets its turn.
    pub limit: u32,
}

/// The penalty for a defender with this many moves, and squares for its king to flee to.
#[inline(always)]
pub fn defence_penalty(replies: u32, flights: u32) -> u32 {
    2 * replies.min(255).pow(4).ilog2() + 3 * replies / 4 + 3 * flights
}

/// The attacker's easiest move, or else how the position is decided.
pub fn attack<M>(moves: &[(M, Finding)]) -> Result<Focus, Finding> {
    let (mut best, mut second, mut place) = (Refuted, Refuted, 0);
    for (index, &(_, finding)) in moves.iter().enumerate() {
        if finding < best {
            (second, best, place) = (best, finding, index);
        } else {
            second = second.min(finding);
        }
    }
    // Some slack keeps the search from switching back and forth between two moves.
    let limit = if let Open(rival) = second { u32::from(rival) * 21 / 16 + 1 } else { UNLIMITED };
    match best {
        Proven(distance) => Err(Proven(distance + 1)),
        Open(number) => Ok(Focus { place, proof_number: number.into(), penalty: 1, limit }),
        Refuted => Err(Refuted),
    }
}

/// The defender's hardest move, or else how the position is decided.
pub fn defend<M>(moves: &[(M, Finding)], flights: u32) -> Result<Focus, Finding> {
    match moves.iter().map(|&(_, finding)| finding).enumerate().max_by_key(|&(_, it)| it) {
        Some((_, Proven(distance))) => Err(Proven(distance + 1)),
        Some((place, Open(number))) => {
            let open = moves.iter().filter(|(_, finding)| matches!(finding, Open(_))).count();
            let penalty = defence_penalty(open as u32, flights);
            Ok(Focus { place, proof_number: number.into(), penalty, limit: UNLIMITED })
        }
        _ => Err(Refuted),
    }
}
