//! Schachen.

mod counts;
mod hidden;
mod rulings;
mod slow;
mod tactics;
mod text;

use kachel::internals::games::schachen::{Schachen, parse_point};
use kachel::internals::games::{Point, Rules, StartOptions};

use crate::conformance::{Suite, conformance_tests};
use crate::support::{random_positions, suite};

const START: &str = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1";
const WHITES_VIEW: &str = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/??? ????????/???????? -/- 0 1";
const VECTORS: &str = include_str!("../../vectors/schachen.epd");

fn deal(deal: u32) -> Schachen {
    Schachen::start(StartOptions { deal, ..StartOptions::default() })
}

/// The positions of the vectors, but for those whose text has thousands of rows.
fn vector_positions() -> Vec<Schachen> {
    let positions = suite::<Schachen>(VECTORS).into_iter().map(|(position, _)| position);
    positions.filter(|position| position.fen().len() < 2000).collect()
}

/// Whole random games from fresh deals, and a few plies from each vector.
fn varied_positions(games: u32, plies: usize) -> Vec<Schachen> {
    let deals: Vec<_> = (0..games).map(deal).collect();
    [random_positions(&deals, 150, 1), random_positions(&vector_positions(), plies, 2)].concat()
}

/// A position's text with its corner moved.
fn shifted(text: &str, files: i32, ranks: i32) -> String {
    let mut fields: Vec<String> = text.split(' ').map(String::from).collect();
    let corner = parse_point(&fields[2]).unwrap();
    fields[2] = Point { file: corner.file + files, rank: corner.rank + ranks }.to_string();
    fields.join(" ")
}

/// A position's text with the colours swapped and the ranks reversed.
fn mirror(text: &str) -> String {
    let swap_case = |c: char| if c.is_ascii_alphabetic() { char::from(c as u8 ^ 0x20) } else { c };
    let mirror_field = |(index, field): (usize, &str)| match index {
        1 => String::from(if field == "w" { "b" } else { "w" }),
        2 | 6 | 7 => field.to_owned(),
        _ => field.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap_case).collect(),
    };
    text.split(' ').enumerate().map(mirror_field).collect::<Vec<String>>().join(" ")
}

conformance_tests!(Suite {
    positions: varied_positions(3, 1),
    chess960: false,
    mirror,
    moves_tried: 4
});
