//! `genfens`: random openings on request, as OpenBench asks for them to start self-play games.

use std::error::Error;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::output;
use crate::games::{Searchable, Variant};
use crate::record::opening::{after_random_plies, random_opening};
use crate::record::{Epd, FileError, Lines};

const MAX_COUNT: u32 = 10_000_000;
const MAX_BOOK_POSITIONS: usize = 10_000_000;
const MAX_PATH_WORDS: usize = 100;
const PLIES_AFTER_BOOK: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GenFens {
    count: u32,
    seed: u64,
    book: Option<PathBuf>,
}

impl GenFens {
    /// Reads `N seed S book PATH`. OpenBench may add further words, which are ignored. So a path
    /// with spaces is told from those by which file exists.
    pub fn parse(words: &[&str]) -> Option<Self> {
        let [count, "seed", seed, "book", ref rest @ ..] = *words else { return None };
        let first = *rest.first()?;
        let mut paths = (1..=rest.len().min(MAX_PATH_WORDS)).map(|len| rest[..len].join(" "));
        let book = paths.rfind(|path| Path::new(path).is_file()).unwrap_or_else(|| first.into());
        Some(Self {
            count: count.parse().ok().filter(|&count| count <= MAX_COUNT)?,
            seed: seed.parse().ok()?,
            book: (first != "None").then(|| book.into()),
        })
    }

    pub fn run(&self, variant: Variant) -> Result<(), Box<dyn Error>> {
        with_rules!(variant, G => self.write_openings::<G>())
    }

    fn write_openings<G: Searchable>(&self) -> Result<(), Box<dyn Error>> {
        let book = self.book.as_deref().map(read_book::<G>).transpose()?.unwrap_or_default();
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed);
        for _ in 0..self.count {
            let position = match book.choose(random) {
                Some(text) => {
                    let start = G::parse(text, false)?.position;
                    after_random_plies(start.clone(), PLIES_AFTER_BOOK, random).unwrap_or(start)
                }
                None => random_opening(random),
            };
            output::line(&format!("info string genfens {}", position.text()));
        }
        Ok(())
    }
}

fn read_book<G: Searchable>(path: &Path) -> Result<Vec<String>, FileError> {
    let (mut lines, mut positions) = (Lines::open(path)?, Vec::new());
    while let Some(line) = lines.next_line()? {
        let Some(Epd { position, .. }) = Epd::parse(line, G::VARIANT) else { continue };
        G::parse(&position, false).map_err(|cause| lines.error(cause))?;
        if positions.len() == MAX_BOOK_POSITIONS {
            return Err(lines.error(format!("more than {MAX_BOOK_POSITIONS} positions")));
        }
        positions.push(position);
    }
    if positions.is_empty() {
        Err(FileError::new(path, "the book has no position"))
    } else {
        Ok(positions)
    }
}
