//! Criterion benches of the evaluation and the search.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use kachel::internals::engine::{Engine, Limits, bench};
use kachel::internals::eval::Evaluator;
use kachel::internals::eval::chess::ChessEvaluator;
use kachel::internals::eval::gap::GapEvaluator;
use kachel::internals::eval::schachen::SchachenEvaluator;
use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;
use kachel::{Game, Variant};

const NODES: u64 = 50_000;

/// Evaluates each bench position and then its children, as a search would.
fn evaluate<G: Rules, E: Evaluator<G>>(criterion: &mut Criterion) {
    let mut positions = Vec::new();
    for text in bench::suite(G::VARIANT).0 {
        let parent = G::parse(text, false).unwrap().position;
        positions.push((parent.clone(), 0));
        parent.for_each_move(|mv| positions.push((parent.play(mv), 1)));
    }
    let mut group = criterion.benchmark_group("evaluation");
    let mut evaluator = E::default();
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function(G::VARIANT.name(), |bencher| {
        bencher.iter(|| {
            for (position, ply) in &positions {
                black_box(evaluator.evaluate(position, *ply));
            }
        });
    });
}

fn evaluation(criterion: &mut Criterion) {
    evaluate::<Chess, ChessEvaluator>(criterion);
    evaluate::<Gap, GapEvaluator>(criterion);
    evaluate::<Schachen, SchachenEvaluator>(criterion);
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(NODES)).sample_size(20);
    for variant in Variant::ALL {
        let mut engine = Engine::new().unwrap();
        let game = Game::new(*variant);
        group.bench_function(variant.name(), |bencher| {
            bencher.iter(|| {
                engine.new_game();
                engine.search(&game, Limits::nodes(NODES)).unwrap()
            });
        });
    }
}

criterion_group!(benches, evaluation, search);
criterion_main!(benches);
