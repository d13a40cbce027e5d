//! Textbook alpha-beta on material: every legal move, captures first, then a capture quiescence.

use std::time::Instant;

use kachel::internals::board::see::value;
use kachel::internals::board::zobrist::scramble;
use kachel::internals::record::View;

use crate::material::Material;

const MATE: i32 = 30_000;

/// The best move of the deepest iteration that ended before the `deadline`, with its score.
pub fn search<G: Material>(
    view: &View<G>,
    max_depth: u32,
    deadline: Option<Instant>,
) -> Option<(G::Move, i32)> {
    let position = view.position();
    // Among equal moves the first wins, so a fixed order would shuffle one piece for ever.
    let mut moves: Vec<_> = position.legal_moves().into_iter().zip(0..).collect();
    let seed = position.key() ^ u64::from(position.move_number());
    moves.sort_by_key(|&(_, place)| scramble(seed.wrapping_add(place << 32)));
    let mut moves: Vec<_> = moves.into_iter().map(|(mv, _)| mv).collect();
    captures_first(position, &mut moves);

    let mut search = Search { keys: view.earlier_keys().to_vec(), deadline, nodes: 0 };
    let mut best = (*moves.first()?, position.balance());
    for depth in 1..=max_depth {
        let Some((place, score)) = search.best_of(position, &moves, depth, (-MATE, MATE)) else {
            break;
        };
        moves[..=place].rotate_right(1);
        best = (moves[0], score);
        if score.abs() > MATE / 2 {
            break;
        }
    }
    Some(best)
}

/// Its methods return `None` when the time is up.
struct Search {
    /// The keys of the game and of the line so far.
    keys: Vec<u64>,
    deadline: Option<Instant>,
    nodes: u64,
}

impl Search {
    /// The place of the best of `moves` and its score, which is at least `alpha`.
    fn best_of<G: Material>(
        &mut self,
        position: &G,
        moves: &[G::Move],
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Option<(usize, i32)> {
        let mut best = (0, alpha);
        self.keys.push(position.key());
        for (place, &mv) in moves.iter().enumerate() {
            let score =
                -self.score(&position.play(mv), depth.saturating_sub(1), (-beta, -best.1))?;
            if score > best.1 {
                best = (place, score);
            }
            if score >= beta {
                break;
            }
        }
        self.keys.pop();
        Some(best)
    }

    fn score<G: Material>(&mut self, position: &G, depth: u32, window: (i32, i32)) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) && self.deadline.is_some_and(|end| Instant::now() >= end) {
            return None;
        }
        if (depth > 0 || position.in_check()) && !position.has_legal_move() {
            // A later mate is worth a little less.
            return Some(if position.in_check() {
                self.keys.len() as i32 / 2 - MATE + 1
            } else {
                0
            });
        }
        let mut recent = self.keys.iter().rev().take(position.repetition_window());
        if recent.any(|&key| key == position.key())
            || position.halfmove_clock() >= 100
            || position.has_insufficient_material()
        {
            return Some(0);
        }
        let (mut alpha, beta) = window;
        let mut moves = Vec::new();
        if depth > 0 {
            moves = position.legal_moves().to_vec();
        } else {
            alpha = alpha.max(position.balance());
            if alpha >= beta {
                return Some(alpha);
            }
            position.noisy_moves(&position.check_info(), |mv| moves.push(mv));
        }
        captures_first(position, &mut moves);
        Some(self.best_of(position, &moves, depth, (alpha, beta))?.1)
    }
}

/// The most valuable victim first, taken by the least valuable piece.
fn captures_first<G: Material>(position: &G, moves: &mut [G::Move]) {
    moves.sort_by_cached_key(|&mv| {
        let parts = position.parts(mv);
        let dropped = parts.drop.map_or(0, |(kind, _)| value(kind));
        (parts.captured.map_or((0, None), |victim| (-value(victim), parts.mover)), -dropped)
    });
}

#[cfg(test)]
mod tests {
    use kachel::internals::games::Rules;
    use kachel::internals::games::gap::Gap;
    use kachel::internals::record::TypedGame;

    fn choice(text: &str, depth: u32) -> Option<(String, i32)> {
        let game = TypedGame::new(Gap::parse(text, false).unwrap().position);
        let (mv, score) = super::search(&game.view(), depth, None)?;
        Some((game.position().uci(mv), score))
    }

    #[test]
    fn quiescence_tells_a_loose_pawn_from_a_guarded_knight() {
        let start = "7k/2p5/3n4/8/4**2/4**2/K2R2p1/8 w - - 0 1";
        assert_eq!(choice(start, 1), Some(("d2g2".into(), 500 - 320 - 100)));
    }

    #[test]
    fn it_mates_and_has_no_move_when_mated() {
        let (mv, score) = choice("6k1/8/5QK1/8/8/8/**6/**6 w - - 0 1", 2).unwrap();
        assert!(["f6g7", "f6d8"].contains(&&*mv) && score > super::MATE / 2, "{mv} {score}");
        assert_eq!(choice("6k1/6Q1/6K1/8/8/8/**6/**6 b - - 0 1", 2), None);
    }
}
