//! The engines of a foreign command line, and those of Cute Chess's `engines.json`.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::ForeignLine;
use crate::games::excerpt;
use crate::record::decode;
use crate::tournament::Runner::Fastchess;
use crate::tournament::client::{EngineConfig, STORED_DEFAULT, command_keys};

const CONFIGURATIONS: &str = "engines.json";
const UNSUPPORTED_KEYS: [&str; 5] = ["book", "bookdepth", "trust", "tscale", "debug"];

impl ForeignLine<'_> {
    /// `--engine` with its keys. Here those of `-each` override an engine's own.
    pub(super) fn engine(&self, own: &[String]) -> Result<Vec<String>, String> {
        let for_all =
            self.flags.iter().filter(|flag| flag.name == "-each").flat_map(|flag| flag.words);
        let mut keys = Vec::new();
        for word in own.iter().chain(for_all) {
            match word.split_once('=').unwrap_or((word, "")) {
                ("conf", name) => keys.extend(configured(name)?),
                (key, _) if UNSUPPORTED_KEYS.contains(&key) => {
                    return Err(format!("the key {key} is not supported"));
                }
                _ => keys.push(word.clone()),
            }
        }
        let value = |key: &str| keys.iter().rev().find_map(|word| word.strip_prefix(key));
        if value("st=").is_some() && value("tc=").is_some_and(|time| !time.starts_with("inf")) {
            return Err("tc and st do not go together".into());
        }
        let mut words = self.default_keys()?;
        let command = value("cmd=").unwrap_or_default();
        if let Some(stem) = Path::new(command).file_stem().filter(|_| self.runner == Fastchess) {
            words.push(format!("name={}", stem.display()));
        }
        // cutechess-cli lets the arguments stand in the command.
        let is_line = command.contains(' ')
            && !Path::new(value("dir=").unwrap_or(".")).join(command).exists();
        if is_line {
            words.extend(command_keys(command)?);
        }
        words.extend(keys.iter().filter(|key| !(is_line && key.starts_with("cmd="))).cloned());
        EngineConfig::parse(words.iter().map(String::as_str))?;
        words.insert(0, "--engine".into());
        Ok(words)
    }

    fn default_keys(&self) -> Result<Vec<String>, String> {
        let seconds = |name| {
            let millis =
                self.last(name).map(|flag| flag.number::<u32>().map_err(|why| flag.blame(&why)));
            Ok::<_, String>(millis.transpose()?.map(|millis| f64::from(millis) / 1000.0))
        };
        let start =
            seconds("-startup-ms")?.unwrap_or(if self.runner == Fastchess { 10.0 } else { 35.0 });
        let ready = [seconds("-ucinewgame-ms")?, seconds("-ping-ms")?]
            .into_iter()
            .flatten()
            .reduce(f64::max);
        // Both find a bare name in the current directory, and wait long for a search with no clock.
        let fixed = ["dir=.", "timeout=3600"].map(String::from);
        Ok([
            &fixed[..],
            &[format!("starttimeout={start}"), format!("readytimeout={}", ready.unwrap_or(60.0))],
        ]
        .concat())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Configuration {
    name: String,
    command: String,
    working_directory: String,
    stderr_file: String,
    protocol: String,
    restart: String,
    init_strings: Vec<String>,
    whitepov: bool,
    ponder: bool,
    options: Vec<ConfiguredOption>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfiguredOption {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    value: Value,
    default: Value,
}

/// The keys of an engine that Cute Chess has saved.
fn configured(name: &str) -> Result<Vec<String>, String> {
    let blame = |reason: &dyn std::fmt::Display| {
        format!("{CONFIGURATIONS} in the current directory: {reason}")
    };
    let bytes = std::fs::read(CONFIGURATIONS).map_err(|error| blame(&error))?;
    let all: Vec<Configuration> =
        serde_json::from_str(&decode(&bytes)).map_err(|error| blame(&error))?;
    let found = all.into_iter().find(|engine| engine.name == name);
    let engine = found.ok_or_else(|| blame(&format!("it has no engine '{}'", excerpt(name))))?;
    let texts = [
        ("name", &engine.name),
        ("cmd", &engine.command),
        ("dir", &engine.working_directory),
        ("stderr", &engine.stderr_file),
        ("proto", &engine.protocol),
        ("restart", &engine.restart),
    ];
    let texts = texts.into_iter().chain(engine.init_strings.iter().map(|line| ("initstr", line)));
    let mut keys: Vec<_> = texts
        .filter(|(_, text)| !text.is_empty())
        .map(|(key, text)| format!("{key}={text}"))
        .collect();
    keys.extend(engine.whitepov.then(|| "whitepov".into()));
    keys.extend(engine.ponder.then(|| "ponder".into()));
    for ConfiguredOption { name, kind, value, default } in &engine.options {
        let prefix = if value == default { STORED_DEFAULT } else { "option." };
        // The line decides these, and Cute Chess presses no button.
        let is_of_match = ["UCI_Variant", "UCI_Chess960", "Ponder"].contains(&name.as_str());
        if !(value.is_null() || kind == "button" || is_of_match && value == default) {
            let value = value.as_str().map_or_else(|| value.to_string(), Into::into);
            keys.push(format!("{prefix}{name}={value}"));
        }
    }
    Ok(keys)
}
