//! What threads share: the transposition table, and the signal to stop.

use std::sync::mpsc;
use std::time::Duration;

use kachel::internals::engine::{Event, Go, Limits};
use kachel::internals::search::score::mated_at;
use kachel::internals::search::{Bound, TranspositionTable, TtEntry};
use kachel::internals::uci::Session;

#[test]
fn a_mate_keeps_its_distance_from_the_position() {
    let table = TranspositionTable::new(1).unwrap();
    let entry = TtEntry {
        best_move: 0xabcd,
        score: mated_at(9),
        bound: Some(Bound::Upper),
        raw_eval: -321,
        depth: 0,
        tt_pv: true,
    };
    table.store(77, 5, entry);
    assert_eq!(table.probe(77, 2), Some(TtEntry { score: mated_at(6), ..entry }));
    assert_eq!(table.probe(78, 2), None);
}

/// Each field is a function of one number, so an entry of mixed origin shows.
fn entry_of(number: u16) -> TtEntry {
    TtEntry {
        best_move: number | 1,
        score: i32::from(number | 1) / 4,
        bound: Some(Bound::Exact),
        raw_eval: -i32::from(number | 1) / 3,
        depth: i32::from(number | 1) % 100,
        tt_pv: number & 2 != 0,
    }
}

#[test]
fn threads_that_write_one_cluster_never_tear_an_entry() {
    let table = TranspositionTable::new(1).unwrap();
    let hammer = |thread: u16| {
        let mut hits = 0;
        for round in 0..400_000_u32 {
            // Five keys of one cluster fight for its three slots.
            let key = 1 + u64::from(round % 5);
            table.store(key, 0, entry_of((round as u16).wrapping_mul(2 * thread + 7)));
            if let Some(entry) = table.probe(1 + u64::from(round / 3 % 5), 0) {
                assert_eq!(entry, entry_of(entry.best_move));
                hits += 1;
            }
        }
        assert!(hits > 0);
    };
    std::thread::scope(|scope| {
        (0..4).for_each(|thread| drop(scope.spawn(move || hammer(thread))));
    });
}

#[test]
fn a_stop_at_any_moment_ends_every_thread() {
    let mut engine = Session::new().unwrap();
    engine.set_option("Threads", "4").unwrap();
    for round in 0..200 {
        let (sender, answers) = mpsc::channel();
        // A search that has ended by itself sleeps until the stop, and must not sleep through it.
        let limits = Limits { depth: (round % 2 == 0).then_some(1), ..Limits::default() };
        let on_event = move |event| {
            if matches!(event, Event::BestMove { best: Some(_), .. }) {
                sender.send(()).unwrap();
            }
        };
        engine.go(Go { infinite: true, ..limits.into() }, on_event).unwrap();
        std::thread::sleep(Duration::from_micros(round * 10));
        engine.stop();
        if answers.recv_timeout(Duration::from_mins(1)).is_err() {
            // Dropping the engine would wait for the search for ever.
            std::mem::forget(engine);
            panic!("round {round} missed its stop");
        }
    }
}
