//! The kinds of puzzle, and their solutions by exhaustive search of a player's view.

use kachel::internals::games::schachen::{CERTAIN, Move, Schachen};
use kachel::internals::games::{Rules, Searchable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// There is a mate in one, and only with a drop.
    DropMate,
    /// There is a mate in two whatever the opponent holds, and none in one.
    MateInTwo,
    /// The opponent threatens to mate, only by the drop of a hidden tile that it more likely holds
    /// than not, and some turns prevent that.
    Parry,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::DropMate, Self::MateInTwo, Self::Parry];

    pub const fn name(self) -> &'static str {
        ["mate in one by a drop", "mate in two", "parry a likely drop mate"][self as usize]
    }

    /// The share of puzzles that the engine must solve.
    pub const fn goal_percent(self) -> usize {
        [100, 90, 90][self as usize]
    }

    /// The turns that solve the view; none if it is no puzzle of this theme.
    pub fn solutions(self, view: &Schachen) -> Vec<Move> {
        let all = view.legal_moves();
        let such_that = |holds: fn(&Schachen) -> bool| -> Vec<Move> {
            all.iter().copied().filter(|&mv| holds(&view.play(mv))).collect()
        };
        let mates = such_that(is_mated);
        match self {
            Self::DropMate if mates.iter().all(|mv| mv.drop.is_some()) => mates,
            Self::MateInTwo if mates.is_empty() => such_that(is_mated_in_one),
            Self::Parry if mates.is_empty() && faces_drop_mate(view) => {
                let parries = such_that(|next| !can_mate(next, likely_kinds(next)));
                if parries.len() < all.len() { parries } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }
}

fn likely_kinds(position: &Schachen) -> u32 {
    position.kinds_with_chance(CERTAIN / 2 + 1)
}

fn is_mated(position: &Schachen) -> bool {
    position.in_check() && !position.has_legal_move()
}

/// Whether the side to move mates at once if it holds these kinds.
fn can_mate(position: &Schachen, kinds: u32) -> bool {
    let mut found = false;
    position.for_each_turn(kinds, |mv| found = found || is_mated(&position.play(mv)));
    found
}

/// Whether every turn, with any tile that the hand could hold, allows a mate with a known one.
fn is_mated_in_one(position: &Schachen) -> bool {
    let mut holds = position.has_legal_move() && position.halfmove_clock() < 99;
    position.for_each_turn(position.possible_kinds(), |mv| {
        holds = holds && {
            let next = position.play(mv);
            can_mate(&next, next.stock(next.side_to_move()).hand.kinds())
        };
    });
    holds
}

fn faces_drop_mate(view: &Schachen) -> bool {
    !view.in_check() && {
        let passed = view.play_null_move();
        can_mate(&passed, likely_kinds(&passed)) && !can_mate(&passed, 0)
    }
}
