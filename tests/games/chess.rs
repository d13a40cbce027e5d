//! The rules and the text of chess and Chess960.

use kachel::Status;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, Searchable};

use crate::conformance::Suite;
use crate::support::{
    after, assert_positions_refused, is_legal, mirror_fen, notation, position, random_positions,
    read_notation, status_after,
};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PROMOTIONS: &str = "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N w - - 0 1";

fn suite(starts: &[Chess], chess960: bool) -> Suite<Chess> {
    let positions = random_positions(starts, 80, 7);
    Suite { positions, chess960, mirror: mirror_fen, moves_tried: 12 }
}

mod standard {
    use super::{KIWIPETE, PROMOTIONS, START, position, suite};

    crate::conformance::conformance_tests!(suite(
        &[START, KIWIPETE, PROMOTIONS].repeat(4).into_iter().map(position).collect::<Vec<_>>(),
        false
    ));
}

mod chess960 {
    use super::{Chess, Rules, suite};

    /// Starting positions, and the same with only kings, rooks and pawns, where castling is near.
    fn starts() -> Vec<Chess> {
        let full = (0..960).step_by(137).map(Chess::numbered_chess960);
        let thinned = full.clone().map(|start| {
            let text = start.fen();
            let (rows, rest) = text.split_once(' ').unwrap();
            let rows = rows.replace(['N', 'B', 'Q', 'n', 'b', 'q'], "1");
            Chess::parse(&format!("{rows} {rest}"), true).unwrap().position
        });
        full.chain(thinned).collect()
    }

    crate::conformance::conformance_tests!(suite(&starts(), true));
}

fn read_960(text: &str) -> Chess {
    let parsed = Chess::parse(text, true).unwrap();
    assert_eq!(parsed.dropped, [""; 0]);
    parsed.position
}

#[test]
fn counters_may_be_left_out() {
    let bare = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\tw  KQkq -";
    assert_eq!(position::<Chess>(bare).fen(), START);
}

#[test]
fn the_960_starts_differ_and_518_is_the_ordinary_one() {
    let starts: std::collections::HashSet<_> =
        (0..960).map(|number| Chess::numbered_chess960(number).fen()).collect();
    assert_eq!(starts.len(), 960);
    assert!(Chess::numbered_chess960(0).fen().starts_with("bbqnnrkr/"));
    assert_eq!(Chess::numbered_chess960(518).fen(), START.replace("KQkq", "HAha"));
}

#[test]
fn x_fen_and_shredder_fen_name_the_same_rooks() {
    let with_rights = |rights| read_960(&format!("1r2k1rr/8/8/8/8/8/8/RR2K2R w {rights} - 0 1"));
    assert_eq!(with_rights("KQkq"), with_rights("HAhb"));
    assert_eq!(with_rights("KBgq"), with_rights("HBgb"));
    assert_ne!(with_rights("Q").key(), with_rights("B").key());
}

#[test]
fn chess960_writes_castling_as_king_takes_rook() {
    let start = read_960("4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1");
    let castle = |uci| {
        let mv = start.parse_uci(uci).unwrap();
        (start.san(mv), start.play(mv).fen())
    };
    assert_eq!(castle("f1g1"), ("O-O".into(), "4k3/8/8/8/8/8/8/1R3RK1 b - - 1 1".into()));
    assert_eq!(castle("f1b1"), ("O-O-O".into(), "4k3/8/8/8/8/8/8/2KR2R1 b - - 1 1".into()));
}

#[test]
fn a_chess960_rook_that_shields_its_king_cannot_castle() {
    assert!(read_960("4k3/8/8/8/8/8/8/qR1K4 w B - 0 1").parse_uci("d1b1").is_err());
}

#[test]
fn claims_that_the_board_contradicts_are_dropped_with_a_note() {
    for (claims, kept, note) in [
        ("KQ -", "Q -", "castling right K"),
        ("Qk -", "Q -", "castling right k"),
        ("Q e6", "Q -", "en passant square e6"),
        ("Q d3", "Q -", "en passant square d3"),
    ] {
        let text = |claims| format!("3k3r/8/8/2Pp4/8/8/8/R3K3 w {claims} 0 1");
        let parsed = Chess::parse(&text(claims), false).unwrap();
        assert_eq!(parsed.position.fen(), text(kept));
        assert!(matches!(&parsed.dropped[..], [only] if only.contains(note)), "{parsed:?}");
    }
}

