//! Every figure, with its target.

use std::fmt;
use std::io::{self, Write};

use anyhow::Result;
use kachel::Variant;
use kachel::internals::board::Kind;
use kachel::internals::engine::Facts;
use kachel::internals::engine::skill::{DIAL, Level, RUNG};
use kachel::internals::record::TypedGame;

use self::Target::{AtLeast, AtMost, Between, Free, Over, Under, Within};
use super::duel::duel;
use super::endings::Ending;
use super::habits::{CASTLING_MOVE, CENTRE_MOVE, VARIETY_GAMES, habits, variety};
use super::opponent::{Conditions, Opponent, Strength};
use super::puzzles::Question;
use super::refereed::Referee;

const EASY: Strength = Strength::Level(Level::Easy);
const NORMAL: Strength = Strength::Level(Level::Normal);
const HARD: Strength = Strength::Level(Level::Hard);
const CRAZY: Strength = Strength::Level(Level::Crazy);
const LIMITED: [Strength; 3] = [EASY, NORMAL, HARD];

#[derive(Clone, Copy)]
enum Target {
    Free,
    Under(f64),
    AtMost(f64),
    AtLeast(f64),
    Over(f64),
    /// Over the first, and at most the second.
    Between(f64, f64),
    /// Of zero, either way.
    Within(f64),
}

impl Target {
    fn is_met_by(self, figure: f64) -> bool {
        // Sums of shares are off in their last digits.
        let figure = (figure * 1e6).round() / 1e6;
        match self {
            Free => true,
            Under(bound) => figure < bound,
            AtMost(bound) => figure <= bound,
            AtLeast(bound) => figure >= bound,
            Over(bound) => figure > bound,
            Between(low, high) => figure > low && figure <= high,
            Within(bound) => figure.abs() <= bound,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Free => Ok(()),
            Under(bound) => write!(f, "under {bound:.1}"),
            AtMost(bound) => write!(f, "at most {bound:.1}"),
            AtLeast(bound) => write!(f, "at least {bound:.1}"),
            Over(bound) => write!(f, "over {bound:.1}"),
            Between(low, high) => write!(f, "over {low:.1}, at most {high:.1}"),
            Within(bound) => write!(f, "within {bound:.1}"),
        }
    }
}

/// Prints each figure as soon as it is measured.
pub struct Sheet {
    conditions: Conditions,
    pub has_miss: bool,
}

impl Sheet {
    pub const fn new(conditions: Conditions) -> Self {
        Self { conditions, has_miss: false }
    }

    pub fn puzzles(&mut self) -> Result<()> {
        for (puzzle, name, targets) in [
            (
                Question::TakesFreePiece,
                "takes a free piece, %",
                [Under(50.0), AtLeast(90.0), AtLeast(90.0)],
            ),
            (Question::RescuesPiece, "rescues its piece, %", [Free, Under(50.0), AtLeast(90.0)]),
            (Question::AllowsMate, "allows a threatened mate, %", [Over(30.0), Free, AtMost(0.0)]),
        ] {
            let mut rng = self.conditions.rng();
            let positions: Vec<_> =
                (0..self.conditions.count).map(|_| puzzle.draw(&mut rng)).collect();
            for (who, target) in LIMITED.into_iter().zip(targets) {
                let (mut player, mut hits) = (self.player(who)?, 0);
                for position in &positions {
                    let mv = player.choose(&TypedGame::new(position.clone()), &mut rng)?;
                    hits += u32::from(mv.is_some_and(|mv| puzzle.is_met_by(position, mv)));
                }
                self.note(who, name, self.percentage(hits), target)?;
            }
        }
        Ok(())
    }

    pub fn habits(&mut self) -> Result<()> {
        let mut centre_below = 0.0;
        for who in LIMITED {
            let (mut player, mut rng) = (self.player(who)?, self.conditions.rng());
            let habits = habits(&mut player, self.conditions.count, &mut rng)?;
            let target = if who == NORMAL { Over(centre_below) } else { Free };
            self.note(
                who,
                &format!("pieces on c3-f6 after move {CENTRE_MOVE}"),
                habits.centre,
                target,
            )?;
            let target = if who == HARD { AtLeast(70.0) } else { Free };
            self.note(who, &format!("castles by move {CASTLING_MOVE}, %"), habits.castles, target)?;
            centre_below = habits.centre;
        }
        Ok(())
    }

