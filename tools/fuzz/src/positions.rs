//! The three position formats, and moves.

use std::sync::atomic::AtomicBool;

use kachel::internals::games::chess::Chess;
use kachel::internals::games::fen::MAX_COUNTER;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;
use kachel::internals::games::{PositionError, Rules};
use kachel::internals::perft;
use kachel::internals::record::decode;
use kachel::{Variant, with_rules};

use crate::accepted;

/// A position can have thousands of moves. At most about this many are followed.
const MOVES_FOLLOWED: usize = 24;

pub fn chess(data: &[u8]) {
    position::<Chess>(&decode(data), false);
    position::<Chess>(&decode(data), true);
}

pub fn sliding_gap(data: &[u8]) {
    position::<Gap>(&decode(data), false);
}

pub fn schachen(data: &[u8]) {
    position::<Schachen>(&decode(data), false);
}

fn position<G: Rules>(text: &str, chess960: bool) {
    let Some(parsed) = accepted(G::parse(text, chess960)) else { return };
    let position = parsed.position;
    let again = G::parse(&position.fen(), chess960).expect("its own text is readable");
    assert_eq!((&again.position, again.position.key()), (&position, position.key()));
    assert_eq!(again.dropped, [""; 0]);
    assert!(!position.diagram().is_empty());

    let moves = position.legal_moves();
    assert_eq!(position.count_moves(), moves.len() as u64);
    assert_eq!(position.has_legal_move(), !moves.is_empty());
    for &mv in moves.iter().step_by(1 + moves.len() / MOVES_FOLLOWED) {
        assert_eq!(position.parse_uci(&position.uci(mv)), Ok(mv));
        assert_eq!(position.parse_san(&position.san(mv)), Ok(mv));
        let child = position.play(mv);
        match G::parse(&child.fen(), chess960) {
            Ok(read) => assert_eq!(read.position.key(), child.key(), "{}", child.fen()),
            Err(error) => assert!(is_past_a_limit(&error), "{}: {error}", child.fen()),
        }
    }
    if moves.len() < 100 {
        let listed = moves.iter().map(|&mv| position.play(mv).legal_moves().len() as u64).sum();
        let (settings, stop) = (perft::Settings::default(), AtomicBool::new(false));
        assert_eq!(perft::count(&position, 2, &settings, &stop), Some(listed));
    }
}

/// A counter or a coordinate at its limit may pass it in play.
fn is_past_a_limit(error: &PositionError) -> bool {
    match error {
        PositionError::BadField { field: "half-move clock" | "move number", text, .. } => {
            text.parse() == Ok(MAX_COUNTER + 1)
        }
        PositionError::Impossible(reason) => reason.contains("past the limit"),
        _ => false,
    }
}

/// The first line is a position of any game, and each later line a move.
pub fn moves(data: &[u8]) {
    let text = decode(data);
    let Some((start, moves)) = text.split_once('\n') else { return };
    for &variant in Variant::ALL {
        with_rules!(variant, G => play::<G>(start, moves, false));
    }
    play::<Chess>(start, moves, true);
}

fn play<G: Rules>(start: &str, moves: &str, chess960: bool) {
    let Ok(parsed) = G::parse(start, chess960) else { return };
    let mut position = parsed.position;
    for text in moves.lines() {
        let readings = [position.parse_uci(text), position.parse_san(text)].map(accepted);
        for mv in readings.iter().flatten() {
            // A hidden tile may be dropped, although no list has that drop.
            assert!(start.contains('?') || position.legal_moves().contains(mv), "{text}");
            assert_eq!(position.parse_uci(&position.uci(*mv)), Ok(*mv));
        }
        if let Some(&mv) = readings.iter().flatten().next() {
            position = position.play(mv);
        }
    }
}
