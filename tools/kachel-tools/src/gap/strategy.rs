//! Picks, from the whole table of two rooks, the few positions that a way to mate needs.
//!
//! From each of some random starts the attacker takes one good move, a known one if it can, and the
//! defender every reply. So once play has reached a picked position, it never has to leave them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kachel::internals::board::{Color, Kind, Square};
use kachel::internals::eval::gap::rooks::{BUCKETS, Place};
use kachel::internals::games::Rules;
use kachel::internals::games::gap::{Gap, Symmetry};

use super::retrograde::{Ending, NO_MATE};

/// These are all picked, so that the engine takes no long way past a short one.
const SHORT_MATES: RangeInclusive<u8> = 1..=7;

/// The file that `eval::gap::rooks` reads. White is to move in the `starts`.
pub fn rooks_table(ending: &Ending, starts: impl Iterator<Item = Gap>) -> Vec<u8> {
    let mut picked = BTreeMap::new();
    for (entry, distances) in ending.moves_to_mate.iter().enumerate() {
        let squares = [12, 6, 0].map(|shift| Square::from_index(entry >> shift));
        for (bare_king, &moves) in
            distances.iter().enumerate().filter(|it| SHORT_MATES.contains(it.1))
        {
            picked.insert(
                Place::new(Symmetry::GAPS[entry >> 18], squares, Square::from_index(bare_king)),
                moves,
            );
        }
    }
    starts.for_each(|start| secure(ending, &mut picked, &start, NO_MATE));
    let places: Vec<_> = picked.keys().collect();
    let first = |bucket| places.partition_point(|place| place.bucket < bucket) as u32;
    let offsets = (0..=BUCKETS).flat_map(|bucket| first(bucket).to_le_bytes());
    offsets
        .chain(picked.iter().flat_map(|(it, &moves)| [it.rooks[0], it.rooks[1], moves]))
        .collect()
}

/// Sees to it that some move leads to a picked position that is mate in fewer than `moves`.
fn secure(ending: &Ending, picked: &mut BTreeMap<Place, u8>, position: &Gap, moves: u8) {
    let mut best = None;
    for mv in position.legal_moves().into_iter().filter(|mv| mv.slide().is_none()) {
        let after = position.play(mv);
        let (board, gap) = (after.board(), after.gap_section());
        let mut rooks = board.kind(Kind::Rook).into_iter();
        let (Some(one), Some(other)) = (rooks.next(), rooks.next()) else { return };
        let (squares, bare_king) =
            ([board.king(Color::White), one, other], board.king(Color::Black));
        let (place, distance) =
            (Place::new(gap, squares, bare_king), ending.distance(gap, &squares, bare_king));
        if distance < moves && picked.contains_key(&place) {
            return;
        } else if distance < best.as_ref().map_or(moves, |&(least, _, _)| least) {
            best = Some((distance, place, after));
        }
    }
    let Some((distance, place, after)) = best else { return };
    picked.insert(place, distance);
    for reply in after.legal_moves() {
        secure(ending, picked, &after.play(reply), distance);
    }
}
