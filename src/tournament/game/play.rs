//! One game between two engines, from the opening to the ending.

use super::ending::GameEnd;
use super::mating_material::{could_mate, has_bare_king};
use super::position_command::PositionCommand;
use super::{adjudication, pv_check};
use crate::board::Color;
use crate::engine::syzygy::Syzygy;
use crate::games::{Rules, Status};
use crate::record::TypedGame;
use crate::tournament::client::{Failure, GameClock, Offence, UciClient, UciScore};
use crate::tournament::files::game_text;
use crate::tournament::{MatchConfig, Runner};

/// An engine that gets one line wrong is likely to get thousands wrong.
const MAX_WARNINGS: usize = 10;

pub struct PlayedGame<G: Rules> {
    /// Its place in the plan, from 0.
    pub number: usize,
    pub game: TypedGame<G>,
    /// One for each move.
    pub comments: Vec<String>,
    pub ending: GameEnd,
    pub warnings: Vec<EngineWarning>,
}

/// A fault of an engine that loses no game.
#[derive(PartialEq, Eq)]
pub enum EngineWarning {
    /// `evidence` is the line and its position.
    WrongPv {
        side: Color,
        fault: String,
        evidence: String,
    },
    NoScore(Color),
}

impl EngineWarning {
    /// In the words that Fishtest looks for. White's name comes first.
    pub fn text(&self, names: &[String; 2]) -> String {
        match self {
            Self::WrongPv { side, fault, evidence } => {
                format!("{fault} from {} :: {evidence}", names[side.index()])
            }
            Self::NoScore(side) => {
                format!(
                    "No info line available to extract score from engine {}",
                    names[side.index()]
                )
            }
        }
    }
}

struct RunningGame<'t, 'p, G: Rules> {
    config: &'t MatchConfig,
    /// White first, as in `clocks`.
    players: [&'t mut UciClient<'p>; 2],
    clocks: [GameClock; 2],
    game: TypedGame<G>,
    position_command: PositionCommand<G>,
    comments: Vec<String>,
    scores: Vec<Option<i64>>,
    last_score: Option<UciScore>,
    warnings: Vec<EngineWarning>,
    /// The move that the last mover expects in reply.
    guess: Option<String>,
}

/// Plays a game to its end, unless the match is called off.
pub fn play<G: Rules>(
    number: usize,
    opening: TypedGame<G>,
    players: [&mut UciClient; 2],
    config: &MatchConfig,
    tablebases: Option<&Syzygy>,
) -> Option<PlayedGame<G>> {
    let mut position_command = PositionCommand::new(opening.start());
    opening.history().for_each(|(before, mv)| position_command.record(&before, mv));
    let mut running = RunningGame {
        clocks: players.each_ref().map(|player| match config.like {
            Some(Runner::Fastchess) => GameClock::with_first_increment(player.config.time),
            Some(Runner::Cutechess) | None => GameClock::new(player.config.time),
        }),
        players,
        comments: vec!["book".into(); opening.moves().len()],
        game: opening,
        position_command,
        scores: Vec::new(),
        config,
        last_score: None,
        warnings: Vec::new(),
        guess: None,
    };
    let ending = match running.play_out(tablebases) {
        Ok(ending) => ending,
        Err((_, Failure::CalledOff)) => return None,
        Err((side, Failure::Offence(offence))) => {
            running.players[side.index()].dismiss();
            let position = running.game.position();
            let is_drawn = match config.like {
                None => matches!(offence, Offence::Late) && !could_mate(position, !side),
                Some(Runner::Cutechess) => has_bare_king(position, !side),
                Some(Runner::Fastchess) => false,
            };
            if is_drawn {
                GameEnd::DrawnForfeit(offence, side)
            } else {
                GameEnd::Forfeit(offence, side)
            }
        }
    };
    for player in running.players {
        // The game is over; an engine that fails now is only restarted.
        let _ = player.stop_pondering();
    }
    let RunningGame { game, comments, warnings, .. } = running;
    Some(PlayedGame { number, game, comments, ending, warnings })
}

