//! A played game as PGN, and its last position as EPD.

use std::fmt::Write;
use std::time::{Duration, SystemTime};

use super::identity::Identity;
use crate::games::{Conventions, Rules};
use crate::record::pgn::{self, Tags};
use crate::tournament::client::{Reply, SearchInfo};
use crate::tournament::game::PlayedGame;
use crate::tournament::stats::Standings;
use crate::tournament::{MatchConfig, PgnConfig, Runner};

/// What a move's comment may have after the score, the depth and the time, in its order there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum CommentField {
    Timeleft,
    Latency,
    Nodes,
    Seldepth,
    Nps,
    Hashfull,
    Tbhits,
    Pv,
}

/// As fastchess writes it: `+0.25/12 0.310s, n=81234, sd=17`.
pub fn comment(
    reply: &Reply,
    elapsed: Duration,
    time_left: Duration,
    config: &PgnConfig,
) -> String {
    let (info, seconds) = (reply.evaluation, elapsed.as_secs_f64());
    let mut text =
        format!("{}{seconds:.3}s", info.map_or(String::new(), |info| format!("{info} ")));
    for field in &config.fields {
        let _ = match (field, info) {
            (CommentField::Timeleft, _) => write!(text, ", tl={:.3}s", time_left.as_secs_f64()),
            (_, None) => Ok(()),
            (CommentField::Latency, Some(info)) => {
                write!(text, ", latency={:.3}s", seconds - info.millis as f64 / 1e3)
            }
            (CommentField::Nodes, Some(info)) => write!(text, ", n={}", info.nodes),
            (CommentField::Seldepth, Some(info)) => write!(text, ", sd={}", info.seldepth),
            (CommentField::Nps, Some(info)) => write!(text, ", nps={}", info.nps),
            (CommentField::Hashfull, Some(info)) => write!(text, ", hashfull={}", info.hashfull),
            (CommentField::Tbhits, Some(info)) => write!(text, ", tbhits={}", info.tbhits),
            (CommentField::Pv, Some(info)) => {
                let is_shown =
                    |seen: SearchInfo| seen.is_main_line && seen.is_bound == info.is_bound;
                let line =
                    reply.lines.iter().rfind(|line| SearchInfo::parse(line).is_some_and(is_shown));
                let pv = line.into_iter().flat_map(|line| SearchInfo::pv(line));
                write!(text, ", pv=\"{}\"", pv.collect::<Vec<_>>().join(" "))
            }
        };
    }
    for pattern in &config.quoted_lines {
        if let Some(line) = reply.lines.iter().rfind(|line| pattern.is_match(line)) {
            let _ = write!(text, ", line=\"{line}\"");
        }
    }
    text
}

pub fn pgn<G: Rules>(
    played: &PlayedGame<G>,
    config: &MatchConfig,
    standings: &Standings,
    identity: &mut Identity,
) -> String {
    let PlayedGame { number, game, ending, .. } = played;
    let ([white, black], plan) = (standings.names(*number), &standings.plan);
    let mut tags = Tags::default();
    tags.set("Event", &config.pgn.event);
    tags.set("Site", config.pgn.site.as_deref().unwrap_or("?"));
    tags.set("Date", pgn::date_tag(SystemTime::now()));
    tags.set("Round", plan.round(*number).to_string());
    tags.set("White", white);
    tags.set("Black", black);
    if config.pgn.is_minimal {
        return pgn::write_in(config.pgn.notation, game, &tags, &[], ending.result());
    }
    tags.set("Ending", ending.word());
    tags.set("Termination", ending.termination(config.like.is_some()));
    tags.set("PlyCount", game.moves().len().to_string());
    match plan.engines(*number).map(|engine| config.engines[engine].time.tag()) {
        [white, black] if white == black => tags.set("TimeControl", white),
        [white, black] => {
            tags.set("WhiteTimeControl", white);
            tags.set("BlackTimeControl", black);
        }
    }
    identity.stamp(&mut tags);
    let mut comments = played.comments.clone();
    match (config.like, comments.last_mut()) {
        (None, _) => comments.push(ending.to_string()),
        (Some(_), None) => comments.push(ending.runners_words(config.like)),
        // OpenBench would read a second comment as moves.
        (Some(_), Some(last)) => *last = format!("{last}, {}", ending.runners_words(config.like)),
    }
    if config.like.is_some() {
        tags.set("MatchGame", (number + 1).to_string());
    }
    pgn::write_in(config.pgn.notation, game, &tags, &comments, ending.result())
}

pub fn epd<G: Rules>(position: &G, like: Option<Runner>) -> String {
    let text = position.fen();
    let fields: Vec<_> = text.split(' ').collect();
    match fields.split_at(Conventions::of(G::VARIANT).fields_before_counters) {
        (start, [clock, number]) if like == Some(Runner::Fastchess) => {
            format!("{} hmvc {clock}; fmvn {number};\n", start.join(" "))
        }
        _ => text + "\n",
    }
}
