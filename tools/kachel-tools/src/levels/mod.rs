//! Measures how the levels and the dial play, and holds each figure against its target.

mod duel;
mod endings;
mod figures;
mod habits;
mod opponent;
mod puzzles;
mod refereed;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use kachel::internals::engine::skill::{DIAL, RUNG};

use figures::Sheet;
use opponent::Conditions;
use refereed::Referee;

type Random = rand::rngs::Xoshiro256PlusPlus;

const ANCHORS: [u32; 4] = [1400, 1800, 2200, 2600];

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Topic {
    /// Free pieces, rescues and mates in one
    Puzzles,
    /// The centre and castling
    Habits,
    /// How much the openings vary
    Variety,
    /// Mates with a queen or a rook against best defence
    Endings,
    /// Normal against Easy, and Hard against Normal, in each game
    Ladder,
    /// Crazy against Hard in each game
    Crazy,
    /// Normal and Hard against the dial, in each game
    Places,
    /// Each rating against the one 200 below; the highest take an hour
    Dial,
    /// The same in sliding-gap and Schachen
    Variants,
    /// The dial against Stockfish at the same rating, on a clock
    Stockfish,
}

#[derive(clap::Args)]
pub struct LevelsArgs {
    /// What to measure [default: everything]
    topics: Vec<Topic>,
    #[command(flatten)]
    conditions: Conditions,
    /// The ratings for `dial`, `variants` and `stockfish`, with commas [default: the usual ones of each]
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(600..=2800))]
    ratings: Option<Vec<u32>>,
    #[command(flatten)]
    referee: Referee,
}

pub fn run(LevelsArgs { topics, conditions, ratings, referee }: LevelsArgs) -> Result<()> {
    let rungs: Vec<_> = DIAL.step_by(RUNG as usize).skip(1).collect();
    let mut sheet = Sheet::new(conditions);
    for topic in if topics.is_empty() { Topic::value_variants() } else { &topics } {
        match topic {
            Topic::Puzzles => sheet.puzzles(),
            Topic::Habits => sheet.habits(),
            Topic::Variety => sheet.variety(),
            Topic::Endings => sheet.endings(),
            Topic::Ladder => sheet.ladder(),
            Topic::Crazy => sheet.crazy(),
            Topic::Places => sheet.levels_on_the_dial(),
            Topic::Variants => sheet.dial_in_the_variants(ratings.as_deref().unwrap_or(&rungs)),
            Topic::Dial => sheet.dial(&referee, ratings.as_deref().unwrap_or(&rungs)),
            Topic::Stockfish => sheet.stockfish(&referee, ratings.as_deref().unwrap_or(&ANCHORS)),
        }?;
    }
    ensure!(!sheet.has_miss, "a figure missed its target");
    Ok(())
}
