//! Makes Kachel stronger from its own play. `docs/training.md` is the manual.

mod adjudication;
mod bounds;
mod data;
mod datagen;
mod duel;
mod pgn;
mod playout;
mod policy;
mod recipe;
mod shard;
mod spsa;
mod target;
mod train;
mod trainer;
mod tuner;
mod wdl;

#[derive(clap::Subcommand)]
pub enum TrainingTool {
    /// Run a recipe: play games, and train a network on them
    Train(train::TrainArgs),
    /// Play games for a recipe, and save them with their scores
    Datagen(datagen::DatagenArgs),
    /// Fit the weights of Schachen's handcrafted terms to saved games
    Tune(tuner::TuneArgs),
    /// Play two evaluations against each other at a fixed number of nodes
    Duel(duel::DuelArgs),
    /// Tune the search's parameters by playing small changes against each other
    Spsa(spsa::SpsaArgs),
    /// Fit the chances of a win, a draw and a loss to the scores of saved games
    FitWdl(wdl::FitWdlArgs),
    /// Fit a policy to the moves that were chosen in saved games
    FitPolicy(policy::FitPolicyArgs),
}

impl TrainingTool {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Train(args) => train::run(&args),
            Self::Datagen(args) => datagen::run(&args),
            Self::Tune(args) => tuner::run(&args),
            Self::Duel(args) => duel::run(&args),
            Self::Spsa(args) => spsa::run(&args),
            Self::FitWdl(args) => wdl::run(&args),
            Self::FitPolicy(args) => policy::run(&args),
        }
    }
}

fn progress_bar(len: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{bar:30} {pos}/{len} {msg} ({eta} left)");
    indicatif::ProgressBar::new(len).with_style(style.expect("the template is valid"))
}

/// Replaces a file in one step, so that a stopped run leaves no half of one.
fn write_whole(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    use anyhow::Context;
    let written = kachel::internals::record::replace_file(path, bytes);
    written.with_context(|| format!("cannot write {}", path.display()))
}
