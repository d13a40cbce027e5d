//! Positions and moves as text, good and bad.

use kachel::internals::games::gap::{Gap, Section};
use kachel::internals::games::{Rules, StartOptions};

use super::{START, START_AT_7};
use crate::support::{assert_positions_refused, notation, position, read_notation};

const TWO_PROMOTIONS: &str = "4**2/4**2/4PPk1/8/8/8/8/7K w - - 0 1";
const TWO_LONG_CASTLINGS: &str = "7k/7p/8/R3K3/8/8/2**4/2**R3 w e1a5 - 0 1";

#[test]
fn the_gap_starts_where_the_option_says() {
    let start = |gap_start| Gap::start(StartOptions { gap_start, ..StartOptions::default() });
    assert_eq!([start(11), start(7)], [position(START), position(START_AT_7)]);
}

#[test]
fn sections_are_numbered_from_the_north_west() {
    let corner = |number| Section::numbered(number).map(|section| section.corner().to_string());
    let corners = [0, 1, 4, 11, 13, 16, 17].map(|number| corner(number).unwrap_or_default());
    assert_eq!(corners, ["", "a7", "g7", "e3", "a1", "g1", ""]);
    assert!((1..=16).all(|number| Section::numbered(number).unwrap().number() == number));
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    assert_positions_refused::<Gap>(&[
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1", "no gap"),
        ("4k3/8/8/8/3**3/3**3/8/4K3 w - - 0 1", "d3e3d4e4 is not one of the 16 sections"),
        ("4k3/8/8/4**2/4**2/8/8/4K3 w - - 0 1", "not one of the 16 sections"),
        ("4k3/8/8/8/8/****4/8/4K3 w - - 0 1", "not one of the 16 sections"),
        ("4k3/8/8/8/4**2/4*3/8/4K3 w - - 0 1", "one gap of 4 squares ('*'), but it has 3"),
        ("4k3/8/8/8/**2**2/**2**2/8/4K3 w - - 0 1", "but it has 8"),
        ("P3k3/8/8/8/4**2/4**2/8/4K3 w - - 0 1", "pawn on a8 stands on its last rank"),
        ("4k3/8/8/8/4**2/4**2/8/p3K3 w - - 0 1", "pawn on a1 stands on its last rank"),
        ("8/8/8/8/4**2/4**2/8/4K3 w - - 0 1", "Black has no king"),
        ("4k3/8/8/4R3/4**2/4**2/8/4K3 w - - 0 1", "Black is in check"),
        ("4k3/8/8/8/4**2/4**2/8/R3K3 w a - 0 1", "castling field"),
        ("4k3/8/8/8/4**2/4**2/8/R3K3 w a1h - 0 1", "castling field"),
        ("4k3/8/8/8/4**2/4**2/8/R3K3 w aé1 - 0 1", "castling field"),
        ("4k3/8/8/8/4**2/4**2/P7/4K3 w - - 0 1 a2b2", "no pawn stands on b2"),
        ("4k3/8/8/8/4**2/4**2/P7/4K3 w - - 0 1 a9", "unmoved pawns field"),
        ("4k3/8/8/8/4**2/4**2/P7/4K3 w - - 0 1 a2 a2", "unexpected 'a2'"),
    ]);
}

#[test]
fn claims_that_the_board_contradicts_are_dropped_with_a_note() {
    for (claims, kept, note) in [
        ("KQ - 0 1", "Q - 0 1", "castling right K"),
        ("Qk - 0 1", "Q - 0 1", "castling right k"),
        ("a1e3 - 0 1", "Q - 0 1", "castling right e3"),
        ("e1h8 - 0 1", "h8 - 0 1", "castling right e1"),
        ("- a6 0 1", "- - 0 1", "en passant square a6"),
        ("- e3 0 1", "- - 0 1", "en passant square e3"),
        ("- d8 0 1", "- - 0 1", "en passant square d8"),
        ("- d6 0 1 d5", "- - 0 1 d5", "en passant square d6"),
    ] {
        let text = |claims| format!("3k3r/8/8/2Pp4/4**2/4**2/8/R3K3 w {claims}");
        let parsed = Gap::parse(&text(claims), false).unwrap();
        assert_eq!(parsed.position.fen(), text(kept));
        assert!(matches!(&parsed.dropped[..], [only] if only.contains(note)), "{parsed:?}");
    }
}

