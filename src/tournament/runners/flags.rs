//! What each flag of cutechess-cli and fastchess is in our own words.

use std::time::SystemTime;

use super::{Flag, ForeignLine};
use crate::record::MAX_PLIES;
use crate::tournament::Runner::{self, Cutechess, Fastchess};

type Words = Result<Vec<String>, String>;

const COMMENT_FIELDS: [&str; 8] =
    ["nodes", "seldepth", "nps", "hashfull", "tbhits", "timeleft", "latency", "pv"];

/// Whether the other runner would refuse this flag.
pub fn is_only_of(runner: Runner, flag: Flag) -> bool {
    let has_key = |keys: &[&str]| {
        flag.words.iter().any(|word| keys.contains(&word.split('=').next().unwrap_or_default()))
    };
    let has_word = |words: &[&str]| flag.words.iter().any(|word| words.contains(&word.as_str()));
    match (flag.name, runner) {
        ("-pgnout" | "-epdout", _) => names_file_first(flag) == (runner == Cutechess),
        ("-engine" | "-each", Fastchess) => has_key(&["args", "plies"]),
        ("-engine" | "-each", Cutechess) => {
            let has_no_moves = |time: &str| time.starts_with('/') || time.starts_with("0/");
            has_key(&["arg", "conf", "initstr", "stderr", "ponder", "whitepov"])
                || flag.key("tc").is_some_and(has_no_moves)
        }
        ("-sprt", Fastchess) => has_key(&["model"]),
        ("-tournament", Fastchess) => has_word(&["roundrobin"]),
        ("-tournament" | "-openings", Cutechess) => {
            has_word(&["round-robin", "policy=default", "policy=encounter"])
        }
        ("-debug" | "-outcomeinterval" | "-resultformat" | "-bookmode", Cutechess)
        | (
            "-quick" | "-force-concurrency" | "-tbadjudicate" | "-output" | "-scoreinterval"
            | "-report" | "-autosaveinterval" | "-crc32" | "-check-mate-pvs" | "-testEnv"
            | "-strict" | "-log" | "-startup-ms" | "-ucinewgame-ms" | "-ping-ms",
            Fastchess,
        ) => true,
        _ => false,
    }
}

/// `FILE` and not `file=FILE`.
fn names_file_first(flag: Flag) -> bool {
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    flag.words.first().is_some_and(|word| !word.split_once('=').is_some_and(|(key, _)| is_key(key)))
}

fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(Into::into).into()
}