    pub fn variety(&mut self) -> Result<()> {
        for who in Level::ALL.map(Strength::Level) {
            let (mut player, mut rng) = (self.player(who)?, self.conditions.rng());
            for (name, first_move, plies, least) in [
                ("first six plies", None, 6, 30.0),
                ("answers to 1. e4", Some("e2e4"), 2, 4.0),
                ("answers to 1. d4", Some("d2d4"), 2, 4.0),
            ] {
                let count = variety(&mut player, first_move, plies, &mut rng)?;
                self.note(who, &format!("{name} in {VARIETY_GAMES} games"), count, AtLeast(least))?;
            }
        }
        Ok(())
    }

    pub fn endings(&mut self) -> Result<()> {
        let sure = AtLeast(95.0);
        let with_queen = [(EASY, Free), (NORMAL, Under(30.0)), (HARD, sure)];
        let with_rook = [HARD, Strength::Elo(400), Strength::Elo(1400)].map(|who| (who, sure));
        for (kind, players) in [(Kind::Queen, with_queen), (Kind::Rook, with_rook)] {
            let (ending, mut rng) = (Ending::solve(kind), self.conditions.rng());
            for (who, target) in players {
                let (mut player, mut wins) = (self.player(who)?, 0);
                for _ in 0..self.conditions.count {
                    wins += u32::from(ending.is_won_by(&mut player, &mut rng)?);
                }
                let name = format!("mates with a {}, %", kind.name());
                self.note(who, &name, self.percentage(wins), target)?;
            }
        }
        Ok(())
    }

    pub fn ladder(&mut self) -> Result<()> {
        for &variant in Variant::ALL {
            let in_chess = |target, other| if variant == Variant::Chess { target } else { other };
            let stalemates = self.score([NORMAL, EASY], variant, AtLeast(65.0))?;
            self.note(
                NORMAL,
                "  stalemates in those, %",
                stalemates,
                in_chess(AtLeast(15.0), Free),
            )?;
            self.score([HARD, NORMAL], variant, in_chess(AtLeast(90.0), AtLeast(65.0)))?;
        }
        Ok(())
    }

    pub fn crazy(&mut self) -> Result<()> {
        for &variant in Variant::ALL {
            let least = if variant == Variant::Chess { 95.0 } else { 65.0 };
            self.score([CRAZY, HARD], variant, AtLeast(least))?;
        }
        Ok(())
    }

    pub fn levels_on_the_dial(&mut self) -> Result<()> {
        for &variant in Variant::ALL {
            let [_, normal, hard] = Facts::of(variant).level_ratings;
            for (level, rating) in [(NORMAL, normal), (HARD, hard)] {
                self.score(
                    [level, Strength::Elo(rating.max(*DIAL.start()))],
                    variant,
                    Between(20.0, 80.0),
                )?;
            }
        }
        Ok(())
    }

    pub fn dial_in_the_variants(&mut self, ratings: &[u32]) -> Result<()> {
        for &variant in &Variant::ALL[1..] {
            for &rating in ratings {
                self.score([rating, rating - RUNG].map(Strength::Elo), variant, AtMost(80.0))?;
            }
        }
        Ok(())
    }

    pub fn dial(&mut self, referee: &Referee, ratings: &[u32]) -> Result<()> {
        for &rating in ratings {
            let below = rating - RUNG;
            let score = referee.dial_against_itself([rating, below], &self.conditions)?;
            let name = format!("score against {below}, %");
            self.note(Strength::Elo(rating), &name, score, Between(50.0, 80.0))?;
        }
        Ok(())
    }

    pub fn stockfish(&mut self, referee: &Referee, ratings: &[u32]) -> Result<()> {
        for &rating in ratings {
            let lead = referee.dial_against_stockfish(rating, &self.conditions)?;
            self.note(Strength::Elo(rating), "Elo above Stockfish", lead, Within(150.0))?;
        }
        Ok(())
    }

    /// Notes the first player's score, and returns the percentage of stalemates.
    fn score(&mut self, pair: [Strength; 2], variant: Variant, target: Target) -> Result<f64> {
        let tally = duel(pair, variant, &self.conditions)?;
        self.note(
            pair[0],
            &format!("score against {} in {variant}, %", pair[1]),
            tally.score,
            target,
        )?;
        Ok(tally.stalemates)
    }

    fn player(&self, who: Strength) -> Result<Opponent> {
        Opponent::new(who, Variant::Chess, &self.conditions)
    }

    fn percentage(&self, hits: u32) -> f64 {
        100.0 * f64::from(hits) / f64::from(self.conditions.count)
    }

    fn note(&mut self, who: Strength, name: &str, figure: f64, target: Target) -> io::Result<()> {
        let verdict = if target.is_met_by(figure) { "" } else { "  MISSED" };
        self.has_miss |= !verdict.is_empty();
        writeln!(io::stdout(), "{who:<7}{name:<42}{figure:>6.1}  {target}{verdict}")
    }
}
