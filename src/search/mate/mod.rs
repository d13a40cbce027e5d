//! A proof search for mates. It needs no evaluation and prunes nothing, so it is not misled by
//! sacrifices, quiet keys or zugzwang, and it can show that there is no mate.
//!
//! It is a depth-first proof-number search within a number of plies: the attacker tries first what
//! leaves the defender the least choice, and the defender what is hardest to beat.

mod proof_number;
mod provable;
mod search;
mod table;

pub use provable::Provable;
pub use search::{MAX_MOVES, MateSearch, Proof};
