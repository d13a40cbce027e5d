//! The loop that plays a game in this process.

use anyhow::Result;
use kachel::Status;
use kachel::internals::board::Color;
use kachel::internals::games::Rules;
use kachel::internals::record::TypedGame;

/// Plays the moves that `choose` gives for the side to move, until it gives none, the rules end the
/// game, or the game has `max_plies`.
pub fn play_on<G: Rules>(
    game: &mut TypedGame<G>,
    max_plies: usize,
    mut choose: impl FnMut(&TypedGame<G>) -> Result<Option<G::Move>>,
) -> Result<()> {
    while game.moves().len() < max_plies
        && game.status() == Status::Ongoing
        && let Some(mv) = choose(game)?
    {
        game.play(mv)?;
    }
    Ok(())
}

/// What `side` has earned. An unfinished game counts as a draw.
pub fn half_points<G: Rules>(game: &TypedGame<G>, side: Color) -> u8 {
    match game.status() {
        Status::Checkmate if game.position().side_to_move() == side => 0,
        Status::Checkmate => 2,
        _ => 1,
    }
}
