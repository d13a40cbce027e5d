//! Proves that a mate holds in every deal that fits a view.
//!
//! The attacker drops only what it surely holds, and the defender anything that it could hold.

use super::{CERTAIN, Move, Schachen};
use crate::board::Color;
use crate::games::{Legal, Rules};

pub fn mate_is_certain(position: &Schachen, plies: u32, budget: &mut u64) -> bool {
    let hides = |owner| {
        let stock = position.stock(owner);
        stock.hand.count(None) + stock.deck.count(None) != 0
    };
    if !Color::ALL.into_iter().any(hides) {
        return true;
    }
    let mut proof = Prover { budget, hints: vec![None; plies as usize + 1] };
    // Most mates are a series of checks, which are few and soon tried.
    [true, false].into_iter().any(|checks_only| match plies % 2 {
        1 => proof.wins(position, plies, checks_only),
        _ => proof.loses(position, plies, checks_only),
    })
}

struct Prover<'a> {
    budget: &'a mut u64,
    /// By plies left: the turn that last decided such a position. It often decides the next.
    hints: Vec<Option<Move>>,
}

impl Prover<'_> {
    /// Whether some turn with a drop of `kinds`, or none, is `decisive`.
    fn any_turn(
        &mut self,
        (position, plies): (&Schachen, u32),
        kinds: u32,
        mut decisive: impl FnMut(&mut Self, &Schachen) -> bool,
    ) -> bool {
        let (mut turns, hint) = (Vec::new(), self.hints[plies as usize]);
        position.for_each_turn(kinds, |mv| {
            turns.push(mv);
            if Some(mv) == hint {
                let last = turns.len() - 1;
                turns.swap(0, last);
            }
        });
        // Listing a turn costs a fraction of playing it.
        *self.budget = self.budget.saturating_sub(turns.len() as u64 / 8);
        let found = turns.into_iter().find(|&mv| {
            *self.budget = self.budget.saturating_sub(1);
            decisive(self, &position.play_unchecked(mv, Legal))
        });
        self.hints[plies as usize] = found.or(hint);
        found.is_some()
    }

    fn wins(&mut self, position: &Schachen, plies: u32, checks_only: bool) -> bool {
        if *self.budget == 0 || position.clock >= 100 {
            return false;
        }
        self.any_turn((position, plies), position.kinds_with_chance(CERTAIN), |proof, next| {
            (!checks_only && plies > 1 || next.in_check())
                && proof.loses(next, plies - 1, checks_only)
        })
    }

    fn loses(&mut self, position: &Schachen, plies: u32, checks_only: bool) -> bool {
        if !position.has_legal_move() {
            return position.in_check();
        }
        if plies == 0 || *self.budget == 0 || position.clock >= 100 {
            return false;
        }
        !self.any_turn((position, plies), position.possible_kinds(), |proof, next| {
            !proof.wins(next, plies - 1, checks_only)
        })
    }
}
