//! What makes a match the same match, as the tags of its games say it.

use serde_json::json;

use super::Program;
use crate::games::{Conventions, Rules, excerpt};
use crate::record::OpeningFile;
use crate::record::pgn::Tags;
use crate::tournament::schedule::Plan;
use crate::tournament::{MatchConfig, OpeningPolicy};

/// The version of the tags that `--resume` reads.
const FORMAT: &str = "1";
/// What each hash of the `MatchId` tag covers.
const PARTS: [&str; 3] =
    ["variant or adjudication", "engines or their keys", "schedule or the openings"];

pub struct Identity {
    hashes: [String; 3],
    /// Unknown until it is read from the file or drawn.
    seed: Option<u64>,
    is_seed_given: bool,
    /// Whether the default openings are the game's chosen starts. A match that began without them stays so.
    pub uses_chosen_starts: bool,
    /// Likewise, a match that began without its policy for openings stays so.
    pub policy: Option<OpeningPolicy>,
    asked_policy: Option<OpeningPolicy>,
    /// Each engine's name, and the checksum of its program.
    programs: Vec<(String, String)>,
    allows_changed_engines: bool,
}

impl Identity {
    /// The number of games, the concurrency and the test are left out: they change no game.
    pub fn new<G: Rules>(
        config: &MatchConfig,
        plan: &Plan,
        openings: Option<&OpeningFile<G>>,
        names: &[&str],
        programs: &[Program],
    ) -> Self {
        let uses_chosen_starts =
            openings.is_none() && Conventions::of(G::VARIANT).chosen_starts.is_some();
        let rules = json!([config.variant.name(), config.chess960, config.adjudication.identity()]);
        let engines = config.engines.iter().map(|engine| engine.identity().to_string());
        let openings = openings.into_iter().flat_map(OpeningFile::identities);
        // What later releases have added counts only where it is used.
        let first = Some(config.openings.first).filter(|&first| first > 0).map(|n| n.to_string());
        let schedule = plan.identity().map(|schedule| schedule.to_string());
        let hashes = [
            hash([rules.to_string()]),
            hash(engines),
            hash(
                openings.chain([config.openings.shuffle.to_string()]).chain(first).chain(schedule),
            ),
        ];
        let programs = names.iter().zip(programs);
        Self {
            hashes,
            seed: config.seed,
            is_seed_given: config.seed.is_some(),
            uses_chosen_starts,
            policy: config.schedule.policy,
            asked_policy: config.schedule.policy,
            programs: programs
                .map(|(name, program)| (excerpt(name), format!("{:08x}", program.checksum)))
                .collect(),
            allows_changed_engines: config.allows_changed_engines,
        }
    }

    pub fn seed(&mut self) -> u64 {
        *self.seed.get_or_insert_with(|| rand::random::<u32>().into())
    }

    pub const fn known_seed(&self) -> Option<u64> {
        self.seed
    }

    pub fn stamp(&mut self, tags: &mut Tags) {
        tags.set("MatchFormat", FORMAT);
        tags.set("MatchId", self.hashes.join("-"));
        if self.uses_chosen_starts {
            tags.set("MatchOpenings", "chosen");
        }
        if let Some(policy) = self.policy {
            tags.set("MatchPolicy", policy.name());
        }
        let checksums: Vec<_> = self.programs.iter().map(|(_, checksum)| &**checksum).collect();
        tags.set("MatchPrograms", checksums.join("-"));
        tags.set("MatchSeed", self.seed().to_string());
    }

    /// Checks that a game belongs to this match, and takes its seed if none is known, or if
    /// `follows_seed` and none was given.
    pub fn admit(&mut self, tags: &Tags, follows_seed: bool) -> Result<(), String> {
        let different = |reason: &str| Err(format!("it is from a different match: {reason}"));
        let seed = tags.get("MatchSeed").and_then(|seed| seed.parse().ok());
        let (id, seed) = match (tags.get("MatchFormat"), tags.get("MatchId"), seed) {
            (Some(FORMAT), Some(id), Some(seed)) => (id, seed),
            (Some(format), ..) if format != FORMAT => {
                return Err(format!("match format {} needs a later Kachel", excerpt(format)));
            }
            _ => return different("it lacks the tags that kachel match writes"),
        };
        let mut theirs = id.split('-');
        for (ours, part) in self.hashes.iter().zip(PARTS) {
            if theirs.next() != Some(ours) {
                return different(&format!("the {part} differ"));
            }
        }
        let policy = tags.get("MatchPolicy");
        if policy.is_some() && policy != self.asked_policy.map(OpeningPolicy::name) {
            return different(&format!("the {} differ", PARTS[2]));
        }
        if follows_seed && !self.is_seed_given {
            self.seed = Some(seed);
        } else if *self.seed.get_or_insert(seed) != seed {
            return different(&format!("its seed is {seed}"));
        }
        self.uses_chosen_starts = tags.get("MatchOpenings").is_some();
        self.policy = policy.and(self.asked_policy);
        Ok(())
    }

    /// Checks that the engines are those of a `MatchPrograms` tag. Older files have none.
    pub fn check_programs(&self, tag: &str) -> Result<(), String> {
        let mut programs = self.programs.iter().zip(tag.split_terminator('-'));
        match programs.find(|((_, ours), theirs)| ours != theirs) {
            Some(((name, _), _)) if !self.allows_changed_engines => Err(format!(
                "cannot resume: the engine {name} has changed since it played these games; \
                 name another file, or add --allow-changed-engines to count them all the same"
            )),
            _ => Ok(()),
        }
    }
}

/// FNV-1a. The standard library's hash may change between releases, and this one must not.
fn hash(texts: impl IntoIterator<Item = String>) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash =
        texts.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, text| text.bytes().fold(hash, step));
    format!("{hash:016x}")
}
