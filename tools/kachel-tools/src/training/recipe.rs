//! A recipe: the file that says how a network is made. Those in `tools/recipes` are the examples.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use kachel::Variant;
use kachel::internals::eval::nnue::{FeatureSet, Shape};
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::datagen::Play;
use super::target::Target;
use super::trainer::Schedule;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(deserialize_with = "variant")]
    pub variant: Variant,
    shape: Layers,
    /// The network to start from. With none, the first games are played without a network.
    pub start: Option<PathBuf>,
    #[serde(rename = "stage")]
    pub stages: Vec<Stage>,
}

fn variant<'de, D: Deserializer<'de>>(source: D) -> Result<Variant, D::Error> {
    String::deserialize(source)?.parse().map_err(Error::custom)
}

/// A [`Shape`] less its game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layers {
    #[serde(with = "FeatureSetName")]
    features: FeatureSet,
    neurons: usize,
    king_buckets: Option<usize>,
    #[serde(default)]
    fine: bool,
}

#[derive(Deserialize)]
#[serde(remote = "FeatureSet", rename_all = "lowercase")]
enum FeatureSetName {
    Pieces,
    Threats,
    Tactics,
    Castling,
}

/// Rounds with the same settings. Each plays games with the last network, and trains the next.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub name: String,
    rounds: Option<NonZeroU32>,
    /// The new games of each round.
    #[serde(default)]
    pub games: u64,
    pub play: Option<Play>,
    /// Earlier stages whose games are learned from, beside all games of this one.
    #[serde(default)]
    pub reuse: Vec<String>,
    pub target: Target,
    pub schedule: Schedule,
}

impl Stage {
    pub fn rounds(&self) -> u32 {
        self.rounds.map_or(1, NonZeroU32::get)
    }
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&std::fs::read_to_string(path)?, &path.with_file_name(""));
        read().with_context(|| format!("cannot use the recipe {}", path.display()))
    }

    /// The recipe's paths start from `folder`.
    fn parse(text: &str, folder: &Path) -> Result<Self> {
        let mut recipe: Self = toml::from_str(text)?;
        let plays = recipe.stages.iter_mut().filter_map(|stage| stage.play.as_mut());
        for path in plays.filter_map(|play| play.openings.as_mut()).chain(&mut recipe.start) {
            *path = folder.join(&path);
        }
        ensure!(
            recipe.shape().is_valid(),
            "a network has a multiple of 256 neurons up to {}, and 1 or 8 king buckets; \
             in Schachen it has one, and only the features of the pieces",
            Shape::MAX_NEURONS
        );
        ensure!(!recipe.stages.is_empty(), "it has no stage");
        for (index, stage) in recipe.stages.iter().enumerate() {
            recipe.check(stage, &recipe.stages[..index]).context(format!("stage {}", index + 1))?;
        }
        Ok(recipe)
    }

    /// Finds the mistakes that would otherwise show only after hours of play.
    fn check(&self, stage: &Stage, earlier: &[Stage]) -> Result<()> {
        let is_earlier = |name: &String| earlier.iter().any(|stage| stage.name == *name);
        ensure!(
            !stage.name.is_empty() && stage.name.chars().all(char::is_alphanumeric),
            "its name must be letters and digits, since it names files"
        );
        ensure!(!is_earlier(&stage.name), "an earlier stage is named '{}' too", stage.name);
        if let Some(name) = stage.reuse.iter().find(|name| !is_earlier(name)) {
            bail!("no earlier stage is named '{name}'");
        }
        ensure!(stage.play.is_some() == (stage.games > 0), "`games` and `play` go together");
        stage.play.as_ref().map_or(Ok(()), |play| play.check(self.variant))
    }

    pub fn shape(&self) -> Shape {
        let Layers { features, neurons, king_buckets, fine } = self.shape;
        let king_buckets = king_buckets.unwrap_or(1);
        Shape { variant: self.variant, neurons, king_buckets, features, is_fine: fine }
    }

    pub fn stage_named(&self, name: &str) -> Result<usize> {
        let names = || self.stages.iter().map(|stage| stage.name.as_str());
        names().position(|other| other == name).with_context(|| {
            format!("no stage is named '{name}': choose {}", names().collect::<Vec<_>>().join(", "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::any_evaluator::read_network;

    const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

    #[test]
    fn each_recipe_has_the_shape_of_the_network_that_it_names() {
        let recipes: Vec<_> = Path::new(ROOT).join("tools/recipes").read_dir().unwrap().collect();
        assert_eq!(recipes.len(), 4);
        for entry in recipes {
            let path = entry.unwrap().path();
            let (recipe, text) = (Recipe::read(&path).unwrap(), std::fs::read_to_string(path));
            let text = text.unwrap();
            let network = text.split_whitespace().nth(1).unwrap().trim_end_matches('.');
            let network = read_network(&Path::new(ROOT).join(network), recipe.variant).unwrap();
            assert_eq!(recipe.shape(), Shape { variant: recipe.variant, ..network.shape() });
        }
    }

    #[test]
    fn a_mistake_is_named_before_any_game_is_played() {
        let chess = include_str!("../../../recipes/chess.toml");
        for (right, wrong, cause) in [
            ("lambda = 0.93", "lambda = 93", "from 0 to 1"),
            ("td_clip = 0.0625", "td_clip = 0", "above 0"),
            ("drift = 0.034", "drift = nan", "from 0 to 1"),
            ("learning_rate = 0.004", "learning_rate = -0.1", "0 or more"),
            ("weight_decay = 0.4", "weight_decay = inf", "finite"),
            ("huber_delta = 0.12", "hubert = 0.12", "unknown field `hubert`"),
            ("neurons = 256", "neurons = 300", "a multiple of 256"),
            ("\"refine\"", "\"grow\"", "stage 3: an earlier stage is named 'grow' too"),
            ("\"refine\"", "\"../up\"", "letters and digits"),
            ("rounds = 6", "reuse = [\"grow\"]", "no earlier stage is named 'grow'"),
            ("games = 25_000", "", "go together"),
        ] {
            let error = Recipe::parse(&chess.replace(right, wrong), Path::new("")).err();
            let error = format!("{:#}", error.expect(wrong));
            assert!(error.contains(cause), "{error}");
        }
    }
}
