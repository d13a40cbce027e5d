//! One game between two engines, from the opening to the ending.

use std::time::Duration;

use super::adjudication::{self, Adjudication};
use super::ending::GameEnd;
use super::position_command::PositionCommand;
use crate::board::Color;
use crate::client::{Failure, GameClock, Offence, SearchInfo, UciClient};
use crate::games::{Rules, Status};
use crate::record::Game;

pub struct PlayedGame<G: Rules> {
    pub game: Game<G>,
    /// One for each move, and a last one for the ending.
    pub comments: Vec<String>,
    pub ending: GameEnd,
}

struct RunningGame<'t, 'p, G: Rules> {
    /// White first, as in `clocks`.
    players: [&'t mut UciClient<'p>; 2],
    clocks: [GameClock; 2],
    game: Game<G>,
    position_command: PositionCommand<G>,
    comments: Vec<String>,
    scores: Vec<Option<i64>>,
    /// The move that the last mover expects in reply.
    guess: Option<String>,
}

/// Plays a game to its end, unless the match is called off.
pub fn play<G: Rules>(
    opening: Game<G>,
    players: [&mut UciClient; 2],
    adjudication: &Adjudication,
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
        guess: None,
    };
    let ending = match running.play_out(adjudication) {
        Ok(ending) => ending,
        Err((_, Failure::CalledOff)) => return None,
        Err((side, Failure::Offence(offence))) => {
            running.players[side.index()].dismiss();
            GameEnd::Forfeit(offence, side)
        }
    };
    for player in running.players {
        // The game is over; an engine that fails now is only restarted.
        let _ = player.stop_pondering();
    }
    running.comments.push(ending.to_string());
    Some(PlayedGame { game: running.game, comments: running.comments, ending })
}

impl<G: Rules> RunningGame<'_, '_, G> {
    fn play_out(&mut self, adjudication: &Adjudication) -> Result<GameEnd, (Color, Failure)> {
        for side in Color::ALL {
            self.players[side.index()].new_game().map_err(|failure| (side, failure))?;
        }
        loop {
            let (status, side) = (self.game.status(), self.game.position().side_to_move());
            if status != Status::Ongoing {
                return Ok(GameEnd::ByRule(status, side));
            }
            if let Some(ending) = adjudication.judge(&self.game, &self.scores) {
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

        let before = self.game.position().clone();
        let mv = before.parse_uci(&reply.best).map_err(Offence::IllegalMove)?;
        self.game.play(mv).map_err(Offence::IllegalMove)?;
        self.position_command.record(&before, mv);
        self.comments.push(comment(reply.evaluation, elapsed));
        self.scores.push(reply.evaluation.map(|seen| adjudication::for_white(seen.score, side)));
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

fn comment(evaluation: Option<SearchInfo>, elapsed: Duration) -> String {
    let evaluation = evaluation.map_or(String::new(), |evaluation| format!("{evaluation} "));
    format!("{evaluation}{:.3}s", elapsed.as_secs_f64())
}
