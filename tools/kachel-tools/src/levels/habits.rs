//! How a player opens a game of chess against itself.

use std::collections::HashSet;

use anyhow::Result;
use kachel::internals::board::{Bitboard, Color};
use kachel::internals::games::chess::{Chess, MoveKind};
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;

use super::Random;
use super::opponent::Opponent;
use crate::game::play_on;

/// c3 to f6.
const CENTRE: Bitboard = Bitboard(0x0000_3c3c_3c3c_0000);
pub const CENTRE_MOVE: usize = 12;
pub const CASTLING_MOVE: usize = 25;
pub const VARIETY_GAMES: u32 = 100;

/// Averages over both sides of all games.
pub struct Habits {
    /// The pieces in the centre after [`CENTRE_MOVE`].
    pub centre: f64,
    /// The percentage that has castled after [`CASTLING_MOVE`].
    pub castles: f64,
}

pub fn habits(player: &mut Opponent, games: u32, rng: &mut Random) -> Result<Habits> {
    let (mut pieces, mut castlings) = (0, 0);
    for _ in 0..games {
        let mut game = start();
        play_on(&mut game, 2 * CENTRE_MOVE, |game| player.choose(game, rng))?;
        pieces += (game.position().board().occupied() & CENTRE).len();
        play_on(&mut game, 2 * CASTLING_MOVE, |game| player.choose(game, rng))?;
        castlings += game.moves().iter().filter(|mv| mv.kind() == MoveKind::Castling).count();
    }
    let sides = f64::from(games) * Color::ALL.len() as f64;
    Ok(Habits { centre: f64::from(pieces) / sides, castles: 100.0 * castlings as f64 / sides })
}

/// How many different first `plies` come of [`VARIETY_GAMES`] games that begin with `first_move`.
pub fn variety(
    player: &mut Opponent,
    first_move: Option<&str>,
    plies: usize,
    rng: &mut Random,
) -> Result<f64> {
    let mut openings = HashSet::new();
    for _ in 0..VARIETY_GAMES {
        let mut game = start();
        first_move.map(|mv| game.play_uci(mv)).transpose()?;
        play_on(&mut game, plies, |game| player.choose(game, rng))?;
        openings.insert(game.moves().to_vec());
    }
    Ok(openings.len() as f64)
}

fn start() -> TypedGame<Chess> {
    TypedGame::new(Chess::start(StartOptions::default()))
}
