//! Handcrafted evaluations as sums of named terms, in a form that a tuner can fit.
//!
//! An evaluation only counts: it tells a [`Tally`] how often each term applies to each side. The
//! tally may multiply by the weights (to play), keep the counts (to tune), or group them (to
//! explain).

use crate::board::Color;
use crate::games::Rules;

/// The phase of a position with all pieces; 0 is the phase of a bare ending.
pub const FULL_PHASE: i32 = 24;
/// The scale of an ending that is as good as its terms say; 0 is a dead draw.
pub const FULL_SCALE: i32 = 64;

/// A term's worth in centipawns, in the middlegame and in the endgame.
pub type Weight = (i16, i16);

/// A named run of terms, such as one for each square.
#[derive(Clone, Copy, Debug)]
pub struct TermGroup {
    pub name: &'static str,
    pub len: usize,
}

/// Declares a constant for the first term of each group, `GROUPS`, and `TERM_COUNT`.
macro_rules! term_groups {
    ($($(#[$doc:meta])* $name:ident: $len:expr,)+) => {
        pub const GROUPS: &[$crate::eval::terms::TermGroup] =
            &[$($crate::eval::terms::TermGroup { name: stringify!($name), len: $len }),+];
        term_numbers!(0; $($(#[$doc])* $name: $len,)+);
    };
}

pub trait Tally {
    /// Notes that `term` applies `count` times in favour of `side`.
    fn add(&mut self, side: Color, term: usize, count: i32);
}

/// How the middlegame and endgame sums are mixed in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Taper {
    /// 0 to [`FULL_PHASE`].
    pub phase: i32,
    /// By side: how much of its endgame lead counts, 0 to [`FULL_SCALE`].
    pub scale: [i32; 2],
}

impl Taper {
    /// Mixes two sums that are from White's side.
    #[inline(always)]
    pub fn blend(self, middlegame: i32, endgame: i32) -> i32 {
        let endgame = endgame * self.scale[usize::from(endgame < 0)] / FULL_SCALE;
        (middlegame * self.phase + endgame * (FULL_PHASE - self.phase)) / FULL_PHASE
    }
}

/// A handcrafted evaluation of one game.
pub trait Terms {
    type Position: Rules;

    const GROUPS: &'static [TermGroup];
    /// One for each term of each group, in order. The tuner writes the file that holds them.
    const WEIGHTS: &'static [Weight];

    fn count(position: &Self::Position, tally: &mut impl Tally) -> Taper;

    /// Centipawns for the side to move.
    #[inline(always)]
    fn score(position: &Self::Position) -> i32 {
        Self::score_before(position, &mut ())
    }

    /// As [`Self::score`], while a `witness` is told of each term too.
    #[inline(always)]
    fn score_before(position: &Self::Position, witness: &mut impl Tally) -> i32 {
        let mut sum = WeightedSum { weights: Self::WEIGHTS, middlegame: 0, endgame: 0, witness };
        let for_white = Self::count(position, &mut sum).blend(sum.middlegame, sum.endgame);
        position.side_to_move().pick(for_white, -for_white)
    }

    /// A table of what each group gives to each side.
    fn table(position: &Self::Position) -> Vec<String> {
        let mut counts = Counts(vec![[0; 2]; Self::WEIGHTS.len()]);
        let taper = Taper { scale: [FULL_SCALE; 2], ..Self::count(position, &mut counts) };
        let mut terms = counts.0.iter().zip(Self::WEIGHTS);
        let mut lines = vec![format!("{:<24}{:>8}{:>8}{:>8}", "Term", "White", "Black", "Net")];
        for group in Self::GROUPS {
            let group_terms: Vec<_> = terms.by_ref().take(group.len).collect();
            let [white, black] = [0, 1].map(|side| {
                let sum = |half: fn(&Weight) -> i16| {
                    let products = group_terms.iter().map(|(n, w)| n[side] * i32::from(half(w)));
                    products.sum()
                };
                taper.blend(sum(|weight| weight.0), sum(|weight| weight.1))
            });
            let name = group.name.to_lowercase().replace('_', " ");
            lines.push(format!("{name:<24}{white:>8}{black:>8}{:>8}", white - black));
        }
        let score = Self::score(position);
        let for_white = position.side_to_move().pick(score, -score);
        lines.push(format!("Handcrafted evaluation: {for_white:+} cp for White"));
        lines
    }
}

struct WeightedSum<'a, T> {
    witness: &'a mut T,
    weights: &'a [Weight],
    middlegame: i32,
    endgame: i32,
}

impl Tally for () {
    #[inline(always)]
    fn add(&mut self, _side: Color, _term: usize, _count: i32) {}
}

impl<T: Tally> Tally for WeightedSum<'_, T> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: usize, count: i32) {
        self.witness.add(side, term, count);
        let (count, (middlegame, endgame)) = (side.pick(count, -count), self.weights[term]);
        self.middlegame += count * i32::from(middlegame);
        self.endgame += count * i32::from(endgame);
    }
}

/// How often each term applies to White and to Black.
pub struct Counts(pub Vec<[i32; 2]>);

impl Tally for Counts {
    fn add(&mut self, side: Color, term: usize, count: i32) {
        self.0[term][side.index()] += count;
    }
}
