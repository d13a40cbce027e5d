//! `kachel analyse`.

use kachel::internals::games::schachen::Schachen;
use kachel::internals::games::{Rules, StartOptions};
use kachel::pgn::{Games, Node, NodeId, Tree};
use serde_json::Value;

use crate::process::{kachel, run_with_input};

const SCHOLAR: &str = "[Event \"A \\\"quick\\\" one\"]\n[White \"Müller\"]\n[Result \"1-0\"]\n\n\
    {Before  it all} 1. e4!? {[%eval 9.99] [%clk 0:03:00]} (1. d4 $1 {solid} 1... d5 (1... f5)) {or so}\n\
    1... e5 $10 ; to the end\n2. Qh5 Nc6 +- 3. Bc4 Nf6 4. Qxf7# 1-0 {Black is mated}\n";

pub fn analyse(text: &str, flags: &[&str]) -> String {
    let nodes: &[_] = if flags.contains(&"--nodes") { &[] } else { &["--nodes", "1000"] };
    let (code, stdout, stderr) = run_with_input(&[&["analyse", "-"], flags, nodes].concat(), text);
    assert_eq!((code, &*stderr), (0, ""));
    stdout
}

fn json(text: &str) -> Value {
    serde_json::from_str(&analyse(text, &["--json"])).unwrap()
}

#[test]
fn a_game_keeps_its_own_notes_and_gains_ours() {
    let annotated = analyse(SCHOLAR, &[]);
    let text = annotated.replace('\n', " ");
    for kept in [
        "[Event \"A \\\"quick\\\" one\"] [White \"Müller\"] [Result \"1-0\"] [WhiteAccuracy \"",
        "{Before  it all} 1. e4 $5 { [%clk 0:03:00]} { [%eval 0.",
        "(1. d4 $1 {solid} 1... d5 (1... f5)) {or so} 1... e5 $10",
        "{ to the end}",
        "Nc6 $18",
        "3... Nf6 $4 { [%eval #1] } { Blunder. Nf6 allows mate in 1. ",
        " was best. } { [%review better=",
        " cause=allowed-mate",
        "] } (3... ",
        "4. Qxf7# { [%eval #0] } 1-0 {Black is mated}",
    ] {
        assert!(text.contains(kept), "{kept} in {annotated}");
    }
    assert_eq!(text.matches("[%eval").count(), 7);
    assert_eq!(
        run_with_input(&["replay", "-"], &annotated),
        run_with_input(&["replay", "-"], "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7")
    );
    assert_eq!(analyse(&annotated, &[]), annotated);
}

#[test]
fn json_has_a_verdict_for_each_move_and_player() {
    let game = json(SCHOLAR);
    let blunder = &game["moves"][5];
    assert_eq!((&blunder["move"], &blunder["mark"]), (&"Nf6".into(), &"blunder".into()));
    assert_eq!(blunder["eval"]["mate"], 1);
    assert_ne!(blunder["best"][0], "Nf6");
    assert_eq!(
        (&game["moves"][6]["loss"], &game["tags"]["White"]),
        (&0.0.into(), &"Müller".into())
    );
    assert!(
        game["accuracy"]["white"].as_f64().unwrap()
            > game["accuracy"]["black"].as_f64().unwrap() + 30.0
    );
}

