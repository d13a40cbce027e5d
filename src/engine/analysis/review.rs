//! Judges the moves of one game, one small search at a time.
//!
//! Each position is searched for its best move *other than the one that was played*. What the played
//! move is worth follows from the rest of the game, by minimax from the end backward. So a score never
//! rises for the side that moves, and each fall is a move that had a better one.
//!
//! The work goes in rounds: a first look at each position, second looks wherever a mark is at stake,
//! and a look at the runner-up of each move that may make a puzzle.

use std::collections::VecDeque;
use std::sync::Arc;

use super::analyst::{Analyst, Line, Look};
use super::question::{Answer, Finding, Question, Topic};
use super::{Cause, Evaluation, Mark, MoveScores, Theme};
use crate::board::Color;
use crate::engine::EngineError;
use crate::games::chess::Chess;
use crate::games::{Rules, StartOptions, Status, Variant};
use crate::record::{AnyGame, TypedGame};

/// A search is told of at least this many earlier plies, for repetitions, and at most of twice as many.
const HISTORY_PLIES: usize = 100;
const MAX_LINE_PLIES: usize = 10;
/// A second look changes its neighbours' scores, which may call for another round.
const SECOND_LOOK_ROUNDS: usize = 3;
/// A move that seems to lose this much gets a second look.
const SUSPECT_LOSS: f64 = 0.04;
/// A puzzle's solution leaves at least these chances, and this much more than any other move.
const PUZZLE_CHANCES: f64 = 0.35;
const PUZZLE_MARGIN: f64 = 0.15;
/// The only move that mates this soon makes a puzzle too, though others may win.
const PUZZLE_MATE_MOVES: u32 = 3;
/// Where tiles are hidden, a score from here up stands for a win that the search cannot prove.
pub const LIKELY_WIN: i32 = 2000;

/// What the engine thinks of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub scores: MoveScores,
    /// The engine's line from the position before the move, in UCI text.
    pub best_line: Vec<String>,
    /// What the lines show to be wrong with a marked move.
    pub cause: Option<Cause>,
    /// Whether one move was clearly best, and was missed.
    pub is_puzzle: bool,
}

impl Verdict {
    /// The kind of fault that a marked move is.
    pub fn theme(&self) -> Theme {
        self.cause.as_ref().map_or(Theme::Positional, |cause| cause.theme)
    }
}

/// A position of the game, and what is known of it so far.
struct Stop {
    /// A stretch of the game, and how far into it the position lies.
    stretch: Arc<AnyGame>,
    plies: usize,
    mover: Color,
    /// None at the end of the game, and before a null move.
    played: Option<String>,
    /// A score that takes no search: the game is over, or starts as usual.
    fixed: Option<Evaluation>,
    look: Option<Look>,
    alternative: Option<Line>,
    /// The played move's own search, where the players see different things.
    played_line: Option<Line>,
    runner_up: Option<Line>,
}

/// What minimax makes of a [`Stop`].
#[derive(Clone, Copy)]
struct Value {
    best: Evaluation,
    after_played: Evaluation,
    is_played_best: bool,
    /// The stop whose search gave `best`.
    source: usize,
}

pub struct Review {
    variant: Variant,
    has_secrets: bool,
    stops: Vec<Stop>,
    round: usize,
    /// This round's questions that are not yet asked, and how many are not yet answered.
    waiting: VecDeque<Question>,
    unanswered: usize,
    round_size: usize,
}

impl Review {
    /// `parts` are the game, or the parts between its null moves. There is at least one.
    pub fn new(parts: &[AnyGame]) -> Self {
        let mut stops = Vec::new();
        for part in parts.iter().filter(|part| part.plies() > 0) {
            with_game!(part, game => add_stops(game, &mut stops));
        }
        let usual_start = Chess::start(StartOptions::default()).fen();
        if let Some(first) = stops.first_mut().filter(|it| it.stretch.start_fen() == usual_start) {
            first.fixed = Some(Evaluation::CHESS_START);
        }
        Self::of_stops(&parts[0], stops)
    }

    /// Judges only the last move of a game that has one.
    pub fn of_last_move(game: &AnyGame) -> Self {
        let mut stops = Vec::new();
        with_game!(game, game => add_stops(game, &mut stops));
        Self::of_stops(game, stops.split_off(game.plies().saturating_sub(1)))
    }

    fn of_stops(game: &AnyGame, stops: Vec<Stop>) -> Self {
        let has_secrets = with_game!(game, game => {
            game.start().seen_by(Color::White) != game.start().seen_by(Color::Black)
        });
        let mut review = Self {
            variant: game.variant(),
            has_secrets,
            stops,
            round: 0,
            waiting: VecDeque::new(),
            unanswered: 0,
            round_size: 0,
        };
        review.start_next_round();
        review
    }

    /// Does one search, which takes about a tenth of a second at most under the default limits.
    pub fn step(&mut self, analyst: &mut Analyst) -> Result<(), EngineError> {
        if let Some(question) = self.waiting.front() {
            let answer = question.ask(analyst)?;
            self.waiting.pop_front();
            self.record(answer);
        }
        Ok(())
    }