impl ForeignLine<'_> {
    pub(super) fn translate(&self, flag: Flag) -> Words {
        let value = |own: &str| Ok(vec![format!("{own}={}", flag.value()?)]);
        let switch = |own: Vec<String>| {
            if flag.words.is_empty() { Ok(own) } else { Err("it takes no value".into()) }
        };
        match flag.name {
            "-engine" => self.engine(flag.words),
            "-quick" => self.quick(flag),
            // These are read with the engines, or for the number of games.
            "-each" | "-rounds" | "-games" => Ok(Vec::new()),
            "-startup-ms" | "-ucinewgame-ms" | "-ping-ms" | "-seeds" => {
                flag.number::<u32>().map(|_| Vec::new())
            }
            "-repeat" if self.runner == Fastchess => Ok(Vec::new()),
            "-repeat" if flag.words.is_empty() => Ok(words(["--repeat=2"])),
            "-repeat" => value("--repeat"),
            // We set no limit by the cores, and each warning is one line in any case.
            "-recover" | "-force-concurrency" | "-testEnv" => switch(Vec::new()),
            "-noswap" => switch(words(["--no-swap"])),
            "-reverse" | "-strict" | "-resume" | "-help" => switch(vec![format!("-{}", flag.name)]),
            "-check-mate-pvs" => switch(words(["--check-pvs"])),
            "-tbignore50" => switch(words(["--tb-ignore-50"])),
            "-debug" if flag.words == ["all"] => {
                Ok(words(["--debug", "--each", "initstr=debug on"]))
            }
            "-debug" => switch(words(["--debug"])),
            "-srand" => value("--seed"),
            "-wait" => value("--wait"),
            "-ratinginterval" => value("--rating-interval"),
            "-scoreinterval" => value("--score-interval"),
            "-outcomeinterval" => value("--ending-interval"),
            "-event" | "-site" => Ok(vec![format!("-{}={}", flag.name, flag.words.join(" "))]),
            "-concurrency" => concurrency(flag.number()?),
            "-variant" if ["fischerandom", "chess960"].contains(&flag.value()?) => {
                Ok(words(["--chess960"]))
            }
            "-variant" => value("--variant"),
            "-tournament" => self.tournament(flag.value()?),
            "-openings" => self.openings(flag),
            "-sprt" => self.sprt(flag),
            "-draw" | "-resign" | "-maxmoves" | "-tb" | "-tbpieces" | "-tbadjudicate" => {
                self.adjudication(flag)
            }
            "-pgnout" => pgnout(flag),
            "-epdout" | "-log" | "-output" | "-report" | "-crc32" => output(flag),
            "-autosaveinterval" if flag.number::<u32>()? == 0 || self.has("-pgnout") => {
                Ok(Vec::new())
            }
            "-autosaveinterval" | "-config" => Err(
                "not supported: -pgnout saves every game, and the same line with -resume goes on"
                    .into(),
            ),
            "-resultformat" => value("--result-format"),
            // It says how the books of the key book= are read, and we have none.
            "-bookmode" if ["ram", "disk"].contains(&flag.value()?) => Ok(Vec::new()),
            "-bookmode" => Err("expected ram or disk".into()),
            "-use-affinity" | "-show-latency" | "-engines" => {
                Err("this flag is not supported".into())
            }
            own if own.starts_with("--") => Ok([&[own.into()], flag.words].concat()),
            _ => Err("neither cutechess-cli nor fastchess has this flag".into()),
        }
    }

    fn tournament(&self, kind: &str) -> Words {
        let seeds = self.last("-seeds").map_or(Ok(1), Flag::number::<u32>)?;
        match kind {
            "gauntlet" => Ok(vec![format!("--gauntlet={}", seeds.max(1))]),
            "round-robin" | "roundrobin" => Ok(Vec::new()),
            _ => Err("only round-robin and gauntlet are supported".into()),
        }
    }

    fn openings(&self, flag: Flag) -> Words {
        flag.allow_keys(&["file", "format", "order", "plies", "start", "policy"])?;
        let mut own = vec![format!("--openings={}", flag.key("file").ok_or("it needs file=")?)];
        for key in ["format", "plies", "start"] {
            let value = flag.key(key).filter(|&value| (key, value) != ("plies", "-1"));
            own.extend(value.map(|value| format!("--opening-{key}={value}")));
        }
        match flag.key("order") {
            None | Some("sequential") => {}
            Some("random") => own.push("--shuffle".into()),
            _ => return Err("order is sequential or random".into()),
        }
        match flag.key("policy") {
            Some(policy @ ("round" | "encounter")) if self.runner == Cutechess => {
                own.push(format!("--opening-policy={policy}"));
            }
            None | Some("round" | "default" | "encounter") => {}
            _ => return Err("policy is default, encounter or round".into()),
        }
        Ok(own)
    }

    fn sprt(&self, flag: Flag) -> Words {
        flag.allow_keys(&["elo0", "elo1", "alpha", "beta", "model"])?;
        let (elo0, elo1) = (flag.key("elo0").unwrap_or("0"), flag.key("elo1").unwrap_or("0"));
        let model = flag.key("model").unwrap_or(if self.runner == Fastchess {
            "normalized"
        } else {
            "cutechess"
        });
        let rates = ["alpha", "beta"]
            .into_iter()
            .filter_map(|key| Some(format!("--{key}={}", flag.key(key)?)));
        Ok(rates
            .chain([format!("--sprt={elo0},{elo1}"), format!("--sprt-model={model}")])
            .collect())
    }

    fn adjudication(&self, flag: Flag) -> Words {
        let key = |name, default| flag.key(name).unwrap_or(default);
        let (number, count, score) =
            (key("movenumber", "0"), key("movecount", "1"), key("score", "0"));
        // In cutechess-cli a 0 turns a rule off.
        let unless_off = |figure, own: Vec<String>| {
            if figure == "0" && self.runner == Cutechess { Vec::new() } else { own }
        };
        Ok(match flag.name {
            "-draw" => {
                flag.allow_keys(&["movenumber", "movecount", "score"])?;
                unless_off(number, vec![format!("--draw={number},{count},{score}")])
            }
            "-resign" => {
                flag.allow_keys(&["movecount", "score", "twosided"])?;
                let one_sided =
                    (flag.switch("twosided")? != Some(true)).then(|| "--one-sided".into());
                unless_off(
                    count,
                    one_sided.into_iter().chain([format!("--resign={count},{score}")]).collect(),
                )
            }
            "-maxmoves" | "-tbpieces" if flag.number::<u32>()? == 0 => Vec::new(),
            "-maxmoves" => {
                vec![format!("--max-plies={}", flag.number::<usize>()?.min(MAX_PLIES / 2) * 2)]
            }
            "-tbpieces" => vec![format!("--tb-pieces={}", flag.value()?)],
            "-tb" => vec![format!(
                "--tb={}",
                flag.value()?.replace(';', if cfg!(windows) { ";" } else { ":" })
            )],
            _ => match flag.value()? {
                "BOTH" => Vec::new(),
                "WIN_LOSS" => words(["--tb-only=wins"]),
                "DRAW" => words(["--tb-only=draws"]),
                _ => return Err("expected BOTH, WIN_LOSS or DRAW".into()),
            },
        })
    }

    fn quick(&self, flag: Flag) -> Words {
        flag.allow_keys(&["cmd", "book"])?;
        let book = flag.key("book").ok_or("it needs book=")?;
        let mut own = words(["--shuffle", "--draw=30,8,8", "--output=cutechess", "--unpaired"]);
        own.push(format!("--openings={book}"));
        own.extend(concurrency(-2)?);
        for command in flag.words.iter().filter_map(|word| word.strip_prefix("cmd=")) {
            own.extend(self.engine(&[format!("cmd={command}"), format!("name={command}")])?);
        }
        Ok(own)
    }
}

