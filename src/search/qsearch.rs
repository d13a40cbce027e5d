//! Quiescence search: at the horizon, captures are played out until the position is quiet.

use super::node::{Query, tt_cutoff, tt_move};
use super::params;
use super::picker::MoveFilter;
use super::score::{Bound, INFINITE, is_decisive, is_loss, mated_at};
use super::tt::tt_key_of;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{Hidden, Searchable};

/// After this many moves only recaptures are tried.
const FREE_MOVES: u32 = 2;

impl<G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    #[inline(always)]
    pub fn qsearch(&mut self, position: &G, query: Query) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.qsearch_node(position, Query { depth: 0, ..query }),
        )
    }

    #[inline(always)]
    fn qsearch_node(&mut self, position: &G, mut query: Query) -> i32 {
        if let Some(score) = self.score_without_search(position, &mut query) {
            return score;
        }
        let entry = self.tt.probe(tt_key_of(position), query.ply);
        if let Some(score) = tt_cutoff(position, &query, entry) {
            return score;
        }
        let node = self.assess(position, query, entry);
        let Query { mut alpha, beta, ply, .. } = query;

        // Out of check the side to move may stand pat: it need not capture.
        // A PV's score must be that of its last position, or contempt cannot be taken out of it.
        let stand_pat = if query.is_pv() {
            self.pv_corrections[ply] = node.correction;
            node.static_eval
        } else {
            node.estimate()
        };
        let mut best_score = stand_pat.unwrap_or(mated_at(ply));
        if best_score >= beta {
            return soften(best_score, beta);
        }
        if node.static_eval.is_some() {
            alpha = alpha.max(best_score);
        }

        let checks = position.check_info();
        let first = entry
            .and_then(|entry| tt_move(position, &checks, &entry))
            .filter(|&mv| position.in_check() || position.facts(&checks, mv).is_noisy);
        let mut picker = self.picker(position, &checks, ply, first);
        if !position.in_check() {
            picker = picker.winning(-params::quiescence_exchange());
        }
        let last_target = self.earlier(ply, 1).played.map(|facts| facts.step.to);
        let hope = node.static_eval.map_or(INFINITE, |known| known + params::quiescence_futility());
        let (mut best_move, mut searched) = (0, 0);

        while let Some(mv) = self.next_move(&mut picker) {
            let facts = position.facts(&checks, mv);
            if !is_loss(best_score) && Some(facts.step.to) != last_target {
                if searched >= FREE_MOVES {
                    continue;
                }
                if hope <= alpha && !position.see_ge(mv, 1) {
                    best_score = best_score.max(hope);
                    continue;
                }
            }
            searched += 1;
            let reply = Query { alpha: -beta, beta: -alpha, ply: ply + 1, ..query };
            let child = self.play(position, ply, mv, &facts);
            let score = -self.qsearch(&child, reply);
            let score =
                G::Hidden::final_score(node.searched(mv, score, alpha), self, |worker, mv| {
                    let child = worker.play(position, ply, mv, &position.facts(&checks, mv));
                    -worker.qsearch(&child, reply)
                });
            if self.stopped {
                return 0;
            }
            best_score = best_score.max(score);
            if !is_loss(score) {
                picker.want_at_most(MoveFilter::GoodNoisy);
            }
            if score > alpha {
                (alpha, best_move) = (score, position.pack(mv));
                if query.is_pv() {
                    self.update_pv(ply, mv);
                }
                if score >= beta {
                    best_score = soften(score, beta);
                    break;
                }
            }
        }

        let bound = if best_score >= beta { Bound::Lower } else { Bound::Upper };
        self.tt.store(tt_key_of(position), ply, node.to_entry(best_move, best_score, bound, 0));
        best_score
    }
}

/// A score above beta that rests on so little search is moved halfway back to beta.
#[inline(always)]
fn soften(score: i32, beta: i32) -> i32 {
    if is_decisive(score) || is_decisive(beta) { score } else { score.midpoint(beta) }
}
