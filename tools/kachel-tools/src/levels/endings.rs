//! King and queen or rook against a king that defends perfectly, by a table worked out here.

use anyhow::Result;
use kachel::internals::board::{Bitboard, Color, Kind, Piece, Placement, Square, attacks};
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, fen};
use kachel::internals::record::TypedGame;
use rand::RngExt;

use super::Random;
use super::opponent::Opponent;
use crate::game::{half_points, play_on};

const POSITIONS: usize = 64 * 64 * 64;
const NO_MATE: u8 = u8::MAX;

/// The attacker's king and piece, and the defender's king. With no pawns, colours do not matter.
#[derive(Clone, Copy)]
struct Setup {
    king: Square,
    piece: Square,
    bare_king: Square,
}

impl Setup {
    const fn from_index(index: usize) -> Self {
        let (king, piece) = (Square::from_index(index / 4096), Square::from_index(index / 64 % 64));
        Self { king, piece, bare_king: Square::from_index(index % 64) }
    }

    const fn index(self) -> usize {
        self.king.index() * 4096 + self.piece.index() * 64 + self.bare_king.index()
    }

    fn can_stand(self) -> bool {
        self.king.distance(self.bare_king) > 1
            && self.piece != self.king
            && self.piece != self.bare_king
    }
}

pub struct Ending {
    kind: Kind,
    /// With the defender to move: in how many of the attacker's moves it is mated.
    moves_to_mate: Vec<u8>,
}

impl Ending {
    /// Works backward from the mates, one move in each round.
    pub fn solve(kind: Kind) -> Self {
        let mut ending = Self { kind, moves_to_mate: vec![NO_MATE; POSITIONS] };
        let mut open: Vec<_> =
            (0..POSITIONS).map(Setup::from_index).filter(|m| m.can_stand()).collect();
        let mut attacker_wins = vec![false; POSITIONS];
        for round in 0.. {
            let is_lost = |setup: &mut Setup| {
                let (reach, guarded) = (ending.reach(*setup), attacks::king(setup.king));
                let flights = attacks::king(setup.bare_king) & !reach & !guarded;
                let is_hopeless = |bare_king| attacker_wins[Setup { bare_king, ..*setup }.index()];
                (flights.any() || reach.has(setup.bare_king))
                    && flights.into_iter().all(is_hopeless)
            };
            let lost: Vec<_> = open.extract_if(.., is_lost).collect();
            if lost.is_empty() {
                break;
            }
            for setup in lost {
                ending.moves_to_mate[setup.index()] = round;
                ending.origins(setup).for_each(|origin| attacker_wins[origin.index()] = true);
            }
        }
        ending
    }

    /// What the piece attacks, also through the defender's king.
    fn reach(&self, setup: Setup) -> Bitboard {
        attacks::of(Color::White, self.kind, setup.piece, setup.king.bitboard())
    }

    /// Where the pieces may have stood before the attacker's last move.
    fn origins(&self, setup: Setup) -> impl Iterator<Item = Setup> {
        let kings = setup.king.bitboard() | setup.bare_king.bitboard();
        let slides = attacks::of(Color::White, self.kind, setup.piece, kings);
        let by_king =
            attacks::king(setup.king).into_iter().map(move |king| Setup { king, ..setup });
        let by_piece = slides.into_iter().map(move |piece| Setup { piece, ..setup });
        by_king
            .chain(by_piece)
            .filter(|&setup| setup.can_stand() && !self.reach(setup).has(setup.bare_king))
    }

    /// The moves to mate with the attacker to move and all going best.
    fn distance(&self, position: &Chess) -> u8 {
        let (board, attacker) = (position.board(), position.side_to_move());
        let after = |mv| {
            let board = *position.play(mv).board();
            let (king, piece) = (board.king(attacker), board.kind(self.kind).lowest());
            self.moves_to_mate[Setup { king, piece, bare_king: board.king(!attacker) }.index()]
        };
        let moves =
            if board.kind(self.kind).any() { position.legal_moves().to_vec() } else { Vec::new() };
        moves.into_iter().map(after).min().unwrap_or(NO_MATE).saturating_add(1)
    }

    /// Whether the player mates from a random position before the game is drawn.
    pub fn is_won_by(&self, player: &mut Opponent, rng: &mut Random) -> Result<bool> {
        let mut game = TypedGame::new(self.random_position(rng));
        let attacker = game.position().side_to_move();
        play_on(&mut game, usize::MAX, |game| {
            let position = game.position();
            if position.side_to_move() == attacker {
                return player.choose(game, rng);
            }
            let defences = position.legal_moves().into_iter();
            Ok(defences.max_by_key(|&mv| self.distance(&position.play(mv))))
        })?;
        Ok(half_points(&game, attacker) == 2)
    }

    fn random_position(&self, rng: &mut Random) -> Chess {
        loop {
            let setup = Setup::from_index(rng.random_range(0..POSITIONS));
            if !setup.can_stand() {
                continue;
            }
            let (us, mut placement) = (Color::ALL[rng.random_range(0..2)], Placement::default());
            placement.put(Piece::new(us, Kind::King), setup.king);
            placement.put(Piece::new(us, self.kind), setup.piece);
            placement.put(Piece::new(!us, Kind::King), setup.bare_king);
            let rows = fen::format_rows(&placement, Bitboard::EMPTY);
            if let Ok(parsed) = Chess::parse(&format!("{rows} {} - -", us.pick('w', 'b')), false) {
                return parsed.position;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_mates_are_the_known_ones() {
        for (kind, moves) in [(Kind::Queen, 10), (Kind::Rook, 16)] {
            let table = Ending::solve(kind).moves_to_mate;
            assert_eq!(table.into_iter().filter(|&moves| moves != NO_MATE).max(), Some(moves));
        }
    }
}
