//! Endings without tables, and scores that are true.

use kachel::internals::board::{Bitboard, Color, Kind, Piece, Placement, Square};
use kachel::internals::engine::Facts;
use kachel::internals::engine::syzygy::Syzygy;
use kachel::internals::eval::Evaluator;
use kachel::internals::eval::chess::ChessEvaluator;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, fen};
use kachel::internals::search::{Score, Tablebase, Wdl};
use kachel::{Game, Status, Variant};

use crate::common::shared_data;
use crate::process::{Client, field, last_info, transcript};

/// The centipawns and the chances of the last line.
fn score(commands: &str) -> (i32, [u32; 3]) {
    let lines = transcript(format!("setoption name UCI_ShowWDL value true\n{commands}\n"));
    let info = last_info(&lines);
    let mut wdl = info.split_once(" wdl ").unwrap().1.split(' ');
    (field(info, "cp").parse().unwrap(), [0; 3].map(|_| wdl.next().unwrap().parse().unwrap()))
}

#[test]
fn dead_draws_are_shown_as_such() {
    for fen in [
        "8/8/4k3/8/8/4K3/8/8 w",
        "7k/8/8/7P/4B3/5K2/8/8 w",
        "8/8/5k2/4b3/7p/7p/8/6K1 b",
        "8/8/8/4k3/8/8/4P3/4K3 w",
        "k7/8/8/P7/P7/2K5/8/8 w",
        "8/8/4k3/8/8/2NNK3/8/8 w",
        "8/8/3bk3/8/8/3NK3/8/8 b",
        "7k/5Q2/8/8/8/8/8/K7 b",
    ] {
        assert_eq!(score(&format!("position fen {fen}\ngo depth 10")), (0, [0, 1000, 0]), "{fen}");
    }
}

#[test]
fn a_wall_of_pawns_is_a_draw_unless_something_can_get_through() {
    for (fen, is_draw) in [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/4B3/4K3 w", true),
        ("4k3/4b3/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", true),
        ("8/8/3k4/1p1p1p1p/1P1P1P1P/3P4/3P4/3K4 b", true),
        ("8/2k5/1p2p2p/1P2P2P/8/8/8/4K3 w", true),
        // The bishop can take a pawn, a pawn can, and the king can go round the wall.
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/3B4/4K3 w", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/1P6/4K3 w", false),
        ("4k3/8/8/p1p1p3/P1P1P3/8/4B3/4K3 w", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/4N3/4K3 w", false),
    ] {
        let shown = score(&format!("position fen {fen}\ngo depth 6"));
        assert_eq!(shown == (0, [0, 1000, 0]), is_draw, "{fen}: {shown:?}");
    }
}

#[test]
fn a_queen_beats_a_pawn_on_the_seventh_unless_stalemate_saves_it() {
    let centipawns = |fen| score(&format!("position fen {fen}\ngo nodes 30000")).0.abs();
    for fen in ["K7/8/1Q6/8/8/8/5p2/6k1 w", "8/5K2/8/4Q3/8/8/pk6/8 b", "8/2PK4/8/8/7q/8/8/6k1 b"] {
        assert!(centipawns(fen) < 20, "{fen}");
    }
    for fen in ["K7/8/1Q6/8/8/8/4p3/5k2 w", "K7/8/1Q6/8/8/7p/6k1/8 w"] {
        assert!(centipawns(fen) > 100, "{fen}");
    }
}

#[test]
fn like_against_like_is_level_unless_a_skewer_wins() {
    let evaluate = |fen| ChessEvaluator::default().evaluate(&Chess::from_fen(fen).unwrap(), 0);
    assert_eq!(["8/5K2/2Q5/8/8/8/1k6/q7 w", "8/5K2/2R5/8/8/8/1k6/r7 b"].map(evaluate), [0, 0]);
    let lines = transcript("position fen 7q/8/8/4k3/8/8/6K1/1Q6 w\ngo depth 4\n");
    assert!(field(last_info(&lines), "cp").parse::<i32>().unwrap() > 200, "{lines:?}");
}

