//! What the search needs to know about a game beyond its rules.
//!
//! All of this runs millions of times a second. Implementations are `#[inline(always)]`, so that
//! they are compiled into the copy of the search for the CPU at hand.

use super::{Draws, Hidden, Rules};
use crate::board::Kind;
use crate::board::see::value;

/// A move, or part of one, as the history tables see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// A [`Kind`]'s index. A game may use the numbers above those for moves of its own.
    pub piece: u8,
    /// Below 64, like `to`. A game with no edges folds its coordinates.
    pub from: u8,
    pub to: u8,
    /// Bit 0: the piece is attacked where it stands. Bit 1: it is attacked where it goes. A game's
    /// own moves take a number above those, and so have a history apart.
    pub threats: u8,
}

impl Step {
    /// `piece` and `threats` are below this.
    pub const KINDS: usize = 8;

    #[inline(always)]
    pub fn new(piece: Kind, (from, to): (u8, u8), (flees, risks): (bool, bool)) -> Self {
        Self { piece: piece as u8, from, to, threats: u8::from(flees) | u8::from(risks) << 1 }
    }
}

/// What the search asks about a move in order to rank it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveFacts {
    pub step: Step,
    /// The second part of a turn that has two. Its history adds to that of `step`.
    pub second_step: Option<Step>,
    pub victim: Option<Kind>,
    /// Whether [`Searchable::noisy_moves`] lists the move.
    pub is_noisy: bool,
}

/// What a promotion to `kind` adds to [`Searchable::noisy_prior`]: about as much as taking one.
#[inline(always)]
pub const fn promotion_prior(kind: Kind) -> i32 {
    16 * value(kind)
}

pub trait Searchable: Rules {
    /// Checks, pins and threats: worked out once for a position, and shared by the calls below.
    type CheckInfo;
    type Draws: Draws<Self>;
    type Hidden: Hidden<Self>;

    /// How many moves the clock is shared among, against those of chess.
    const LENGTH_PERCENT: u32 = 100;

    fn check_info(&self) -> Self::CheckInfo;

    /// Tells a game that prunes its own moves how deep they will be searched, so that it can keep more.
    #[inline(always)]
    fn widen(_checks: &mut Self::CheckInfo, _depth: i32) {}

    /// The legal moves that quiescence looks at: captures and promotions to a queen.
    fn noisy_moves(&self, checks: &Self::CheckInfo, visit: impl FnMut(Self::Move));

    /// The other legal moves, except for those of last resort.
    fn quiet_moves(&self, checks: &Self::CheckInfo, visit: impl FnMut(Self::Move));

    /// The moves that the game itself prunes. They are tried only while all others lose to a mate,
    /// so that a mate is still a proof.
    #[inline(always)]
    fn last_resort_moves(&self, _checks: &Self::CheckInfo, _visit: impl FnMut(Self::Move)) {}

    /// The move in 16 bits for the transposition table; 0 stands for no move.
    fn pack(&self, mv: Self::Move) -> u16;

    /// The legal move that `packed` stands for here, if any. `packed` may be any number.
    fn unpack(&self, checks: &Self::CheckInfo, packed: u16) -> Option<Self::Move>;

    /// The key after `mv`, if that is cheap to foresee, by which the table is prefetched.
    #[inline(always)]
    fn likely_key_after(&self, _mv: Self::Move) -> Option<u64> {
        None
    }

    fn facts(&self, checks: &Self::CheckInfo, mv: Self::Move) -> MoveFacts;

    /// The game's own opinion, added to history when moves are ordered; history spans ±16,000.
    fn noisy_prior(&self, checks: &Self::CheckInfo, mv: Self::Move) -> i32;

    /// The same for quiet moves. They are many, so a game may first work out what they share.
    fn quiet_priors(&self, checks: &Self::CheckInfo) -> impl Fn(Self::Move) -> i32;

    /// Whether a move threatens too much to be pruned as futile, as a check does.
    fn is_forcing(&self, checks: &Self::CheckInfo, mv: Self::Move) -> bool;

    /// Static exchange evaluation: whether the captures that `mv` starts win at least `threshold`.
    fn see_ge(&self, mv: Self::Move, threshold: i32) -> bool;

    /// The position after the side to move, which is not in check, gives up its turn.
    fn play_null_move(&self) -> Self;

    /// Whether the side to move has so little that any move might be worse than none.
    fn risks_zugzwang(&self) -> bool;

    /// How many plies back this position could have stood before.
    #[inline(always)]
    fn repetition_window(&self) -> usize {
        self.halfmove_clock() as usize
    }

    /// Keys of the pawns, of White's other pieces and of Black's, for the correction history.
    fn structure_keys(&self) -> [u64; 3];
}
