//! Runs a recipe. Each round leaves its games and its network in the run's folder, so the same
//! command goes on after a stop.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::data::Source;
use super::datagen::Datagen;
use super::recipe::{Recipe, Stage};
use super::trainer;

#[derive(clap::Args)]
pub struct TrainArgs {
    recipe: PathBuf,
    /// Where the games and the networks go. Give each run a folder of its own
    folder: PathBuf,
    /// Start from this network, which may be smaller than the recipe's
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Leave out the stages before this one
    #[arg(long, requires = "from")]
    stage: Option<String>,
    /// Folders of further games to learn from: shards, or PGN files of Kachel's own games
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    with: Vec<PathBuf>,
    /// Play this share of the recipe's games. With 0, each stage has one round, on `--with` alone
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Runs with the same seed play the same openings
    #[arg(long, default_value_t = 1)]
    seed: u16,
}

pub fn run(args: &TrainArgs) -> Result<()> {
    println!("{}", train(args)?.display());
    Ok(())
}

/// Returns the last network.
fn train(args: &TrainArgs) -> Result<PathBuf> {
    let recipe = Recipe::read(&args.recipe)?;
    let first = args.stage.as_deref().map_or(Ok(0), |name| recipe.stage_named(name))?;
    ensure!((0.0..=1000.0).contains(&args.scale), "--scale must be from 0 to 1000");
    for folder in &args.with {
        super::data::game_files(folder)?;
    }
    fs::create_dir_all(&args.folder)
        .with_context(|| format!("cannot create {}", args.folder.display()))?;

    let mut network = args.from.clone().or(recipe.start.clone());
    recipe.stages[first].schedule.check(network.is_some())?;
    if let Some(from) = &mut network {
        let start = args.folder.join("start.nnue");
        trainer::grow(from, recipe.shape(), &recipe.stages[first].schedule, &start)?;
        *from = start;
    }
    let mut number = recipe.stages[..first].iter().map(Stage::rounds).sum();
    for stage in &recipe.stages[first..] {
        for round in 1..=if args.scale > 0.0 { stage.rounds() } else { 1 } {
            number += 1;
            let next = args.folder.join(format!("{}-{round}.nnue", stage.name));
            if !next.exists() {
                eprintln!("{}, round {round}", stage.name);
                run_round(args, &recipe, stage, number, network.as_deref(), &next)?;
            }
            network = Some(next);
        }
    }
    Ok(network.expect("a recipe has a stage"))
}

/// `number` counts the rounds of the whole recipe.
fn run_round(
    args: &TrainArgs,
    recipe: &Recipe,
    stage: &Stage,
    number: u32,
    network: Option<&Path>,
    next: &Path,
) -> Result<()> {
    if let Some(play) = &stage.play {
        let datagen = Datagen { variant: recipe.variant, play, seed: args.seed, round: number };
        let games = (stage.games as f64 * args.scale).ceil() as u64;
        datagen.run(network, games, &args.folder.join(&stage.name))?;
    }
    let own = stage.reuse.iter().chain([&stage.name]).map(|name| args.folder.join(name));
    let folders = own.filter(|folder| folder.exists()).chain(args.with.iter().cloned()).collect();
    let checkpoint = args.folder.join("checkpoint.nnue");
    let seed = u64::from(args.seed) << 32 | u64::from(number);
    let source = Source { folders, target: stage.target };
    trainer::train(&source, recipe.shape(), &stage.schedule, network, &checkpoint, seed)?;
    Ok(fs::rename(checkpoint, next)?)
}

#[cfg(test)]
mod tests {
    use kachel::Variant;

    use super::*;
    use crate::any_evaluator::read_network;

    #[test]
    fn a_run_makes_a_network_in_each_game_and_goes_on_after_a_stop() {
        for &variant in Variant::ALL {
            let folder = tempfile::tempdir().unwrap();
            let recipe = folder.path().join("recipe.toml");
            let stage = "target = { captures = true }\nschedule = { learning_rate = 0.1, epsilon = 0.0001, batch = 8 }";
            let text = format!(
                "variant = '{variant}'\nshape = {{ features = 'pieces', neurons = 256 }}\n\
                 [[stage]]\nname = 'a'\ngames = 6\nplay = {{ nodes = 10 }}\n{stage}\n\
                 [[stage]]\nname = 'b'\nreuse = ['a']\n{stage}"
            );
            fs::write(&recipe, text).unwrap();
            let (folder, with) = (folder.path().join("run"), Vec::new());
            let args =
                TrainArgs { recipe, folder, from: None, stage: None, with, scale: 0.5, seed: 1 };
            let last = train(&args).unwrap();
            let [first, made] = [&args.folder.join("a-1.nnue"), &last]
                .map(|path| read_network(path, variant).unwrap());
            assert!(first != made);

            fs::remove_file(&last).unwrap();
            assert!(read_network(&train(&args).unwrap(), variant).unwrap() == made);
        }
    }
}