#[test]
fn en_passant_is_written_only_when_it_is_legal() {
    assert!(after::<Chess>(START, "e2e4").ends_with(" b KQkq - 0 1"));
    assert!(after::<Chess>(START, "e2e4 a7a6 e4e5 d7d5").ends_with(" w KQkq d6 0 3"));
    let clears_the_rank = "8/2p5/8/KP5r/8/8/8/7k b - - 0 1";
    assert_eq!(after::<Chess>(clears_the_rank, "c7c5"), "8/8/8/KPp4r/8/8/8/7k w - - 0 2");
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    assert_positions_refused::<Chess>(&[
        ("", "no board field"),
        ("4k3/8/8/8/8/8/8/4K3", "no side field"),
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", "White has no king"),
        ("3kk3/8/8/8/8/8/8/4K3 w - - 0 1", "Black has more than one king"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawn on a8"),
        ("4k3/8/8/8/8/8/8/P3K3 w - - 0 1", "pawn on a1"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "Black is in check"),
        ("8/8/8/8/8/8/4k3/4K3 w - - 0 1", "Black is in check"),
        ("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", "more than 16 pieces"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "expected 8 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w - - 0 1", "rank 8 does not have 8 squares"),
        ("4k2x/8/8/8/8/8/8/4K3 w - - 0 1", "'x' is no piece"),
        ("4k3/8/8/8/4**2/4**2/8/4K3 w - - 0 1", "sliding-gap"),
        ("4k3/8/8/8/8/8/8/4K3 white - - 0 1", "side field"),
        ("4k3/8/8/8/8/8/8/4K3 w X - 0 1", "castling field"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9 0 1", "en passant field"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "half-move clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999999999999", "move number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", "unexpected '2'"),
    ]);
}

#[test]
fn the_position_with_most_moves_has_218() {
    let most = position::<Chess>("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1");
    assert_eq!(most.legal_moves().len(), 218);
}

#[test]
fn castling_needs_a_safe_king_but_not_a_safe_rook() {
    for (attacker, short, long) in
        [("1r5k", true, true), ("2r4k", true, false), ("4r2k", false, false), ("5r1k", false, true)]
    {
        let start = format!("{attacker}/7p/8/8/8/8/8/R3K2R w KQ - 0 1");
        let allowed = (is_legal::<Chess>(&start, "e1g1"), is_legal::<Chess>(&start, "e1c1"));
        assert_eq!(allowed, (short, long), "{start}");
    }
}

#[test]
fn san_names_as_little_of_the_origin_as_it_can() {
    let queens = "1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1";
    for (start, uci, san) in [
        (queens, "e4e1", "Qee1"),
        (queens, "h1e1", "Q1e1"),
        (queens, "h4e1", "Qh4e1"),
        ("4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1", "g1e2", "Ne2"),
        (KIWIPETE, "e1c1", "O-O-O"),
        (KIWIPETE, "d5e6", "dxe6"),
        (PROMOTIONS, "b7c8q", "bxc8=Q+"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "Ra8#"),
    ] {
        assert_eq!(notation::<Chess>(start, uci), san);
    }
}

#[test]
fn san_is_read_as_people_write_it() {
    for (start, text, read) in [
        (KIWIPETE, "0-0", "e1g1"),
        (KIWIPETE, "Ne5xf7!?", "e5f7"),
        (KIWIPETE, "♘xf7", "e5f7"),
        (KIWIPETE, "g2-g4", "g2g4"),
        (PROMOTIONS, "b8N", "b7b8n"),
        ("4k3/8/8/2Pp4/8/8/8/4K3 w - d6 0 1", "cxd6e.p.", "c5d6"),
        ("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1", "ambiguous move 'Rd1': several legal moves fit"),
        (START, "e5", "illegal move 'e5': White has no such move"),
        (START, "hello", "'hello' is not a move"),
    ] {
        assert_eq!(read_notation::<Chess>(start, text), read);
    }
}

#[test]
fn a_bad_uci_move_names_its_cause() {
    let refusal = |start, text| position::<Chess>(start).parse_uci(text).unwrap_err().to_string();
    assert!(refusal(START, "e7e5").contains("White has no piece on e7"));
    assert!(refusal(PROMOTIONS, "b7b8").contains("a promotion ends in"));
    assert!(refusal(PROMOTIONS, "b7b8k").contains("a promotion ends in"));
    assert!(refusal(START, "e2e9").contains("is not a move"));
}

#[test]
fn each_ending_is_recognised() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8";
    for (start, moves, status) in [
        (START, "f2f3 e7e5 g2g4 d8h4", Status::Checkmate),
        ("k7/8/8/1Q6/8/8/8/K7 w - - 0 1", "b5b6", Status::Stalemate),
        ("k7/8/8/8/8/8/8/KR6 w - - 98 80", "b1c1", Status::Ongoing),
        ("k7/8/8/8/8/8/8/KR6 w - - 99 80", "b1c1", Status::FiftyMoves),
        ("k7/8/8/8/8/8/P7/KR6 w - - 99 80", "a2a3", Status::Ongoing),
        (START, shuffle, Status::Ongoing),
        (START, &format!("{shuffle} {shuffle}"), Status::Repetition),
        (START, "g1f3 g8f6 h1g1 f6g8 g1h1 g8f6 h1g1 f6g8 g1h1 g8f6", Status::Ongoing),
    ] {
        assert_eq!(status_after::<Chess>(start, moves), status, "{start} {moves}");
    }
}

#[test]
fn a_mate_on_the_hundredth_half_move_is_a_mate() {
    assert_eq!(status_after::<Chess>("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h8"), Status::Checkmate);
}

#[test]
fn material_is_insufficient_only_if_no_mate_exists() {
    for (rank, insufficient) in [
        ("8", true),
        ("2N5", true),
        ("1B1B1b2", true),
        ("1Bb5", false),
        ("2NN4", false),
        ("2Nn4", false),
        ("1BN5", false),
        ("2P5", false),
    ] {
        let status = status_after::<Chess>(&format!("k7/8/8/8/{rank}/8/8/K7 w - - 0 1"), "");
        assert_eq!(status == Status::InsufficientMaterial, insufficient, "{rank}");
    }
}

#[test]
fn an_exchange_counts_the_pieces_behind() {
    let wins_pawn = |start| {
        let start = position::<Chess>(start);
        start.see_ge(start.parse_uci("d2d5").unwrap(), 100)
    };
    assert!(wins_pawn("3r3k/8/8/3p4/8/8/3R4/K2R4 w - - 0 1"));
    assert!(!wins_pawn("3r3k/8/8/3p4/8/8/3R4/K7 w - - 0 1"));
}
