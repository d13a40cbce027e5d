//! Makes Kachel stronger from its own play. `docs/training.md` has the recipes.

mod adjudication;
mod average;
mod bounds;
mod data;
mod duel;
mod odds;
mod playout;
mod policy;
mod round;
mod selfplay;
mod shard;
mod spsa;
mod target;
mod trainer;
mod tuner;

#[derive(clap::Subcommand)]
pub enum TrainingTool {
    /// Play, train, play a match, and keep the network if it wins
    Round(round::RoundArgs),
    /// Play games against itself and save them with their scores
    Selfplay(selfplay::SelfplayArgs),
    /// Fit the weights of a handcrafted evaluation to saved games
    Tune(tuner::TuneArgs),
    /// Train a network on saved games
    Train(trainer::TrainArgs),
    /// Make one network of several that have a common ancestor
    Average(average::AverageArgs),
    /// Play two evaluations against each other at a fixed number of nodes
    Duel(duel::DuelArgs),
    /// Tune the search's parameters by playing small changes against each other
    Spsa(spsa::SpsaArgs),
    /// Fit the chances of a win, a draw and a loss to the scores of saved games
    FitOdds(odds::FitOddsArgs),
    /// Fit the merits of moves to the choices in saved games
    FitPolicy(policy::FitPolicyArgs),
}

impl TrainingTool {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Round(args) => round::run(&args),
            Self::Selfplay(args) => selfplay::run(&args),
            Self::Tune(args) => tuner::run(&args),
            Self::Train(args) => trainer::run(&args),
            Self::Average(args) => average::run(&args),
            Self::Duel(args) => duel::run(&args),
            Self::Spsa(args) => spsa::run(&args),
            Self::FitOdds(args) => odds::run(&args),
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
    let write = || -> anyhow::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.with_file_name("."))?;
        std::io::Write::write_all(&mut file, bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
