//! Everything that the engine says.

use std::fmt::{Display, Write as _};
use std::io::Write as _;

use super::log;
use crate::engine::bench::Measurement;
use crate::engine::options::{DECLARATIONS, Domain, EMPTY};
use crate::engine::{Bound, Event, Info, Score};
use crate::games::Rules;
use crate::perft;
use crate::record::AnyGame;

pub const HELP: &str = "\
uci                          name the engine and list its options
isready                      answer readyok
setoption name N [value V]   set an option
ucinewgame                   forget earlier searches
position startpos|fen FEN [moves M...]
go [wtime|btime|winc|binc|movetime MS] [movestogo|depth|nodes|mate N]
   [infinite] [ponder] [searchmoves M...]
go perft N                   count the leaves below each move
stop                         end the search and answer
ponderhit                    the pondered move was played
d                            show the position and its status
eval                         explain the static evaluation
bench                        search fixed positions and print nodes and speed
genfens N seed S book None   print random openings; None may be an EPD or PGN file
help                         show this list
quit                         exit";

/// Writes one or more whole lines.
pub fn line(text: &str) {
    log::sent(text);
    let mut stdout = std::io::stdout().lock();
    if stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush()).is_err() {
        // Nobody listens any more, and a search might never end by itself.
        std::process::exit(0);
    }
}

pub fn error(cause: &dyn Display) {
    line(&format!("info string error: {cause}"));
}

pub fn warning(cause: Option<String>) {
    if let Some(cause) = cause {
        line(&format!("info string warning: {cause}"));
    }
}

pub fn identity() {
    let mut text =
        format!("id name Kachel {}\nid author the Kachel authors\n", env!("CARGO_PKG_VERSION"));
    for declaration in DECLARATIONS {
        let _ = write!(text, "option name {} type ", declaration.name);
        let _ = match declaration.domain {
            Domain::Button => writeln!(text, "button"),
            Domain::Check { default, .. } => writeln!(text, "check default {default}"),
            Domain::Spin { default, min, max, .. } => {
                writeln!(text, "spin default {default} min {min} max {max}")
            }
            Domain::Combo { default, choices, .. } => {
                writeln!(text, "combo default {} var {}", choices[default], choices.join(" var "))
            }
            Domain::Text { .. } => writeln!(text, "string default {EMPTY}"),
        };
    }
    #[cfg(feature = "tune")]
    for crate::search::params::Tunable { name, default, range, .. } in
        crate::search::params::TUNABLES
    {
        let (min, max) = (range.start(), range.end());
        let _ =
            writeln!(text, "option name {name} type spin default {default} min {min} max {max}");
    }
    line(&format!("{text}option name {} type string default {EMPTY}\nuciok", log::OPTION));
}

pub fn event(event: &Event, shows_wdl: bool) {
    line(&match event {
        Event::Info(info) => info_line(info, shows_wdl),
        Event::CurrMove { depth, mv, number } => {
            format!("info depth {depth} currmove {mv} currmovenumber {number}")
        }
        Event::Remark(sentence) => format!("info string {sentence}"),
        Event::BestMove { best: None, .. } => "bestmove 0000".into(),
        Event::BestMove { best: Some(best), ponder: None } => format!("bestmove {best}"),
        Event::BestMove { best: Some(best), ponder: Some(reply) } => {
            format!("bestmove {best} ponder {reply}")
        }
    });
}

fn info_line(info: &Info, shows_wdl: bool) -> String {
    let score = match info.score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    let [wins, draws, losses] = info.wdl;
    let wdl = if shows_wdl { format!(" wdl {wins} {draws} {losses}") } else { String::new() };
    if info.pv.is_empty() {
        return format!("info depth 0 score {score}{wdl}");
    }
    let bound = match info.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    format!(
        "info depth {} seldepth {} multipv {} score {score}{bound}{wdl} nodes {} nps {} \
         hashfull {} tbhits {} time {} pv {}",
        info.depth,
        info.seldepth,
        info.multipv,
        info.nodes,
        Measurement { nodes: info.nodes, time: info.elapsed }.nodes_per_second(),
        info.hashfull,
        info.tb_hits,
        info.elapsed.as_millis(),
        info.pv.join(" "),
    )
}

pub fn position(game: &AnyGame) {
    let (diagram, key) = with_game!(game, it => (it.position().diagram(), it.position().key()));
    line(&format!("{diagram}\n\nFen: {}\nKey: {key:016x}\nStatus: {}", game.fen(), game.status()));
}

/// The answer to `go perft`.
pub fn counts(depth: u32, counts: Option<&[(String, u64)]>) {
    let Some(counts) = counts else { return line("info string the count was stopped") };
    let mut text = String::new();
    for (mv, leaves) in counts {
        let _ = writeln!(text, "{mv}: {leaves}");
    }
    let total = if depth == 0 { 1 } else { perft::total(counts) };
    line(&format!("{text}\nNodes searched: {total}"));
}
