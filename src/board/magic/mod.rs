//! The attacks of bishops and rooks, by magic bitboards.
//!
//! Multiplying the blockers by a square's magic number gathers them in the top bits, which then
//! index a table. The usual table holds a bitboard in each of its 107,648 entries, and those
//! 841 KiB push the network out of the cache. But only 6,328 attack sets are distinct. So here an
//! entry is one byte, which picks one of its square's attack sets, and all tables together have
//! 158 KiB. They are built at compile time.

mod multipliers;

use super::attacks::ray;
use super::{Bitboard, Square};
use multipliers::{BISHOP_MULTIPLIERS, ROOK_MULTIPLIERS};

const ENTRIES: usize = 107_648;
const ATTACK_SETS: usize = 6_328;

static TABLES: Tables = Tables::new();

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    attacks(Slider::Bishop, from, occupied)
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    attacks(Slider::Rook, from, occupied)
}

#[inline(always)]
fn attacks(slider: Slider, from: Square, occupied: Bitboard) -> Bitboard {
    let magic = &TABLES.magics[slider as usize][from.index()];
    let index = (occupied.0 & magic.mask).wrapping_mul(magic.multiplier) >> magic.shift;
    // SAFETY: `Tables::new` gives each square an entry for every index that its shift can leave, and
    // each entry holds the number of one of that square's attack sets. It asserts that all fit.
    unsafe {
        let number = *TABLES.entries.get_unchecked(magic.first_entry as usize + index as usize);
        *TABLES.attack_sets.get_unchecked(usize::from(magic.first_set) + usize::from(number))
    }
}

#[derive(Clone, Copy)]
pub enum Slider {
    Bishop,
    Rook,
}

impl Slider {
    /// As (files, ranks).
    const fn steps(self) -> [(i8, i8); 4] {
        match self {
            Self::Bishop => [(1, 1), (1, -1), (-1, -1), (-1, 1)],
            Self::Rook => [(0, 1), (1, 0), (0, -1), (-1, 0)],
        }
    }

    /// The attacks, found by walking along each ray.
    pub const fn walk(self, from: Square, blockers: Bitboard) -> Bitboard {
        let [a, b, c, d] = self.steps();
        let one_half = ray(from, a, blockers).0 | ray(from, b, blockers).0;
        Bitboard(one_half | ray(from, c, blockers).0 | ray(from, d, blockers).0)
    }

    /// The squares on which a blocker matters. The last square of a ray never does.
    pub const fn mask(self, from: Square) -> u64 {
        let ranks = Bitboard::BACK_RANKS.0 & !Bitboard::rank(from.rank()).0;
        let files = (Bitboard::file(0).0 | Bitboard::file(7).0) & !Bitboard::file(from.file()).0;
        self.walk(from, Bitboard::EMPTY).0 & !(ranks | files)
    }
}

/// How to look up the attacks of one slider on one square.
#[derive(Clone, Copy)]
struct Magic {
    mask: u64,
    multiplier: u64,
    first_entry: u32,
    first_set: u16,
    shift: u8,
}

struct Tables {
    /// By slider and square.
    magics: [[Magic; 64]; 2],
    /// The number of an attack set, counted from the first one of the square.
    entries: [u8; ENTRIES],
    attack_sets: [Bitboard; ATTACK_SETS],
}

impl Tables {
    #[expect(clippy::large_stack_arrays, reason = "it runs at compile time")]
    const fn new() -> Self {
        let blank = Magic { mask: 0, multiplier: 0, first_entry: 0, first_set: 0, shift: 0 };
        let mut tables = Self {
            magics: [[blank; 64]; 2],
            entries: [0; ENTRIES],
            attack_sets: [Bitboard::EMPTY; ATTACK_SETS],
        };
        let (mut first_entry, mut first_set, mut index) = (0, 0, 0);
        while index < 128 {
            let (slider, multipliers) = match index / 64 {
                0 => (Slider::Bishop, &BISHOP_MULTIPLIERS),
                _ => (Slider::Rook, &ROOK_MULTIPLIERS),
            };
            let from = Square::from_index(index);
            let (mask, multiplier) = (slider.mask(from), multipliers[from.index()]);
            let shift = mask.count_zeros() as u8;
            let magic = Magic { mask, multiplier, first_entry, first_set, shift };
            tables.magics[slider as usize][from.index()] = magic;
            first_set += tables.fill(slider, from, magic);
            first_entry += 1 << mask.count_ones();
            index += 1;
        }
        assert!(first_entry as usize == ENTRIES && first_set as usize == ATTACK_SETS);
        tables
    }

    /// Fills in one square's attack sets and entries, and returns the number of those sets.
    ///
    /// The compiler interprets this code slowly. So it does not walk the rays for each set of
    /// blockers, but goes through the attack sets, and through the blockers that give each of them.
    const fn fill(&mut self, slider: Slider, from: Square, magic: Magic) -> u16 {
        let [a, b, c, d] = slider.steps();
        let rays = [Ray::new(from, a), Ray::new(from, b), Ray::new(from, c), Ray::new(from, d)];
        let sets = rays[0].ends * rays[1].ends * rays[2].ends * rays[3].ends;
        let mut set = 0;
        while set < sets {
            // The set's number has a digit for each ray, which says where that ray ends.
            let (mut attacks, mut nearest, mut digits, mut index) = (0, 0, set, 0);
            while index < 4 {
                let ray = &rays[index];
                attacks |= ray.up_to[digits % ray.ends];
                nearest |= ray.squares[digits % ray.ends] & magic.mask;
                digits /= ray.ends;
                index += 1;
            }
            self.attack_sets[magic.first_set as usize + set] = Bitboard(attacks);
            // Any blockers may stand behind the nearest ones. This counts down through them all.
            let hidden = magic.mask & !attacks;
            let mut behind = hidden;
            loop {
                let product = ((nearest | behind) as u128 * magic.multiplier as u128) as u64;
                let entry = magic.first_entry as usize + (product >> magic.shift) as usize;
                self.entries[entry] = set as u8;
                if behind == 0 {
                    break;
                }
                behind = (behind - 1) & hidden;
            }
            set += 1;
        }
        sets as u16
    }
}

/// The squares in one direction from a slider, nearest first.
struct Ray {
    squares: [u64; 7],
    /// Each square together with those before it.
    up_to: [u64; 7],
    /// In how many places the ray can end. One that leaves the board at once counts as one.
    ends: usize,
}

impl Ray {
    const fn new(from: Square, step: (i8, i8)) -> Self {
        let mut found = Self { squares: [0; 7], up_to: [0; 7], ends: 1 };
        let (mut next, mut passed, mut index) = (ray(from, step, Bitboard::FULL), 0, 0);
        while next.any() {
            passed |= next.0;
            (found.squares[index], found.up_to[index], found.ends) = (next.0, passed, index + 1);
            next = ray(next.lowest(), step, Bitboard::FULL);
            index += 1;
        }
        found
    }
}

/// Every subset of `mask`.
#[cfg(any(test, feature = "internals"))]
pub fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mask), move |subset| Some(subset.checked_sub(1)? & mask))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_stops_where_a_walk_does_for_any_blockers() {
        for slider in [Slider::Bishop, Slider::Rook] {
            for from in Bitboard::FULL {
                let mask = slider.mask(from);
                for blockers in subsets(mask).flat_map(|some| [some, some | !mask]).map(Bitboard) {
                    assert_eq!(attacks(slider, from, blockers), slider.walk(from, blockers));
                }
            }
        }
    }
}
