//! Prints the sliding-gap book: from both starts, a tree of the moves that the search likes best.

use std::io::{self, Write};

use anyhow::Result;
use kachel::Variant;
use kachel::internals::board::Color;
use kachel::internals::engine::{Info, Limits, Score};
use kachel::internals::games::gap::Gap;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;

use crate::player::Player;

/// How many moves the tree may follow at each ply.
const WIDTHS: [usize; 6] = [4, 3, 2, 2, 1, 1];
/// A move is followed only if it scores within this many centipawns of the best.
const MARGIN: i32 = 7;
/// Lines that run out of good moves before this many plies are left out.
const MIN_PLIES: usize = 4;
/// Further moves are scored at each ply, to stand in for those that lead nowhere.
const SPARE_LINES: usize = 2;

pub fn run(nodes: u64) -> Result<()> {
    let mut player = Player::new(Variant::SlidingGap, Limits::default())?;
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "# Sliding-gap openings, written by kachel-tools gap-book at {nodes} nodes a move."
    )?;
    for gap_start in [11, 7] {
        let start = Gap::start(StartOptions { gap_start, ..StartOptions::default() });
        writeln!(out, "\nstart {}", start.fen())?;
        for (game, number) in lines_from(&mut player, TypedGame::new(start), nodes)?.iter().zip(1..)
        {
            writeln!(out, "Gap {gap_start}, line {number} | {}", notation(game))?;
        }
    }
    Ok(())
}

fn lines_from(
    player: &mut Player,
    game: TypedGame<Gap>,
    nodes: u64,
) -> Result<Vec<TypedGame<Gap>>> {
    let Some(&width) = WIDTHS.get(game.moves().len()) else { return Ok(vec![game]) };
    let mut branches = Vec::new();
    for mv in good_moves(player, &game, width + SPARE_LINES, nodes)? {
        let mut longer = game.clone();
        longer.play_uci(&mv)?;
        if branches.len() < width && makes_progress(&longer) {
            let lines = lines_from(player, longer, nodes)?;
            branches.extend((!lines.is_empty()).then_some(lines));
        }
    }
    let ends_here = branches.is_empty() && game.moves().len() >= MIN_PLIES;
    Ok(if ends_here { vec![game] } else { branches.concat() })
}

/// Slides can be undone for ever, and an opening should bring pieces out. So a line does not open
/// with a slide, and no side slides twice in it.
fn makes_progress(game: &TypedGame<Gap>) -> bool {
    let made = game.history().filter(|(position, mv)| position.parts(*mv).mover.is_none());
    let sliders: Vec<_> = made.map(|(it, _)| (it.side_to_move(), it.move_number())).collect();
    let is_repeated = game.history().any(|(position, _)| position.key() == game.position().key());
    let slides_of = |side| sliders.iter().filter(|(slider, _)| *slider == side).count();
    !is_repeated
        && !sliders.contains(&(Color::White, 1))
        && Color::ALL.into_iter().all(|side| slides_of(side) < 2)
}

/// Up to `width` moves, best first. None if a mate is in sight, which the search plays better.
fn good_moves(
    player: &mut Player,
    game: &TypedGame<Gap>,
    width: usize,
    nodes: u64,
) -> Result<Vec<String>> {
    player.engine.set_option("MultiPV", &width.to_string())?;
    // A soft limit ends on a whole iteration, so that the scores can be compared.
    player.limits.soft_nodes = Some(nodes * width as u64);
    let mut ranked = Vec::new();
    for Info { score, pv: line, .. } in player.search(game)? {
        if let (Score::Centipawns(score), Some(mv)) = (score, line.into_iter().next()) {
            ranked.push((score, game.position().uci(mv)));
        }
    }
    let bar = ranked.first().map_or(0, |(best, _)| best - MARGIN);
    Ok(ranked.into_iter().filter(|(score, _)| *score >= bar).map(|(_, mv)| mv).collect())
}

fn notation(game: &TypedGame<Gap>) -> String {
    let words = game.history().map(|(position, mv)| match position.side_to_move() {
        Color::White => format!("{}. {}", position.move_number(), position.san(mv)),
        Color::Black => position.san(mv),
    });
    words.collect::<Vec<_>>().join(" ")
}
