//! The tools that train Kachel and measure it. Users do not install them.

mod any_evaluator;
mod baseline;
mod game;
mod gap;
mod levels;
mod magics;
mod matches;
mod material;
mod player;
mod schachen_starts;
mod schachen_tactics;
mod training;

use anyhow::Result;
use clap::Parser;
use kachel::internals::search::STACK_BYTES;

#[derive(Parser)]
#[command(about)]
enum Tool {
    #[command(flatten)]
    Training(training::TrainingTool),
    /// Measure how the levels and the dial play, and fail if a figure misses its target
    Levels(levels::LevelsArgs),
    /// Gather and prove Schachen puzzles, and fail if the engine solves too few
    SchachenTactics(schachen_tactics::TacticsArgs),
    /// Print Schachen starts that are even
    SchachenStarts(schachen_starts::StartsArgs),
    /// Print the sliding-gap book: a tree of the moves that the search likes best
    GapBook {
        /// For each move
        #[arg(default_value_t = 20_000)]
        nodes: u64,
    },
    /// Solve the sliding-gap endings against a bare king
    GapEndings(gap::endings::EndingsArgs),
    /// Find the magic numbers of bishops and rooks, and print src/board/magic/multipliers.rs
    Magics,
    /// Be a simple UCI opponent in any of the three games
    Baseline { opponent: baseline::Baseline },
}

fn main() -> Result<()> {
    let tool = Tool::parse();
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global()?;
    // On a thread of the pool, whose stack has room for a search.
    rayon::scope(|_| match tool {
        Tool::Training(tool) => tool.run(),
        Tool::Levels(args) => levels::run(args),
        Tool::SchachenTactics(args) => schachen_tactics::run(&args),
        Tool::SchachenStarts(args) => schachen_starts::run(&args),
        Tool::GapBook { nodes } => gap::book::run(nodes),
        Tool::GapEndings(args) => gap::endings::run(&args),
        Tool::Magics => magics::run(),
        Tool::Baseline { opponent } => baseline::run(opponent),
    })
}
