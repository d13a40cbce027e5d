//! Each level's traits, in positions that show one each. `kachel-tools levels` measures how often
//! they hold.

use kachel::Status;
use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;

use crate::support::{EASY, HARD, LOW_DIAL, NORMAL, Settings, ask, choices, engine, in_game};

const TRIES: u32 = 20;

/// How many of [`TRIES`] moves pass a test of the move and the position after it.
fn count(level: Settings, fen: &str, holds: impl Fn(&str, &Chess) -> bool) -> u32 {
    let (mut engine, position) = (engine(level), Chess::parse(fen, false).unwrap().position);
    engine.set_option("OwnBook", "false").unwrap();
    engine.set_position(Some(fen), &[]).unwrap();
    let passes = |mv: &&String| holds(mv, &position.play(position.parse_uci(mv).unwrap()));
    choices(&mut engine, TRIES).iter().filter(passes).count() as u32
}

#[test]
fn only_easy_leaves_a_free_piece() {
    let fen = "rnbqkb1r/pppppppp/8/8/4n3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 0 3";
    let takes = [EASY, NORMAL, HARD].map(|level| count(level, fen, |mv, _| mv == "c3e4"));
    assert!(takes[0] < TRIES / 2 && takes[1..] == [TRIES; 2], "{takes:?}");
}

#[test]
fn only_hard_looks_after_its_pieces() {
    let fen = "rnbqkbnr/ppppppp1/7p/6B1/3P4/8/PPP1PPPP/RN1QKBNR w KQkq - 0 3";
    let rescues = |level| count(level, fen, |mv, _| mv.starts_with("g5"));
    assert!(rescues(NORMAL) < TRIES / 2);
    assert_eq!(rescues(HARD), TRIES);
}

#[test]
fn hard_takes_a_free_piece_unless_one_of_its_own_is_worth_more() {
    for (fen, start_of_move) in [
        // A queen is free while a bishop hangs.
        ("2kr1bnr/ppp2ppp/Q1nq4/8/3pP3/1b6/PP3PPP/RNB1NRK1 b", "b7a6"),
        // A knight is free while a queen hangs, and then while a bishop does.
        ("6k1/5pp1/7p/6Q1/8/n7/1P3PPP/6K1 w - - 0 30", "g5"),
        ("6k1/5pp1/7p/6B1/8/n7/1P3PPP/6K1 w - - 0 30", "b2a3"),
    ] {
        assert_eq!(count(HARD, fen, |mv, _| mv.starts_with(start_of_move)), TRIES, "{fen}");
    }
}

#[test]
fn only_hard_sees_a_mate_coming() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
    let is_mate_next = |_: &str, after: &Chess| {
        after.legal_moves().into_iter().any(|mv| after.play(mv).check_mark() == "#")
    };
    assert!(count(EASY, fen, is_mate_next) > TRIES / 3);
    assert_eq!(count(HARD, fen, is_mate_next), 0);
}

#[test]
fn hard_gets_to_the_replies_in_a_wild_schachen_position() {
    let mut engine =
        engine(&[("UCI_Variant", "schachen"), ("Level", "Hard"), ("OwnBook", "false")]);
    for fen in [
        "rbkb1/1p2r/1PpQp/2P2/2PPP/2K1B w b2 RNN/npp BPRP/ppqn P/p 0 5",
        "2k2/ppp1b/4p/4P/1PPPB/2K2 w b2 QRP/bpp BRNPPN/pnrqrn P/p 0 3",
    ] {
        engine.set_position(Some(fen), &[]).unwrap();
        assert!(ask(&mut engine, in_game()).lines[0].depth >= 2, "{fen}");
    }
}

#[test]
fn hard_castles() {
    let fen = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";
    assert_eq!(count(HARD, fen, |mv, _| mv == "e1g1"), TRIES);
}

#[test]
fn only_hard_notices_stalemate() {
    let fen = "7k/8/8/6Q1/8/8/8/K7 w - - 0 60";
    let stalemates = |level| {
        count(level, fen, |_, after| after.check_mark().is_empty() && !after.has_legal_move())
    };
    assert!(stalemates(NORMAL) > 0);
    assert_eq!(stalemates(HARD), 0);
}

#[test]
fn the_foot_of_the_dial_finishes_a_win() {
    let mut engine = engine(LOW_DIAL);
    let mut position = Chess::parse("8/8/8/3k4/8/8/8/KQ6 w", false).unwrap().position;
    while position.status() == Status::Ongoing {
        engine.set_position(Some(&position.fen()), &[]).unwrap();
        position = position.play(position.parse_uci(&choices(&mut engine, 1)[0]).unwrap());
    }
    assert_eq!(position.status(), Status::Checkmate);
}
