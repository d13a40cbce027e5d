//! What the engine answers to good input, and when.

use std::io::Write;

use crate::process::{Client, field, kachel, starting_with, transcript};

const MATED: &str = "position fen R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1";

#[test]
fn declares_its_options() {
    let lines = transcript("uci\n");
    assert!(lines[0].starts_with("id name Kachel ") && lines[1].starts_with("id author "));
    assert_eq!(lines.last().unwrap(), "uciok");
    for declared in [
        "Hash type spin default 16 min 1 max 1048576",
        "Clear Hash type button",
        "Threads type spin default 1 min 1 max 1024",
        "Ponder type check default false",
        "MultiPV type spin default 1 min 1 max 256",
        "Move Overhead type spin default 10 min 0 max 5000",
        "UCI_Variant type combo default chess var chess var sliding-gap var schachen",
        "UCI_Chess960 type check default false",
        "GapStart type combo default 11 var 11 var 7",
        "Deal type spin default 0 min 0 max 2147483647",
        "Level type combo default Crazy var Easy var Normal var Hard var Crazy",
        "UCI_LimitStrength type check default false",
        "UCI_Elo type spin default 1500 min 400 max 2800",
        "Contempt type spin default 20 min -100 max 100",
        "OwnBook type check default true",
        "BookFile type string default <empty>",
        "UCI_AnalyseMode type check default false",
        "UCI_ShowWDL type check default false",
        "SyzygyPath type string default <empty>",
        "Seed type spin default 0 min 0 max 2147483647",
        "Debug Log File type string default <empty>",
    ] {
        assert!(lines.contains(&format!("option name {declared}")), "{declared}");
    }
}