#[test]
fn a_perpetual_check_is_shown_as_a_draw_and_a_level_game_is_not() {
    for position in [
        "fen 6k1/6p1/8/7Q/8/8/rq6/r1n3NK w",
        "fen 6k1/6p1/8/7Q/8/8/rq6/r1n3NK w moves h5e8",
        "fen r1b2rk1/pp3p1p/2n5/3p4/q7/8/P2Q1PPP/6K1 w",
        "fen r1b2rk1/pp3p1p/2n5/3p4/q7/8/P2Q1PPP/6K1 w moves d2g5 g8h8 g5f6 h8g8",
    ] {
        let shown = score(&format!("position {position}\ngo depth 12"));
        assert_eq!(shown, (0, [0, 1000, 0]), "{position}");
    }
    let (_, [_, draws, _]) = score("position startpos moves g1f3 g8f6 f3g1 f6g8\ngo depth 12");
    assert!(draws < 900);
}

#[test]
fn leads_that_seldom_win_score_little_and_those_that_do_much() {
    let centipawns = |fen| score(&format!("position fen {fen}\ngo depth 10")).0;
    for fen in ["8/8/3nk3/8/8/3RK3/8/8 w", "8/1r6/4k3/8/8/2BRK3/8/8 w", "8/8/4k3/4p3/8/3BK3/8/8 w"]
    {
        assert!(centipawns(fen).abs() < 40, "{fen}");
    }
    for fen in ["8/8/4k3/8/4K3/8/4P3/8 w", "7k/8/8/7P/5B2/5K2/8/8 w", "8/8/2k5/8/8/8/6N1/2B3K1 w"] {
        assert!(centipawns(fen) > 150, "{fen}");
    }
}

#[test]
fn king_and_pawn_against_king_agrees_with_the_tablebase() {
    let Some(folder) = shared_data("syzygy") else { return };
    let (tables, mut evaluator, mut count) =
        (Syzygy::open(&folder).unwrap(), ChessEvaluator::default(), 0);
    for index in 0..64 * 64 * 64 {
        let [pawn, king, prey] =
            [index / 4096, index / 64 % 64, index % 64].map(Square::from_index);
        if pawn == king || pawn == prey || king == prey {
            continue;
        }
        let (strong, mut placement) = (Color::ALL[pawn.file() % 2], Placement::default());
        placement.put(Piece::new(strong, Kind::Pawn), pawn);
        placement.put(Piece::new(strong, Kind::King), king);
        placement.put(Piece::new(!strong, Kind::King), prey);
        let rows = fen::format_rows(&placement, Bitboard::EMPTY);
        for side in ['w', 'b'] {
            let Ok(parsed) = Chess::parse(&format!("{rows} {side}"), false) else { continue };
            let expected = tables.wdl(&parsed.position).unwrap() as i32 - Wdl::Draw as i32;
            assert_eq!(evaluator.evaluate(&parsed.position, 0).signum(), expected, "{rows} {side}");
            count += 1;
        }
    }
    assert!(count > 330_000);
}

#[test]
fn in_sliding_gap_the_mop_up_waits_until_no_pawn_is_left() {
    for (variant, fen, mops_up) in [
        ("chess", "7k/8/8/8/8/1P6/2R1K3/8 w", true),
        ("sliding-gap", "7k/8/4**2/4**2/8/1P6/2R1K3/8 w", false),
        ("sliding-gap", "7k/8/4**2/4**2/8/1NB5/2R1K3/8 w", true),
    ] {
        let lines = transcript(format!(
            "setoption name UCI_Variant value {variant}\nposition fen {fen}\neval\n"
        ));
        let says = |start: &str| lines.iter().any(|line| line.contains(start));
        assert_eq!([says("Mop-up"), says("Network evaluation")], [mops_up, !mops_up], "{fen}");
    }
}