#[test]
fn the_result_does_not_depend_on_the_cores() {
    let games = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 Nxd5 7. Bxd8 Bb4+ 8. Qd2 Bxd2+ 0-1\n\n".repeat(3);
    assert_eq!(analyse(&games, &["--concurrency", "1"]), analyse(&games, &["--concurrency", "3"]));
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_done() {
    let games = "1. e4 e5 *\n\n1. e4 Ke3 *\n\n1. e4 [3]↓ *\n\n[Event \"Empty\"]\n\n*\n"
        .replace("e4 [3]", "a4 [3]");
    let (code, stdout, stderr) = run_with_input(&["analyze", "-", "--depth", "3"], &games);
    assert!(
        code == 1 && stderr.lines().count() == 1 && stderr.contains("line 3: game 2: move 1..."),
        "{stderr}"
    );
    assert_eq!(
        (stdout.matches("[Result \"*\"]").count(), stdout.matches("[%eval").count()),
        (3, 4)
    );
    assert!(stdout.contains("[Variant \"sliding-gap\"]"));
    for (flags, status, cause) in [
        (&["--option", "Hash=lots"][..], 1, "Hash"),
        (&["--option", "UCI_Variant=schachen"], 2, "--variant"),
        (&["--nodes", "0"], 2, "--nodes"),
        (&[], 1, "no game"),
    ] {
        let (code, _, stderr) = run_with_input(&[&["analyse", "-"], flags].concat(), "");
        assert!(code == status && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_schachen_move_is_judged_by_what_its_player_could_see() {
    let start = Schachen::start(StartOptions::default()).fen();
    let other_hand = start.replace("QNP/rbp BPRPNBPR/pnqprbnp", "QNP/qrn BPRPNBPR/pbppbrnp");
    assert_ne!(start, other_hand);
    let [one, other] = [start, other_hand]
        .map(|fen| json(&format!("[FEN \"{fen}\"]\n\n1. e3-e4 d6-d5 2. c3-c4 *")));
    assert_eq!((&one["moves"][0], &one["moves"][2]), (&other["moves"][0], &other["moves"][2]));
    assert_ne!(one["moves"][1], other["moves"][1]);
}

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn main_line(text: &str) -> Vec<Node> {
    let tree: Tree = text.parse().unwrap();
    tree.main_line().map(|id| tree[id].clone()).collect()
}

fn comments(node: &Node) -> String {
    node.comments.join("|")
}

#[test]
fn glued_signs_become_nags() {
    let moves = main_line(&analyse(&case("glued-signs.pgn"), &[]));
    let nags: Vec<_> = moves.iter().map(|node| &node.nags[..]).collect();
    let expected: [&[u16]; 11] =
        [&[16], &[13], &[18], &[10], &[5, 14], &[16], &[3], &[6], &[7], &[16], &[18]];
    assert_eq!(nags, expected);
}

#[test]
fn comments_and_repeated_tags_stay_where_they_were() {
    for name in ["comment-places.pgn", "repeated-tags.pgn"] {
        let trees =
            |text: &str| Games::new(text.as_bytes()).map(Result::unwrap).collect::<Vec<_>>();
        let mut annotated = trees(&analyse(&case(name), &[]));
        for tree in &mut annotated {
            tree.tags.remove("WhiteAccuracy");
            tree.tags.remove("BlackAccuracy");
            for id in tree.main_line().collect::<Vec<_>>() {
                assert!(tree[id].comments.remove(0).contains("[%eval"));
            }
        }
        assert_eq!(annotated, trees(&case(name)));
    }
}

#[test]
fn a_new_review_replaces_an_old_one_whole() {
    for game in [case("unmarked-drop.pgn"), case("club.pgn"), SCHACHEN.into()] {
        let [glance, look] = ["1", "200"].map(|nodes| analyse(&game, &["--nodes", nodes]));
        assert_ne!(glance, look);
        assert_eq!(analyse(&glance, &["--nodes", "200"]), look);
    }
}

#[test]
fn the_verdicts_of_earlier_releases_and_of_lichess_are_replaced() {
    let old = "1. e4 $2 $6 { [%eval -1.00] } { Mistake. d4 was best. } { Inaccuracy. c4 was best. } \
        (1. d4 d5) (1. c4 e5) (1. Nf3) 1... e5?? { [%eval #9] Hm. Checkmate is now\nunavoidable. c5 was best. Really? } (1... c5) *";
    let tree: Tree = analyse(old, &[]).parse().unwrap();
    let moves: Vec<_> = tree.walk().filter_map(|step| Some(&tree[step.as_move()?])).collect();
    assert_eq!(moves.iter().map(|node| node.san()).collect::<Vec<_>>(), ["e4", "Nf3", "e5"]);
    assert!(moves.iter().all(|node| node.nags.is_empty() && !comments(node).contains("best")));
    assert_eq!(moves[2].comments[0].split_whitespace().collect::<Vec<_>>(), ["Hm.", "Really?"]);

    let study = analyse(&case("lichess-study.pgn"), &[]);
    assert!(main_line(&study)[1].nags.is_empty() && !study.contains("c5 was best"), "{study}");
    // Somebody has worked on the engine's line, so it stays.
    assert!(study.contains("{ a; b (c }") && study.matches("[%clk").count() == 2, "{study}");
}

#[test]
fn a_persons_sign_and_words_outlast_our_verdict() {
    let annotated = analyse(&case("two-verdicts.pgn"), &[]);
    let blunder = &main_line(&annotated)[5];
    assert!(blunder.nags == [4] && comments(blunder).contains("sign was \"?!\""), "{annotated}");
    assert_eq!(analyse(&annotated, &[]), annotated);

    // A sign that a mark took over or displaced comes back when the mark goes.
    let marked = "1. e4 $4 { [%eval -9.00] } { Blunder. d4 was best. } { The annotator's sign was \"!\". } \
        { [%review better=d2d4] } (1. d4) e5 $2 { [%eval 9.00] } { Mistake. c5 was best. } \
        { [%review better=c7c5 own-sign] } 2. Nf3? { Mistake. f4 was best. } *";
    let annotated = analyse(marked, &[]);
    let moves = main_line(&annotated);
    assert_eq!(moves.iter().map(|node| &node.nags[..]).collect::<Vec<_>>(), [[1], [2], [2]]);
    assert!(annotated.contains("(1. d4)") && annotated.contains("{ Mistake. f4 was best. }"));
    assert_eq!(annotated.matches("was").count(), 1, "{annotated}");
}

#[test]
fn a_mate_that_is_allowed_or_lost_is_marked_and_named() {
    let moves = main_line(&analyse(&case("missed-mate.pgn"), &[]));
    for (node, words) in
        [(&moves[9], "a5 allows mate in 2."), (&moves[10], "a3 misses mate in 2. Qxf7+")]
    {
        assert!(node.nags.len() == 1 && comments(node).contains(words), "{node:?}");
    }
    let game = json("[FEN \"6k1/5ppp/8/8/8/8/1Q3PPP/RR4K1 w - - 0 1\"]\n\n1. Qxg7+ *");
    let sacrifice = &game["moves"][0];
    assert!(
        sacrifice["mark"].is_string() && sacrifice["why"] == "Qxg7+ misses mate in 1.",
        "{game}"
    );
}

#[test]
fn a_comment_says_what_the_lines_show() {
    for (fen, mv, why) in [
        (
            "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3",
            "Ng5",
            "leaves the knight on g5 hanging",
        ),
        (
            "r1bqkbnr/pppp1ppp/2n5/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 2 3",
            "Qxe5+",
            "gives up a queen for a pawn",
        ),
        (
            "4k3/ppp2ppp/8/3n4/4P3/2P5/PP3PPP/4KB2 w - - 0 1",
            "h3",
            "misses the capture of the knight on d5",
        ),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 1", "h3", "misses a fork of king and rook"),
        (
            "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 1",
            "h6",
            "allows Nc7+, a fork of king and rook",
        ),
        ("6k1/pp3ppp/2n1n3/8/3P4/8/PPNN1PPP/6K1 w - - 0 1", "h3", "misses a fork of two knights"),
    ] {
        let game = json(&format!("[FEN \"{fen}\"]\n\n{mv} *"));
        assert_eq!(game["moves"][0]["why"], format!("{mv} {why}."), "{game}");
    }
    // One pawn that is lost by force is no positional fault.
    let fen = "r1bqk2r/1pp2ppp/p1np1n2/2b1p1N1/2B1P3/2PP4/PP3PPP/RNBQ1RK1 b kq - 1 7";
    let game = json(&format!("[FEN \"{fen}\"]\n\n7... Be6 8. Nxe6 fxe6 9. Bxe6 *"));
    assert_eq!(game["moves"][0]["cause"], "allowed-tactic", "{game}");
    // A piece behind the king is skewered, and not forked.
    let game = json("[FEN \"8/pp6/8/3k2q1/8/8/PP6/1KR5 w - - 0 1\"]\n\n1. a3 *");
    assert!(!game["moves"][0]["why"].to_string().contains("fork"), "{game}");
}

/// White's winning chances by a printed score, in percent, unless it is a mate.
fn chances(node: &Node, clear_lead: f64) -> Option<f64> {
    let pawns: f64 = comments(node).split_once("[%eval ")?.1.split_once(']')?.0.parse().ok()?;
    Some(100.0 / (1.0 + (-pawns / clear_lead).exp()))
}

#[test]
fn marks_follow_from_the_printed_scores() {
    let (moves, mut marks) = (main_line(&analyse(&case("unmarked-drop.pgn"), &[])), 0);
    for pair in moves.windows(2) {
        let [Some(before), Some(after)] = [0, 1].map(|it| chances(&pair[it], 2.715_856)) else {
            continue;
        };
        let nags: &[u16] = match pair[1].side().pick(before - after, after - before) {
            15.0.. => &[4],
            10.0.. => &[2],
            5.0.. => &[6],
            _ => &[],
        };
        assert_eq!(pair[1].nags, nags, "{pair:?}");
        marks += nags.len();
    }
    assert!(marks >= 8);
}

const SCHACHEN: &str = "[FEN \"1k2/pppp/4/4/PPPP/1K2 w c2 QBP/bpp RNNRPPBP/brnqprpn -/- 0 1\"]\n\n\
    1. c3-c4,B@f2 f6-f5,P@e5 2. f3-f4,Q@f3 e5-e4,P@d4 3. d3xe4,P@d3 f5xe4,B@d5 4. d3xe4,N@e2 d4-d3,R@d4 \
    5. Ne2xd4,R@c3 Bd5xc4,Q@e7 6. Nd4xe6,P@d4 Qe7xe6,N@c7 7. f4-f5,P@g5 Qe6xe4,P@e6 8. f5xe6,R@e5+ Nc7xe6 1-0";

#[test]
fn in_schachen_lines_go_on_and_each_swing_is_accounted_for() {
    let tree: Tree = analyse(SCHACHEN, &["--nodes", "300"]).parse().unwrap();
    let (moves, mut swings): (Vec<_>, _) = (tree.main_line().map(|id| &tree[id]).collect(), 0);
    for pair in moves.windows(2) {
        if let [Some(before), Some(after)] = [0, 1].map(|it| chances(pair[it], 4.0))
            && (before - after).abs() > 10.0
        {
            assert!(!pair[1].nags.is_empty() || comments(pair[1]).contains("swings"), "{pair:?}");
            swings += 1;
        }
    }
    let length = |first: NodeId| {
        std::iter::successors(Some(first), |&id| tree[id].children().first().copied()).count()
    };
    let lines: Vec<_> = moves
        .iter()
        .filter_map(|node| tree[node.parent()?].children().get(1).copied())
        .map(length)
        .collect();
    assert!(swings >= 2 && !lines.is_empty() && lines.iter().all(|&plies| plies >= 3), "{tree}");
}

#[test]
fn in_schachen_a_win_that_is_not_proven_is_put_in_words() {
    let fen = "1k2/pp2/4/QRRB/PPPP/1KB1 w c2 NNP/ppp PPP/ppp -/qrrbbnn 0 30";
    let annotated = analyse(&format!("[FEN \"{fen}\"]\n\n30. Qc4-c5 *"), &["--nodes", "20"]);
    let words = "{ [%eval 20.00] } { White wins, unless a hidden tile saves Black. }";
    assert!(annotated.replace('\n', " ").contains(words), "{annotated}");
}

#[test]
fn a_long_game_is_judged_to_its_end() {
    let game = format!("1. e4 e5 {} Qh5 Nc6 Bc4 Nf6 Qxf7# 1-0", "Nf3 Nc6 Ng1 Nb8 ".repeat(50));
    let game: Value = serde_json::from_str(&analyse(&game, &["--json", "--nodes", "30"])).unwrap();
    let moves = game["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[205]["why"]), (207, &"Nf6 allows mate in 1.".into()));
}

#[test]
fn null_moves_get_no_verdict_and_split_the_game() {
    let annotated = analyse("1. e4 -- 2. Bc4 -- 3. Qh5 -- 4. Qxf7# 1-0", &[]);
    assert_eq!(annotated.matches("[%eval").count(), 4);
    assert!(analyse(&annotated, &["--summary"]).contains("1 game"));
}

#[test]
fn too_deep_a_nesting_is_refused_by_its_limit() {
    let game = format!("1. e4 {}{} *", "(1. d4 ".repeat(100_000), ")".repeat(100_000));
    let (code, stdout, stderr) = run_with_input(&["analyse", "-"], &game);
    assert!(code == 1 && stdout.is_empty() && stderr.contains("limit of 1000"), "{stderr}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let game = "[White \"\x1b[2JA\u{9b}\"]\n[Opening \"\x1b]0;x\x07\"]\n\n1. e4 {\x1b[31mred\u{9b}\x7f} e5 2. Qh5 Nc6 3. Qxe5+ *";
    for flags in [&[][..], &["--json"], &["--summary"], &["--summary", "--json"]] {
        let text = analyse(game, flags);
        assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
    }
    let (_, _, stderr) = run_with_input(&["analyse", "-", "--player", "B"], game);
    assert!(stderr.contains("[2JA") && !stderr.contains('\x1b'), "{stderr:?}");
}

#[test]
fn a_file_is_not_annotated_on_to_its_own_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    std::fs::write(&path, SCHOLAR).unwrap();
    let end = std::fs::File::options().append(true).open(&path).unwrap();
    let output = kachel().arg("analyse").arg(&path).stdout(end).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("same file"), "{output:?}");
    assert_eq!(
        (output.status.code(), &*std::fs::read_to_string(&path).unwrap()),
        (Some(1), SCHOLAR)
    );
}
