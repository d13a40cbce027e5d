//! The options: one table says what each is called, what it accepts, and where its value goes.

use std::path::PathBuf;
use std::time::Duration;

use super::EngineError;
use crate::engine::skill::{DIAL, Level, Profile};
use crate::games::{StartOptions, Variant, excerpt};

#[derive(Clone, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Options {
    /// MiB.
    pub hash: usize,
    pub threads: usize,
    pub multipv: usize,
    pub move_overhead: Duration,
    pub variant: Variant,
    pub start: StartOptions,
    pub level: Level,
    pub limits_strength: bool,
    pub elo: u32,
    pub contempt: i32,
    pub own_book: bool,
    pub book_file: Option<PathBuf>,
    pub analyse_mode: bool,
    pub shows_wdl: bool,
    pub syzygy_path: Option<PathBuf>,
    pub syzygy_probe_limit: u32,
    pub eval_file: Option<PathBuf>,
    /// 0 draws a fresh seed for each move.
    pub seed: u32,
}

/// The values that an option accepts, its default, and how a value is stored.
#[derive(Clone, Copy)]
pub enum Domain {
    Button,
    Check {
        default: bool,
        store: fn(&mut Options, bool),
    },
    Spin {
        default: i64,
        min: i64,
        max: i64,
        store: fn(&mut Options, i64),
    },
    /// `store` gets the place of the choice in the list.
    Combo {
        default: usize,
        choices: &'static [&'static str],
        store: fn(&mut Options, usize),
    },
    /// Empty by default. `store` gets none for an empty value.
    Text {
        store: fn(&mut Options, Option<&str>),
    },
}

/// What the engine must do when an option is set, besides storing the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Plain,
    Hash,
    ClearHash,
    Threads,
    Variant,
    Start,
    BookFile,
    SyzygyPath,
    EvalFile,
}

#[derive(Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    pub domain: Domain,
    setting: Setting,
}

const fn spin(default: i64, min: i64, max: i64, store: fn(&mut Options, i64)) -> Domain {
    Domain::Spin { default, min, max, store }
}

const fn check(default: bool, store: fn(&mut Options, bool)) -> Domain {
    Domain::Check { default, store }
}

const fn combo(default: usize, choices: &'static [&str], store: fn(&mut Options, usize)) -> Domain {
    Domain::Combo { default, choices, store }
}

const fn text(store: fn(&mut Options, Option<&str>)) -> Domain {
    Domain::Text { store }
}

const fn option(name: &'static str, setting: Setting, domain: Domain) -> Declaration {
    Declaration { name, domain, setting }
}

/// How UCI writes a text that is empty.
pub const EMPTY: &str = "<empty>";
const MAX_SEED: i64 = i32::MAX as i64;
const VARIANTS: &[&str] = &[Variant::ALL[0].name(), Variant::ALL[1].name(), Variant::ALL[2].name()];

#[rustfmt::skip]
pub static DECLARATIONS: &[Declaration] = &[
    option("Hash", Setting::Hash, spin(16, 1, 1_048_576, |o, v| o.hash = v as usize)),
    option("Clear Hash", Setting::ClearHash, Domain::Button),
    option("Threads", Setting::Threads, spin(1, 1, 1024, |o, v| o.threads = v as usize)),
    // Only tells clients that `go ponder` is understood.
    option("Ponder", Setting::Plain, check(false, |_, _| ())),
    option("MultiPV", Setting::Plain, spin(1, 1, 256, |o, v| o.multipv = v as usize)),
    option("Move Overhead", Setting::Plain,
        spin(10, 0, 5000, |o, v| o.move_overhead = Duration::from_millis(v as u64))),
    option("UCI_Variant", Setting::Variant, combo(0, VARIANTS, |o, v| o.variant = Variant::ALL[v])),
    option("UCI_Chess960", Setting::Start, check(false, |o, v| o.start.chess960 = v)),
    option("GapStart", Setting::Start, combo(0, &["11", "7"], |o, v| o.start.gap_start = [11, 7][v])),
    option("Deal", Setting::Start, spin(0, 0, MAX_SEED, |o, v| o.start.deal = v as u32)),
    option("Level", Setting::Plain, combo(3, &Level::NAMES, |o, v| o.level = Level::ALL[v])),
    option("UCI_LimitStrength", Setting::Plain, check(false, |o, v| o.limits_strength = v)),
    option("UCI_Elo", Setting::Plain,
        spin(1500, *DIAL.start() as i64, *DIAL.end() as i64, |o, v| o.elo = v as u32)),
    option("Contempt", Setting::Plain, spin(20, -100, 100, |o, v| o.contempt = v as i32)),
    option("OwnBook", Setting::Plain, check(true, |o, v| o.own_book = v)),
    option("BookFile", Setting::BookFile, text(|o, v| o.book_file = v.map(PathBuf::from))),
    option("UCI_AnalyseMode", Setting::Plain, check(false, |o, v| o.analyse_mode = v)),
    option("UCI_ShowWDL", Setting::Plain, check(false, |o, v| o.shows_wdl = v)),
    option("SyzygyPath", Setting::SyzygyPath, text(|o, v| o.syzygy_path = v.map(PathBuf::from))),
    option("SyzygyProbeLimit", Setting::Plain, spin(7, 0, 7, |o, v| o.syzygy_probe_limit = v as u32)),
    option("EvalFile", Setting::EvalFile, text(|o, v| o.eval_file = v.map(PathBuf::from))),
    option("Seed", Setting::Plain, spin(0, 0, MAX_SEED, |o, v| o.seed = v as u32)),
];

