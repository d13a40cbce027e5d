//! `genfens`: random openings on request, as OpenBench asks for them to start self-play games.

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::output;
use crate::engine::options::Options;
use crate::games::Searchable;
use crate::record::opening::{random_opening, random_opening_from};
use crate::record::{FileError, OpeningFile};

pub const MAX_COUNT: u32 = 10_000_000;
const MAX_PATH_WORDS: usize = 100;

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

    pub fn run(&self, options: &Options) -> Result<(), FileError> {
        with_rules!(options.variant, G => self.write_openings::<G>(options.start.chess960))
    }

    fn write_openings<G: Searchable>(&self, chess960: bool) -> Result<(), FileError> {
        let read = |path| OpeningFile::<G>::read(path, chess960);
        let book = self.book.as_deref().map(read).transpose()?;
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed);
        for _ in 0..self.count {
            let position = match &book {
                Some(book) => random_opening_from(book, random),
                None => random_opening(random),
            };
            output::line(&format!("info string genfens {}", position.fen()));
        }
        Ok(())
    }
}
