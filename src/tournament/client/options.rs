//! The options that an engine declares, and whether they allow what is asked of it.

use super::EngineConfig;
use crate::games::{Variant, excerpt};

/// One `option` line.
pub struct Declared {
    pub name: String,
    /// Its first word.
    pub default: Option<String>,
    values: OptionType,
}

enum OptionType {
    Any,
    Button,
    Range(i64, i64),
    OneOf(Vec<String>),
}

impl Declared {
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        let bound = |key| rest.split(' ').skip_while(|&word| word != key).nth(1)?.parse().ok();
        let values = match (rest.split(' ').next()?, bound("min"), bound("max")) {
            ("spin", Some(min), Some(max)) => OptionType::Range(min, max),
            ("button", ..) => OptionType::Button,
            ("check", ..) => OptionType::OneOf(vec!["true".into(), "false".into()]),
            ("combo", ..) => {
                let choices = rest.split(" var ").skip(1);
                OptionType::OneOf(
                    choices.filter_map(|c| c.split(" default ").next()).map(Into::into).collect(),
                )
            }
            _ => OptionType::Any,
        };
        let default = rest.split(' ').skip_while(|&word| word != "default").nth(1).map(excerpt);
        Some(Self { name: name.into(), default, values })
    }

    /// The `setoption` command, in the engine's own spelling. A button that is `false` has none.
    fn command(&self, value: &str) -> Result<Option<String>, String> {
        let name = &self.name;
        let refusal = |allowed: String| {
            format!("its option {} takes {allowed}, not '{}'", excerpt(name), excerpt(value))
        };
        let value = match &self.values {
            OptionType::Button if value == "false" => return Ok(None),
            OptionType::Button => return Ok(Some(format!("setoption name {name}"))),
            OptionType::Any if value.is_empty() => {
                return Ok(Some(format!("setoption name {name}")));
            }
            OptionType::Any => value,
            OptionType::Range(min, max)
                if value.parse().is_ok_and(|n| (*min..=*max).contains(&n)) =>
            {
                value
            }
            OptionType::Range(min, max) => return Err(refusal(format!("{min} to {max}"))),
            OptionType::OneOf(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                choice.ok_or_else(|| refusal(excerpt(&choices.join(", "))))?
            }
        };
        Ok(Some(format!("setoption name {name} value {value}")))
    }
}

/// The commands that set an engine up for a game, or why it cannot take part.
pub fn setup_commands(
    declared: &[Declared],
    engine: &EngineConfig,
    variant: Variant,
    chess960: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<String>, String> {
    let find = |name: &str| declared.iter().find(|option| option.name.eq_ignore_ascii_case(name));
    let set = |name: &str, value: &str| {
        find(name).ok_or_else(|| format!("it has no option '{}'", excerpt(name)))?.command(value)
    };
    let mut commands = Vec::new();
    if variant != Variant::default() {
        let command = set("UCI_Variant", variant.name());
        commands.extend(command.map_err(|reason| format!("it does not play {variant}: {reason}"))?);
    }
    // The other runners go on without an option, and Fishtest looks for their words.
    let mut set_or_warn = |name: &str, value: &str, consequence: &str| match set(name, value) {
        Ok(command) => Ok(command),
        Err(reason) if !engine.forgives_options => Err(format!("{consequence}{reason}")),
        Err(reason) => {
            warnings.push(match find(name) {
                Some(_) => format!("Invalid value for option {}: {reason}", excerpt(name)),
                None => format!("The engine doesn't have option {}", excerpt(name)),
            });
            Ok(None)
        }
    };
    if chess960 {
        commands.extend(set_or_warn("UCI_Chess960", "true", "it does not play Chess960: ")?);
    }
    if engine.ponder {
        commands.extend(set_or_warn("Ponder", "true", "it does not ponder: ")?);
    }
    commands.extend(engine.preferences.iter().filter_map(|(name, value)| set(name, value).ok()?));
    for (name, value) in &engine.options {
        let flag = match name.to_ascii_lowercase().as_str() {
            "uci_variant" if value.parse() != Ok(variant) => "--variant",
            "uci_chess960" if value.eq_ignore_ascii_case("true") != chess960 => "--chess960",
            _ => {
                commands.extend(set_or_warn(name, value, "")?);
                continue;
            }
        };
        return Err(format!("option.{name} would set another game than ours: use {flag}"));
    }
    Ok(commands)
}
