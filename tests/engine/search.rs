//! What the search must find, and that it finds the same on every CPU path.

use std::time::{Duration, Instant};

use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::engine::{Engine, Event, Go, bench};
use kachel::internals::eval::Evaluator;
use kachel::internals::eval::chess::ChessEvaluator;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, Searchable};
use kachel::internals::record::TypedGame;
use kachel::internals::search::{
    Bound, Limits, Report, Request, Score, Searcher, Signals, TranspositionTable,
};
use kachel::{Status, Variant};

use crate::process::{field, kachel, starting_with, transcript};

fn game(fen: &str, moves: &str) -> TypedGame<Chess> {
    let mut game = TypedGame::new(Chess::parse(fen, false).unwrap().position);
    moves.split_whitespace().for_each(|mv| game.play_uci(mv).unwrap());
    game
}

fn search<G: Searchable, E: Evaluator<G>>(
    searcher: &mut Searcher<E>,
    table: &TranspositionTable,
    game: &TypedGame<G>,
    nodes: u64,
) -> Report<G::Move> {
    let request =
        Request::new(game.view(), Limits { soft_nodes: Some(nodes), ..Limits::default() });
    searcher.search(&request, table, &Signals::default(), &mut |_| ()).best.unwrap()
}

fn best(game: &TypedGame<Chess>) -> Report<<Chess as Rules>::Move> {
    search(
        &mut Searcher::<ChessEvaluator>::default(),
        &TranspositionTable::new(4).unwrap(),
        game,
        150_000,
    )
}

#[test]
fn a_mate_comes_with_its_distance_and_its_whole_line() {
    for (fen, moves) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", 1),
        ("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", 2),
        ("7k/R7/8/8/8/8/8/1R2K3 b - - 0 1", -1),
        ("4r2k/6pp/8/6N1/2Q5/8/6PP/6K1 w - - 0 1", 4),
    ] {
        let mut game = game(fen, "");
        let report = best(&game);
        assert_eq!(report.score, Score::Mate(moves), "{fen}");
        report.pv.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(game.status(), Status::Checkmate, "{fen}");
    }
}

#[test]
fn the_losing_side_takes_a_draw() {
    let repeating =
        game("7k/8/8/8/8/8/qr6/6NK w - - 0 1", "g1f3 h8g8 f3g1 g8h8 g1f3 h8g8 f3g1 g8h8");
    let fifty = game("7k/8/8/8/8/8/q7/6NK w - - 99 90", "");
    for game in [repeating, fifty] {
        let report = best(&game);
        assert_eq!((report.score, report.pv.len()), (Score::Centipawns(0), 1));
    }
}

#[test]
fn a_bare_king_is_mated() {
    for pieces in ["Q7", "R7", "BB6"] {
        let mut game = game(&format!("8/8/8/3k4/8/8/7K/{pieces} w - - 0 1"), "");
        let (mut searcher, table) =
            (Searcher::<ChessEvaluator>::default(), TranspositionTable::new(4).unwrap());
        while game.status() == Status::Ongoing {
            game.play(search(&mut searcher, &table, &game, 10_000).pv[0]).unwrap();
        }
        assert_eq!(game.status(), Status::Checkmate, "{pieces}");
    }
}

#[test]
fn exchanges_count_hidden_attackers() {
    for (fen, mv, gain) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", 100),
        ("3rk3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),
        ("4k3/8/2p5/8/8/2N5/8/4K3 w - - 0 1", "c3d5", -320),
    ] {
        let position = Chess::parse(fen, false).unwrap().position;
        let mv = position.parse_uci(mv).unwrap();
        assert!(position.see_ge(mv, gain) && !position.see_ge(mv, gain + 1), "{fen}");
    }
}

#[test]
fn a_search_repeats_exactly_on_every_cpu_path() {
    for variant in Variant::ALL {
        let results = AnyCpu::available().into_iter().map(|cpu| {
            let mut child = kachel().env("KACHEL_CPU", cpu.tier().name()).spawn().unwrap();
            let input = format!("setoption name UCI_Variant value {variant}\ngo nodes 40000\n");
            std::io::Write::write_all(&mut child.stdin.take().unwrap(), input.as_bytes()).unwrap();
            let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
            let infos = output.lines().filter(|line| line.contains(" score "));
            infos
                .map(|line| ["cp", "nodes", "pv"].map(|key| field(line, key).to_owned()))
                .collect::<Vec<_>>()
        });
        let results: Vec<_> = results.collect();
        assert_eq!(results[0].last().unwrap()[1], "40000");
        assert!(results.iter().all(|result| *result == results[0]), "{variant}");
    }
}

#[test]
fn several_threads_give_one_answer() {
    let lines = transcript("setoption name Threads value 4\ngo nodes 50000\ngo depth 6\n");
    assert_eq!(starting_with(&lines, "bestmove").len(), 2);
    assert!(
        kachel::Game::new(Variant::Chess).play(field(lines.last().unwrap(), "bestmove")).is_ok()
    );
}

#[test]
fn the_bench_signatures_are_those_on_file() {
    let bench = |&variant| format!("{variant} {}\n", bench::run(variant).unwrap().nodes);
    assert_eq!(Variant::ALL.iter().map(bench).collect::<String>(), include_str!("signatures.txt"));
}

