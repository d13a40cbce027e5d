//! Measures how the levels and the dial play, and holds each figure against its target.

mod duel;
mod endings;
mod figures;
mod habits;
mod player;
mod puzzles;
mod refereed;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use kachel::internals::level::DIAL;

use figures::{RUNG, Sheet};
use player::Conditions;
use refereed::Referee;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Dice = rand::rngs::Xoshiro256PlusPlus;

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
    /// Hard against the dial
    Hard,
    /// Each rating against the one 200 below; the highest take an hour
    Dial,
    /// The dial against Stockfish at the same rating, on a clock
    Stockfish,
}

/// Measures how the levels and the dial play. The exit status is 1 if a figure misses its target.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    topics: Vec<Topic>,
    #[command(flatten)]
    conditions: Conditions,
    /// The ratings for `dial` and `stockfish`, with commas [default: the usual ones of each]
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1000..=2800))]
    ratings: Option<Vec<u32>>,
    #[command(flatten)]
    referee: Referee,
}

fn main() -> Result<ExitCode> {
    let Arguments { topics, conditions, ratings, referee } = Arguments::parse();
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
            Topic::Hard => sheet.hard_on_the_dial(),
            Topic::Dial => sheet.dial(&referee, ratings.as_deref().unwrap_or(&rungs)),
            Topic::Stockfish => sheet.stockfish(&referee, ratings.as_deref().unwrap_or(&ANCHORS)),
        }?;
    }
    Ok(ExitCode::from(u8::from(sheet.has_miss)))
}
