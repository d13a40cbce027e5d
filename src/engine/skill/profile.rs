//! What makes each level the player that it is.

/// The four opponents.
///
/// ```
/// use kachel::{Engine, Game, Level, Limits, Variant};
///
/// let mut engine = Engine::new()?;
/// engine.set_level(Level::Easy);
/// assert!(engine.best_move(&Game::new(Variant::SlidingGap), Limits::nodes(1000))?.is_some());
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Hardly cares for material, and looks at no reply.
    Easy,
    /// Sees what its own move wins, but no threat.
    Normal,
    /// Sees threats, and knows the elementary mates.
    Hard,
    /// The engine at full strength.
    Crazy,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Crazy];
    /// Their names, in the same order.
    pub const NAMES: [&str; 4] = ["Easy", "Normal", "Hard", "Crazy"];

    /// None for Crazy, which is the whole engine.
    pub(crate) const fn profile(self) -> Option<Profile> {
        match self {
            Self::Easy => Some(EASY),
            Self::Normal => Some(NORMAL),
            Self::Hard => Some(HARD),
            Self::Crazy => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub values: Values,
    pub notices: Notices,
    pub horizon: Horizon,
    /// It follows the book up to this move number.
    pub book_moves: u32,
}

/// What a player values, in centipawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values {
    /// A pawn. The pieces are worth the usual multiples of it.
    pub material: i32,
    /// Each step of a pawn or minor piece toward the centre.
    pub centre: i32,
    /// A pawn's steps toward promotion, the later ones most.
    pub advance: i32,
    /// A minor piece that has left the back rank, or a tile that has left the hand.
    pub development: i32,
    /// Castling. The right to it and a king at home count for a part of this.
    pub castling: i32,
    /// When it has won the material: each step of the enemy king to the edge, and its own after it.
    pub mop_up: i32,
    /// When it has won the material: each legal move fewer than eight that the enemy has.
    pub restriction: i32,
    /// A move that takes a piece for nothing, over and above the material. A player who rescues
    /// pieces gives no such bonus to a capture that leaves a more valuable piece of its own
    /// hanging.
    pub free_piece: i32,
    /// When a piece of its own hangs and it takes no free piece: a move after which none hangs.
    pub rescue: i32,
    /// Each move gets a random bonus of up to this much.
    pub noise: i32,
}

/// Which captures a player plays out in its head at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captures {
    None,
    /// Only those that answer a capture on the same square.
    Recaptures,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notices {
    pub mates: bool,
    /// Stalemate, repetition, fifty moves and insufficient material.
    pub draws: bool,
    pub captures: Captures,
    /// The percentage of the moves beyond its own next one that it overlooks.
    pub oversight: u32,
}

/// How far a player looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon {
    /// It always looks this many plies ahead.
    pub plies: u32,
    /// It looks further for as long as this many positions last.
    pub nodes: u64,
    pub engine_search: Option<EngineSearch>,
    /// Whether it knows the elementary mates.
    pub finishes: bool,
}

/// The moves for which a player borrows the engine's selective search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineSearch {
    pub percent: u32,
    pub nodes: u32,
}

impl Profile {
    /// The same player when only the mate is left to find. A deeper search stands in for the
    /// technique that people learn by heart. A player without it mates only by chance.
    pub(super) fn for_finishing(mut self) -> Self {
        const NODES: u32 = 15_000;
        if self.horizon.finishes {
            self.horizon.nodes = self.horizon.nodes.max(NODES.into());
            if let Some(engine_search) = &mut self.horizon.engine_search {
                *engine_search =
                    EngineSearch { percent: 100, nodes: engine_search.nodes.max(NODES) };
            }
            (self.values.noise, self.notices.oversight) = (1, 0);
        } else {
            self.notices.mates = false;
        }
        self
    }
}

/// Hardly cares for material, shies away from the centre, and looks at no reply.
const EASY: Profile = Profile {
    values: Values {
        material: 4,
        centre: -14,
        advance: 0,
        development: 0,
        castling: 0,
        mop_up: 0,
        restriction: 0,
        free_piece: 0,
        rescue: 0,
        noise: 100,
    },
    notices: Notices { mates: false, draws: false, captures: Captures::None, oversight: 0 },
    horizon: Horizon { plies: 1, nodes: 0, engine_search: None, finishes: false },
    book_moves: 3,
};

/// Sees what its own move wins, and nothing that the opponent threatens. It hems a beaten king in
/// and does not notice when that is stalemate.
const NORMAL: Profile = Profile {
    values: Values {
        material: 100,
        centre: 10,
        advance: 2,
        development: 10,
        restriction: 12,
        free_piece: 800,
        noise: 25,
        ..EASY.values
    },
    notices: Notices { mates: true, captures: Captures::Recaptures, ..EASY.notices },
    horizon: EASY.horizon,
    book_moves: 4,
};

/// Takes a free piece as Normal does, and also looks after its own pieces and its king.
pub(super) const HARD: Profile = Profile {
    values: Values {
        centre: 5,
        development: 20,
        castling: 120,
        mop_up: 10,
        restriction: 0,
        free_piece: 1400,
        rescue: 500,
        noise: 10,
        ..NORMAL.values
    },
    notices: Notices { mates: true, draws: true, captures: Captures::All, oversight: 0 },
    horizon: Horizon { plies: 2, nodes: 3000, engine_search: None, finishes: true },
    book_moves: 6,
};