    /// Does all the searches that are left.
    pub fn finish(&mut self, analyst: &mut Analyst) -> Result<Vec<Verdict>, EngineError> {
        while !self.waiting.is_empty() {
            self.step(analyst)?;
        }
        Ok(self.verdicts())
    }

    /// For several analysts at once: all that can be asked before more is answered.
    pub fn take_questions(&mut self) -> impl Iterator<Item = Question> {
        self.waiting.drain(..)
    }

    pub fn record(&mut self, Answer { index, finding }: Answer) {
        let stop = &mut self.stops[index];
        let limit =
            |line: Line| Line { evaluation: shown(line.evaluation, self.has_secrets), ..line };
        match finding {
            Finding::Lines { alternative, played } => {
                (stop.alternative, stop.played_line) = (alternative.map(limit), played.map(limit));
                stop.look = Some(stop.look.map_or(Look::First, |_| Look::Second));
            }
            Finding::RunnerUp(line) => stop.runner_up = line.map(limit),
        }
        self.unanswered -= 1;
        self.start_next_round();
    }

    pub const fn is_done(&self) -> bool {
        self.unanswered == 0
    }

    /// About how much of the work is done, from 0 to 1. It never goes back.
    pub fn progress(&self) -> f64 {
        const AFTER_ROUND: [f64; SECOND_LOOK_ROUNDS + 3] = [0.0, 0.35, 0.8, 0.88, 0.92, 1.0];
        if self.is_done() {
            return 1.0;
        }
        let (from, to) = (AFTER_ROUND[self.round - 1], AFTER_ROUND[self.round]);
        to - (to - from) * self.unanswered as f64 / self.round_size as f64
    }

    /// One for each move. They are final once the review [is done](Self::is_done).
    pub fn verdicts(&self) -> Vec<Verdict> {
        let values = self.values();
        let verdict = |index: usize| {
            let (stop, scores) = (&self.stops[index], self.scores(index, &values));
            let best_line = self.line(index, values[index].is_played_best, &values);
            let cause = scores.mark().and_then(|_| {
                let played_line = self.line(index, true, &values);
                with_game!(&stop.stretch.first(stop.plies), game => {
                    Cause::find(game.position(), &scores, &played_line, &best_line)
                })
            });
            let is_puzzle = self.is_done() && self.is_puzzle(index, &scores);
            Verdict { scores, best_line, cause, is_puzzle }
        };
        self.moves().map(verdict).collect()
    }

    /// The indices of the stops at which a move was played.
    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..self.stops.len()).filter(|&index| self.stops[index].played.is_some())
    }

    /// Once a round is answered, starts the next one that has anything to ask.
    fn start_next_round(&mut self) {
        while self.unanswered == 0 && self.round < SECOND_LOOK_ROUNDS + 2 {
            self.round += 1;
            self.waiting = match self.round {
                1 => self.looks(0..self.stops.len(), Look::First),
                round if round <= 1 + SECOND_LOOK_ROUNDS => {
                    self.looks(self.suspects(), Look::Second)
                }
                _ => self.runners_up(),
            };
            (self.unanswered, self.round_size) = (self.waiting.len(), self.waiting.len());
        }
    }

    fn looks(&self, indices: impl IntoIterator<Item = usize>, look: Look) -> VecDeque<Question> {
        let ask = |index: usize| {
            let stop = &self.stops[index];
            let topic = match stop.played.clone() {
                _ if stop.look >= Some(look) => return None,
                None if stop.fixed.is_some() || self.has_secrets => return None,
                Some(played) if self.has_secrets => Topic::BothMoves { played, look },
                played => Topic::Alternative { played, look },
            };
            Some(self.question(index, topic))
        };
        indices.into_iter().filter_map(ask).collect()
    }

    /// The stops on whose searches a mark, or a near mark, rests.
    fn suspects(&self) -> Vec<usize> {
        let (values, mut suspects) = (self.values(), Vec::new());
        for index in self.moves() {
            let scores = self.scores(index, &values);
            if scores.mark().is_some() || scores.loss() >= SUSPECT_LOSS {
                suspects.push(index);
                if !self.has_secrets {
                    suspects.extend([index + 1, values[index + 1].source]);
                }
            }
        }
        suspects.sort_unstable();
        suspects.dedup();
        suspects
    }

    fn runners_up(&self) -> VecDeque<Question> {
        let values = self.values();
        let ask = |index: usize| {
            let (stop, scores) = (&self.stops[index], self.scores(index, &values));
            let (played, best) =
                (stop.played.clone()?, stop.alternative.as_ref()?.moves[0].clone());
            let topic = Topic::RunnerUp { played, best };
            stands_out(&scores, scores.after).then(|| self.question(index, topic))
        };
        self.moves().filter_map(ask).collect()
    }

    fn is_puzzle(&self, index: usize, scores: &MoveScores) -> bool {
        let runner_up = self.stops[index].runner_up.iter().map(|line| line.evaluation);
        runner_up.chain([scores.after]).all(|other| stands_out(scores, other))
    }

    fn question(&self, index: usize, topic: Topic) -> Question {
        let stop = &self.stops[index];
        Question { index, game: Arc::clone(&stop.stretch), plies: stop.plies, topic }
    }

    /// Minimax, from the end of the game backward.
    fn values(&self) -> Vec<Value> {
        let level = Evaluation::Centipawns(0);
        let mut next = Value { best: level, after_played: level, is_played_best: true, source: 0 };
        let value = |(index, stop): (usize, &Stop)| {
            let alternative = stop.alternative.as_ref().map(|line| line.evaluation);
            let after_played = match (&stop.played, &stop.played_line) {
                (None, _) => stop.fixed.or(alternative).unwrap_or(level),
                (_, Some(line)) => line.evaluation.later_by(1, stop.mover),
                (_, None) => next.best,
            };
            let by_played = after_played.later_by(-1, stop.mover);
            let (best, is_played_best, source) = match alternative {
                _ if stop.played.is_none() => (after_played, false, index),
                Some(other) if other.is_better_for(stop.mover, by_played) => (other, false, index),
                _ => (by_played, true, next.source),
            };
            next = Value { best, after_played, is_played_best, source };
            next
        };
        let mut values: Vec<_> = self.stops.iter().enumerate().rev().map(value).collect();
        values.reverse();
        values
    }

    fn scores(&self, index: usize, values: &[Value]) -> MoveScores {
        let (stop, value) = (&self.stops[index], values[index]);
        let (variant, mover, after) = (self.variant, stop.mover, value.after_played);
        let searched = MoveScores { variant, mover, before: value.best, after };
        let usual = stop.fixed.map(|before| MoveScores { before, ..searched });
        // A mark needs a better move to show.
        usual.filter(|it| it.mark().is_none() || !value.is_played_best).unwrap_or(searched)
    }

    /// The best line from a stop, through the move that was played there or through another.
    fn line(&self, index: usize, through_played: bool, values: &[Value]) -> Vec<String> {
        let mut moves = Vec::new();
        for (stop, value) in self.stops[index..].iter().zip(&values[index..]).take(MAX_LINE_PLIES) {
            let is_played = if moves.is_empty() { through_played } else { value.is_played_best };
            let searched = if is_played { &stop.played_line } else { &stop.alternative };
            match (searched, &stop.played) {
                (None, Some(played)) if is_played => moves.push(played.clone()),
                _ => {
                    moves.extend(searched.iter().flat_map(|line| line.moves.iter().cloned()));
                    break;
                }
            }
        }
        moves.truncate(MAX_LINE_PLIES);
        moves
    }
}