#[test]
fn the_elementary_mates_are_given() {
    for (fen, nodes) in [
        ("8/8/2k5/8/8/8/6N1/2B3K1 w", [50_000, 10_000]),
        ("n7/8/8/8/8/4k3/2b5/K7 w", [10_000, 50_000]),
        ("8/8/8/3k4/8/8/8/KQ6 w", [2000, 2000]),
        ("7r/8/8/3K4/8/8/8/k7 w", [2000, 2000]),
        ("8/8/8/3k4/8/8/8/KBB5 w", [10_000, 2000]),
        ("8/8/8/3k4/8/8/6P1/KN6 w", [10_000, 2000]),
    ] {
        let (mut game, mut moves) = (Game::from_fen(Variant::Chess, fen).unwrap(), String::new());
        let mut engines = [Client::new(), Client::new()];
        for ply in (0..).take_while(|&ply| ply <= 100) {
            if game.status() != Status::Ongoing {
                break;
            }
            let answer = engines[ply % 2].ask(
                &format!("position fen {fen} moves {moves}\ngo nodes {}", nodes[ply % 2]),
                "bestmove",
            );
            let mv = field(answer.last().unwrap(), "bestmove");
            game.play(mv).unwrap();
            moves = format!("{moves} {mv}");
        }
        assert_eq!(game.status(), Status::Checkmate, "{fen} {moves}");
    }
}

#[test]
fn contempt_is_no_part_of_a_score() {
    for (variant, fen) in [
        ("chess", "8/8/4k3/4p3/4P3/4K3/8/8 w"),
        ("chess", "6k1/6p1/8/7Q/8/8/rq6/r1n3NK w"),
        ("sliding-gap", "3k4/3r4/8/8/4**2/4**2/2R5/2K5 w"),
    ] {
        for contempt in [20, 100, -100] {
            let (centipawns, _) = score(&format!(
                "setoption name UCI_Variant value {variant}\nsetoption name Contempt value {contempt}\n\
                 position fen {fen}\ngo wtime 1000000 btime 1000000 depth 12"
            ));
            assert!(centipawns.abs() <= 10, "{fen} with {contempt}: {centipawns}");
        }
    }
}

/// No line here ends in a draw by the rules, but the correction history learns from those that do.
/// The side that shuns the draw walks into what the network dislikes, and that much may show.
#[test]
fn contempt_is_no_part_of_a_fortress_score() {
    let fen = "8/8/3k4/1p1p1p1p/1P1P1P1P/3K4/8/8 w";
    let shown = |lead| match Facts::of(Variant::Chess).wdl.interpret(Score::Centipawns(lead), 8) {
        (Score::Centipawns(shown), _) => shown,
        (mate, _) => panic!("{lead} shows as {mate:?}"),
    };
    for (contempt, depth) in [100, -100].into_iter().flat_map(|it| [9, 12, 15].map(|d| (it, d))) {
        let lines = transcript(format!(
            "setoption name Contempt value {contempt}\nposition fen {fen}\n\
             go wtime 1000000 btime 1000000 depth {depth}\n"
        ));
        let (info, mut end) = (last_info(&lines), Chess::parse(fen, false).unwrap().position);
        for mv in info.split_once(" pv ").unwrap().1.split(' ') {
            end = end.play(end.parse_uci(mv).unwrap());
        }
        let lead = end.side_to_move().pick(1, -1) * ChessEvaluator::default().evaluate(&end, 0);
        let allowed = shown(lead.min(0) - 10)..=shown(lead.max(0) + 10);
        assert!(
            allowed.contains(&field(info, "cp").parse().unwrap()),
            "contempt {contempt}: not in {allowed:?}: {info}"
        );
    }
}

#[test]
fn the_wdl_model_knows_the_game_and_the_material() {
    let shown = |variant, lead, material| {
        Facts::of(variant).wdl.interpret(Score::Centipawns(lead), material)
    };
    for variant in [Variant::Chess, Variant::SlidingGap] {
        for material in [5, 20, 40, 78] {
            let lead =
                (0..5000).find(|&lead| shown(variant, lead, material).0 == Score::Centipawns(100));
            let wins = shown(variant, lead.unwrap(), material).1[0];
            assert!((490..=510).contains(&wins), "{variant} {material}: {wins}");
        }
    }
    assert!(shown(Variant::Chess, 0, 6).1[1] > shown(Variant::Chess, 0, 78).1[1] + 200);
    assert!(score("setoption name UCI_Variant value schachen\ngo depth 4").1[1] < 100);
}
