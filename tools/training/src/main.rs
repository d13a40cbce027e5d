//! Makes Kachel stronger from its own play. `docs/training.md` has the recipes.

mod average;
mod contestant;
mod data;
mod duel;
mod odds;
mod playout;
mod selfplay;
mod spsa;
mod trainer;
mod tuner;

use clap::Parser;

#[derive(Parser)]
#[command(about = "Self-play data, the tuner and the network trainer")]
enum Command {
    /// Play games against itself and save them with their scores
    Selfplay(selfplay::Args),
    /// Fit the weights of a handcrafted evaluation to saved games
    Tune(tuner::Args),
    /// Train a network on saved games
    Train(trainer::Args),
    /// Make one network of several that have a common ancestor
    Average(average::Args),
    /// Play two evaluations against each other at a fixed number of nodes
    Duel(duel::Args),
    /// Tune the search's parameters by playing small changes against each other
    Spsa(spsa::Args),
    /// Fit the chances of a win, a draw and a loss to the scores of saved games
    FitOdds(odds::Args),
}

fn main() -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new()
        .stack_size(kachel::internals::search::STACK_BYTES)
        .build_global()?;
    match Command::parse() {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Tune(args) => tuner::run(&args),
        Command::Train(args) => trainer::run(&args),
        Command::Average(args) => average::run(&args),
        Command::Duel(args) => duel::run(&args),
        Command::Spsa(args) => spsa::run(&args),
        Command::FitOdds(args) => odds::run(&args),
    }
}

fn progress_bar(len: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{bar:30} {pos}/{len} {msg} ({eta} left)");
    indicatif::ProgressBar::new(len).with_style(style.expect("the template is valid"))
}

/// Replaces a file in one step, so that a stopped run leaves no half of one.
fn write_whole(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    use anyhow::Context;
    let write = || -> anyhow::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.with_file_name("."))?;
        std::io::Write::write_all(&mut file, bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
