//! An evaluation depends on the position alone: not on colour, CPU path or earlier positions.

use std::sync::Arc;

use kachel::Variant;
use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::eval::Evaluator;
use kachel::internals::eval::chess::ChessEvaluator;
use kachel::internals::eval::nnue::{Accumulators, FeatureSet, Network, OnBoard, Shape};
use kachel::internals::eval::schachen::{SchachenEvaluator, SchachenTerms};
use kachel::internals::eval::terms::Terms;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;
use kachel::internals::games::{Rules, StartOptions};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Positions with their plies, in an order that goes down and back up as a search does.
fn wander<G: Rules>() -> Vec<(G, usize)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let (mut line, mut visited) = (vec![G::start(StartOptions::default())], Vec::new());
    while visited.len() < 4000 {
        let position = line.last().unwrap().clone();
        match position.legal_moves().choose(&mut random) {
            Some(&mv) if line.len() < 150 && random.random_bool(0.9) => {
                line.push(position.play(mv));
            }
            _ => line.truncate(line.len().saturating_sub(random.random_range(1..12)).max(1)),
        }
        if random.random_bool(0.7) {
            visited.push((line.last().unwrap().clone(), line.len() - 1));
        }
    }
    visited
}

fn updates_equal_fresh_evaluations<G: OnBoard>(shape: Shape) {
    let network = Arc::new(random_network(shape));
    let positions = wander::<G>();
    let fresh: Vec<_> = positions
        .iter()
        .map(|(position, _)| {
            Accumulators::new(network.clone()).judge(AnyCpu::available()[0], position, 0)
        })
        .collect();
    assert!(fresh.iter().collect::<std::collections::HashSet<_>>().len() > 100);
    for any_cpu in AnyCpu::available() {
        let mut evaluator = Accumulators::new(network.clone());
        for ((position, ply), &expected) in positions.iter().zip(&fresh) {
            let score = evaluator.judge(any_cpu, position, *ply);
            assert_eq!(score, expected, "{any_cpu:?}: {}", position.fen());
        }
    }
}

#[test]
fn a_networks_updates_equal_fresh_evaluations_on_every_path() {
    let small = Shape::plain(Variant::Chess);
    let with_all_inputs = Shape { king_buckets: 8, features: FeatureSet::Castling, ..small };
    let large = Shape { neurons: 512, is_fine: true, ..with_all_inputs };
    for shape in [small, large] {
        updates_equal_fresh_evaluations::<Chess>(shape);
        updates_equal_fresh_evaluations::<Gap>(Shape { variant: Variant::SlidingGap, ..shape });
    }
}

#[test]
fn schachens_updates_equal_fresh_evaluations_on_every_path() {
    let unused = SchachenEvaluator::new(random_network(Shape::plain(Variant::Schachen)));
    let mut evaluators =
        AnyCpu::available().into_iter().map(|cpu| (cpu, unused.clone())).collect::<Vec<_>>();
    let mut corrections = std::collections::HashSet::new();
    for (position, ply) in wander::<Schachen>() {
        let view = position.seen_by(position.side_to_move());
        let fresh = unused.clone().judge(AnyCpu::available()[0], &view, 0);
        corrections.insert(fresh - SchachenTerms::score(&view));
        for (cpu, evaluator) in &mut evaluators {
            assert_eq!(evaluator.judge(*cpu, &view, ply), fresh, "{cpu:?}: {}", view.fen());
        }
    }
    assert!(corrections.len() > 100);
}

pub fn random_network(shape: Shape) -> Network {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let weights = std::iter::repeat_with(|| random.random_range(-60..=60));
    let weights: Vec<_> = weights.take(shape.rows() * shape.neurons).collect();
    Network::new(shape, &weights, [1000, -2000, 3000, 0, 0, 0, 5000, 7])
}

#[test]
fn swapping_the_colours_changes_no_score() {
    let swap_case = |c: char| {
        if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }
    };
    for (position, _) in wander::<Chess>() {
        let text = position.fen();
        let rows = text.split(' ').next().unwrap().rsplit('/').collect::<Vec<_>>().join("/");
        let rows: String = rows.chars().map(swap_case).collect();
        let side = position.side_to_move().pick('b', 'w');
        let rights: String = text.split(' ').nth(2).unwrap().chars().map(swap_case).collect();
        let swapped = Chess::parse(&format!("{rows} {side} {rights}"), false).unwrap().position;
        let score = |position| ChessEvaluator::default().evaluate(position, 0);
        assert_eq!(score(&position), score(&swapped), "{text}");
    }
}