/// Whether a marked move's better one is so much better than `other` that it could be a puzzle.
fn stands_out(scores: &MoveScores, other: Evaluation) -> bool {
    let &MoveScores { mover, variant, before, .. } = scores;
    if let Some(moves) = before.mate_for(mover).filter(|&moves| moves <= PUZZLE_MATE_MOVES) {
        return scores.mark().is_some()
            && other.mate_for(mover).is_none_or(|other| other > moves + 1);
    }
    let [best, other] = [before, other].map(|it| it.chances(mover, variant));
    scores.mark() >= Some(Mark::Mistake) && best >= PUZZLE_CHANCES && best - other >= PUZZLE_MARGIN
}

fn shown(evaluation: Evaluation, has_secrets: bool) -> Evaluation {
    match evaluation {
        Evaluation::Centipawns(lead) if has_secrets => {
            Evaluation::Centipawns(lead.clamp(-LIKELY_WIN, LIKELY_WIN))
        }
        _ => evaluation,
    }
}

/// Cuts the game into stretches that overlap, so that no search has to replay it from the start.
fn add_stops<G: Rules>(game: &TypedGame<G>, stops: &mut Vec<Stop>)
where
    AnyGame: From<TypedGame<G>>,
{
    let mut stretches: Vec<Arc<AnyGame>> = Vec::new();
    let played = game.history().map(|(position, mv)| (position, Some(mv)));
    for (plies, (position, mv)) in played.chain([(game.position().clone(), None)]).enumerate() {
        if plies.is_multiple_of(HISTORY_PLIES) {
            let mut stretch = TypedGame::new(position.clone());
            for &mv in game.moves()[plies..].iter().take(2 * HISTORY_PLIES) {
                stretch.play(mv).expect("a stretch is no longer than its game");
            }
            stretches.push(Arc::new(stretch.into()));
        }
        let number = (plies / HISTORY_PLIES).saturating_sub(1);
        // Players may go on past a draw that they could claim, so only the last position is judged.
        let fixed = match mv.is_none().then(|| game.status()) {
            None | Some(Status::Ongoing) => None,
            Some(Status::Checkmate) => {
                Some(Evaluation::Mate { winner: !position.side_to_move(), moves: 0 })
            }
            Some(_) => Some(Evaluation::Centipawns(0)),
        };
        stops.push(Stop {
            stretch: Arc::clone(&stretches[number]),
            plies: plies - number * HISTORY_PLIES,
            mover: position.side_to_move(),
            played: mv.map(|mv| position.uci(mv)),
            fixed,
            look: None,
            alternative: None,
            played_line: None,
            runner_up: None,
        });
    }
}