#[test]
fn ordinary_input_draws_no_error() {
    let input = "\u{feff}xboard\r\nuci\r\n\r\n\tsetoption  name\thash value 2 \r\ndebug on\r\n\
                 setoption name uci_variant value STANDARD\r\nsetoption name clear hash\r\nstop\r\n\
                 ponderhit\r\nposition fen 4k3/8/8/8/8/8/4P3/4K3 w - - moves\r\nd";
    let lines = transcript(input);
    assert_eq!(starting_with(&lines, "info"), [""; 0]);
    assert_eq!(starting_with(&lines, "Fen: "), ["Fen: 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]);
    assert_eq!(lines.last().unwrap(), "Status: ongoing");
}

#[test]
fn every_go_gets_one_move_that_its_last_line_starts_with() {
    let limits = [
        "depth 3",
        "depth 0",
        "nodes 1",
        "nodes 500",
        "movetime 0",
        "movetime 30",
        "wtime -5 btime -5",
        "btime 100",
        "winc 50",
        "wtime 200 btime 200 movestogo 1",
        "mate 1",
        "wtime 90 depth 2 nodes 99",
        "depth 2 searchmoves 0000",
        "infinite",
    ];
    for variant in kachel::Variant::ALL {
        for limit in limits {
            // A search for a mate that is not there goes deep before it gives up.
            let limit = if limit == "mate 1" { "mate 1 nodes 9999" } else { limit };
            let lines =
                transcript(format!("setoption name UCI_Variant value {variant}\ngo {limit}\n"));
            let [.., info, answer] = &lines[..] else { panic!("{limit}: {lines:?}") };
            assert_eq!(starting_with(&lines, "bestmove").len(), 1, "{limit}");
            assert_eq!(field(info, "pv"), field(answer, "bestmove"), "{limit}");
            assert!(kachel::Game::new(*variant).play(field(answer, "bestmove")).is_ok());
        }
    }
}

#[test]
fn a_game_that_is_over_gets_a_move_only_if_one_is_legal() {
    assert_eq!(
        transcript(format!("{MATED}\ngo depth 5\n")),
        ["info depth 0 score mate 0", "bestmove 0000"]
    );
    let lines = transcript("position fen 7k/8/8/8/8/8/8/K7 w - - 0 1\ngo depth 3\n");
    assert!(lines.last().unwrap().starts_with("bestmove a1"));
}

#[test]
fn the_answer_waits_for_stop_or_the_ponder_hit() {
    let mut client = Client::new();
    for (go, release) in [
        ("infinite", "stop"),
        ("ponder depth 1", "ponderhit"),
        ("ponder wtime 1 btime 1", "stop"),
        ("", "stop"),
    ] {
        for position in [MATED, "position startpos"] {
            client.ask(&format!("{position}\ngo {go}"), "info");
            let meanwhile = client.ask("d\nisready", "readyok");
            assert!(
                meanwhile.iter().all(|line| line.starts_with("info") || line == "readyok"),
                "{go}"
            );
            let rest = client.ask(release, "Status");
            assert_eq!(starting_with(&rest, "bestmove").len(), 1);
        }
    }
}

#[test]
fn stop_and_quit_reach_searches_that_still_wait() {
    let lines = transcript(
        "go infinite\nstop\ngo depth 99\nstop\ngo depth 99\ngo depth 99\nquit\ngo depth 1\n",
    );
    assert_eq!(starting_with(&lines, "bestmove").len(), 4);
}

#[test]
fn a_count_ends_before_the_next_command() {
    let lines = transcript("go perft 4\nisready\nquit\n");
    assert!(lines.contains(&"e2e4: 13160".to_owned()));
    assert_eq!(lines[20..], ["", "Nodes searched: 197281", "readyok"]);
}

#[test]
fn multipv_ranks_different_moves() {
    let lines =
        transcript("setoption name MultiPV value 256\ngo depth 3 searchmoves e2e4 a2a3 g1f3\n");
    let last = starting_with(&lines, "info depth 3 ");
    let mut moves: Vec<_> = last.iter().map(|line| field(line, "pv")).collect();
    moves.sort_unstable();
    assert_eq!(moves, ["a2a3", "e2e4", "g1f3"]);
    assert!(last.is_sorted_by_key(|line| -field(line, "cp").parse::<i32>().unwrap()));
}

#[test]
fn contempt_counts_in_play_and_not_in_analysis() {
    let repeats = |contempt: i32, go: &str| {
        let lines = transcript(format!(
            "setoption name OwnBook value false\nsetoption name Contempt value {contempt}\n\
             position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1\n\
             go depth 6 {go}\n"
        ));
        field(lines.last().unwrap(), "bestmove") == "f6g8"
    };
    assert!(repeats(-100, "btime 100000"));
    assert!(!repeats(20, "btime 100000"));
    assert!(!repeats(-100, ""));
}

#[test]
fn the_wdl_adds_up_and_follows_the_score() {
    let lines = transcript(
        "setoption name UCI_ShowWDL value true\nposition fen 4k3/p7/8/8/8/8/8/QQ2K3 w - - 0 1\ngo depth 1\n",
    );
    let wdl = lines[0].split(" wdl ").nth(1).unwrap().split(' ').take(3);
    let wdl: Vec<u32> = wdl.map(|number| number.parse().unwrap()).collect();
    assert!(wdl.iter().sum::<u32>() == 1000 && wdl[0] > 950, "{wdl:?}");
}

#[test]
fn the_log_file_has_both_directions_and_may_have_a_latin1_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut input = format!("setoption name Debug Log File value {}/a  b", folder.path().display())
        .into_bytes();
    input.extend(b"\xe9.log\nisready\n");
    transcript(input);
    let log = std::fs::read_to_string(folder.path().join("a  bé.log")).unwrap();
    assert!(log.contains("<< isready") && log.contains(">> readyok"), "{log}");
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = kachel().spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"go infinite\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

/// The score and the move of the last search.
fn last_answer(input: String) -> [String; 2] {
    let lines = transcript(input);
    ["cp", "pv"].map(|key| field(&lines[lines.len() - 2], key).to_owned())
}

#[test]
fn contempt_does_not_reach_a_later_analysis() {
    let input = "setoption name Contempt value 100\nposition fen 8/8/4k3/4p3/4P3/4K3/8/8 w - - 60 1\n\
                 go movetime 60000 nodes 100000\ngo depth 5\n";
    assert!(last_answer(input.into())[0].parse::<i32>().unwrap().abs() < 60);
}

#[test]
fn searching_for_one_schachen_player_tells_nothing_to_the_other() {
    let blacks_answer = |white_tiles: &str| {
        let position =
            format!("position fen 1k2/pppp/4/4/PPPP/1K2 w c2 {white_tiles}/pnqprbnp -/- 0 1");
        last_answer(format!(
            "setoption name UCI_Variant value schachen\n{position}\ngo nodes 9000\n\
             {position} moves e3e4\ngo nodes 9000\n"
        ))
    };
    assert_eq!(blacks_answer("QNP/rbp BPRPNBPR"), blacks_answer("RRB/rbp BPQPNNPP"));
}

#[test]
fn a_search_for_mate_sees_quiet_sacrifices_early() {
    for (fen, key_move) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6"),
        ("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1", "g3g6"),
    ] {
        let lines = transcript(format!("position fen {fen}\ngo mate 2 depth 10\n"));
        assert_eq!(["mate", "pv"].map(|key| field(&lines[lines.len() - 2], key)), ["2", key_move]);
    }
}

#[test]
fn an_interrupted_search_keeps_its_lines_in_order() {
    let lines = transcript("setoption name MultiPV value 4\ngo nodes 3000\n");
    let last = &lines[lines.len() - 5..lines.len() - 1];
    assert!(last.is_sorted_by_key(|line| -field(line, "cp").parse::<i32>().unwrap()), "{last:?}");
}
