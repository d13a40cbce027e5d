//! One game between two engines, from the opening to the ending.

use super::ending::GameEnd;
use super::mating_material::could_mate;
use super::position_command::PositionCommand;
use super::{adjudication, pv_check};
use crate::board::Color;
use crate::engine::syzygy::Syzygy;
use crate::games::{Rules, Status};
use crate::record::TypedGame;
use crate::tournament::MatchConfig;
use crate::tournament::client::{Failure, GameClock, Offence, UciClient, UciScore};
use crate::tournament::files::game_text;

/// An engine that gets one line wrong is likely to get thousands wrong.
const MAX_FAULTS: usize = 10;

pub struct PlayedGame<G: Rules> {
    /// Its place in the plan, from 0.
    pub number: usize,
    pub game: TypedGame<G>,
    /// One for each move.
    pub comments: Vec<String>,
    pub ending: GameEnd,
    pub faults: Vec<PvFault>,
}

/// Whose line was wrong, what was wrong with it, and the line with its position.
type PvFault = (Color, String, String);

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
    faults: Vec<PvFault>,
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
        clocks: players.each_ref().map(|player| GameClock::new(player.config.time)),
        players,
        comments: vec!["book".into(); opening.moves().len()],
        game: opening,
        position_command,
        scores: Vec::new(),
        config,
        last_score: None,
        faults: Vec::new(),
        guess: None,
    };
    let ending = match running.play_out(tablebases) {
        Ok(ending) => ending,
        Err((_, Failure::CalledOff)) => return None,
        Err((side, Failure::Offence(offence))) => {
            running.players[side.index()].dismiss();
            match offence {
                Offence::Late if !could_mate(running.game.position(), !side) => {
                    GameEnd::DrawOnTime(side)
                }
                _ => GameEnd::Forfeit(offence, side),
            }
        }
    };
    for player in running.players {
        // The game is over; an engine that fails now is only restarted.
        let _ = player.stop_pondering();
    }
    let RunningGame { game, comments, faults, .. } = running;
    Some(PlayedGame { number, game, comments, ending, faults })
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
        if self.config.checks_pvs {
            let faults = pv_check::faults(&self.game, &reply, self.last_score).into_iter();
            let faults = faults.map(|(fault, line)| {
                (side, fault, format!("{} :: {position}", line.escape_debug()))
            });
            self.faults.extend(faults.take(MAX_FAULTS - self.faults.len()));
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
        self.scores.push(self.last_score.map(|score| adjudication::for_white(score, viewer)));
        self.guess = reply.ponder.filter(|_| player.config.ponder);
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
