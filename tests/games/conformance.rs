//! What must hold in every game. A game joins with one line: `conformance_tests!(its_suite());`.

use kachel::internals::board::Kind;
use kachel::internals::games::Searchable;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{perft, sorted_moves};

pub struct Suite<G> {
    pub positions: Vec<G>,
    pub chess960: bool,
    /// The text of a position with the colours swapped and the ranks reversed.
    pub mirror: fn(&str) -> String,
    /// How many moves of each position the costly checks try.
    pub moves_tried: usize,
}

/// Declares one test for each check of a [`Suite`].
macro_rules! conformance_tests {
    ($suite:expr) => {
        $crate::conformance::conformance_tests!($suite;
            text_round_trips
            incremental_keys_equal_recomputed_ones
            keys_tell_successors_apart
            every_move_reads_back
            no_move_leaves_the_king_attacked
            mirrored_colours_give_equal_counts
            move_stages_add_up_to_the_legal_moves
            packed_moves_round_trip
            any_number_unpacks_to_a_legal_move_or_none
            exchanges_are_monotonic
            a_pass_changes_side_and_key
            damaged_text_is_refused_or_read_as_something_legal
        );
    };
    ($suite:expr; $($check:ident)+) => {$(
        #[test]
        fn $check() {
            let suite = $suite;
            assert!(!suite.positions.is_empty());
            suite.$check();
        }
    )+};
}
pub(crate) use conformance_tests;

impl<G: Searchable> Suite<G> {
    fn read(&self, text: &str) -> G {
        let parsed = G::parse(text, self.chess960).unwrap_or_else(|why| panic!("{text}: {why}"));
        assert_eq!(parsed.dropped, [""; 0], "{text}");
        parsed.position
    }

    fn for_sampled_moves(&self, mut check: impl FnMut(&G, G::Move)) {
        let mut random = StdRng::seed_from_u64(1);
        for position in &self.positions {
            for &mv in position.legal_moves().sample(&mut random, self.moves_tried) {
                check(position, mv);
            }
        }
    }

    pub fn text_round_trips(&self) {
        for position in &self.positions {
            let reread = self.read(&position.fen());
            assert_eq!(reread.fen(), position.fen());
            assert_eq!(sorted_moves(&reread), sorted_moves(position), "{}", position.fen());
        }
    }

    pub fn incremental_keys_equal_recomputed_ones(&self) {
        self.for_sampled_moves(|position, mv| {
            let next = position.play(mv);
            let facts = |of: &G| (of.key(), of.structure_keys(), of.in_check());
            assert_eq!(facts(&next), facts(&self.read(&next.fen())), "{}", context(position, mv));
        });
    }

    pub fn keys_tell_successors_apart(&self) {
        for position in &self.positions {
            let mut seen = std::collections::HashMap::new();
            for next in position.legal_moves().into_iter().map(|mv| position.play(mv)) {
                if let Some(other) = seen.insert(next.key(), next.clone()) {
                    assert_eq!(other.pieces(), next.pieces(), "{}", position.fen());
                    assert_eq!(sorted_moves(&other), sorted_moves(&next), "{}", position.fen());
                }
            }
        }
    }

    pub fn every_move_reads_back(&self) {
        self.for_sampled_moves(|position, mv| {
            let (uci, notation) = (position.uci(mv), position.san(mv));
            assert_eq!(position.parse_uci(&uci), Ok(mv), "{}", context(position, mv));
            assert_eq!(position.parse_san(&uci), Ok(mv), "{}", context(position, mv));
            assert_eq!(position.parse_san(&notation), Ok(mv), "{}", context(position, mv));
        });
    }

    pub fn no_move_leaves_the_king_attacked(&self) {
        self.for_sampled_moves(|position, mv| {
            let next = position.play(mv);
            let mut takes_king = false;
            next.for_each_move(|reply| {
                takes_king |= next.parts(reply).captured == Some(Kind::King);
            });
            // Reading a position also refuses a check on the side that has just moved.
            let is_valid = G::parse(&next.fen(), self.chess960).is_ok();
            assert!(is_valid && !takes_king, "{}", context(position, mv));
        });
    }

    pub fn mirrored_colours_give_equal_counts(&self) {
        for (index, position) in self.positions.iter().enumerate() {
            let mirrored = self.read(&(self.mirror)(&position.fen()));
            let depth = if index % 8 == 0 { 2 } else { 1 };
            assert_ne!(mirrored.side_to_move(), position.side_to_move());
            assert_eq!(perft(&mirrored, depth), perft(position, depth), "{}", position.fen());
        }
    }

