//! A small UCI engine that plays at once, and misbehaves as its options say.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::thread;
use std::time::Duration;

use kachel::internals::games::{Rules, StartOptions};
use kachel::{Variant, with_rules};

/// The argument that makes a test or benchmark binary this engine.
pub const FLAG: &str = "be-the-stand-in";

const OPTIONS: &str = "\
option name UCI_Variant type combo default chess var chess var sliding-gap var schachen
option name UCI_Chess960 type check default false
option name Ponder type check default false
option name Salt type spin default 0 min 0 max 99
option name Score type spin default 0 min -9999 max 9999
option name Delay type spin default 0 min 0 max 9999
option name Log File type string default <empty>
option name Lock File type string default <empty>
option name Fault type string default <empty>
option name Fault Once type string default <empty>";

#[derive(Default)]
struct StandIn {
    options: HashMap<String, String>,
    position: String,
    /// The answer that waits for `stop` or `ponderhit`.
    held_back: Option<String>,
    /// Shows a test that this process lives.
    lock: Option<File>,
}

/// Becomes the engine if the process was started as one.
pub fn serve_if_asked() {
    if std::env::args().any(|argument| argument == FLAG) {
        let mut engine = StandIn::default();
        io::stdin().lines().map_while(Result::ok).for_each(|line| engine.obey(&line));
        process::exit(0);
    }
}

fn say(text: &str) {
    if io::stdout().write_all(format!("{text}\n").as_bytes()).is_err() {
        process::exit(0);
    }
}

/// Longer than any test, yet not for ever if the referee fails to end it.
fn hang() {
    thread::sleep(Duration::from_mins(1));
    process::exit(0);
}

impl StandIn {
    fn option(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(String::as_str)
    }

    fn number(&self, name: &str) -> i64 {
        self.option(name).map_or(0, |value| value.parse().unwrap())
    }

    fn obey(&mut self, line: &str) {
        if let Some(path) = self.option("Log File") {
            let mut log = OpenOptions::new().create(true).append(true).open(path).unwrap();
            log.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        match command {
            // The test harness has begun a line.
            "uci" if std::env::args().any(|argument| argument == "plain") => say("\nuciok"),
            "uci" => say(&format!("\nid name Stand-in\n{OPTIONS}\nuciok")),
            "isready" => say("readyok"),
            "setoption" => self.set_option(rest),
            "ucinewgame" if self.option("Fault") == Some("unready") => hang(),
            "position" => self.position = rest.into(),
            "go" if rest.starts_with("ponder") => self.held_back = Some(self.answer()),
            "go" => self.go(),
            "stop" | "ponderhit" => say(&self.held_back.take().unwrap()),
            "quit" if self.option("Fault") != Some("stay") => process::exit(0),
            "quit" => hang(),
            _ => {}
        }
    }

    fn set_option(&mut self, text: &str) {
        let (name, value) = text.strip_prefix("name ").unwrap().split_once(" value ").unwrap();
        if name == "Lock File" {
            self.lock.insert(File::open(value).unwrap()).lock_shared().unwrap();
        }
        self.options.insert(name.into(), value.into());
    }

    fn go(&mut self) {
        let is_due = self.option("Fault Once").is_none_or(|mark| File::create_new(mark).is_ok());
        match self.option("Fault").filter(|_| is_due).unwrap_or_default() {
            "crash" => {
                io::stderr().write_all(b"out of {cheese}\n").unwrap();
                process::exit(3);
            }
            "hang" => hang(),
            "hang with a child" => self.hang_with_a_child(),
            "chatter" => loop {
                say("info string soon");
                thread::sleep(Duration::from_millis(5));
            },
            "flood" => loop {
                say(&"info string more\n".repeat(1000));
            },
            "flood of answers" => loop {
                say("readyok");
            },
            "endless line" => while io::stdout().write_all(&[b'x'; 4096]).is_ok() {},
            "noise" => {
                io::stderr().write_all(&vec![b'x'; 200_000]).unwrap();
                io::stdout().write_all(b"info string caf\xe9\r\n\r\n").unwrap();
                say(&format!(" {}\r", self.answer()));
            }
            fault if fault.starts_with("info") => say(&format!("{fault}\n{}", self.answer())),
            // A lone move, after these lines.
            fault if fault.starts_with("only") => {
                let answer = self.answer();
                say(&format!(
                    "{}\n{}",
                    fault[4..].replace('|', "\n"),
                    answer.lines().last().unwrap()
                ));
            }
            fault if fault.starts_with("bestmove") => say(fault),
            _ => {
                thread::sleep(Duration::from_millis(self.number("Delay") as u64));
                say(&self.answer());
            }
        }
    }

    fn hang_with_a_child(&self) {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child =
            command.args(std::env::args().skip(1)).stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        for name in ["Lock File", "Log File"] {
            writeln!(input, "setoption name {name} value {}", self.options[name]).unwrap();
        }
        writeln!(input, "setoption name Fault value hang\ngo as the child").unwrap();
        child.wait().unwrap();
    }

    fn answer(&self) -> String {
        let variant =
            self.option("UCI_Variant").map_or(Variant::Chess, |name| name.parse().unwrap());
        let (score, moves) = (self.number("Score"), with_rules!(variant, G => self.moves::<G>()));
        let best = moves.split(' ').next().unwrap();
        format!(
            "info depth 3 seldepth 5 score cp {score} nodes 42 pv {best}\ninfo depth 4 score cp 5000 lowerbound\ninfo multipv 2 score cp 77\nbestmove {moves}"
        )
    }

    fn moves<G: Rules>(&self) -> String {
        let (start, moves) = self.position.split_once(" moves ").unwrap_or((&self.position, ""));
        let start = start.strip_prefix("fen ").map_or(G::start(StartOptions::default()), |fen| {
            G::parse(fen, self.option("UCI_Chess960").is_some()).unwrap().position
        });
        let position = moves
            .split_whitespace()
            .fold(start, |position, text| position.play(position.parse_uci(text).unwrap()));
        let best = self.choose(&position).unwrap();
        let after = position.play(best);
        let guess = self.choose(&after).map(|guess| format!(" ponder {}", after.uci(guess)));
        position.uci(best) + &guess.unwrap_or_default()
    }

    /// A move that looks random, but depends only on the position and the salt. It avoids an early
    /// mate, so that tests can count on a game's length.
    fn choose<G: Rules>(&self, position: &G) -> Option<G::Move> {
        let mut moves = position.legal_moves();
        let lot = (position.key() >> 32) as usize + position.move_number() as usize;
        let first = (lot + self.number("Salt") as usize).checked_rem(moves.len())?;
        moves.rotate_left(first);
        let is_fit =
            |&&mv: &&G::Move| position.move_number() > 30 || position.play(mv).has_legal_move();
        moves.iter().find(is_fit).or(moves.first()).copied()
    }
}
