//! Gathers Schachen puzzles from self-play, proves them, and has the engine solve them.

mod theme;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use kachel::Variant;
use kachel::internals::engine::Limits;
use kachel::internals::games::schachen::{Move, Schachen};
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;

use crate::game::play_on;
use crate::player::Player;
use theme::Theme;

/// Self-play is this weak so that it is quick and leaves tactics on the table.
const SELF_PLAY_NODES: u64 = 600;
/// Later plies have no tiles left to drop.
const SELF_PLAY_PLIES: usize = 60;

#[derive(clap::Args)]
pub struct TacticsArgs {
    /// Puzzles of each theme.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    puzzles: u16,
    /// The deal of the first self-play game; the others follow it.
    #[arg(long, default_value_t = 1)]
    first_deal: u32,
    /// Milliseconds for each puzzle.
    #[arg(long, default_value_t = 100)]
    move_time: u64,
    /// A node limit in place of the time, for a result that repeats.
    #[arg(long, conflicts_with = "move_time")]
    nodes: Option<u64>,
}

struct Puzzle {
    view: Schachen,
    solutions: Vec<Move>,
}

fn player(limits: Limits) -> Result<Player> {
    let mut player = Player::new(Variant::Schachen, limits)?;
    player.engine.set_option("UCI_AnalyseMode", "true")?;
    player.engine.set_option("Move Overhead", "0")?;
    Ok(player)
}

/// The puzzles of each theme, at most one from a game.
fn gather(wanted: usize, first_deal: u32) -> Result<[Vec<Puzzle>; 3]> {
    let mut player = player(Limits { nodes: Some(SELF_PLAY_NODES), ..Limits::default() })?;
    let mut puzzles = [Vec::new(), Vec::new(), Vec::new()];
    let mut deal = first_deal;
    while puzzles.iter().any(|found| found.len() < wanted) {
        let mut game =
            TypedGame::new(Schachen::start(StartOptions { deal, ..StartOptions::default() }));
        let mut sought = Theme::ALL.to_vec();
        sought.retain(|&theme| puzzles[theme as usize].len() < wanted);
        play_on(&mut game, SELF_PLAY_PLIES, |game| {
            let view = game.position().seen_by(game.position().side_to_move());
            sought.retain(|&theme| {
                let solutions = theme.solutions(&view);
                let is_puzzle = !solutions.is_empty();
                puzzles[theme as usize].extend(is_puzzle.then_some(Puzzle { view, solutions }));
                !is_puzzle
            });
            player.choose(game)
        })?;
        deal = deal.wrapping_add(1);
    }
    Ok(puzzles)
}

pub fn run(arguments: &TacticsArgs) -> Result<()> {
    let move_time = arguments.nodes.is_none().then(|| Duration::from_millis(arguments.move_time));
    let limits = Limits { move_time, nodes: arguments.nodes, ..Limits::default() };
    let all_puzzles = gather(arguments.puzzles.into(), arguments.first_deal)?;
    let (mut out, mut passes) = (io::stdout().lock(), true);
    for (theme, puzzles) in Theme::ALL.into_iter().zip(all_puzzles) {
        let mut solved = 0;
        for Puzzle { view, solutions } in &puzzles {
            let choice = player(limits)?.choose(&TypedGame::new(*view))?;
            if choice.is_some_and(|mv| solutions.contains(&mv)) {
                solved += 1;
            } else {
                let (played, solution) = (choice.map(|mv| view.uci(mv)), view.uci(solutions[0]));
                let played = played.unwrap_or_default();
                writeln!(out, "  missed {solution} and played {played} in {}", view.fen())?;
            }
        }
        let (name, total, goal) = (theme.name(), puzzles.len(), theme.goal_percent());
        writeln!(out, "{name}: {solved} of {total} (goal {goal}%)")?;
        passes &= 100 * solved >= goal * total;
    }
    ensure!(passes, "a goal was missed");
    Ok(())
}
