//! The `KEY=VALUE` words that describe an engine.

use std::collections::BTreeMap;
use std::time::Duration;

use super::clock::{TimeControl, parse_seconds};
use crate::games::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineConfig {
    /// This program, if there is none.
    pub command: Option<String>,
    pub name: Option<String>,
    pub arguments: Vec<String>,
    pub directory: Option<String>,
    /// In the order in which they are sent.
    pub options: Vec<(String, String)>,
    pub time: TimeControl,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub margin: Duration,
    pub ponder: bool,
    /// The longest silence while an answer is due that no clock limits.
    pub timeout: Duration,
}

const KEYS: &str =
    "cmd, name, arg, dir, option.NAME, tc, st, nodes, depth, timemargin, timeout and ponder";

impl EngineConfig {
    /// Reads an engine's keys. A later key overrides an earlier one.
    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let mut config = Self {
            command: None,
            name: None,
            arguments: Vec::new(),
            directory: None,
            options: Vec::new(),
            time: TimeControl::Unlimited,
            nodes: None,
            depth: None,
            margin: Duration::ZERO,
            ponder: false,
            timeout: Duration::from_secs(30),
        };
        let mut given = Vec::new();
        for word in words {
            let (key, value) = word.split_once('=').map_or((word, None), |(k, v)| (k, Some(v)));
            config.set(key, value).map_err(|reason| format!("'{}': {reason}", excerpt(word)))?;
            given.push(key.to_ascii_lowercase());
        }
        let has = |key: &str| given.iter().any(|given| given == key);
        if !["tc", "st", "nodes", "depth"].into_iter().any(has) {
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
            (_, None) => return Err(format!("expected KEY=VALUE; the keys are {KEYS}")),
            ("arg", Some(value)) => self.arguments.push(value.into()),
            ("cmd" | "name" | "dir", Some("")) => return Err("the value is empty".into()),
            ("cmd", Some(value)) => self.command = Some(value.into()),
            ("name", Some(value)) => self.name = Some(value.into()),
            ("dir", Some(value)) => self.directory = Some(value.into()),
            ("tc", Some(value)) => self.time = TimeControl::parse(value)?,
            ("st", Some(value)) => self.time = TimeControl::PerMove(positive_seconds(value)?),
            ("timeout", Some(value)) => self.timeout = positive_seconds(value)?,
            ("nodes", Some(value)) => self.nodes = Some(count(value)?),
            ("depth", Some(value)) => self.depth = Some(count(value)?),
            ("timemargin", Some(value)) => {
                let millis: u32 = value.parse().map_err(|_| "expected whole milliseconds")?;
                self.margin = Duration::from_millis(millis.into());
            }
            // Command lines that were written for cutechess-cli have it.
            ("proto", Some("uci")) => {}
            (lower, Some(value)) if lower.starts_with("option.") => {
                self.set_option(&key["option.".len()..], value)?;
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
        self.options.push((name.into(), value.into()));
        Ok(())
    }

    /// All that bears on how the engine plays. Match files hold a hash of it, so it never changes.
    pub fn identity(&self) -> serde_json::Value {
        let options: BTreeMap<_, _> =
            self.options.iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
        serde_json::json!([
            [&self.command, &self.name, &self.directory],
            self.arguments,
            options,
            self.time.tag(),
            [self.nodes, self.depth],
            self.margin.as_millis() as u64,
            self.ponder,
        ])
    }
}

fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    parse_seconds(text).filter(|time| !time.is_zero()).ok_or("expected seconds, from 0.001")
}
