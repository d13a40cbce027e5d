//! What the search needs to know about a game beyond its rules.
//!
//! All of this runs millions of times a second. Implementations are `#[inline(always)]`, so that
//! they are compiled into the copy of the search for the CPU at hand.

use super::Rules;
use crate::board::Kind;

/// A move, or part of one, as the history tables see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// A [`Kind`]'s index, or [`Self::SLIDE`], or [`Self::DROP`].
    pub actor: u8,
    /// Below 64, like `to`. A game with no edges folds its coordinates.
    pub from: u8,
    pub to: u8,
}

impl Step {
    pub const SLIDE: u8 = 6;
    pub const DROP: u8 = 7;
    pub const ACTORS: usize = 8;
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
    /// Bit 0: the piece is attacked where it stands. Bit 1: it is attacked where it goes.
    pub threats: u8,
    /// The game's own opinion, added to history when moves are ordered; history spans ±16,000.
    pub prior: i32,
}

/// A move that is possible only if something hidden is as the search supposes.
pub struct Guess<M> {
    /// In thousandths.
    pub odds: u32,
    /// The legal move that is left without it.
    pub sure_part: M,
}

pub trait Searchable: Rules {
    /// What one look at a position reveals, such as checks and pins, shared by the calls below.
    type Survey;

    /// Whether the game hides something, so that a mate may rest on a guess.
    const HIDES_INFORMATION: bool = false;

    fn survey(&self) -> Self::Survey;

    /// The legal moves that quiescence looks at: captures and promotions to a queen.
    fn noisy_moves(&self, survey: &Self::Survey, visit: impl FnMut(Self::Move));

    /// The other legal moves, except for the spare ones.
    fn quiet_moves(&self, survey: &Self::Survey, visit: impl FnMut(Self::Move));

    /// Moves too many and too alike to search everywhere. They are tried only while all others
    /// lose to a mate, so that a mate is still a proof.
    #[inline(always)]
    fn spare_moves(&self, _survey: &Self::Survey, _visit: impl FnMut(Self::Move)) {}

    /// The move in 16 bits for the transposition table; 0 stands for no move.
    fn pack(&self, mv: Self::Move) -> u16;

    /// The legal move that `packed` stands for here, if any. `packed` may be any number.
    fn unpack(&self, survey: &Self::Survey, packed: u16) -> Option<Self::Move>;

    /// A quick guess at the key after `mv`, by which the table is fetched ahead of time.
    #[inline(always)]
    fn likely_key_after(&self, _mv: Self::Move) -> Option<u64> {
        None
    }

    fn facts(&self, survey: &Self::Survey, mv: Self::Move) -> MoveFacts;

    /// Whether forcing quiet moves are still sought out when the other quiet ones are dropped.
    const HAS_FORCING_QUIETS: bool = false;

    /// Whether a quiet move does too much to be pruned as idle.
    #[inline(always)]
    fn is_forcing(&self, _survey: &Self::Survey, _mv: Self::Move) -> bool {
        false
    }

    /// Whether the exchange that `mv` starts wins at least `threshold` centipawns.
    fn exchange_at_least(&self, mv: Self::Move, threshold: i32) -> bool;

    /// The position after the side to move, which is not in check, gives up its turn.
    fn pass(&self) -> Self;

    /// Whether the side to move has so little that any move might be worse than none.
    fn risks_zugzwang(&self) -> bool;

    /// How many plies back this position could have stood before.
    #[inline(always)]
    fn repetition_window(&self) -> usize {
        self.halfmove_clock() as usize
    }

    /// Whether either side can nearly always force a repetition. The search then tells the third
    /// occurrence, which ends the game, from one that only shows the chance of it.
    const REPEATS_AT_WILL: bool = false;

    /// Whether the side to move can surely bring back the position before the last move.
    #[inline(always)]
    fn can_take_back(&self) -> bool {
        false
    }

    /// How many of the 32 men are gone, in a game where that alone brings a draw nearer.
    #[inline(always)]
    fn men_gone(&self) -> i32 {
        0
    }

    /// Keys of the pawns, of White's other pieces and of Black's, to learn evaluation errors by.
    fn structure_keys(&self) -> [u64; 3];

    /// Whether the side to move mates within `plies` (or, if `plies` is even, is mated within
    /// them) whatever is hidden. Asked only if [`Self::HIDES_INFORMATION`], of a mate that the
    /// search found. `budget` counts down the positions that the proof may still visit.
    fn mate_is_certain(&self, _plies: u32, _budget: &mut u64) -> bool {
        true
    }

    /// The guess that a move of the search rests on, if any. A PV ends before such a move.
    #[inline(always)]
    fn guess(&self, _mv: Self::Move) -> Option<Guess<Self::Move>> {
        None
    }
}