    pub fn move_stages_add_up_to_the_legal_moves(&self) {
        for position in &self.positions {
            let (checks, mut staged) = (position.check_info(), Vec::new());
            let mut list = |mv, is_noisy| {
                let facts = position.facts(&checks, mv);
                assert_eq!(facts.is_noisy, is_noisy, "{}", context(position, mv));
                assert_eq!(facts.victim, position.parts(mv).captured, "{}", context(position, mv));
                staged.push(position.uci(mv));
            };
            position.noisy_moves(&checks, |mv| list(mv, true));
            position.quiet_moves(&checks, |mv| list(mv, false));
            position.last_resort_moves(&checks, |mv| staged.push(position.uci(mv)));
            staged.sort();
            assert_eq!(staged, sorted_moves(position), "{}", position.fen());
            assert!(staged.is_sorted_by(|a, b| a < b), "a move twice in {}", position.fen());
            assert_eq!(position.has_legal_move(), !staged.is_empty(), "{}", position.fen());
        }
    }

    pub fn packed_moves_round_trip(&self) {
        for position in &self.positions {
            let checks = position.check_info();
            let check = |mv| {
                let unpacked = position.unpack(&checks, position.pack(mv));
                assert_eq!(unpacked, Some(mv), "{}", context(position, mv));
            };
            position.noisy_moves(&checks, check);
            position.quiet_moves(&checks, check);
            assert_eq!(position.unpack(&checks, 0), None, "{}", position.fen());
        }
    }

    pub fn any_number_unpacks_to_a_legal_move_or_none(&self) {
        let mut random = StdRng::seed_from_u64(2);
        let mut earlier = Vec::new();
        for position in &self.positions {
            let (checks, legal) = (position.check_info(), position.legal_moves());
            let own: Vec<u16> = legal.iter().map(|&mv| position.pack(mv)).collect();
            // Near misses and the moves of other positions are what the table really hands over.
            let near_misses = own.iter().map(|packed| packed ^ 1 << random.random_range(0..16));
            let mut numbers: Vec<u16> = near_misses.chain(earlier.iter().copied()).collect();
            numbers.extend((0..50).map(|_| random.random::<u16>()));
            for mv in numbers.into_iter().filter_map(|number| position.unpack(&checks, number)) {
                assert!(legal.contains(&mv), "{mv:?} in {}", position.fen());
            }
            earlier.splice(..earlier.len().saturating_sub(50), []);
            earlier.extend(own);
        }
    }

    pub fn exchanges_are_monotonic(&self) {
        self.for_sampled_moves(|position, mv| {
            let thresholds = [-5000, -600, -100, 0, 1, 100, 600, 5000];
            let reached = thresholds.map(|threshold| position.see_ge(mv, threshold));
            let falls_once = reached[0] && !reached[7] && reached.is_sorted_by(|a, b| a >= b);
            assert!(falls_once, "{reached:?} for {}", context(position, mv));
        });
    }

    pub fn a_pass_changes_side_and_key(&self) {
        for position in self.positions.iter().filter(|position| !position.in_check()) {
            let passed = position.play_null_move();
            assert_eq!(passed.side_to_move(), !position.side_to_move());
            assert_ne!(passed.key(), position.key(), "{}", position.fen());
            assert_eq!(passed.key(), self.read(&passed.fen()).key(), "{}", position.fen());
        }
    }

    pub fn damaged_text_is_refused_or_read_as_something_legal(&self) {
        let mut random = StdRng::seed_from_u64(3);
        self.for_sampled_moves(|position, mv| {
            for text in [position.uci(mv), position.san(mv)] {
                let text = damaged(&text, &mut random);
                for read in [position.parse_uci(&text), position.parse_san(&text)] {
                    let is_sound = read.ok().is_none_or(|mv| position.legal_moves().contains(&mv));
                    assert!(is_sound, "{text} in {}", position.fen());
                }
            }
            let text = damaged(&position.fen(), &mut random);
            if let Ok(parsed) = G::parse(&text, self.chess960) {
                let reread = self.read(&parsed.position.fen());
                assert_eq!(sorted_moves(&reread), sorted_moves(&parsed.position), "{text}");
            }
        });
    }
}

fn context<G: Searchable>(position: &G, mv: G::Move) -> String {
    format!("{} in {}", position.uci(mv), position.fen())
}

/// The text with one character removed, replaced or added.
fn damaged(text: &str, random: &mut StdRng) -> String {
    let alphabet: Vec<char> = "KQRPkqrnpabeh0123689*-/=[]@, ↑é\0".chars().collect();
    let mut symbols: Vec<char> = text.chars().collect();
    let at = random.random_range(0..symbols.len());
    let (removed, added) = *[(1, 0), (1, 1), (0, 1)].choose(random).unwrap();
    symbols.splice(at..at + removed, alphabet.sample(random, added).copied());
    symbols.into_iter().collect()
}
