//! Known counts, under every setting.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::games::{Rules, StartOptions, chess::Chess, gap::Gap, schachen::Schachen};
use kachel::internals::perft::{self, PerftTable, Settings, Suite};

use crate::{KIWIPETE, NEVER, chess, common};

/// Checks the counts of up to `max_leaves` on each CPU path, and with threads and a hash table.
fn check_suite<G: Rules>(file: &Path, chess960: bool, max_leaves: u64) {
    let paths = AnyCpu::available().into_iter().map(|cpu| Settings { cpu, ..Settings::default() });
    let hashed = Settings { threads: 2, hash: PerftTable::new(1).ok(), ..Settings::default() };
    let all_settings: Vec<_> = paths.chain([hashed]).collect();
    let mut suite =
        Suite::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join(file), chess960).unwrap();
    let mut checked = 0;
    while let Some(case) = suite.next_case::<G>().unwrap() {
        let case = case.unwrap();
        for &(depth, expected) in case.counts.iter().filter(|(_, leaves)| *leaves <= max_leaves) {
            for settings in &all_settings {
                let counted = perft::count(&case.position, depth, settings, &NEVER);
                let (line, cpu, threads) = (case.line, settings.cpu, settings.threads);
                assert_eq!(counted, Some(expected), "line {line}, D{depth}, {cpu:?} x {threads}");
            }
            checked += 1;
        }
    }
    assert!(checked > 50, "only {checked} counts in {}", file.display());
}

#[test]
fn our_suites_match() {
    check_suite::<Chess>(Path::new("tests/perft/chess.epd"), false, 3_000_000);
    check_suite::<Chess>(Path::new("tests/perft/chess960.epd"), true, 3_000_000);
}

#[test]
fn the_variants_vectors_match() {
    check_suite::<Gap>(Path::new("tests/vectors/sliding-gap.epd"), false, 100_000);
    check_suite::<Schachen>(Path::new("tests/vectors/schachen.epd"), false, 20_000);
}

#[test]
fn the_public_suites_match() {
    let Some(folder) = common::shared_data("perft") else { return };
    check_suite::<Chess>(&folder.join("standard.epd"), false, 1_000_000);
    check_suite::<Chess>(&folder.join("chess960.epd"), true, 100_000);
}

#[test]
fn threads_and_hash_leave_each_moves_count_as_it_is() {
    let position = chess("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -");
    let plain = perft::divide(&position, 7, &Settings::default(), &NEVER).unwrap();
    assert_eq!(perft::total(&plain), 178_633_661);
    for (threads, hash) in [(3, None), (1, PerftTable::new(1).ok()), (40, PerftTable::new(2).ok())]
    {
        let settings = Settings { threads, hash, ..Settings::default() };
        assert_eq!(perft::divide(&position, 7, &settings, &NEVER).unwrap(), plain);
    }
}

#[test]
fn progress_runs_through_all_tasks() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&reports);
    let progress = Box::new(move |done, all| log.lock().unwrap().push((done, all)));
    let settings = Settings { progress: Some(progress), ..Settings::default() };
    assert_eq!(perft::count(&chess(KIWIPETE), 5, &settings, &NEVER), Some(193_690_690));
    let reports = reports.lock().unwrap();
    assert!(reports.len() > 100);
    assert!(reports.iter().enumerate().all(|(index, &report)| report == (index, reports.len())));
}

#[test]
fn an_endless_count_can_be_stopped() {
    for &variant in kachel::Variant::ALL {
        for threads in [1, 2] {
            let (stop, settings) =
                (AtomicBool::new(false), Settings { threads, ..Settings::default() });
            thread::scope(|scope| {
                let counting = scope.spawn(|| {
                    kachel::with_rules!(variant, G => {
                        perft::count(&G::start(StartOptions::default()), perft::MAX_DEPTH, &settings, &stop)
                    })
                });
                thread::sleep(std::time::Duration::from_millis(20));
                stop.store(true, Ordering::Relaxed);
                assert_eq!(counting.join().unwrap(), None);
            });
        }
    }
}