#[test]
fn a_level_answers_within_its_nodes_however_wild_the_position() {
    let lines = transcript(
        "setoption name Level value Hard\nposition fen rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w\ngo depth 1\n",
    );
    assert!(field(&lines[0], "nodes").parse::<u32>().unwrap() < 51_000, "{lines:?}");
    assert_ne!(lines[1], "bestmove 0000");
}

#[test]
fn a_level_promotes_to_a_queen_unless_another_piece_is_better() {
    let doomed = "r1bqk1nr/ppp1bppp/3p4/4n3/2P5/8/PP3pPP/RNBK1BNR b kq - 0 9";
    for level in
        ["UCI_LimitStrength value true\nsetoption name UCI_Elo value 1200", "Level value Hard"]
    {
        let answers = |fen: &str| {
            let searches =
                (1..=20).map(|seed| format!("setoption name Seed value {seed}\ngo depth 3\n"));
            let lines = transcript(format!(
                "setoption name {level}\nposition fen {fen}\n{}",
                searches.collect::<Vec<_>>().concat()
            ));
            starting_with(&lines, "bestmove")
                .iter()
                .map(|line| field(line, "bestmove").to_owned())
                .collect::<Vec<_>>()
        };
        let promotions: Vec<_> = answers(doomed).into_iter().filter(|mv| mv.len() == 5).collect();
        assert!(
            !promotions.is_empty() && promotions.iter().all(|mv| mv.ends_with('q')),
            "{promotions:?}"
        );
        assert_eq!(answers("6nb/5Ppk/6pp/8/8/8/8/K7 w"), ["f7f8n"; 20]);
    }
}

#[test]
fn a_sacrifice_with_a_quiet_mate_is_found_early() {
    let game = game("r1bq1r1k/1pp1Np1p/p2p2pQ/4R3/n7/8/PPPP1PPP/R1B3K1 w", "");
    let (mut searcher, table) =
        (Searcher::<ChessEvaluator>::default(), TranspositionTable::new(4).unwrap());
    assert_eq!(search(&mut searcher, &table, &game, 10_000).score, Score::Mate(2));
    let lines = transcript(format!("position fen {}\ngo depth 16\n", game.position().fen()));
    assert_eq!(field(&lines[lines.len() - 2], "mate"), "2");
}

#[test]
fn the_search_does_not_explode_near_the_fifty_move_limit() {
    for clock in [80, 88, 92, 96] {
        let lines = transcript(format!(
            "position fen 8/8/8/3k4/8/8/8/KQ6 w - - {clock} 100\ngo depth 12\n"
        ));
        let last = &lines[lines.len() - 2];
        assert!(field(last, "nodes").parse::<u64>().unwrap() < 1_500_000, "{clock}: {last}");
    }
}

#[test]
fn a_score_fades_as_the_fifty_move_clock_runs() {
    let scores = [0, 40, 70, 88].map(|clock| {
        let game = game(&format!("4k3/4r3/8/8/8/8/8/1KQ5 w - - {clock} 100"), "");
        let table = TranspositionTable::new(1).unwrap();
        match search(&mut Searcher::<ChessEvaluator>::default(), &table, &game, 1).score {
            Score::Centipawns(score) => score,
            mate @ Score::Mate(_) => panic!("{mate:?}"),
        }
    });
    assert!(scores.is_sorted_by(|a, b| a > b) && scores[3] < scores[0] / 2, "{scores:?}");
}

#[test]
fn wherever_a_search_is_cut_off_its_last_line_is_exact_and_fits_its_score() {
    let mate = "3R4/K7/B6p/kP1p2pP/rp1P1pP1/qp2pP2/rp2P3/bN6 w";
    let others = bench::suite(Variant::Chess).0.flat_map(|fen| [(fen, 700), (fen, 3100)]);
    let mut engine = Engine::new().unwrap();
    for (fen, nodes) in
        [20_000, 50_000, 100_000].map(|nodes| (mate, nodes)).into_iter().chain(others)
    {
        engine.new_game();
        let root = kachel::Game::from_fen(Variant::Chess, fen).unwrap();
        let lines = engine.search(&root, Limits::nodes(nodes)).unwrap();
        assert_eq!(lines[0].bound, Bound::Exact, "{fen}");
        if let Score::Mate(moves @ 1..) = lines[0].score {
            assert_eq!(lines[0].pv.len() as i32, 2 * moves - 1, "{fen}");
            assert_eq!(game(fen, &lines[0].pv.join(" ")).status(), Status::Checkmate, "{fen}");
        }
    }
}

#[test]
fn only_a_long_search_reports_its_current_move() {
    let numbers = |seconds| {
        let (mut engine, (sender, events)) = (Engine::new().unwrap(), std::sync::mpsc::channel());
        let asked_at = Instant::now().checked_sub(Duration::from_secs(seconds));
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let (root, go) = (kachel::Game::new(Variant::Chess), Go { asked_at, ..limits.into() });
        let report = move |event| sender.send(event).unwrap();
        engine.search_with(&root, go, &Signals::default(), report).unwrap();
        let number =
            |event| if let Event::CurrMove { number, .. } = event { Some(number) } else { None };
        events.iter().filter_map(number).collect::<Vec<_>>()
    };
    assert_eq!((numbers(0), numbers(4)), (Vec::new(), (1..=20).collect()));
}
