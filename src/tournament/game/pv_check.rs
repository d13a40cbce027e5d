//! Finds fault with the lines that an engine shows. The words are those that Fishtest looks for.

use crate::games::{Conventions, Rules, Status, excerpt};
use crate::record::TypedGame;
use crate::tournament::PvChecks;
use crate::tournament::client::{Reply, SearchInfo, UciScore};

/// What is wrong with the answer to a game's position, each with the line that shows it.
/// `earlier` is the opponent's last score.
pub fn faults<G: Rules>(
    game: &TypedGame<G>,
    reply: &Reply,
    earlier: Option<UciScore>,
    checks: PvChecks,
) -> Vec<(String, String)> {
    // Where tiles are hidden, a line rests on guesses.
    if Conventions::of(G::VARIANT).is_dealt {
        return Vec::new();
    }
    let lines = reply.lines.iter().filter(|line| SearchInfo::pv(line).next().is_some());
    let mut faults: Vec<_> =
        lines.clone().filter_map(|line| Some((fault(game, line, checks)?, line.clone()))).collect();
    let mut scored = reply.lines.iter().filter_map(|line| Some((SearchInfo::parse(line)?, line)));
    if let Some((info, line)) = scored.rfind(|(info, _)| info.is_main_line) {
        if !info.is_bound && SearchInfo::pv(line).next().is_some_and(|first| first != reply.best) {
            let best = excerpt(&reply.best);
            faults.push((
                format!("Bestmove does not match beginning of last PV - move {best}"),
                line.clone(),
            ));
        }
        if let (Some(UciScore::Mate(theirs)), UciScore::Mate(ours)) = (earlier, info.score)
            && theirs.signum() * ours.signum() > 0
        {
            faults
                .push((format!("Sign mismatch in mate scores {theirs} and {ours}"), line.clone()));
        }
    }
    faults
}

fn fault<G: Rules>(game: &TypedGame<G>, line: &str, checks: PvChecks) -> Option<String> {
    let (mut view, mut plies) = (game.view(), 0);
    for text in SearchInfo::pv(line) {
        let fault = match (view.status(), view.position().parse_uci(text)) {
            (Status::Checkmate, _) => "PV continues after checkmate",
            (Status::Stalemate, _) => "PV continues after stalemate",
            (Status::Repetition, _) => "PV continues after threefold repetition",
            (Status::FiftyMoves, _) => "PV continues after fifty-move rule",
            (_, Err(_)) => "Illegal PV move",
            (_, Ok(mv)) => {
                view.play(mv);
                plies += 1;
                continue;
            }
        };
        return Some(format!("{fault} - move {}", excerpt(text)));
    }
    if checks == PvChecks::Moves {
        return None;
    }
    let to_mate = SearchInfo::parse(line).filter(|info| !info.is_bound)?.score.plies()?;
    Some(String::from(match plies.cmp(&to_mate) {
        std::cmp::Ordering::Less => "Incomplete mating PV",
        std::cmp::Ordering::Greater => "Too long mating PV",
        _ if view.status() == Status::Checkmate => return None,
        std::cmp::Ordering::Equal => "Mating PV does not end with checkmate",
    }))
}