impl<G: Rules> RunningGame<'_, '_, G> {
    fn play_out(&mut self, tablebases: Option<&Syzygy>) -> Result<GameEnd, (Color, Failure)> {
        for side in Color::ALL {
            self.players[side.index()].new_game().map_err(|failure| (side, failure))?;
        }
        loop {
            let (status, side) = (self.game.status(), self.game.position().side_to_move());
            if status != Status::Ongoing {
                return Ok(GameEnd::ByRule(status, side));
            }
            let MatchConfig { adjudication, like, .. } = self.config;
            let by_tables = adjudication.tablebases.as_ref().zip(tablebases);
            let by_tables =
                by_tables.and_then(|(rule, tables)| rule.judge(tables, self.game.position()));
            if let Some(ending) =
                by_tables.or_else(|| adjudication.judge(&self.game, &self.scores, *like))
            {
                return Ok(ending);
            }
            self.let_ponder(!side);
            self.take_turn(side).map_err(|failure| (side, failure))?;
        }
    }

    fn take_turn(&mut self, side: Color) -> Result<(), Failure> {
        let (position, clocks) = (self.position_command.command(side, None), self.clocks_for(side));
        let (player, clock) = (&mut self.players[side.index()], &mut self.clocks[side.index()]);
        let last_move = self.position_command.last_move();
        let (reply, elapsed) = player.search(&position, last_move, &clocks, clock.allowance())?;
        clock.punch(elapsed);
        if let Some(checks) = self.config.pv_checks {
            for (fault, line) in pv_check::faults(&self.game, &reply, self.last_score, checks) {
                let evidence = format!("{} :: {position}", line.escape_debug());
                warn(&mut self.warnings, EngineWarning::WrongPv { side, fault, evidence });
            }
        }
        if reply.evaluation.is_none() && self.config.like == Some(Runner::Fastchess) {
            warn(&mut self.warnings, EngineWarning::NoScore(side));
        }

        let before = self.game.position().clone();
        let mv = before.parse_uci(&reply.best).map_err(Offence::IllegalMove)?;
        self.game.play(mv).map_err(Offence::IllegalMove)?;
        self.position_command.record(&before, mv);
        self.comments.push(game_text::comment(
            &reply,
            elapsed,
            clock.allowance().unwrap_or_default(),
            &self.config.pgn,
        ));
        self.last_score = reply.evaluation.map(|info| info.score);
        let viewer = if player.config.white_pov { Color::White } else { side };
        // Cute Chess takes a move with no depth for one from a book, whose score means nothing.
        let counts = reply.depth > 0 || self.config.like != Some(Runner::Cutechess);
        let score = self.last_score.filter(|_| counts);
        self.scores.push(score.map(|score| adjudication::for_white(score, viewer)));
        self.guess = reply.ponder.filter(|_| player.ponders());
        Ok(())
    }

    fn let_ponder(&mut self, side: Color) {
        let Some(guess) = self.guess.take() else { return };
        // Judged by the whole deal, the guess would tell the engine about its opponent's hand.
        let view = self.game.position().seen_by(side);
        if let Ok(mv) = view.parse_uci(&guess)
            && view.play(mv).status() == Status::Ongoing
        {
            let guess = view.uci(mv);
            let (position, clocks) =
                (self.position_command.command(side, Some(&guess)), self.clocks_for(side));
            self.players[side.index()].ponder(&position, guess, &clocks);
        }
    }

    fn clocks_for(&self, side: Color) -> String {
        self.clocks[side.index()].go_arguments(side, &self.clocks[(!side).index()])
    }
}

fn warn(warnings: &mut Vec<EngineWarning>, warning: EngineWarning) {
    if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
        warnings.push(warning);
    }
}
