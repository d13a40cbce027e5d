//! When a quick game ends before the rules end it, and with what result.

use rand::{Rng, RngExt};

/// The share of games that go on past an adjudication, so that later stages are seen too.
const PLAYED_ON: f64 = 0.12;
/// A game is won once both sides have seen this lead for `WIN_PLIES`.
const WIN_SCORE: i32 = 900;
const WIN_PLIES: usize = 4;
/// From `DRAW_FROM_PLY` on, a game is drawn after `DRAW_PLIES` within this score.
const DRAW_SCORE: i32 = 10;
const DRAW_PLIES: usize = 10;
const DRAW_FROM_PLY: usize = 60;
/// The middlegame is over with fewer pieces than this, or once a side has `DECISIVE_LEAD`.
const MIDDLEGAME_PIECES: usize = 16;
const DECISIVE_LEAD: i32 = 450;
/// A game that is broken off counts as won with this lead, at which a win is nearer than a draw.
const LIKELY_WIN: i32 = 240;

/// Each ends the games that those before it end, and more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Adjudication {
    Draws,
    Wins,
    /// Breaks a game off after the middlegame. Its result is then only a guess.
    Endgames,
}

impl Adjudication {
    /// This kind, or now and then one that lets a game go on for longer.
    pub fn or_later(self, random: &mut impl Rng) -> Self {
        match self {
            Self::Endgames if random.random_bool(PLAYED_ON) => Self::Wins.or_later(random),
            Self::Wins if random.random_bool(PLAYED_ON) => Self::Draws,
            _ => self,
        }
    }

    /// White's half points if the game ends here. `scores` are White's, one for each ply so far.
    pub fn result(self, scores: &[i32], pieces: usize) -> Option<u8> {
        let last = *scores.last()?;
        let win = (1 + last.signum()) as u8;
        let is_won = |it: &[_; WIN_PLIES]| it.iter().all(|it| it * last.signum() >= WIN_SCORE);
        let is_level = |it: &[i32; DRAW_PLIES]| it.iter().all(|it| it.abs() <= DRAW_SCORE);
        if self == Self::Endgames && (pieces < MIDDLEGAME_PIECES || last.abs() >= DECISIVE_LEAD) {
            Some(if last.abs() >= LIKELY_WIN { win } else { 1 })
        } else if self >= Self::Wins && scores.last_chunk().is_some_and(is_won) {
            Some(win)
        } else {
            (scores.len() >= DRAW_FROM_PLY && scores.last_chunk().is_some_and(is_level))
                .then_some(1)
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::Adjudication::{Draws, Endgames, Wins};

    #[test]
    fn one_game_in_eight_goes_on_past_each_adjudication() {
        let mut random = StdRng::seed_from_u64(1);
        for (usual, per_mille) in
            [(Draws, [1000, 0, 0]), (Wins, [120, 880, 0]), (Endgames, [14, 106, 880])]
        {
            let mut games = [0_u32; 3];
            for _ in 0..100_000 {
                games[usual.or_later(&mut random) as usize] += 1;
            }
            let is_near = |kind: usize| (games[kind] / 100).abs_diff(per_mille[kind]) <= 4;
            assert!((0..3).all(is_near), "{games:?}");
        }
    }

    #[test]
    fn each_kind_ends_more_games_than_the_one_before() {
        let cases: [(&[i32], usize, _); 8] = [
            (&[], 10, [None; 3]),
            (&[50, 449], 16, [None; 3]),
            (&[0; 59], 20, [None; 3]),
            (&[0; 60], 20, [Some(1); 3]),
            (&[-900; 4], 20, [None, Some(0), Some(0)]),
            (&[0, 900, 900, 900], 20, [None, None, Some(2)]),
            (&[239], 15, [None, None, Some(1)]),
            (&[-240], 15, [None, None, Some(0)]),
        ];
        for (scores, pieces, results) in cases {
            let found = [Draws, Wins, Endgames].map(|kind| kind.result(scores, pieces));
            assert_eq!(found, results, "{scores:?} with {pieces} pieces");
        }
    }
}
