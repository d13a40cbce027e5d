//! A coach: what one player's reviewed games add up to, and what that player should practise.

mod advice;
mod moment;
mod names;
mod opening;
mod phase;
mod report;

use std::collections::{BTreeMap, HashSet};

pub use moment::Moment;
pub use names::{Names, PlayerName};
pub use phase::Phase;
pub use report::{Report, Tally, percent};

use super::{ReviewedGame, Theme, main_games};
use crate::board::Color;
use crate::games::Rules;
use crate::record::pgn::Tree;
use report::Sums;

const WORST_MOMENTS: usize = 5;
/// With these chances a game should be won. In chess that is a lead of nearly four pawns.
const WINNING_CHANCES: f64 = 0.8;

/// Takes in games one by one, and keeps only their sums, the worst moments and the puzzles.
#[derive(Default)]
pub struct Coach {
    /// With none, both sides of each game count.
    player: Option<PlayerName>,
    games: usize,
    all: Sums,
    colors: [Sums; 2],
    phases: [Sums; 3],
    openings: BTreeMap<(Color, String), Sums>,
    /// The games in which the player stood to win at some time.
    winning: Sums,
    /// The faults of each kind, by phase.
    themes: BTreeMap<Theme, [Sums; 3]>,
    worst: Vec<Moment>,
    puzzles: Vec<Moment>,
    puzzle_positions: HashSet<String>,
}

impl Coach {
    pub fn new(player: Option<PlayerName>) -> Self {
        Self { player, ..Self::default() }
    }

    /// `source` tells the caller which game a [`Moment`] is from.
    pub fn add(&mut self, source: &str, tree: &Tree, game: &ReviewedGame) {
        let sides: Vec<_> = Color::ALL
            .into_iter()
            .filter(|&side| self.player.as_ref().is_none_or(|name| name.plays(side, &tree.tags)))
            .collect();
        self.games += usize::from(!sides.is_empty());
        let phases = self.add_faults(source, tree, game, &sides);
        let accuracy = game.accuracy();
        for side in sides {
            let own = || game.moves.iter().zip(&phases).filter(|(it, _)| it.scores.mover == side);
            let mut sums = Sums::of_moves(own().map(|(it, _)| it.scores));
            sums.add_game(tree.result(), side, accuracy.of_side(side), 1);
            self.all += sums;
            self.colors[side.index()] += sums;
            *self.openings.entry((side, opening::name(tree))).or_default() += sums;
            let chances = own().map(|(it, _)| it.scores.before.chances(side, tree.variant()));
            if chances.fold(0.0, f64::max) >= WINNING_CHANCES {
                self.winning += sums;
            }
            for phase in Phase::ALL {
                let moves =
                    || own().filter(|&(_, &of_move)| of_move == phase).map(|(it, _)| it.scores);
                if let Some(percent) = accuracy.of_moves(side, |index| phases[index] == phase) {
                    let mut sums = Sums::of_moves(moves());
                    sums.add_game(tree.result(), side, Some(percent), moves().count());
                    self.phases[phase as usize] += sums;
                }
            }
        }
    }

    /// Returns the phase of each move.
    fn add_faults(
        &mut self,
        source: &str,
        tree: &Tree,
        game: &ReviewedGame,
        sides: &[Color],
    ) -> Vec<Phase> {
        let (mut moves, mut phases, mut phase) = (game.moves.iter(), Vec::new(), Phase::Opening);
        let mut faults = Vec::new();
        for part in main_games(tree) {
            with_game!(part, part => for ((position, _), reviewed) in part.history().zip(&mut moves) {
                // A game never goes back to an earlier phase.
                phase = phase.max(Phase::of(&position));
                phases.push(phase);
                if sides.contains(&position.side_to_move())
                    && let Some(moment) = Moment::new(source, tree, reviewed, &position, phase)
                {
                    let sums = &mut self.themes.entry(moment.cause).or_default()[phase as usize];
                    *sums += Sums::of_moves([reviewed.scores]);
                    if reviewed.is_puzzle && self.puzzle_positions.insert(moment.position()) {
                        self.puzzles.push(moment.clone());
                    }
                    faults.push(moment);
                }
            });
        }
        // One game gives only its worst, so that a wild one does not fill the list.
        self.worst.extend(faults.into_iter().rev().max_by(|a, b| a.loss().total_cmp(&b.loss())));
        self.worst.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
        self.worst.truncate(WORST_MOMENTS);
        phases
    }

    /// The positions in which one move was clearly best and was missed, each once.
    pub fn puzzles(&self) -> &[Moment] {
        &self.puzzles
    }
}
