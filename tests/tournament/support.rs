//! Runs matches in a folder of their own.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

use kachel::internals::record::Lines;
use kachel::internals::record::pgn::{Reader, Record};
use serde_json::Value;
use tempfile::TempDir;

use crate::stand_in;

pub const PGN: &str = "the gämes.pgn";

pub struct Folder(TempDir);

pub fn stand_in_keys() -> Vec<String> {
    let command = format!("cmd={}", std::env::current_exe().unwrap().display());
    let flag = format!("arg={}", stand_in::FLAG);
    [&command, "arg=--ignored", "arg=stand_in_engine", &flag].map(Into::into).into()
}

/// `--engine` and the keys for a stand-in, with `keys` after them.
pub fn stand_in(keys: &[&str]) -> Vec<String> {
    [words("--engine"), stand_in_keys(), keys.iter().map(|&key| key.into()).collect()].concat()
}

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(Into::into).collect()
}

/// A match of two stand-ins with their own keys, and these flags.
pub fn duel(first: &[&str], second: &[&str], flags: &str) -> Vec<String> {
    [stand_in(first), stand_in(second), words(flags)].concat()
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn count_files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    pub fn kachel(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    pub fn match_command(&self, arguments: &[String]) -> Command {
        let mut command = self.kachel(&["match", "--json", "--pgn", PGN]);
        command.args(arguments);
        command
    }

    /// Plays a match that must succeed.
    pub fn play(&self, arguments: &[String]) -> Value {
        let output = self.match_command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", errors(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs a match that must fail with this exit status and name this cause.
    pub fn refuses(&self, arguments: &[String], status: i32, cause: &str) {
        let output = self.match_command(arguments).output().unwrap();
        assert!(errors(&output).contains(cause), "no '{cause}' in: {}", errors(&output));
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(status), &b""[..]), "{cause}");
    }

    /// The games of the match, in the order of their rounds.
    pub fn games(&self) -> Vec<Record> {
        let mut reader = Reader::new(Lines::open(&self.path(PGN)).unwrap());
        let mut games: Vec<_> = std::iter::from_fn(|| reader.next_game().unwrap()).collect();
        games.sort_by_key(|game| tag(game, "Round").parse::<usize>().unwrap());
        games
    }

    /// The PGN file with its lines joined, since a comment may be broken anywhere.
    pub fn pgn_text(&self) -> String {
        self.read(PGN).replace('\n', " ")
    }
}

pub fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

pub fn tag<'a>(game: &'a Record, name: &str) -> &'a str {
    game.tags.get(name).unwrap_or_else(|| panic!("no {name} in {:?}", game.tags))
}

pub fn moves(game: &Record) -> Vec<&str> {
    game.moves.iter().map(|(text, _)| text).collect()
}

pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "waited in vain until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}
