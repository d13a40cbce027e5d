//! Turns the numbers of a report into things to practise. It says nothing that few games suggest.

use super::report::CauseTally;
use super::{Phase, Report, Tally};
use crate::board::Color;
use crate::engine::analysis::Theme;

pub const OTHER_OPENINGS: &str = "Others";

/// A kind of fault is worth a word if it is among the costliest, and has this share of the whole cost.
const MOST_CAUSES: usize = 3;
const LEAST_COST_SHARE: f64 = 0.08;
/// In points. A mate that is missed in a won game may cost next to nothing.
const LEAST_COST: f64 = 0.1;
const LEAST_PHASE_MOVES: usize = 30;
/// A phase is weak if its moves cost this many times as much as the player's other moves.
const WEAK_PHASE_FACTOR: f64 = 1.3;
const LEAST_GAMES: usize = 3;
/// An opening is weak if it scores this many percentage points less than all the player's games.
const WEAK_OPENING_GAP: f64 = 15.0;
/// Of the games that were as good as won, this share may slip.
const USUAL_SLIPS: f64 = 0.2;

pub const fn name(theme: Theme) -> &'static str {
    match theme {
        Theme::HangingPiece => "Pieces left hanging",
        Theme::LosingCapture => "Captures that lost material",
        Theme::AllowedFork => "Forks allowed",
        Theme::AllowedTactic => "Combinations allowed",
        Theme::AllowedMate => "Mates allowed",
        Theme::MissedCapture => "Captures missed",
        Theme::MissedFork => "Forks missed",
        Theme::MissedTactic => "Combinations missed",
        Theme::MissedMate => "Mates missed",
        Theme::Positional => "Positional faults",
    }
}

const fn remedy(theme: Theme, phase: Phase) -> &'static str {
    match (theme, phase) {
        (Theme::HangingPiece, _) => {
            "Before each move, picture it played, and ask what your opponent can then take."
        }
        (Theme::LosingCapture, _) => {
            "Before you capture, count the attackers and the defenders of that square, and play the whole exchange through."
        }
        (Theme::AllowedFork, _) => {
            "Keep your pieces defended, and look at each square from which a knight or the queen would hit two of them."
        }
        (Theme::AllowedTactic, _) => {
            "After each move of your opponent, ask what it threatens. Then look at all checks and captures in reply to the move that you plan."
        }
        (Theme::AllowedMate, _) => {
            "Look at every check that your opponent would have after your move, and learn the common mating patterns from the defender's side."
        }
        (Theme::MissedCapture, _) => {
            "Begin each turn by looking at all your captures, above all of the piece that just moved and of what it stopped defending."
        }
        (Theme::MissedFork, _) => {
            "Look for enemy pieces that are not defended, and for a move that attacks two at once. Solve fork puzzles."
        }
        (Theme::MissedTactic, _) => {
            "Before a quiet move, work out your checks, captures and threats. Solve a few puzzles each day, to the end and without moving the pieces."
        }
        (Theme::MissedMate, _) => {
            "When the enemy king has few squares, try every check first. Solve mates in two and three."
        }
        (Theme::Positional, Phase::Opening) => {
            "Develop each piece once, castle early, and compare your first moves with the engine's after each game."
        }
        (Theme::Positional, Phase::Middlegame) => {
            "When nothing is forced, see to your king's safety and improve your worst piece. Play through the engine's line at each of these moves, and put its plan into words."
        }
        (Theme::Positional, Phase::Endgame) => {
            "Study king and pawn endings and rook endings, and bring your king into play early."
        }
    }
}

/// `winning` are the games in which the player stood to win at some time.
pub fn for_report(report: &Report, winning: &Tally) -> Vec<String> {
    // The positional faults have many causes, so the habits that one rule can mend come first.
    let (positional, tactical): (Vec<_>, Vec<_>) = report
        .causes
        .iter()
        .filter(|it| it.cost >= LEAST_COST.max(LEAST_COST_SHARE * report.total.cost))
        .partition(|it| it.cause == Theme::Positional);
    let causes = tactical.into_iter().take(MOST_CAUSES).chain(positional).map(on_cause);
    let others = [on_phases(report), on_conversion(winning), on_openings(report)];
    causes.chain(others.into_iter().flatten()).collect()
}

fn on_cause(&CauseTally { cause, name, count, cost, phase }: &CauseTally) -> String {
    let times = if count == 1 { "once".into() } else { format!("{count} times, most of all") };
    format!(
        "{name} cost {cost:.1} points ({times} in the {}). {}",
        phase.name(),
        remedy(cause, phase)
    )
}

fn on_phases(Report { phases, total, .. }: &Report) -> Option<String> {
    let rate = |cost: f64, moves: usize| 100.0 * cost / moves as f64;
    let rates =
        phases.iter().filter(|it| it.moves.min(total.moves - it.moves) >= LEAST_PHASE_MOVES).map(
            |it| (it, rate(it.cost, it.moves), rate(total.cost - it.cost, total.moves - it.moves)),
        );
    let (Tally { name, .. }, own, others) = rates.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (own > WEAK_PHASE_FACTOR * others).then(|| {
        format!(
            "The {name} is your weakest phase: 100 moves there cost {own:.1} points, and {others:.1} elsewhere. Give it most of your study time."
        )
    })
}

fn on_conversion(winning: &Tally) -> Option<String> {
    let (slips, games) =
        (winning.draws + winning.losses, winning.wins + winning.draws + winning.losses);
    (slips >= 2 && slips as f64 > USUAL_SLIPS * games as f64).then(|| {
        format!(
            "You did not win {slips} of the {games} games in which you were clearly winning. Play such positions out against the engine: trade pieces, and stop all counterplay first."
        )
    })
}

fn on_openings(report: &Report) -> Option<String> {
    let by_side = Color::ALL.into_iter().zip([&report.white_openings, &report.black_openings]);
    let (side, Tally { name, games, .. }, score) = by_side
        .flat_map(|(side, openings)| openings.iter().map(move |it| (side, it)))
        .filter(|(_, it)| {
            it.wins + it.draws + it.losses >= LEAST_GAMES && it.name != OTHER_OPENINGS
        })
        .filter_map(|(side, it)| Some((side, it, it.score?)))
        .min_by(|a, b| a.2.total_cmp(&b.2))?;
    let usual = report.total.score?;
    (score <= usual - WEAK_OPENING_GAP).then(|| {
        format!(
            "As {side} you score {score:.0}% in {games} games of {name}, and {usual:.0}% over all. Find your first marked move in each, and learn the better one."
        )
    })
}
