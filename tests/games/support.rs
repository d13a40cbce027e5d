//! Helpers for the tests of any game.

use kachel::Status;
use kachel::internals::games::Rules;
use kachel::internals::record::{Epd, TypedGame};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

/// A position that must read with nothing dropped.
pub fn position<G: Rules>(text: &str) -> G {
    let parsed = G::parse(text, false).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(parsed.dropped, [""; 0], "{text}");
    parsed.position
}

/// The game that UCI `moves` make of a position.
pub fn game<G: Rules>(start: &str, moves: &str) -> TypedGame<G> {
    let mut game = TypedGame::new(position(start));
    for text in moves.split_whitespace() {
        game.play_uci(text).unwrap_or_else(|error| panic!("{start}: {error}"));
    }
    game
}

/// The text of the position after UCI `moves`.
pub fn after<G: Rules>(start: &str, moves: &str) -> String {
    game::<G>(start, moves).position().fen()
}

pub fn status_after<G: Rules>(start: &str, moves: &str) -> Status {
    game::<G>(start, moves).status()
}

pub fn is_legal<G: Rules>(start: &str, uci: &str) -> bool {
    sorted_moves(&position::<G>(start)).iter().any(|listed| listed == uci)
}

/// How a game record writes a UCI move.
pub fn notation<G: Rules>(start: &str, uci: &str) -> String {
    let position = position::<G>(start);
    position.san(position.parse_uci(uci).unwrap())
}

/// The UCI text of a move of a game record, or the message that refuses it.
pub fn read_notation<G: Rules>(start: &str, text: &str) -> String {
    let position = position::<G>(start);
    position.parse_san(text).map_or_else(|error| error.to_string(), |mv| position.uci(mv))
}

/// Asserts that each text is refused with a message that holds the words beside it.
pub fn assert_positions_refused<G: Rules>(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let message = G::parse(text, false).expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

pub fn sorted_moves<G: Rules>(position: &G) -> Vec<String> {
    let mut moves: Vec<_> = position.legal_moves().iter().map(|&mv| position.uci(mv)).collect();
    moves.sort();
    moves
}

/// Counts leaves through `Rules` alone.
pub fn perft<G: Rules>(position: &G, depth: u32) -> u64 {
    let mut leaves = 0;
    match depth {
        0 => leaves = 1,
        1 => position.for_each_move(|_| leaves += 1),
        _ => position.for_each_move(|mv| leaves += perft(&position.play(mv), depth - 1)),
    }
    leaves
}

/// Each position of a perft suite, with its depths and counts.
pub fn suite<G: Rules>(lines: &str) -> Vec<(G, Vec<(u32, u64)>)> {
    let count = |(opcode, leaves): &(String, String)| {
        (opcode[1..].parse().unwrap(), leaves.parse().unwrap())
    };
    let entries = lines.lines().filter_map(|line| Epd::parse(line, G::VARIANT));
    entries
        .map(|epd| (position(&epd.position), epd.operations.iter().map(count).collect()))
        .collect()
}

/// Replays the games of `tests/vectors/games.tsv` that are `G`'s, and returns how many there were.
pub fn check_vector_games<G: Rules>() -> usize {
    let mut checked = 0;
    for line in include_str!("../vectors/games.tsv").lines() {
        let [variant, start, moves, end, status] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {line}")
        };
        if variant == G::VARIANT.name() {
            let game = game::<G>(start, moves);
            assert_eq!((&*game.position().fen(), game.status().word()), (end, status), "{line}");
            checked += 1;
        }
    }
    checked
}

/// The positions of one seeded random game from each start, the starts included.
pub fn random_positions<G: Rules>(starts: &[G], plies: usize, seed: u64) -> Vec<G> {
    let mut random = StdRng::seed_from_u64(seed);
    let mut positions = Vec::new();
    for start in starts {
        let next = |now: &G| Some(now.play(*now.legal_moves().choose(&mut random)?));
        positions.extend(std::iter::successors(Some(start.clone()), next).take(plies + 1));
    }
    positions
}

/// A FEN of the 8x8 board with the colours swapped and the ranks reversed.
pub fn mirror_fen(text: &str) -> String {
    let swap_case = |c: char| if c.is_ascii_alphabetic() { char::from(c as u8 ^ 0x20) } else { c };
    let flip_rank =
        |c: char| if c.is_ascii_digit() { char::from(b'1' + b'8' - c as u8) } else { c };
    let mirror_field = |(index, field): (usize, &str)| match index {
        0 => field.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap_case).collect(),
        1 => String::from(if field == "w" { "b" } else { "w" }),
        4 | 5 => field.to_owned(),
        _ if field.contains(char::is_numeric) => field.chars().map(flip_rank).collect(),
        _ => field.chars().map(swap_case).collect(),
    };
    text.split(' ').enumerate().map(mirror_field).collect::<Vec<String>>().join(" ")
}