/// The declared defaults, so that those and the real ones cannot differ.
impl Default for Options {
    fn default() -> Self {
        let mut options = Self {
            hash: 0,
            threads: 0,
            multipv: 0,
            move_overhead: Duration::ZERO,
            variant: Variant::Chess,
            start: StartOptions::default(),
            level: Level::Crazy,
            limits_strength: false,
            elo: 0,
            contempt: 0,
            own_book: false,
            book_file: None,
            analyse_mode: false,
            shows_wdl: false,
            syzygy_path: None,
            syzygy_probe_limit: 0,
            eval_file: None,
            seed: 0,
        };
        for declaration in DECLARATIONS {
            match declaration.domain {
                Domain::Button => {}
                Domain::Check { default, store } => store(&mut options, default),
                Domain::Spin { default, store, .. } => store(&mut options, default),
                Domain::Combo { default, store, .. } => store(&mut options, default),
                Domain::Text { store } => store(&mut options, None),
            }
        }
        options
    }
}

impl Options {
    /// The opponent that the options ask for; none for the whole engine.
    pub fn profile(&self) -> Option<Profile> {
        if self.limits_strength { Some(Profile::rated(self.elo)) } else { self.level.profile() }
    }

    /// Stores a value. Names and values are read in any letter case.
    pub fn set(&mut self, name: &str, value: &str) -> Result<Setting, EngineError> {
        #[cfg(feature = "tune")]
        if let Some(result) = set_tunable(name, value) {
            return result;
        }
        let declaration = DECLARATIONS.iter().find(|known| known.name.eq_ignore_ascii_case(name));
        let declaration = declaration.ok_or_else(|| EngineError::UnknownOption(excerpt(name)))?;
        let name = declaration.name;
        match declaration.domain {
            Domain::Button => {}
            Domain::Check { store, .. } => {
                store(self, choose(name, value, &["true", "false"])? == 0);
            }
            Domain::Spin { min, max, store, .. } => store(self, number(name, value, min, max)?),
            Domain::Combo { choices, store, .. } => {
                // A variant has more names than the declared one.
                let variant =
                    value.parse().ok().filter(|_| declaration.setting == Setting::Variant);
                store(self, choose(name, variant.map_or(value, |v| Variant::name(v)), choices)?);
            }
            Domain::Text { store } => store(self, unless_empty(value)),
        }
        Ok(declaration.setting)
    }
}

fn choose(name: &'static str, value: &str, choices: &[&str]) -> Result<usize, EngineError> {
    choices.iter().position(|choice| choice.eq_ignore_ascii_case(value)).ok_or_else(|| {
        let expected = format!("one of {}", choices.join(", "));
        EngineError::BadValue { name, value: excerpt(value), expected }
    })
}

/// A path that was copied from a file manager may come in quotes.
pub fn unless_empty(value: &str) -> Option<&str> {
    let value = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
    (!value.is_empty() && !value.eq_ignore_ascii_case(EMPTY)).then_some(value)
}

fn number(name: &'static str, value: &str, min: i64, max: i64) -> Result<i64, EngineError> {
    value.parse().ok().filter(|number| (min..=max).contains(number)).ok_or_else(|| {
        let expected = format!("a whole number from {min} to {max}");
        EngineError::BadValue { name, value: excerpt(value), expected }
    })
}

#[cfg(feature = "tune")]
fn set_tunable(name: &str, value: &str) -> Option<Result<Setting, EngineError>> {
    let tunable = crate::search::params::TUNABLES.iter().find(|tunable| tunable.name == name)?;
    let (min, max) = tunable.range.clone().into_inner();
    Some(number(tunable.name, value, min.into(), max.into()).map(|value| {
        tunable.value.store(value as i32, std::sync::atomic::Ordering::Relaxed);
        Setting::Plain
    }))
}
