//! Damaged tablebase files. The values of sound ones are compared with python-chess's elsewhere.

use std::fs;

use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;
use kachel::internals::syzygy::Syzygy;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::shared_data;
use crate::process::{field, starting_with, transcript};

#[test]
fn a_bad_folder_is_refused_and_the_old_tables_stay() {
    let Some(tables) = shared_data("syzygy") else { return };
    let (folder, whole) =
        (tempfile::tempdir().unwrap(), fs::read(tables.join("KBNvK.rtbw")).unwrap());
    let damaged = [&whole[..whole.len() - 640], &whole[..100], &[], &[7; 80]];
    for content in [None].into_iter().chain(damaged.map(Some)) {
        if let Some(content) = content {
            fs::write(folder.path().join("KBNvK.rtbw"), content).unwrap();
        }
        let lines = transcript(format!(
            "setoption name SyzygyPath value {}\nsetoption name SyzygyPath value {}\n\
             position fen 8/8/8/3k4/8/8/8/KBN5 w - - 0 1\ngo depth 1\n",
            tables.display(),
            folder.path().display(),
        ));
        let cause = if content.is_some() { "KBNvK.rtbw' is damaged" } else { "no tablebase file" };
        assert!(
            starting_with(&lines, "info string error").len() == 1 && lines[0].contains(cause),
            "{lines:?}"
        );
        assert_ne!(field(&lines[1], "tbhits"), "0");
    }
}

#[test]
fn changed_bytes_never_crash_a_probe() {
    let Some(tables) = shared_data("syzygy") else { return };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let positions = ["8/8/8/3k4/8/8/4P3/4K3 w", "8/8/8/3k4/8/8/P7/4K3 b", "8/8/8/3k4/8/8/8/R3K3 b"];
    let positions = positions.map(|fen| Chess::parse(fen, false).unwrap().position);
    let (mut refused, mut answered) = (0, 0);
    for _ in 0..600 {
        let folder = tempfile::tempdir().unwrap();
        let names = ["KPvK.rtbw", "KPvK.rtbz", "KRvK.rtbw", "KRvK.rtbz"];
        let victim = names[random.random_range(0..names.len())];
        for name in names {
            let mut bytes = fs::read(tables.join(name)).unwrap();
            let reach = if random.random() { 64 } else { bytes.len() };
            for _ in 0..2 * usize::from(name == victim) {
                bytes[random.random_range(0..reach)] = random.random();
            }
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        match Syzygy::open(folder.path()) {
            Ok(opened) => {
                answered +=
                    positions.iter().filter_map(|position| opened.probe_dtz(position)).count();
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 50 && answered > 50, "{refused} refused, {answered} answered");
}
