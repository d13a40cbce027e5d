//! Weighs a player's own moves: what it sees after each, and how much it likes the move itself.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Layout;
use super::judgement::{has_loose_piece, judge, takes_free_piece};
use super::lookahead::{Lookahead, MAX_PLY, greed};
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
struct WeighedMove<M> {
    /// The move and what the player expects after it.
    line: Vec<M>,
    /// What the player's taste adds to the move's score.
    liking: i32,
    /// The score with the liking.
    appeal: i32,
}

/// Looks one ply further each time, until the profile or the request says stop.
pub fn choose<G: Layout>(
    profile: &Profile,
    request: &Request<G>,
    signals: &Signals,
    luck: u64,
    listener: &mut Listener<G::Move>,
) -> Outcome<G::Move> {
    let mut candidates = candidates(request, &profile.values, luck);
    let mut lookahead = Lookahead::new(profile, request, signals, luck);
    let lines = request.multipv.max(1).min(candidates.len());
    let last_depth = request.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 / 2);
    let mut reached = 1;
    for depth in 1..=last_depth {
        if let Some(ranked) = rank(&mut lookahead, &candidates, lines, depth) {
            (candidates, reached) = (ranked, depth);
        }
        let is_settled = candidates.first().is_none_or(|best| is_decisive(best.appeal));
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

/// The moves to choose among, the most tempting first.
fn candidates<G: Layout>(
    request: &Request<G>,
    values: &Values,
    luck: u64,
) -> Vec<WeighedMove<G::Move>> {
    let (position, mut dice) = (request.view.position(), Xoshiro256PlusPlus::seed_from_u64(luck));
    let mut moves = position.legal_moves().to_vec();
    if !request.searchmoves.is_empty() {
        moves.retain(|mv| request.searchmoves.contains(mv));
    }
    let is_alarmed =
        values.rescue != 0 && !position.in_check() && has_loose_piece(&position.play_null_move());
    let mut liking = |mv| {
        // Where the new piece is taken at once, any would do, and a whim must not decide.
        let is_modest = with_queens(position, mv, &moves).is_some();
        let castles = position.parts(mv).castling_rook.is_some();
        // To throw a second piece after the first is no rescue.
        let rescues = is_alarmed && position.see_ge(mv, 0) && !has_loose_piece(&position.play(mv));
        i32::from(castles) * values.castling
            + i32::from(takes_free_piece(position, mv)) * values.loot
            + i32::from(rescues && !is_modest) * values.rescue
            - i32::from(is_modest) * (values.whim + values.material / 2)
            + dice.random_range(0..=values.whim)
    };
    let mut liked: Vec<_> = moves.iter().map(|&mv| (mv, liking(mv))).collect();
    liked.sort_by_cached_key(|&(mv, liking)| Reverse(liking + greed(&position.parts(mv))));
    // Counted down from the favourite, likings hardly show in the score of the chosen move.
    let (most, score) = (liked.iter().map(|it| it.1).max().unwrap_or(0), judge(position, values));
    let candidate =
        |(mv, liking)| WeighedMove { line: vec![mv], liking: liking - most, appeal: score };
    liked.into_iter().map(candidate).collect()
}

/// For an underpromotion: the one of the `moves` that is the same but for promoting to a queen.
pub fn with_queens<G: Rules>(position: &G, mv: G::Move, moves: &[G::Move]) -> Option<G::Move> {
    let parts = position.parts(mv);
    let promotions = parts.promotions.map(|kind| kind.and(Some(Kind::Queen)));
    let others = if promotions == parts.promotions { &[] } else { moves };
    others.iter().copied().find(|&other| position.parts(other) == MoveParts { promotions, ..parts })
}

/// The candidates in the order of their appeal at `depth`, which is exact for the first `lines`.
/// If the look is cut short it gives those that it got to, provided that they are enough.
fn rank<G: Layout>(
    lookahead: &mut Lookahead<G>,
    candidates: &[WeighedMove<G::Move>],
    lines: usize,
    depth: u32,
) -> Option<Vec<WeighedMove<G::Move>>> {
    let mut ranked: Vec<WeighedMove<G::Move>> = Vec::with_capacity(candidates.len());
    for &WeighedMove { ref line, liking, .. } in candidates {
        let bar = ranked.get(lines - 1).map_or(-INFINITE, |last| last.appeal);
        let alpha = if is_decisive(bar) { bar } else { bar - liking };
        let (score, line) = lookahead.try_move(line[0], alpha, depth);
        if lookahead.stopped {
            // Moves that all lose to a mate say nothing about those not yet tried.
            return (!is_loss(bar)).then_some(ranked);
        }
        // No taste outweighs a mate.
        let appeal = if is_decisive(score) { score } else { score + liking };
        let place = ranked.partition_point(|better| better.appeal >= appeal);
        ranked.insert(place, WeighedMove { line, liking, appeal });
    }
    Some(ranked)
}

/// A mate that rests on a guess at hidden tiles is shown as the highest of evaluations.
fn shown_score<G: Searchable>(request: &Request<G>, candidate: &WeighedMove<G::Move>) -> Score {
    let (position, score) = (request.view.position(), candidate.appeal);
    match plies_to_mate(score) {
        Some(plies) if G::Hidden::default().proves_mate(position, plies, PROOF_NODES) => {
            Score::Mate(score.signum() * plies.div_ceil(2) as i32)
        }
        _ if score == candidate.liking - request.draws.contempt()
            && ends_in_draw(&request.view, &candidate.line) =>
        {
            Score::Centipawns(0)
        }
        _ => Score::Centipawns(score.clamp(-MAX_EVALUATION, MAX_EVALUATION)),
    }
}
