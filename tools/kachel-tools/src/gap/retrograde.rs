//! Retrograde analysis of one or two pieces against a bare king, in sliding-gap.
//!
//! For each place of the gap and of the attacker's pieces, one bitboard holds all squares of the
//! bare king at once. The attacker's slides are left out, since the defender could take each one
//! back.

use arrayvec::ArrayVec;
use kachel::internals::board::{Bitboard, Color, Kind, Square, attacks};
use kachel::internals::games::gap::{Section, Slide, Symmetry};
use rayon::prelude::*;

/// The distance of a position that is drawn or cannot be.
pub const NO_MATE: u8 = u8::MAX;

/// The attacker's king, and then its pieces.
type Squares = ArrayVec<Square, 3>;

pub struct Ending {
    /// The king, and then the pieces.
    kinds: Vec<Kind>,
    /// With the attacker to move: where the bare king may stand, and where it is lost.
    pub legal: Vec<Bitboard>,
    pub won: Vec<Bitboard>,
    /// With the defender to move, by entry and square: in how many moves it is mated.
    pub moves_to_mate: Vec<[u8; 64]>,
    /// How many positions with the attacker to move are mates in one, in two, and so on.
    pub mates: Vec<u64>,
    /// What is left when each of the pieces is taken, if that is more than the king.
    remains: Vec<Self>,
}

impl Ending {
    /// Works backward from the mates, one move in each round.
    pub fn solve(pieces: &[Kind]) -> Self {
        let entries = Symmetry::GAPS.len() << (6 * (pieces.len() + 1));
        let others = pieces.iter().rev().filter(|_| pieces.len() > 1);
        let mut ending = Self {
            kinds: [&[Kind::King], pieces].concat(),
            legal: Vec::new(),
            won: vec![Bitboard::EMPTY; entries],
            moves_to_mate: vec![[NO_MATE; 64]; entries],
            mates: Vec::new(),
            remains: others.map(|&kind| Self::solve(&[kind])).collect(),
        };
        ending.legal =
            ending.for_all(|gap, squares| stands(gap, squares) & !ending.reach(gap, squares));
        let (mut lost, mut total) = (vec![Bitboard::EMPTY; entries], 0);
        for round in 0..NO_MATE {
            let now = ending.for_all(|gap, squares| ending.losses(gap, squares, round));
            for ((distances, &now), before) in ending.moves_to_mate.iter_mut().zip(&now).zip(lost) {
                (now & !before)
                    .into_iter()
                    .for_each(|bare_king| distances[bare_king.index()] = round);
            }
            lost = now;
            ending.won = ending.for_all(|gap, squares| ending.wins(gap, squares, &lost));
            let won = positions(&ending.won);
            ending.mates.push(won - std::mem::replace(&mut total, won));
            let may_follow = |rest: &Self| usize::from(round) < rest.mates.len();
            if ending.mates.last() == Some(&0) && !ending.remains.iter().any(may_follow) {
                break;
            }
        }
        let longest = ending.mates.iter().rposition(|&count| count > 0);
        ending.mates.truncate(longest.map_or(0, |index| index + 1));
        ending
    }

    /// Moves to mate with the defender to move. `squares` are those of the king and then the
    /// pieces.
    pub fn distance(&self, gap: Section, squares: &[Square], bare_king: Square) -> u8 {
        let symmetry = Symmetry::of(gap);
        let squares = squares.iter().map(|&square| symmetry.apply(square)).collect();
        self.moves_to_mate[entry(symmetry.gap, &squares)][symmetry.apply(bare_king).index()]
    }

    /// One result for each entry. Those whose pieces overlap each other or the gap get none.
    fn for_all(&self, result: impl Fn(usize, &Squares) -> Bitboard + Sync) -> Vec<Bitboard> {
        let count = self.kinds.len();
        let of_entry = |entry: usize| {
            let squares =
                (0..count).rev().map(|index| Square::from_index(entry >> (6 * index))).collect();
            let gap = entry >> (6 * count);
            let fits = blockers(gap, &squares).len() as usize == 4 + count;
            if fits { result(gap, &squares) } else { Bitboard::EMPTY }
        };
        (0..self.won.len()).into_par_iter().map(of_entry).collect()
    }

