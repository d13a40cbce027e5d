//! The evaluation, and the search as a whole.

use kachel::Status;
use kachel::internals::eval::Evaluator;
use kachel::internals::eval::gap::GapEvaluator;
use kachel::internals::games::gap::{DrawPrices, Gap};
use kachel::internals::games::{Draws, Rules};
use kachel::internals::search::{Limits, Request, Score, Searcher, Signals, TranspositionTable};

use super::sample_positions;
use crate::support::{game, mirror_fen, position};

/// The first move and the score of a search of six plies, for a request that `adjust` has changed.
fn search_with(start: &str, moves: &str, adjust: impl Fn(&mut Request<Gap>)) -> (String, Score) {
    let game = game::<Gap>(start, moves);
    let mut request = Request::new(game.view(), Limits { depth: Some(6), ..Limits::default() });
    adjust(&mut request);
    let (table, mut searcher) =
        (TranspositionTable::new(1).unwrap(), Searcher::<GapEvaluator>::default());
    let best = searcher.search(&request, &table, &Signals::default(), &mut |_| {}).best.unwrap();
    (game.position().uci(best.pv[0]), best.score)
}

/// Searches among `searchmoves`, or among all if there are none.
fn search(start: &str, moves: &str, searchmoves: &[&str]) -> (String, Score) {
    search_with(start, moves, |request| {
        let parse = |mv: &&str| request.view.position().parse_uci(mv).unwrap();
        request.searchmoves = searchmoves.iter().map(parse).collect();
    })
}

fn play_to_win(request: &mut Request<Gap>) {
    request.draws = DrawPrices::with_contempt(50);
}

#[test]
fn the_evaluation_is_the_same_for_both_colours() {
    for start in sample_positions(30, 21) {
        let mirrored = position::<Gap>(&mirror_fen(&start.fen()));
        let score = |position| GapEvaluator::default().evaluate(position, 0);
        assert_eq!(score(&start), score(&mirrored), "{}", start.fen());
    }
}

#[test]
fn only_a_queen_or_two_rooks_beat_a_bare_king() {
    let score = |pieces: &str| {
        let text = format!("8/8/3k4/8/4**2/4**2/8/{pieces}{}K3 w", 4 - pieces.len());
        GapEvaluator::default().evaluate(&position(&text), 0)
    };
    assert_eq!(["R", "RB", "RN", "BB", "BN", "NN"].map(score), [0; 6]);
    assert!(["Q", "QN", "RR"].map(score).iter().all(|&score| score > 1000));
}

#[test]
fn the_search_promotes_by_a_slide() {
    let (mv, _) = search("2**4/2**4/2PP4/8/8/7k/8/K7 w - - 0 1", "", &[]);
    assert!(mv.ends_with("c7qq"), "{mv}");
}

#[test]
fn the_side_ahead_does_not_let_its_slide_be_taken_back_a_second_time() {
    let start = "6k1/5ppp/8/8/4**2/4**2/PP3PPP/RQ4K1 w - - 0 1";
    let (_, score) = search(start, "c3e3 e3c3", &["c3e3"]);
    assert_eq!(score, Score::Centipawns(0));
}

#[test]
fn a_side_that_plays_to_win_does_not_take_a_slide_back_twice() {
    let start = "rnbqkbnr/pppppppp/8/8/4**2/4**2/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let takes_back = |price| {
        search_with(start, "e7e3 e3e7 e7e3", |request| request.draws.threefold = price).0 == "e3e7"
    };
    assert!(takes_back(-400));
    assert!(!takes_back(400));
}

#[test]
fn forcing_the_opponent_to_take_a_slide_back_is_no_gain() {
    // White is far behind, but after Rxb6+ its slides check until the game repeats.
    let start = "8/8/1p1k2q1/3r2N1/1R**4/2**4/6K1/8 w - - 0 1";
    let (_, score) = search_with(start, "", play_to_win);
    // The reported score has no contempt in it, so the draw shows as about 0.
    assert!(matches!(score, Score::Centipawns(..10)), "{score:?}");
}

#[test]
fn a_side_that_plays_to_win_counts_a_dead_ending_nearly_as_a_draw() {
    let lone_rook = "7k/8/8/8/4**2/4**2/8/RK6 w - - 0 1";
    assert_eq!(search(lone_rook, "", &[]).1, Score::Centipawns(0));
    let bias = DrawPrices::with_contempt(50).eval_bias(&position(lone_rook), 0);
    assert!((-400..=-300).contains(&bias), "{bias}");
    assert_eq!(
        search_with(lone_rook, "", play_to_win).1,
        Score::Centipawns(0),
        "contempt is not reported"
    );
}

#[test]
fn the_search_finds_a_repetition_across_pawn_moves() {
    let start = "7k/8/2**4/2**4/8/P7/8/6QK w - - 0 1";
    let round = "a3a4 c3c5 a4a5 a3c3 a5a3";
    let second_time = search(start, round, &["c5a5"]).1;
    assert!(second_time != Score::Centipawns(0), "Black is a queen down");
    let twice = format!("{round} c5a5 {round}");
    assert_eq!(search(start, &twice, &["c5a5"]).1, Score::Centipawns(0));
    // Taking back the last slide brings a position about for the third time too.
    let (chosen, score) = search(start, &twice, &[]);
    let end = game::<Gap>(start, &format!("{twice} {chosen}")).status();
    assert_eq!((end, score), (Status::Repetition, Score::Centipawns(0)));
}
