//! One quick game between two searchers in this process.

use std::collections::VecDeque;

use anyhow::Result;
use kachel::internals::board::Color;
use kachel::internals::record::{TypedGame, View};
use kachel::internals::search::{Limits, Request, Score, Searcher, Signals, TranspositionTable};

use super::adjudication::Adjudication;
use super::data::is_quiet;
use super::shard::Record;
use crate::any_evaluator::{AnyEvaluator, Trainable};
use crate::game::{half_points, play_on};

/// The score that stands for any mate.
pub const MATE: i32 = 30_000;
const MAX_PLIES: usize = 400;

/// Where a repetition can be forced at will, most games would end in the opening if it were free.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Repetitions {
    /// No move may draw by repetition, and the search knows that. The scores stay sharp
    #[default]
    Banned,
    /// As in a real game, but avoided at some cost. Many scores are damped
    Allowed,
}

pub struct SelfPlayer {
    searcher: Searcher<AnyEvaluator>,
    table: TranspositionTable,
    limits: Limits,
    repetitions: Repetitions,
    /// Whether it is shown what a player may not know.
    pub sees_all: bool,
    /// How many plies of a PV it may play for one search.
    pub pv_plies: usize,
}

impl SelfPlayer {
    /// A player that starts no iteration after `nodes`.
    pub fn new(evaluator: AnyEvaluator, nodes: u64, repetitions: Repetitions) -> Self {
        let table = TranspositionTable::new(1 + nodes as usize / 4000).expect("the table is small");
        let limits =
            Limits { soft_nodes: Some(nodes), nodes: Some(8 * nodes), ..Limits::default() };
        Self {
            searcher: Searcher::with_evaluator(evaluator),
            table,
            limits,
            repetitions,
            sees_all: false,
            pv_plies: 1,
        }
    }

    /// The plies to play, and their score for White.
    fn choose<G: Trainable>(&mut self, view: View<G>) -> Option<(Vec<G::Move>, i32)> {
        let side = view.position().side_to_move();
        let bans = G::REPEATS_AT_WILL && self.repetitions == Repetitions::Banned;
        let request = Request {
            searchmoves: if bans { moves_that_play_on(&view) } else { Vec::new() },
            draws: G::draws(bans),
            reports_progress: false,
            ..Request::new(view, self.limits)
        };
        let mut best =
            self.searcher.search(&request, &self.table, &Signals::default(), &mut |_| ()).best?;
        let score = match best.score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => moves.signum() * MATE,
        };
        best.pv.truncate(plies_to_follow(request.view.position(), &best.pv, self.pv_plies));
        Some((best.pv, side.pick(score, -score)))
    }
}

/// The plies to the last quiet position of `pv` within `pv_plies`, so that the next search is not
/// wasted on one that teaches nothing. With none, one ply.
fn plies_to_follow<G: Trainable>(start: &G, pv: &[G::Move], pv_plies: usize) -> usize {
    let (mut position, mut plies) = (start.clone(), 1);
    for (played, &mv) in (1..=pv_plies).zip(pv) {
        position = position.play(mv);
        if is_quiet(&position, pv.get(played).copied()) {
            plies = played;
        }
    }
    plies
}

/// The moves that do not draw by repetition.
fn moves_that_play_on<G: Trainable>(view: &View<G>) -> Vec<G::Move> {
    let mut moves = view.position().legal_moves().to_vec();
    moves.retain(|&mv| !view.repeats_with(mv));
    moves
}

/// Plays from `start`. With two `players` the first has White; one plays both sides.
pub fn play<G: Trainable>(
    start: G,
    players: &mut [SelfPlayer],
    adjudication: Adjudication,
) -> Result<Record<G>> {
    let (mut game, mut moves) = (TypedGame::new(start.clone()), Vec::new());
    // `scores` has the last search's score for each ply.
    let (mut planned, mut scores) = (VecDeque::new(), Vec::new());
    let result = |game: &TypedGame<G>, scores: &[i32]| {
        adjudication.result(scores, game.position().pieces().len())
    };
    play_on(&mut game, MAX_PLIES, |game| {
        let mut score = None;
        if planned.is_empty() && result(game, &scores).is_none() {
            let player = &mut players[game.position().side_to_move().index() % players.len()];
            let view = if player.sees_all { game.open_view() } else { game.view() };
            if let Some((plies, found)) = player.choose(view) {
                (planned, score) = (plies.into(), Some(found));
            }
        }
        let mv = planned.pop_front();
        if let Some(mv) = mv {
            moves.push((mv, score));
            scores.extend(score.or(scores.last().copied()));
        }
        Ok(mv)
    })?;
    let white_half_points =
        result(&game, &scores).unwrap_or_else(|| half_points(&game, Color::White));
    Ok(Record { start, moves, white_half_points })
}

#[cfg(test)]
mod tests {
    use kachel::internals::games::chess::Chess;
    use kachel::internals::games::{Rules, StartOptions};

    use super::*;

    #[test]
    fn a_pv_is_followed_to_its_last_quiet_position() {
        let start = Chess::start(StartOptions::default());
        let mut game = TypedGame::new(start.clone());
        for mv in ["e2e4", "d7d5", "e4d5", "d8d5", "b1c3", "d5e5"] {
            game.play_uci(mv).unwrap();
        }
        let plies =
            [1, 2, 3, 4, 5, 9].map(|pv_plies| plies_to_follow(&start, game.moves(), pv_plies));
        assert_eq!(plies, [1, 1, 1, 4, 5, 5]);
    }

    #[test]
    fn only_the_first_ply_of_a_followed_pv_has_a_score() {
        let most_plies = |pv_plies| {
            let player = SelfPlayer::new(AnyEvaluator::Handcrafted, 200, Repetitions::Allowed);
            let start = Chess::start(StartOptions::default());
            let record =
                play(start, &mut [SelfPlayer { pv_plies, ..player }], Adjudication::Wins).unwrap();
            record.moves.chunk_by(|_, next| next.1.is_none()).map(<[_]>::len).max()
        };
        assert_eq!([1, 3].map(most_plies), [Some(1), Some(3)]);
    }
}
