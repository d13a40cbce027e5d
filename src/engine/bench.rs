//! A fixed search of fixed positions. Its node count is the signature of search and evaluation.

use std::fmt;
use std::time::Duration;

use super::{Engine, EngineError, Facts, Go, Limits};
use crate::games::Variant;
use crate::platform::Instant;
use crate::record::AnyGame;

#[derive(Clone, Copy, Debug, Default)]
pub struct Measurement {
    pub nodes: u64,
    pub time: Duration,
}

impl Measurement {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, self.nodes_per_second())
    }
}

/// A variant's positions, and the depth that each is searched to.
pub fn suite(variant: Variant) -> (impl Iterator<Item = &'static str>, u32) {
    let Facts { bench_positions, bench_depth, .. } = *Facts::of(variant);
    (bench_positions.lines().filter(|line| !line.is_empty() && !line.starts_with('#')), bench_depth)
}

/// Searches with a fresh engine, so that no option and no earlier search has a say.
pub fn run(variant: Variant) -> Result<Measurement, EngineError> {
    let mut engine = Engine::new()?;
    engine.set_option("UCI_Variant", variant.name())?;
    let (positions, depth) = suite(variant);
    let mut total = Measurement::default();
    for position in positions {
        let game = AnyGame::parse(variant, position, false).expect("a valid position").position;
        let (limits, started) =
            (Limits { depth: Some(depth), ..Limits::default() }, Instant::now());
        let lines = engine.search(&game, Go { skips_mate_finder: true, ..limits.into() })?;
        total.time += started.elapsed();
        total.nodes += lines.first().map_or(0, |best| best.nodes);
    }
    Ok(total)
}
