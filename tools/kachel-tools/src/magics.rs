//! Finds the magic numbers of bishops and rooks, by trying sparse random numbers.

use std::fmt::Write as _;
use std::io::Write as _;

use anyhow::Result;
use kachel::internals::board::magic::{Slider, subsets};
use kachel::internals::board::zobrist::scramble;
use kachel::internals::board::{Bitboard, Square};

pub fn run() -> Result<()> {
    Ok(std::io::stdout().write_all(source()?.as_bytes())?)
}

fn source() -> Result<String> {
    let mut text =
        String::from("//! The magic numbers by square, as `kachel-tools magics` prints them.\n");
    for (name, slider) in [("BISHOP", Slider::Bishop), ("ROOK", Slider::Rook)] {
        writeln!(text, "\n#[rustfmt::skip]\npub const {name}_MULTIPLIERS: [u64; 64] = [")?;
        for from in Bitboard::FULL {
            let number = find(slider, from);
            let groups = [48, 32, 16, 0].map(|shift| format!("{:04x}", number >> shift & 0xffff));
            let before = if from.index() % 4 == 0 { "    " } else { " " };
            let after = if from.index() % 4 == 3 { "\n" } else { "" };
            write!(text, "{before}0x{},{after}", groups.join("_"))?;
        }
        text.push_str("];\n");
    }
    Ok(text)
}

/// The first number that gives no two blocker sets one index, unless they have the same attacks.
fn find(slider: Slider, from: Square) -> u64 {
    let mask = slider.mask(from);
    let cases: Vec<_> = subsets(mask).map(|it| (it, slider.walk(from, Bitboard(it)))).collect();
    // Each slot remembers the number that filled it, so the table never has to be cleared.
    let mut slots = vec![(0, Bitboard::EMPTY); cases.len()];
    let mut is_magic = |number: u64| {
        cases.iter().all(|&(blockers, attacks)| {
            let slot = &mut slots[(blockers.wrapping_mul(number) >> mask.count_zeros()) as usize];
            let (filled_by, earlier) = std::mem::replace(slot, (number, attacks));
            filled_by != number || earlier == attacks
        })
    };
    let mut counter = 0;
    loop {
        // Numbers with few bits are far more often magic.
        let number = scramble(counter) & scramble(counter + 1) & scramble(counter + 2);
        // A cheap first test: the mask must reach most of the top bits.
        if (mask.wrapping_mul(number) >> 56).count_ones() >= 6 && is_magic(number) {
            return number;
        }
        counter += 3;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_engines_numbers_are_those_that_are_found() {
        let shipped = include_str!("../../../src/board/magic/multipliers.rs");
        assert!(super::source().unwrap().lines().eq(shipped.lines()));
    }
}