    /// What the pieces attack or guard, also through the bare king.
    fn reach(&self, gap: usize, squares: &Squares) -> Bitboard {
        let attacked =
            |(&kind, &from)| attacks::of(Color::White, kind, from, blockers(gap, squares));
        self.kinds.iter().zip(squares).map(attacked).fold(Bitboard::EMPTY, |all, more| all | more)
    }

    /// Where the bare king is `lost` after some move of the attacker.
    fn wins(&self, gap: usize, squares: &Squares, lost: &[Bitboard]) -> Bitboard {
        let (here, blockers, mut wins) =
            (entry(gap, squares), blockers(gap, squares), Bitboard::EMPTY);
        for (shift, (&kind, &from)) in (0..).step_by(6).zip(self.kinds.iter().zip(squares).rev()) {
            for to in attacks::of(Color::White, kind, from, blockers) & !blockers {
                wins |= lost[here ^ (from.index() ^ to.index()) << shift];
            }
        }
        wins & self.legal[here]
    }

    /// Where the bare king, to move, is mated within `moves`.
    fn losses(&self, gap: usize, squares: &Squares, moves: u8) -> Bitboard {
        let (here, reach) = (entry(gap, squares), self.reach(gap, squares));
        let (mut steps, mut escapes) = (self.legal[here], self.legal[here] & !self.won[here]);
        for (index, &square) in
            squares.iter().enumerate().filter(|&(index, &it)| index > 0 && !reach.has(it))
        {
            let mut rest = squares.clone();
            rest.remove(index);
            let is_lost = |ending: &Self| ending.is_won_within(gap, &rest, square, moves);
            steps |= square.bitboard();
            if !self.remains.get(index - 1).is_some_and(is_lost) {
                escapes |= square.bitboard();
            }
        }
        let (mut can_move, mut holds) = (attacks::kings(steps), attacks::kings(escapes));
        for slide in Slide::all(Symmetry::GAPS[gap]) {
            let symmetry = Symmetry::of(slide.named);
            let carry = |square: &Square| symmetry.apply(slide.shift(square.bitboard()).lowest());
            let there = entry(symmetry.gap, &squares.iter().map(carry).collect());
            let before = |squares| back(gap, slide.named).shift(symmetry.undo(squares));
            can_move |= before(self.legal[there]);
            holds |= before(self.legal[there] & !self.won[there]);
        }
        stands(gap, squares) & (can_move | reach) & !holds
    }

    /// With the attacker to move.
    fn is_won_within(&self, gap: usize, squares: &Squares, bare_king: Square, moves: u8) -> bool {
        let blockers = blockers(gap, squares);
        let is_quick = |index: usize| {
            let targets = attacks::of(Color::White, self.kinds[index], squares[index], blockers);
            (targets & !blockers).into_iter().any(|to| {
                let mut after = squares.clone();
                after[index] = to;
                self.moves_to_mate[entry(gap, &after)][bare_king.index()] < moves
            })
        };
        self.won[entry(gap, squares)].has(bare_king) && (0..squares.len()).any(is_quick)
    }
}

/// How many positions all entries hold. A gap at the edge stands for twice as many as the others.
pub fn positions(entries: &[Bitboard]) -> u64 {
    let count = |entries: &[Bitboard]| entries.iter().map(|it| u64::from(it.len())).sum::<u64>();
    let by_gap = entries.chunks(entries.len() / Symmetry::GAPS.len()).map(count);
    by_gap.zip([4, 8, 4]).map(|(count, places)| count * places).sum()
}

fn entry(gap: usize, squares: &Squares) -> usize {
    squares.iter().fold(gap, |entry, square| 64 * entry + square.index())
}

fn blockers(gap: usize, squares: &Squares) -> Bitboard {
    squares.iter().fold(Symmetry::GAPS[gap].squares(), |all, square| all | square.bitboard())
}

/// Where the bare king can stand when it is to move.
fn stands(gap: usize, squares: &Squares) -> Bitboard {
    !(blockers(gap, squares) | attacks::king(squares[0]))
}

/// The slide that takes back the one of the section `named`.
const fn back(gap: usize, named: Section) -> Slide {
    Slide::new(Symmetry::GAPS[gap], named)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_has_the_queens_table_as_it_is_solved_here() {
        let shipped = include_bytes!("../../../../src/eval/gap/queen.dtm");
        assert!(Ending::solve(&[Kind::Queen]).moves_to_mate.concat() == shipped);
        assert_eq!(Ending::solve(&[Kind::Rook]).mates.len(), 1);
    }
}