#[test]
fn the_long_forms_of_the_fields_read_like_the_short_ones() {
    let pawns = "a2b2c2d2e2f2g2h2a7b7c7d7e7f7g7h7";
    let long = format!("{} {pawns}", START.replace("KQkq", "h8A1h1a8"));
    assert_eq!(position::<Gap>(&long).fen(), START);
    let no_taker = "4k3/8/8/3p4/4**2/4**2/8/4K3 w - d6 0 1";
    assert_eq!(position::<Gap>(no_taker).fen(), no_taker.replace("d6", "-"));
}

#[test]
fn a_record_names_the_section_and_its_direction() {
    for (start, uci, written) in [
        (START_AT_7, "e3e5", "[11]↑"),
        (START, "e5e3", "[7]↓"),
        (START, "c3e3", "[10]→"),
        (START, "g3e3", "[12]←"),
        (TWO_PROMOTIONS, "e5e7rn", "[7]↑=RN+"),
        ("k7/8/8/8/7K/2pp4/2**4/2**4 w - - 0 1", "c3c1", "[10]↓"),
        ("6k1/8/8/4R3/**6/**6/8/4K3 w e5 - 0 1", "e1e3", "O-O-O"),
        ("6k1/8/**6/**6/8/1R2K3/8/8 w b3 - 0 1", "e3c3", "O-O"),
        (TWO_LONG_CASTLINGS, "e5c5", "Kc5"),
        ("k1Qp4/8/8/8/4**2/4**2/8/7K b - c7 0 1", "d8c7", "dxc7"),
    ] {
        assert_eq!(notation::<Gap>(start, uci), written);
    }
}

#[test]
fn arrows_may_be_typed_as_signs_or_letters() {
    for (spellings, uci) in [
        (["[15]^", "[15]U", "[15]u!"], "e1e3"),
        (["[7]v", "[7]D", "[7]V"], "e5e3"),
        (["[9]>", "[9]R", "[9]→?!"], "a3e3"),
        (["[12]<", "[12]L", "[12]l"], "g3e3"),
    ] {
        assert_eq!(spellings.map(|text| read_notation::<Gap>(START, text)), [uci; 3]);
    }
    assert_eq!(read_notation::<Gap>(TWO_PROMOTIONS, "[7]U=QN+"), "e5e7qn");
}

#[test]
fn bad_moves_are_refused_with_their_cause() {
    for (start, text, cause) in [
        (START, "a1e3", "section 13 is not in the row or column of the gap at 11"),
        (START, "[6]→", "section 6 is not in the row or column of the gap at 11"),
        (START, "[11]↑", "section 11 is the gap"),
        (START, "e3e3", "section 11 is the gap"),
        (START, "[7]↑", "section 7 slides ↓"),
        (START, "[17]↑", "sections run from 1 to 16"),
        (START, "[7]", "is not a move"),
        (START, "e2e4", "no piece lands in the gap"),
        (START, "e4", "e4 lies in the gap"),
        (START, "c3c5", "a slide ends on the gap's square e3"),
        (START, "e1e3q", "promotes no pawn"),
        (TWO_PROMOTIONS, "e5e7q", "promotes two pawns"),
        (TWO_PROMOTIONS, "e5e7qk", "promotes two pawns"),
        ("2**3k/2**4/2P5/8/8/8/8/7K w - - 0 1", "[6]↑", "promotes one pawn"),
        ("k3r3/8/8/8/4**2/4**2/8/4K3 w - - 0 1", "c3e3", "leaves White's king in check"),
        (TWO_LONG_CASTLINGS, "O-O-O", "ambiguous"),
    ] {
        let message = read_notation::<Gap>(start, text);
        assert!(message.contains(cause), "{text}: {message}");
    }
}
