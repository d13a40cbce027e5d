//! Squares, positions and turns as text, and what is said about bad text.

use kachel::internals::games::schachen::{Schachen, parse_point};
use kachel::internals::games::{Point, Rules};

use super::{START, WHITES_VIEW, deal, shifted};
use crate::support::{assert_positions_refused, notation, position, read_notation};

#[test]
fn squares_read_as_they_are_written() {
    for file in (-800..800).chain([-20_000, 20_000]) {
        let point = Point { file, rank: 3 - file };
        assert_eq!(parse_point(&point.to_string()), Some(point));
    }
    assert_eq!(parse_point("_a0"), Some(Point { file: 0, rank: 0 }));
    assert_eq!(parse_point("AA-12"), Some(Point { file: 27, rank: -12 }));
    for bad in ["", "a", "1", "_1", "a-", "a+1", "a1 ", "é1", "zzzzzzzzzzzz1", "a99999999999"] {
        assert_eq!(parse_point(bad), None, "{bad}");
    }
}

#[test]
fn deals_never_change() {
    let stocks = |seed| deal(seed).fen().split(' ').collect::<Vec<_>>()[3..5].join(" ");
    assert_eq!(deal(0).fen(), START);
    assert_eq!(
        [1, 2, 2_147_483_647].map(stocks),
        ["QBP/bnp PPRBRNNP/rqbppnrp", "PPP/qrp RQPRBNBN/rnppbnpb", "RBP/bpp QNPRNBPP/nqrpbrnp"]
    );
}

#[test]
fn deals_are_valid_and_even() {
    let deals: Vec<_> = (1..=2200).map(|seed| deal(seed).fen()).collect();
    assert!(deals.iter().all(|text| position::<Schachen>(text).fen() == *text));
    // Three of eleven tiles are dealt, so 600 of each side's hands should hold the queen.
    for queen in ["c2 Q", "/q"] {
        let holds = |text: &&String| text[..34].contains(queen);
        assert!((530..670).contains(&deals.iter().filter(holds).count()), "{queen}");
    }
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    let cases = [
        ("QNP/", "QN/", "White's tiles add up to 15, not 16"),
        ("-/-", "-/q", "Black's tiles add up to 17, not 16"),
        ("QNP/", "QQP/", "White has more queens than the 1"),
        ("PPPP/", "RRRP/", "White has more rooks than the 2"),
        ("QNP/rbp B", "QN/rbp PB", "White's hand has 2 tiles"),
        ("QNP/rbp B", "QNPB/rbp ", "White's hand has 4 tiles"),
        ("QNP/", "KNP/", "White cannot have 'K'"),
        ("/rbp", "/RBP", "Black cannot have 'R'"),
        ("BPR/pnqprbnp -/", "BP/pnqprbnp ?/", "White cannot have '?'"),
        ("QNP/rbp", "QNP", "bad hands field"),
        ("1k2", "4", "Black has no king"),
        ("1K2", "1KK1", "White has more than one king"),
        ("/4/4/", "/4/5/", "rank 4 has 5 squares"),
        ("/4/4/", "/4/99999999999/", "far too many"),
        ("/4/4/", "/4/3é/", "is no tile"),
        ("c2", "c19996", "past the limit of 20000"),
        ("c2", "_acoh2", "past the limit of 20000"),
        ("c2", "c-99999999999", "bad corner field"),
        ("pppp/4/4/PPPP", "Pppp/p3/4/1PPP", "Black is in check"),
        (" -/- 0 1", "", "no lost field"),
        ("0 1", "0 1 x", "unexpected 'x'"),
    ];
    for (old, new, cause) in cases {
        assert_positions_refused::<Schachen>(&[(&START.replacen(old, new, 1), cause)]);
    }
    assert!(Schachen::parse(&START.replace("c2", "c19995"), false).is_ok());
}

#[test]
fn bad_turns_are_refused_with_their_cause() {
    let cases = [
        ("e3e4,R@e3", "White cannot have a rook in hand"),
        ("e3e4,K@e3", "White cannot have a king in hand"),
        ("e3e4,N@d2", "d2 is not an empty square directly behind"),
        ("e3e4,P@e5", "e5 is not an empty square directly beside"),
        ("e3e5", "the pawn on e3 cannot go to e5"),
        ("d2d1", "d1 touches no other tile"),
        ("e4e5", "White has no tile on e4"),
        ("Ne3-e4", "White has no knight on e3"),
        ("e3e4q", "a pawn promotes on the enemy king's rank"),
        ("N@e2", "is not a move"),
        ("e3e4,", "is not a move"),
        ("e3e4,N@e3,P@g3", "is not a move"),
    ];
    for (text, cause) in cases {
        let message = read_notation::<Schachen>(START, text);
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn records_mark_the_tile_captures_promotions_and_checks() {
    let promotion = "kp2/2Pp/4/4/P3/K3 w d2 P/- -/- QRRBBNNPPPPP/qrrbbnnpppppp 0 60";
    let mate = "pkrP/1p2/1P2/4/1P2/1K2 w c2 N/- -/- QRRBBNPPPPP/qrbbnnpppppp 0 30";
    assert_eq!(notation::<Schachen>(WHITES_VIEW, "e3e4,N@e3"), "e3-e4,N@e3");
    assert_eq!(notation::<Schachen>(promotion, "f6e7q,P@e3"), "f6xe7=Q,P@e3+");
    assert_eq!(notation::<Schachen>(mate, "d2c2,N@f6"), "Kd2-c2,N@f6#");
}

#[test]
fn the_x_file_and_negative_ranks_are_no_separators() {
    let start = "kp2/2Pp/4/4/P3/K3 w d2 -/- -/- QRRBBNNPPPPPP/qrrbbnnpppppp 0 60";
    let start = shifted(start, 19, -9);
    assert_eq!(notation::<Schachen>(&start, "y-3x-2"), "y-3xx-2");
    for text in ["y-3xx-2", "y-3x-2", "Py-3xx-2", "Y-3X-2!?"] {
        assert_eq!(read_notation::<Schachen>(&start, text), "y-3x-2");
    }
    assert_eq!(read_notation::<Schachen>(&start, "Kw-7-x-7"), "w-7x-7");
}

#[test]
fn a_diagram_leaves_out_long_empty_runs() {
    let start = "300k/299p1/301/KP299 w _a-1 N/? -/- QRRBBNPPPPPPP/qrrbbnnpppppp 0 30";
    let lines = [
        " 2   .  .  ~  .  k",
        " 1   .  .  ~  p  .",
        " 0   .  .  ~  .  .",
        "-1   K  P  ~  .  .",
        "    _a  a  ~ km kn",
        "White: hand N, 0 in the deck, lost QRRBBNPPPPPPP",
        "Black: hand ?, 0 in the deck, lost qrrbbnnpppppp",
    ];
    assert_eq!(position::<Schachen>(start).diagram(), lines.join("\n"));
}