/// 0 or less is that many fewer than the cores.
fn concurrency(count: i32) -> Words {
    let cores = std::thread::available_parallelism().map_err(|error| error.to_string());
    let count = if count > 0 { count } else { (cores?.get() as i32 + count).max(1) };
    Ok(vec![format!("--concurrency={count}")])
}

/// The file of `-pgnout`, `-epdout` or `-log`, in either spelling, and whether it is emptied first.
fn file(flag: Flag, kind: &str, keys: &[&str]) -> Words {
    if names_file_first(flag) {
        let is_known = |word: &String| kind == "pgn" && ["min", "fi"].contains(&word.as_str());
        let own = flag.words[1..]
            .iter()
            .all(is_known)
            .then(|| vec![format!("--{kind}={}", flag.words[0])]);
        return own.ok_or_else(|| "expected one file".into());
    }
    flag.allow_keys(&[&["file", "append"], keys].concat())?;
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let stamped =
        format!("fastchess_{}.{kind}", now.replace(['-', ':', 'Z'], "").replace('T', "_"));
    let name = flag.key("file").or((kind != "log").then_some(&stamped));
    let overwrite = (flag.switch("append")? == Some(false)).then(|| format!("--overwrite={kind}"));
    Ok(name.map(|name| format!("--{kind}={name}")).into_iter().chain(overwrite).collect())
}

fn pgnout(flag: Flag) -> Words {
    let mut own =
        file(flag, "pgn", &[&COMMENT_FIELDS[..], &["notation", "min", "match_line"]].concat())?;
    if flag.switch("append")? != Some(false) {
        own.push("--append".into());
    }
    if flag.switch("min")? == Some(true) || flag.words.iter().skip(1).any(|word| word == "min") {
        own.push("--minimal".into());
    }
    for field in COMMENT_FIELDS {
        own.extend((flag.switch(field)? == Some(true)).then(|| format!("--comments={field}")));
    }
    own.extend(flag.key("notation").map(|notation| format!("--notation={notation}")));
    let patterns = flag.words.iter().filter_map(|word| word.strip_prefix("match_line="));
    own.extend(patterns.map(|pattern| format!("--match-line={pattern}")));
    Ok(own)
}

fn output(flag: Flag) -> Words {
    let only_if = |key, wanted, own| {
        flag.allow_keys(&[key])?;
        Ok(if flag.switch(key)? == Some(wanted) { words([own]) } else { Vec::new() })
    };
    match flag.name {
        "-epdout" => file(flag, "epd", &[]),
        "-report" => only_if("penta", false, "--unpaired"),
        "-crc32" => only_if("pgn", true, "--crc32"),
        "-output" if flag.words == ["format=cutechess"] => {
            Ok(words(["--output=cutechess", "--unpaired"]))
        }
        "-output" if flag.words == ["format=fastchess"] => Ok(words(["--output=fastchess"])),
        "-output" => Err("expected format=cutechess or format=fastchess".into()),
        _ if names_file_first(flag) => file(flag, "log", &[]),
        _ if flag.switch("compress")? == Some(true) => Err("compress=true is not supported".into()),
        _ => {
            let mut own = file(flag, "log", &["level", "engine", "realtime", "compress"])?;
            own.extend(
                (flag.switch("engine")? != Some(true)).then(|| "--log-without=dialogue".into()),
            );
            match flag.key("level").unwrap_or("warn") {
                "trace" | "info" => {}
                "warn" => own.push("--log-without=games".into()),
                "err" | "fatal" => own.push("--log-without=games,warnings".into()),
                _ => return Err("level is trace, info, warn, err or fatal".into()),
            }
            Ok(own)
        }
    }
}
