//! Command lines of cutechess-cli and fastchess, translated into our own flags, and their output.
//!
//! `flags` lists what each of their flags becomes. Where the two programs differ in a default or a
//! meaning, the line itself shows which one it was written for.

mod engines;
mod flags;
mod output;
mod ranking;
mod reports;

pub use output::{Intervals, OutputFormat, RunnerOutput};
pub use ranking::ResultFormat;

use crate::games::excerpt;
use crate::tournament::Runner::{self, Cutechess, Fastchess};

/// Whether the words begin with a flag of cutechess-cli or fastchess: one dash and a word.
pub fn is_foreign(words: &[String]) -> bool {
    let name = words.first().and_then(|word| word.strip_prefix('-'));
    name.is_some_and(|name| name.len() > 1 && name.starts_with(char::is_alphabetic))
}

/// One flag with the words after it.
#[derive(Clone, Copy)]
struct Flag<'a> {
    name: &'a str,
    words: &'a [String],
}

impl<'a> Flag<'a> {
    fn value(self) -> Result<&'a str, String> {
        match self.words {
            [word] => Ok(word),
            _ => Err("expected one value".into()),
        }
    }

    fn number<T: std::str::FromStr>(self) -> Result<T, String> {
        self.value()?.parse().map_err(|_| "expected a whole number".into())
    }

    fn key(self, key: &str) -> Option<&'a str> {
        self.words.iter().rev().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    /// A key that is `true` or `false`.
    fn switch(self, key: &str) -> Result<Option<bool>, String> {
        self.key(key).map(str::parse).transpose().map_err(|_| format!("{key} is true or false"))
    }

    fn allow_keys(self, keys: &[&str]) -> Result<(), String> {
        let is_known =
            |word: &&String| word.split_once('=').is_some_and(|(key, _)| keys.contains(&key));
        match self.words.iter().find(|word| !is_known(word)) {
            Some(word) => {
                Err(format!("'{}' is unknown; the keys are {}", excerpt(word), keys.join(", ")))
            }
            None => Ok(()),
        }
    }

    fn blame(self, reason: &str) -> String {
        format!(
            "'{}': {reason}",
            excerpt(format!("{} {}", self.name, self.words.join(" ")).trim_end())
        )
    }
}

/// A whole line.
struct ForeignLine<'a> {
    flags: Vec<Flag<'a>>,
    runner: Runner,
}

pub struct Translation {
    pub words: Vec<String>,
    /// Said where both programs would take the line.
    pub note: Option<&'static str>,
}

/// `check` says what is wrong with the values of some of our own flags.
pub fn translate(
    words: &[String],
    check: impl Fn(&[String]) -> Result<(), String>,
) -> Result<Translation, String> {
    let groups = words
        .chunk_by(|_, next| !next.starts_with("--") && !is_foreign(std::slice::from_ref(next)));
    let flags: Vec<_> = groups.map(|group| Flag { name: &group[0], words: &group[1..] }).collect();
    let mut line = ForeignLine { flags, runner: Fastchess };
    let signs = [Fastchess, Cutechess]
        .map(|runner| line.flags.iter().any(|&flag| flags::is_only_of(runner, flag)));
    let suits_both = signs == [false; 2] && line.suits_cutechess();
    if signs == [false, true] || suits_both {
        line.runner = Cutechess;
    }

    let (games, mut words) = (line.games()?, line.defaults());
    for &flag in &line.flags {
        let own = line.translate(flag).and_then(|own| check(&own).map(|()| own));
        words.extend(own.map_err(|reason| flag.blame(&reason))?);
    }
    words.splice(
        0..0,
        [
            format!("--games={}", games[0].saturating_mul(games[1])),
            format!("--encounter={}", games[1]),
        ],
    );
    let note = "the line is read as cutechess-cli reads it; with -output format=fastchess it is read as fastchess does";
    Ok(Translation { words, note: suits_both.then_some(note) })
}

impl<'a> ForeignLine<'a> {
    fn last(&self, name: &str) -> Option<Flag<'a>> {
        self.flags.iter().rfind(|flag| flag.name == name).copied()
    }

    fn has(&self, name: &str) -> bool {
        self.last(name).is_some()
    }

    /// It insists on a protocol and a time control for each engine.
    fn suits_cutechess(&self) -> bool {
        let for_all =
            |key| self.flags.iter().any(|flag| flag.name == "-each" && flag.key(key).is_some());
        let mut engines = self.flags.iter().filter(|flag| flag.name == "-engine");
        engines.all(|engine| {
            let has = |key| for_all(key) || engine.key(key).is_some();
            has("proto") && (has("tc") || has("st"))
        })
    }

    fn defaults(&self) -> Vec<String> {
        let is_fastchess = self.runner == Fastchess;
        let mut words = vec![if is_fastchess { "--like=fastchess" } else { "--like=cutechess" }];
        words.extend(is_fastchess.then_some("--rating-interval=10"));
        let output = if is_fastchess { "--output=fastchess" } else { "--output=cutechess" };
        words.extend((!self.has("--json")).then_some(output));
        words.extend((!self.has("-recover") && !self.has("-quick")).then_some("--no-recover"));
        words.into_iter().map(Into::into).collect()
    }

    /// The number of rounds, and of games in each encounter.
    fn games(&self) -> Result<[u64; 2], String> {
        let is_fastchess = self.runner == Fastchess;
        let [mut rounds, mut games] = [1 + u64::from(is_fastchess); 2];
        for &flag in &self.flags {
            let count = || match flag.number() {
                Ok(0) if flag.name == "-rounds" && self.has("-sprt") => Ok(500_000),
                Ok(count @ 1..) => Ok(count),
                _ => Err(flag.blame("expected a whole number above 0")),
            };
            match flag.name {
                "-rounds" => rounds = count()?,
                "-games" => games = count()?,
                "-repeat" if is_fastchess => {
                    games = if flag.words.is_empty() { 2 } else { count()? }
                }
                "-quick" => [rounds, games] = [25_000, 2],
                _ => {}
            }
        }
        // fastchess takes that for a slip.
        let is_swapped = is_fastchess && games > 2 && rounds <= 2;
        Ok(if is_swapped { [games, rounds] } else { [rounds, games] })
    }
}
