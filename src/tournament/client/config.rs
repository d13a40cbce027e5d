//! The `KEY=VALUE` words that describe an engine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::DialogueLog;
use super::clock::{TimeControl, parse_seconds};
use crate::games::excerpt;
use crate::record::{FileError, append};

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key of its own")]
pub struct EngineConfig {
    /// This program, if there is none.
    pub command: Option<String>,
    pub name: Option<String>,
    pub arguments: Vec<String>,
    pub directory: Option<String>,
    /// In the order in which they are sent.
    pub options: Vec<(String, String)>,
    /// Those of `options` that `engines.json` has at their default. They are no part of the identity.
    pub stored_defaults: Vec<String>,
    /// Options that are sent first, and only if the engine has them and takes the value.
    pub preferences: Vec<(&'static str, &'static str)>,
    pub time: TimeControl,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub margin: Duration,
    pub ponder: bool,
    /// The longest silence while an answer is due that no clock limits.
    pub timeout: Duration,
    /// The same for `uciok` and for `readyok`, where these differ.
    pub start_timeout: Option<Duration>,
    pub ready_timeout: Option<Duration>,
    /// Whether each game gets a new process.
    pub restarts: bool,
    /// Whether its scores are White's, and not the mover's.
    pub white_pov: bool,
    /// A file that its standard error is appended to.
    pub stderr: Option<String>,
    /// What it is told before `uci`.
    pub first_lines: Vec<String>,
    /// Whether an option that it lacks draws only a warning. No key sets this and the rest.
    pub forgives_options: bool,
    /// Whether a reply has all the lines that came before it.
    pub keeps_lines: bool,
    pub logs: Vec<DialogueLog>,
}

/// Stands in place of `option.` in the key of one of [`EngineConfig::stored_defaults`].
pub const STORED_DEFAULT: &str = "default.";

const KEYS: &str = "cmd, name, arg, args, dir, option.NAME, tc, st, nodes, depth, timemargin, timeout, \
    starttimeout, readytimeout, ponder, restart, whitepov, stderr and initstr";

