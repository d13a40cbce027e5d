//! The default openings: a book line, a chosen start or a fresh deal, and then a few random plies.

use std::collections::HashSet;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::board::Kind;
use crate::engine::book;
use crate::games::chess::Chess;
use crate::games::{Conventions, Rules, StartOptions, Status};
use crate::record::TypedGame;

const MAX_BOOK_PLIES: usize = 12;
/// An opening is filled up with random plies to this length.
const MIN_PLIES: usize = 6;
const MIN_RANDOM_PLIES: usize = 2;

pub struct RandomOpenings<G: Rules> {
    rng: Xoshiro256PlusPlus,
    chess960: bool,
    /// If there are any, they take the place of the book.
    chosen_starts: Vec<&'static str>,
    /// The key of the last position of every opening so far.
    seen: HashSet<u64>,
    latest: TypedGame<G>,
}

impl<G: Rules> RandomOpenings<G> {
    pub fn new(rng: Xoshiro256PlusPlus, chess960: bool, uses_chosen_starts: bool) -> Self {
        let text = Conventions::of(G::VARIANT).chosen_starts.filter(|_| uses_chosen_starts);
        let chosen_starts =
            text.unwrap_or("").lines().filter(|line| !line.starts_with('#')).collect();
        let latest = TypedGame::new(G::start(StartOptions::default()));
        Self { rng, chess960, chosen_starts, seen: HashSet::new(), latest }
    }

    /// Each opening depends on those before it, so a resumed match makes them all again.
    pub fn get(&mut self, number: usize) -> TypedGame<G> {
        let mut failures = 0;
        while self.seen.len() <= number {
            // Longer lines are the way out when the short ones are used up.
            match self.draw(failures / 4) {
                Some(game) if self.seen.insert(game.position().key()) => {
                    (self.latest, failures) = (game, 0);
                }
                _ => failures += 1,
            }
        }
        self.latest.clone()
    }

    fn draw(&mut self, extra_plies: usize) -> Option<TypedGame<G>> {
        let mut game = self.book_line()?;
        let length = if Conventions::of(G::VARIANT).is_dealt { 0 } else { MIN_PLIES };
        // The moves of a chosen start were random already, and more would spoil the choice.
        let random_plies = if self.chosen_starts.is_empty() { MIN_RANDOM_PLIES } else { 0 };
        let length = length.max(game.moves().len() + random_plies) + extra_plies;
        while game.moves().len() < length {
            let position = game.position();
            let mut moves = position.legal_moves();
            moves.shuffle(&mut self.rng);
            game.play(moves.into_iter().find(|&mv| keeps_balance(position, mv))?).ok()?;
        }
        (game.status() == Status::Ongoing).then_some(game)
    }

    /// A starting position, with a line of the built-in book if there is one for it.
    fn book_line(&mut self) -> Option<TypedGame<G>> {
        if self.chess960 {
            let text = Chess::numbered_chess960(self.rng.random_range(0..960)).fen();
            return Some(TypedGame::new(G::parse(&text, true).ok()?.position));
        }
        if let Some(line) = self.chosen_starts.choose(&mut self.rng) {
            let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
            let mut game =
                TypedGame::new(G::parse(start, false).expect("a built-in start is valid").position);
            moves
                .split_whitespace()
                .try_for_each(|mv| game.play_uci(mv))
                .expect("and so are its moves");
            return Some(game);
        }
        let start = G::start(StartOptions {
            chess960: false,
            gap_start: if self.seen.len().is_multiple_of(2) { 11 } else { 7 },
            deal: self.rng.random_range(1..1 << 31),
        });
        let line = book::random_line(start.clone(), &mut self.rng);
        let mut game = TypedGame::new(start);
        line.moves().iter().take(MAX_BOOK_PLIES).try_for_each(|&mv| game.play(mv)).ok()?;
        Some(game)
    }
}

/// Whether a move neither takes nor plainly gives away material. An opening that is
/// decided by chance says nothing about the engines.
fn keeps_balance<G: Rules>(position: &G, mv: G::Move) -> bool {
    let after = position.play(mv);
    let wins_material = |reply: G::Move| {
        let parts = after.parts(reply);
        parts.captured.is_some() && {
            let next = after.play(reply);
            let is_defended =
                next.legal_moves().into_iter().any(|mv| next.parts(mv).to == parts.to);
            !is_defended || pawns(parts.captured) > pawns(parts.mover)
        }
    };
    position.parts(mv).captured.is_none() && !after.legal_moves().into_iter().any(wins_material)
}

const fn pawns(kind: Option<Kind>) -> u8 {
    match kind {
        Some(Kind::Pawn) => 1,
        Some(Kind::Knight | Kind::Bishop) => 3,
        Some(Kind::Rook) => 5,
        _ => 9,
    }
}
