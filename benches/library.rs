//! The library as a user calls it: a perft with full move lists, beside the same on cozy-chess, and
//! a very short search.

use std::hint::black_box;

use arrayvec::ArrayVec;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use kachel::{Chess, Engine, Game, Limits, Rules, TypedGame, Variant};

const DEPTH: u32 = 4;

fn fens() -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../tests/vectors/speed.epd").lines();
    lines.filter_map(|line| Some(line.split_once(';')?.0.trim())).filter(|it| !it.starts_with('#'))
}

fn kachel_perft(position: &Chess, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return black_box(&moves).len() as u64;
    }
    moves.iter().map(|&mv| kachel_perft(&position.play(mv), depth - 1)).sum()
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut moves = ArrayVec::<_, 256>::new();
    board.generate_moves(|set| {
        moves.extend(set);
        false
    });
    if depth == 1 {
        return black_box(&moves).len() as u64;
    }
    let below = |&mv| {
        let mut next = board.clone();
        next.play_unchecked(mv);
        cozy_perft(&next, depth - 1)
    };
    moves.iter().map(below).sum()
}

fn perft(criterion: &mut Criterion) {
    let ours: Vec<Chess> = fens().map(|fen| fen.parse().unwrap()).collect();
    let theirs: Vec<cozy_chess::Board> = fens().map(|fen| fen.parse().unwrap()).collect();
    let kachel = || ours.iter().map(|position| kachel_perft(position, DEPTH)).sum::<u64>();
    let cozy = || theirs.iter().map(|board| cozy_perft(board, DEPTH)).sum::<u64>();
    assert_eq!(kachel(), cozy());
    let mut group = criterion.benchmark_group("perft with move lists");
    group.throughput(Throughput::Elements(kachel())).sample_size(20);
    group.bench_function("kachel", |bencher| bencher.iter(kachel));
    group.bench_function("cozy-chess", |bencher| bencher.iter(cozy));
}

/// Goes through the positions of a game, so that no search finds its answer in the table.
fn short_search(criterion: &mut Criterion) {
    let (mut engine, mut game) = (Engine::new().unwrap(), TypedGame::<Chess>::default());
    let mut group = criterion.benchmark_group("100 nodes");
    group.bench_function("a kept Engine", |bencher| {
        bencher.iter(|| match engine.best_move(&game, Limits::nodes(100)).unwrap() {
            Some(mv) if game.moves().len() < 80 => game.play(mv).unwrap(),
            _ => game = TypedGame::new(Chess::numbered_chess960(game.position().key() as u32)),
        });
    });
    let start = Game::new(Variant::Chess);
    group.bench_function("Game::best_move", |bencher| bencher.iter(|| start.best_move(100)));
}

criterion_group!(benches, perft, short_search);
criterion_main!(benches);