impl EngineConfig {
    /// Reads an engine's keys. A later key overrides an earlier one.
    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let mut config = Self { timeout: Duration::from_secs(30), ..Self::default() };
        let mut given = Vec::new();
        for word in words {
            let (key, value) = word.split_once('=').map_or((word, None), |(k, v)| (k, Some(v)));
            config.set(key, value).map_err(|reason| format!("'{}': {reason}", excerpt(word)))?;
            given.push(key.to_ascii_lowercase());
        }
        let has = |key: &str| given.iter().any(|given| given == key);
        if !["tc", "st", "nodes", "depth", "plies"].into_iter().any(has) {
            config.time = TimeControl::DEFAULT;
        } else if config.time == TimeControl::Unlimited && config.nodes.or(config.depth).is_none() {
            return Err("tc=inf needs nodes= or depth=, or no move would ever come".into());
        }
        // UCI's `movetime` asks for exactly that time, so an honest answer comes a little after it.
        if matches!(config.time, TimeControl::PerMove(_)) && !has("timemargin") {
            config.margin = Duration::from_millis(100);
        }
        Ok(config)
    }

    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), String> {
        let count = |text: &str| {
            text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number above 0")
        };
        match (key.to_ascii_lowercase().as_str(), value) {
            ("ponder", None | Some("true")) => self.ponder = true,
            ("ponder", Some("false")) => self.ponder = false,
            ("ponder", _) => return Err("expected true, false or no value".into()),
            ("whitepov", None) => self.white_pov = true,
            (_, None) => return Err(format!("expected KEY=VALUE; the keys are {KEYS}")),
            ("arg", Some(value)) => self.arguments.push(value.into()),
            ("args", Some(value)) => self.arguments.extend(split_words(value)?),
            ("cmd" | "name" | "dir" | "stderr", Some("")) => {
                return Err("the value is empty".into());
            }
            ("cmd", Some(value)) => self.command = Some(value.into()),
            ("name", Some(value)) => self.name = Some(value.into()),
            ("dir", Some(value)) => self.directory = Some(value.into()),
            ("stderr", Some(value)) => self.stderr = Some(value.into()),
            ("initstr", Some(value)) => self.first_lines.push(value.replace("\\n", "\n")),
            ("restart", Some(value @ ("on" | "off" | "auto"))) => self.restarts = value == "on",
            ("restart", _) => return Err("expected on, off or auto".into()),
            ("starttimeout", Some(value)) => self.start_timeout = Some(positive_seconds(value)?),
            ("readytimeout", Some(value)) => self.ready_timeout = Some(positive_seconds(value)?),
            ("tc", Some(value)) => self.time = TimeControl::parse(value)?,
            ("st", Some(value)) => self.time = TimeControl::PerMove(positive_seconds(value)?),
            ("timeout", Some(value)) => self.timeout = positive_seconds(value)?,
            ("nodes", Some(value)) => self.nodes = Some(count(value)?),
            ("depth" | "plies", Some(value)) => self.depth = Some(count(value)?),
            ("timemargin", Some(value)) => {
                let millis: u32 = value.parse().map_err(|_| "expected whole milliseconds")?;
                self.margin = Duration::from_millis(millis.into());
            }
            // Command lines that were written for cutechess-cli have it.
            ("proto", Some("uci")) => {}
            ("proto", _) => return Err("the only protocol is uci".into()),
            (lower, Some(value)) if lower.starts_with("option.") => {
                self.set_option(&key["option.".len()..], value)?;
            }
            (lower, Some(value)) if lower.starts_with(STORED_DEFAULT) => {
                self.set_option(&key[STORED_DEFAULT.len()..], value)?;
                self.stored_defaults.push(key[STORED_DEFAULT.len()..].into());
            }
            _ => return Err(format!("unknown key; the keys are {KEYS}")),
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        if name.contains(['\n', '\r']) || value.contains(['\n', '\r']) {
            return Err("UCI cannot carry a line break in an option");
        }
        self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        self.stored_defaults.retain(|earlier| !earlier.eq_ignore_ascii_case(name));
        self.options.push((name.into(), value.into()));
        Ok(())
    }

    /// The file that is run, if it can be found.
    pub fn program_file(&self) -> Option<PathBuf> {
        super::find_program(&super::process::program(self).ok()?)
    }

    /// Refuses a file that is not text. It is asked once, since the engine may write anything.
    pub fn check_stderr_file(&self) -> Result<(), FileError> {
        let Some(path) = self.stderr.as_deref().map(Path::new).filter(|path| path.is_file()) else {
            return Ok(());
        };
        append::open_to_append(path).map(drop).map_err(|error| FileError::new(path, error))
    }

    /// All that bears on its play. Match files hold a hash of it, so a new key counts only if it is used.
    pub fn identity(&self) -> serde_json::Value {
        let options = self.options.iter().filter(|(name, _)| !self.stored_defaults.contains(name));
        let options: BTreeMap<_, _> =
            options.map(|(name, value)| (name.to_lowercase(), value)).collect();
        let mut parts = serde_json::json!([
            [&self.command, &self.name, &self.directory],
            self.arguments,
            options,
            self.time.tag(),
            [self.nodes, self.depth],
            self.margin.as_millis() as u64,
            self.ponder,
        ]);
        if self.restarts || self.white_pov || !self.first_lines.is_empty() {
            parts = serde_json::json!([parts, self.restarts, self.white_pov, self.first_lines]);
        }
        parts
    }
}

fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    parse_seconds(text).filter(|time| !time.is_zero()).ok_or("expected seconds, from 0.001")
}

/// The keys for a program, or for a program with its arguments in one text.
pub fn command_keys(command: &str) -> Result<Vec<String>, String> {
    let is_whole = Path::new(command).exists() || !command.contains(' ');
    let words: Vec<String> = if is_whole { vec![command.into()] } else { split_words(command)? };
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    let arguments = arguments.iter().map(|word| format!("arg={word}"));
    Ok([format!("cmd={program}")].into_iter().chain(arguments).collect())
}

/// Splits at blanks outside of quotes, as a shell does. Nothing is expanded.
fn split_words(text: &str) -> Result<Vec<String>, String> {
    // On Windows a backslash is part of a path.
    let escaped = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.into() };
    shlex::split(&escaped).ok_or_else(|| format!("a quote is not closed in '{}'", excerpt(text)))
}
