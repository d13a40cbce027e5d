//! The built binary as a client sees it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(2);

pub fn kachel() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kachel"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Pipes `input` in, and checks that the engine ends cleanly and quietly.
pub fn transcript(input: impl Into<Vec<u8>>) -> Vec<String> {
    let mut child = kachel().spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&stderr), "");
    assert!(status.success());
    String::from_utf8(stdout).unwrap().lines().map(String::from).collect()
}

pub fn starting_with<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

/// The exit status, stdout and stderr of a command that reads `input`.
pub fn run_with_input(args: &[&str], input: &str) -> (i32, String, String) {
    let mut child = kachel().args(args).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// The last line with a score.
pub fn last_info(lines: &[String]) -> &str {
    starting_with(lines, "info depth").last().unwrap_or_else(|| panic!("no score in {lines:?}"))
}

/// The word after `key` in a line.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ')
        .skip_while(|&word| word != key)
        .nth(1)
        .unwrap_or_else(|| panic!("no {key} in {line}"))
}

pub struct Client {
    child: Child,
    stdin: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    pub fn new() -> Self {
        let mut child = kachel().spawn().unwrap();
        let (stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, stdin, lines }
    }

    /// Sends lines, and reads up to the first answer that starts with `last`.
    pub fn ask(&mut self, lines: &str, last: &str) -> Vec<String> {
        writeln!(self.stdin, "{lines}").unwrap();
        let mut answers = Vec::<String>::new();
        while !answers.last().is_some_and(|line| line.starts_with(last)) {
            answers.push(
                self.lines
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|_| panic!("no {last} after {answers:?}")),
            );
        }
        answers
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
