//! Every check passes on its seeds, which include all that the fuzzer has found.

use std::fs;
use std::path::Path;

macro_rules! seed_tests {
    ($($check:ident)+) => {$(
        #[test]
        fn $check() {
            run_seeds(stringify!($check), kachel_fuzz::$check);
        }
    )+};
}

seed_tests!(uci chess sliding_gap schachen moves pgn epd book_lines polyglot tablebases saves requests);

fn run_seeds(name: &str, check: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
    let seeds: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!seeds.is_empty());
    for seed in seeds {
        println!("{}", seed.display());
        check(&fs::read(seed).unwrap());
    }
}
