//! Chooses a limited player's move, by the score of its search and a bonus for the move itself.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Layout;
use super::evaluation::{evaluate, free_piece_value, hanging_value};
use super::lookahead::{Lookahead, MAX_PLY, mvv_lva};
use super::profile::{Profile, Values};
use crate::board::Kind;
use crate::games::{Draws, MoveParts, Rules};
use crate::games::{Hidden, Searchable};
use crate::search::score::{INFINITE, MAX_EVALUATION, is_decisive, is_loss, plies_to_mate};
use crate::search::{
    Bound, Listener, Outcome, Report, Request, Score, Signals, Update, ends_in_draw, shown_pv,
};

/// The positions that the proof of a mate against hidden tiles may visit.
const PROOF_NODES: u64 = 2000;

#[derive(Clone)]
struct Candidate<M> {
    /// The move and what the player expects after it.
    line: Vec<M>,
    /// What the player's habits and its noise add to the move's score.
    bonus: i32,
    /// The score with the bonus.
    total: i32,
}

/// Looks one ply further each time, until the profile or the request says stop.
pub fn choose<G: Layout>(
    profile: &Profile,
    request: &Request<G>,
    signals: &Signals,
    seed: u64,
    listener: &mut Listener<G::Move>,
) -> Outcome<G::Move> {
    let mut candidates = candidates(request, &profile.values, seed);
    let mut lookahead = Lookahead::new(profile, request, signals, seed);
    let lines = request.multipv.max(1).min(candidates.len());
    let last_depth = request.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 / 2);
    let mut reached = 1;
    for depth in 1..=last_depth {
        if let Some(ranked) = rank(&mut lookahead, &candidates, lines, depth) {
            (candidates, reached) = (ranked, depth);
        }
        let is_settled = candidates.first().is_none_or(|best| is_decisive(best.total));
        let is_spent = lookahead.nodes >= profile.horizon.nodes;
        if lookahead.stopped || depth >= profile.horizon.plies && (is_settled || is_spent) {
            break;
        }
    }

    let mut best = None;
    for (candidate, multipv) in candidates.iter().take(lines).zip(1..) {
        let report = Report {
            multipv,
            depth: reached,
            seldepth: lookahead.seldepth as u32,
            bound: Bound::Exact,
            nodes: lookahead.nodes,
            elapsed: request.started.elapsed(),
            ..Report::without_search(
                shown_score(request, candidate),
                shown_pv(&request.view, &candidate.line),
            )
        };
        listener(Update::Pv(&report));
        best.get_or_insert(report);
    }
    Outcome { best, nodes: lookahead.nodes }
}

/// The moves to choose among, the most promising first.
fn candidates<G: Layout>(
    request: &Request<G>,
    values: &Values,
    seed: u64,
) -> Vec<Candidate<G::Move>> {
    let (position, mut rng) = (request.view.position(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut moves = position.legal_moves().to_vec();
    if !request.searchmoves.is_empty() {
        moves.retain(|mv| request.searchmoves.contains(mv));
    }
    // What a move leaves hanging matters only to a player who looks after its pieces.
    let hanging_after = |mv| if values.rescue == 0 { 0 } else { hanging_value(&position.play(mv)) };
    let takes_prize =
        |mv| free_piece_value(position, mv).is_some_and(|value| value >= hanging_after(mv));
    let must_rescue = values.rescue != 0
        && !position.in_check()
        && hanging_value(&position.play_null_move()) > 0
        && !moves.iter().any(|&mv| takes_prize(mv));
    let mut bonus = |mv| {
        // Where the new piece is taken at once, any would do, and noise must not decide.
        let is_underpromotion = with_queens(position, mv, &moves).is_some();
        let castles = position.parts(mv).castling_rook.is_some();
        // To throw a second piece after the first is no rescue.
        let rescues = must_rescue && position.see_ge(mv, 0) && hanging_after(mv) == 0;
        i32::from(castles) * values.castling
            + i32::from(takes_prize(mv)) * values.free_piece
            + i32::from(rescues && !is_underpromotion) * values.rescue
            - i32::from(is_underpromotion) * (values.noise + values.material / 2)
            + rng.random_range(0..=values.noise)
    };
    let mut with_bonus: Vec<_> = moves.iter().map(|&mv| (mv, bonus(mv))).collect();
    with_bonus.sort_by_cached_key(|&(mv, bonus)| Reverse(bonus + mvv_lva(&position.parts(mv))));
    // The highest bonus is made 0, so that bonuses hardly show in the score that is reported.
    let (most, score) =
        (with_bonus.iter().map(|it| it.1).max().unwrap_or(0), evaluate(position, values));
    let candidate = |(mv, bonus)| Candidate { line: vec![mv], bonus: bonus - most, total: score };
    with_bonus.into_iter().map(candidate).collect()
}

/// For an underpromotion: the one of the `moves` that is the same but for promoting to a queen.
pub fn with_queens<G: Rules>(position: &G, mv: G::Move, moves: &[G::Move]) -> Option<G::Move> {
    let parts = position.parts(mv);
    let promotions = parts.promotions.map(|kind| kind.and(Some(Kind::Queen)));
    let others = if promotions == parts.promotions { &[] } else { moves };
    others.iter().copied().find(|&other| position.parts(other) == MoveParts { promotions, ..parts })
}

/// The candidates in the order of their totals at `depth`, which is exact for the first `lines`.
/// If the search is cut short it gives those that it got to, provided that they are enough.
fn rank<G: Layout>(
    lookahead: &mut Lookahead<G>,
    candidates: &[Candidate<G::Move>],
    lines: usize,
    depth: u32,
) -> Option<Vec<Candidate<G::Move>>> {
    let mut ranked: Vec<Candidate<G::Move>> = Vec::with_capacity(candidates.len());
    for &Candidate { ref line, bonus, .. } in candidates {
        let to_beat = ranked.get(lines - 1).map_or(-INFINITE, |last| last.total);
        let alpha = if is_decisive(to_beat) { to_beat } else { to_beat - bonus };
        let (score, line) = lookahead.try_move(line[0], alpha, depth);
        if lookahead.stopped {
            // Moves that all lose to a mate say nothing about those not yet tried.
            return (!is_loss(to_beat)).then_some(ranked);
        }
        // No bonus outweighs a mate.
        let total = if is_decisive(score) { score } else { score + bonus };
        let place = ranked.partition_point(|better| better.total >= total);
        ranked.insert(place, Candidate { line, bonus, total });
    }
    Some(ranked)
}

/// A mate that rests on a guess at hidden tiles is shown as the highest of evaluations.
fn shown_score<G: Searchable>(request: &Request<G>, candidate: &Candidate<G::Move>) -> Score {
    let (position, score) = (request.view.position(), candidate.total);
    match plies_to_mate(score) {
        Some(plies) if G::Hidden::default().proves_mate(position, plies, PROOF_NODES) => {
            Score::Mate(score.signum() * plies.div_ceil(2) as i32)
        }
        _ if score == candidate.bonus - request.draws.contempt()
            && ends_in_draw(&request.view, &candidate.line) =>
        {
            Score::Centipawns(0)
        }
        _ => Score::Centipawns(score.clamp(-MAX_EVALUATION, MAX_EVALUATION)),
    }
}
