//! Reference opponents for all three games. They speak as much UCI as a referee needs, and think
//! on the thread that reads: there is no `stop` and no pondering.

mod plain;

use std::io::{self, BufRead, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use kachel::internals::engine::Go;
use kachel::internals::engine::options::Options;
use kachel::internals::games::Draws;
use kachel::internals::record::{TypedGame, View};
use kachel::internals::search::{Limits, Request, Searcher, Signals, TranspositionTable};
use kachel::internals::uci::command::{self, Command};

use crate::any_evaluator::{AnyEvaluator, Trainable};

const OPTIONS: &str = "\
option name UCI_Variant type combo default chess var chess var sliding-gap var schachen
option name UCI_Chess960 type check default false
option name GapStart type combo default 11 var 11 var 7
option name Deal type spin default 0 min 0 max 2147483647";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Baseline {
    /// Plain alpha-beta on material with a capture quiescence, as deep as the time allows
    AlphaBeta,
    /// The same at a fixed two plies, however long that takes
    TwoPly,
    /// Kachel's own search, on material alone
    Material,
}

struct Session {
    opponent: Baseline,
    /// Kachel's own, so that the `material` opponent differs from it in the evaluation alone.
    options: Options,
    /// The start and the moves of the last `position`. They are read when a `go` needs them.
    position: (Option<String>, String),
    searcher: Searcher<AnyEvaluator>,
    table: TranspositionTable,
}

impl Session {
    /// The lines that answer a command.
    fn answer(&mut self, command: Command) -> Result<String> {
        match command {
            Command::Uci => {
                let name = self.opponent;
                return Ok(format!(
                    "id name Baseline {name:?}\nid author the Kachel authors\n{OPTIONS}\nuciok\n"
                ));
            }
            Command::IsReady => return Ok("readyok\n".into()),
            Command::Go(go) => {
                return kachel::with_rules!(self.options.variant, G => self.go::<G>(&go));
            }
            Command::Position { start, moves } => self.position = (start, moves),
            Command::SetOption { name, value } => drop(self.options.set(&name, &value)?),
            Command::NewGame => {
                self.searcher.reset(1);
                self.table.clear();
            }
            _ => {}
        }
        Ok(String::new())
    }

    fn go<G: Trainable>(&mut self, go: &Go) -> Result<String> {
        let (started, (start, moves)) = (Instant::now(), &self.position);
        let mut game = TypedGame::new(match start {
            Some(text) => G::parse(text, self.options.start.chess960)?.position,
            None => G::start(self.options.start),
        });
        moves.split_whitespace().try_for_each(|mv| game.play_uci(mv))?;
        let limits = go.limits_for(game.position().side_to_move());
        ensure!(
            limits.is_timed() || limits.depth.is_some(),
            "go needs a clock, a movetime or a depth"
        );
        let best = self.choose(&game.view(), limits, started);
        Ok(format!("bestmove {}\n", best.map_or("0000".into(), |mv| game.position().uci(mv))))
    }

    fn choose<G: Trainable>(
        &mut self,
        view: &View<G>,
        limits: Limits,
        started: Instant,
    ) -> Option<G::Move> {
        let (depth, time) = match self.opponent {
            Baseline::TwoPly => (2, None),
            Baseline::AlphaBeta => {
                let share = limits.clock.map(|clock| {
                    (clock.remaining / 30 + clock.increment / 2).min(clock.remaining / 2)
                });
                (limits.depth.unwrap_or(64), limits.move_time.or(share))
            }
            Baseline::Material => {
                let request = Request::new(view.clone(), limits);
                let request = Request {
                    started,
                    overhead: self.options.move_overhead,
                    draws: G::Draws::with_contempt(self.options.contempt),
                    ..request
                };
                let signals = Signals::default();
                let outcome = self.searcher.search(&request, &self.table, &signals, &mut |_| {});
                return outcome.best.map(|best| best.pv[0]);
            }
        };
        plain::search(view, depth, time.map(|time| started + time)).map(|(mv, _)| mv)
    }
}

pub fn run(opponent: Baseline) -> Result<()> {
    let options = Options::default();
    let mut session = Session {
        opponent,
        position: Default::default(),
        searcher: Searcher::with_evaluator(AnyEvaluator::Material),
        table: TranspositionTable::new(options.hash)?,
        options,
    };
    for line in io::stdin().lock().lines() {
        let line = line?;
        let answer = match command::parse(&line).0 {
            Ok(Command::Quit) => break,
            Ok(command) => session.answer(command),
            Err(error) => Err(error.into()),
        };
        let answer = answer.unwrap_or_else(|error| {
            let no_move = if line.trim_start().starts_with("go") { "bestmove 0000\n" } else { "" };
            format!("info string error: {error}\n{no_move}")
        });
        io::stdout().write_all(answer.as_bytes())?;
    }
    Ok(())
}
