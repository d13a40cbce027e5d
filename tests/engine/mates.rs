//! `go mate`, and the mates that an analysis finds beside its search.

use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::internals::search::mate::{MateSearch, Proof, Provable};
use kachel::{Status, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::common::shared_data;
use crate::process::{field, last_info, starting_with, transcript};

/// Checks that the last line has this mate, with a PV of its length that ends in it.
fn assert_mates(fen: &str, go: &str, moves: usize) -> String {
    let lines = transcript(format!("position fen {fen}\n{go}\n"));
    let info = last_info(&lines);
    assert_eq!(field(info, "mate"), moves.to_string(), "{fen}");
    let pv: Vec<_> = info.split_once(" pv ").unwrap().1.split(' ').collect();
    let mut game = kachel::Game::from_fen(Variant::Chess, fen).unwrap();
    for mv in &pv {
        game.play(mv).unwrap();
    }
    assert_eq!((pv.len(), game.status()), (2 * moves - 1, Status::Checkmate), "{info}");
    assert_eq!(field(lines.last().unwrap(), "bestmove"), pv[0]);
    pv[0].into()
}

#[test]
fn go_mate_finds_zugzwangs_and_quiet_keys() {
    assert_eq!(assert_mates("KRBk4/PPqP4/8/8/8/1p1p4/1P1P4/8 b", "go mate 6", 6), "c7c3");
    assert_eq!(assert_mates("8/8/1K2B1p1/7b/1N1k1B2/2p3N1/1p3P2/8 w", "go mate 4", 4), "b4c2");
    assert_mates("8/8/1K2B1p1/7b/1N1k1B2/2p3N1/1p3P2/8 w", "go mate 20", 4);
}

#[test]
fn go_mate_says_when_there_is_none_and_still_moves() {
    let ladder = "7k/8/8/8/8/8/R7/1R2K3 w - -";
    let shuffle = "b1b7 h8g8 b7b1 g8h8 ";
    for (position, go, sentence) in [
        ("startpos".into(), "mate 3", "no mate in 3"),
        (format!("fen {ladder} 0 1"), "mate 1", "no mate in 1"),
        (format!("fen {ladder} 98 80"), "mate 5", "no mate in 5"),
        (format!("fen {ladder} 0 1"), "mate 2 searchmoves e1e2", "no mate in 2"),
        (
            format!("fen {ladder} 0 1 moves {shuffle}{shuffle}"),
            "mate 2 searchmoves b1b7",
            "no mate in 2",
        ),
        ("startpos".into(), "mate 9 nodes 50000", "the search for a mate in 9 was cut short"),
        ("startpos".into(), "mate 99 movetime 50", "the search for a mate in 99 was cut short"),
        ("startpos".into(), "mate 99\nstop", "the search for a mate in 99 was cut short"),
    ] {
        let lines = transcript(format!("position {position}\ngo {go}\n"));
        assert_eq!(
            starting_with(&lines, "info string"),
            [format!("info string {sentence}")],
            "{go}"
        );
        assert_eq!(field(lines.last().unwrap(), "bestmove"), field(last_info(&lines), "pv"));
    }
    assert_mates(&format!("{ladder} 97 80"), "go mate 2", 2);
}

#[test]
fn go_mate_works_in_the_variants() {
    for (variant, fen, moves) in [
        ("sliding-gap", "4**2/4**2/4PPk1/8/8/8/8/7K w - - 0 1", "4"),
        ("schachen", "1r3/r4/3K1/4P/5/5/k4 b a-2 -/- -/- QRRBBNNPPPPPPP/qbbnnpppppppp 0 1", "1"),
    ] {
        let lines = transcript(format!(
            "setoption name UCI_Variant value {variant}\nposition fen {fen}\ngo mate 4\n"
        ));
        assert_eq!(field(last_info(&lines), "mate"), moves, "{lines:?}");
    }
}

#[test]
fn an_analysis_finds_short_mates_early() {
    assert_mates("r1bq1r1k/1pp1Np1p/p2p2pQ/4R3/n7/8/PPPP1PPP/R1B3K1 w", "go nodes 5000", 2);
    assert_mates("KRBk4/PPqP4/8/8/8/1p1p4/1P1P4/8 b", "go nodes 100000", 6);
}

#[test]
fn composed_mates_of_up_to_four_moves_are_solved() {
    let Some(suite) = shared_data("suites/matetrack.epd") else { return };
    let mut solved = 0;
    for line in std::fs::read_to_string(suite).unwrap().lines() {
        let (fen, rest) = line.split_once(" bm #").unwrap();
        if let Ok(moves @ 1..=4) = rest.split(';').next().unwrap().parse() {
            assert_mates(fen, &format!("go mate {moves}"), moves);
            solved += 1;
        }
    }
    assert!(solved > 100);
}

fn mates_within<G: Rules>(position: &G, moves: u32) -> bool {
    let is_lost = |next: G| match next.status() {
        Status::Checkmate => true,
        Status::Ongoing if moves > 1 => {
            next.legal_moves().into_iter().all(|reply| mates_within(&next.play(reply), moves - 1))
        }
        _ => false,
    };
    position.status() == Status::Ongoing
        && position.legal_moves().into_iter().any(|mv| is_lost(position.play(mv)))
}

fn agrees_with_plain_search<G: Provable>() {
    let (mut random, mut counts) = (Xoshiro256PlusPlus::seed_from_u64(5), [0, 0]);
    while counts.iter().any(|&count| count < 40) {
        let mut position = G::start(StartOptions::default());
        for ply in 0..160 {
            let Some(&mv) = position.legal_moves().choose(&mut random) else { break };
            position = position.play(mv);
            if ply % 9 == 8 && position.status() == Status::Ongoing {
                let proof = MateSearch::new(&TypedGame::new(position.clone()).view(), &[], 2, 1)
                    .prove(2, &|_| false);
                let has_mate = mates_within(&position, 2);
                assert_eq!(proof != Proof::NoMate, has_mate, "{}", position.fen());
                counts[usize::from(has_mate)] += 1;
            }
        }
    }
}

#[test]
fn proofs_agree_with_a_plain_search() {
    agrees_with_plain_search::<Chess>();
    agrees_with_plain_search::<Gap>();
}

#[test]
fn a_proof_outlasts_a_full_table() {
    let position = Chess::parse("8/8/8/8/3k4/8/1K6/RR6 w", false).unwrap().position;
    let mut search = MateSearch::new(&TypedGame::new(position).view(), &[], 5, 1);
    assert_eq!(search.prove(5, &|_| false), Proof::NoMate);
    assert!(search.nodes > 1_000_000, "{}", search.nodes);
}
