//! The moves that a game's policy chooses among, as the weights that add up to their logits.

use kachel::internals::board::Kind;
use kachel::internals::games::chess::{self, Chess};
use kachel::internals::games::policy::COLUMNS;
use kachel::internals::games::schachen::policy::{LogitTally, Site, step_terms};
use kachel::internals::games::schachen::{self, Schachen};
use kachel::internals::games::{Rules, Searchable};

pub struct Choice {
    /// Those of its weights.
    pub places: Vec<usize>,
    pub was_played: bool,
}

pub trait HasPolicy: Searchable {
    const TERM_COUNT: usize;

    /// Whether the policy can learn from this move being played here.
    fn teaches(&self, played: Self::Move) -> bool;

    fn choices(&self, played: Self::Move) -> Vec<Choice>;
}

const fn place(term: usize, kind: Kind) -> usize {
    term * COLUMNS + kind.index()
}

impl HasPolicy for Chess {
    const TERM_COUNT: usize = chess::policy::TERM_COUNT;

    fn teaches(&self, played: chess::Move) -> bool {
        played.promotion().is_none() && self.parts(played).captured.is_none()
    }

    fn choices(&self, played: chess::Move) -> Vec<Choice> {
        let policy = self.policy(&self.check_info());
        let choice = |mv: chess::Move| {
            let mover = self.placement().kind_at(mv.from()).unwrap_or(Kind::Pawn);
            let places = policy.terms(mover, mv.from(), mv.to()).map(|term| place(term, mover));
            Choice { places: places.into(), was_played: mv == played }
        };
        self.legal_moves().into_iter().filter(|&mv| self.teaches(mv)).map(choice).collect()
    }
}

/// Terms, each with the kinds that it applies to.
#[derive(Default)]
struct TermList(Vec<(usize, u32)>);

impl LogitTally for TermList {
    fn add(&mut self, term: usize, kinds: u32) {
        self.0.push((term, kinds));
    }
}

impl TermList {
    fn places(self, kind: Kind) -> impl Iterator<Item = usize> {
        let own = self.0.into_iter().filter(move |(_, kinds)| kinds >> kind.index() & 1 != 0);
        own.map(move |(term, _)| place(term, kind))
    }
}

impl HasPolicy for Schachen {
    const TERM_COUNT: usize = schachen::policy::TERM_COUNT;

    fn teaches(&self, _played: schachen::Move) -> bool {
        self.stock(self.side_to_move()).hand.size() > 0
    }

    fn choices(&self, played: schachen::Move) -> Vec<Choice> {
        let cache = self.check_info();
        let choice = |turn: schachen::Move| {
            let mut places: Vec<_> =
                step_terms::<TermList>(self, &cache, turn).places(turn.mover).collect();
            if let Some(drop) = turn.drop {
                let site = Site::<TermList>::new(self, &cache, drop.to);
                places.extend(site.of_turn(self, &cache, turn).places(drop.kind));
            }
            Choice { places, was_played: turn == played }
        };
        self.legal_moves().into_iter().map(choice).collect()
    }
}
