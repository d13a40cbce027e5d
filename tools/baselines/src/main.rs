//! Reference opponents for all three games. They speak as much UCI as a referee needs, and think
//! on the thread that reads: there is no `stop` and no pondering.

mod commands;
mod material;
mod plain;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use kachel::Variant;
use kachel::internals::games::StartOptions;
use kachel::internals::record::View;
use kachel::internals::search::{
    Limits, RepetitionPrices, Request, STACK_BYTES, Searcher, Signals, Table,
};

use material::{Material, MaterialEvaluator};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Kachel's defaults, so that the `material` opponent differs from it in the evaluation alone.
const HASH_MEBIBYTES: usize = 16;
const OVERHEAD: Duration = Duration::from_millis(10);
const CONTEMPT: i32 = 20;

/// A simple UCI opponent for chess, sliding-gap chess and Schachen.
#[derive(Parser)]
struct Arguments {
    opponent: Opponent,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Opponent {
    /// Plain alpha-beta on material with a capture quiescence, as deep as the time allows
    AlphaBeta,
    /// The same at a fixed two plies, however long that takes
    TwoPly,
    /// Kachel's own search, on material alone
    Material,
}

struct Session {
    opponent: Opponent,
    variant: Variant,
    options: StartOptions,
    /// What followed the last `position`. It is read when a `go` needs it.
    position: String,
    searcher: Searcher<MaterialEvaluator>,
    table: Table,
}

impl Session {
    /// The lines that answer a command.
    fn answer(&mut self, command: &str, rest: &str) -> Outcome<String> {
        match command {
            "uci" => return Ok(commands::identity(&format!("{:?}", self.opponent))),
            "isready" => return Ok("readyok\n".into()),
            "go" => return kachel::with_rules!(self.variant, G => self.go::<G>(rest)),
            "position" => rest.clone_into(&mut self.position),
            "setoption" => commands::set_option(rest, &mut self.variant, &mut self.options)?,
            "ucinewgame" => {
                self.searcher = Searcher::default();
                self.table.clear();
            }
            "" | "stop" => {}
            _ => return Err(format!("unknown command '{command}'").into()),
        }
        Ok(String::new())
    }

    fn go<G: Material>(&mut self, arguments: &str) -> Outcome<String> {
        let started = Instant::now();
        let view = commands::game::<G>(&self.position, self.options)?.view();
        let limits = commands::limits(arguments, view.position().side_to_move())?;
        let best = self.choose(&view, limits, started);
        Ok(format!("bestmove {}\n", best.map_or("0000".into(), |mv| view.position().uci(mv))))
    }

    fn choose<G: Material>(
        &mut self,
        view: &View<G>,
        limits: Limits,
        started: Instant,
    ) -> Option<G::Move> {
        let (depth, time) = match self.opponent {
            Opponent::TwoPly => (2, None),
            Opponent::AlphaBeta => {
                let share = limits.clock.map(|clock| {
                    (clock.remaining / 30 + clock.increment / 2).min(clock.remaining / 2)
                });
                (limits.depth.unwrap_or(64), limits.move_time.or(share))
            }
            Opponent::Material => {
                let request = Request::new(view.clone(), limits);
                let request = Request {
                    started,
                    overhead: OVERHEAD,
                    contempt: CONTEMPT,
                    repetition_prices: RepetitionPrices::for_contempt(CONTEMPT),
                    ..request
                };
                let signals = Signals::default();
                let outcome = self.searcher.search(&request, &self.table, &signals, &mut |_| {});
                return outcome.best.map(|best| best.line[0]);
            }
        };
        plain::search(view, depth, time.map(|time| started + time)).map(|(mv, _)| mv)
    }
}

fn converse(opponent: Opponent) -> io::Result<()> {
    let mut session = Session {
        opponent,
        variant: Variant::default(),
        options: StartOptions::default(),
        position: "startpos".into(),
        searcher: Searcher::default(),
        table: Table::new(HASH_MEBIBYTES).map_err(io::Error::other)?,
    };
    for line in io::stdin().lock().lines() {
        let line = line?;
        let (command, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        if command == "quit" {
            break;
        }
        let answer = session.answer(command, rest).unwrap_or_else(|error| {
            let no_move = if command == "go" { "bestmove 0000\n" } else { "" };
            format!("info string error: {error}\n{no_move}")
        });
        io::stdout().write_all(answer.as_bytes())?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let Arguments { opponent } = Arguments::parse();
    let thread =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || converse(opponent))?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
