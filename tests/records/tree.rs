//! The game tree: what is read comes back, and edits keep it sound.

use std::fs;

use kachel::Variant;
use kachel::internals::games::StartOptions;
use kachel::internals::record::AnyGame;
use kachel::pgn::{EditError, GameResult, Games, NodeId, ReadError, Reason, Step, Tree};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::common::case;

fn trees(name: &str) -> Vec<Tree> {
    Games::new(fs::File::open(case(name)).unwrap()).map(Result::unwrap).collect()
}

/// All after the tags, on one line.
fn moves_of(tree: &Tree) -> String {
    tree.to_string().split_once("]\n\n").unwrap().1.trim_end().replace('\n', " ")
}

fn rewritten(text: &str) -> String {
    let tree: Tree = text.parse().unwrap();
    assert_eq!(moves_of(&tree.to_string().parse().unwrap()), moves_of(&tree));
    moves_of(&tree)
}

fn reason(text: &str) -> Reason {
    match text.parse::<Tree>() {
        Err(ReadError::Game { fault, .. }) => fault.reason,
        other => panic!("{:?}", other.map(|_| ())),
    }
}

#[test]
fn each_sign_is_its_nag() {
    assert_eq!(
        moves_of(&trees("glued-signs.pgn")[0]),
        "1. e4 $16 e5 $13 2. Nf3 $18 Nc6 $10 3. Bb5 $5 $14 a6 $16 4. Ba4 $3 Nf6 $6 5. O-O $7 \
         Be7 $16 6. Re1 $18 1-0"
    );
    for (signs, nags) in
        [("+", ""), ("+=", " $10"), ("+-", " $18"), ("++−", " $18"), ("+! N", " $1 $146")]
    {
        assert_eq!(rewritten(&format!("e4 f5 Qh5{signs}")), format!("1. e4 f5 2. Qh5+{nags} *"));
    }
    assert_eq!(rewritten("e4 [11]↑↑ d4 [7] ↓!?"), "1. e4 [11]↑ $36 2. d4 [7]↓ $5 *");
}

#[test]
fn comments_and_tags_stay_where_they_were() {
    for name in ["comment-places.pgn", "repeated-tags.pgn"] {
        let text = fs::read_to_string(case(name)).unwrap().replace("\r\n", "\n");
        let written: String = trees(name).iter().map(Tree::to_string).collect();
        assert_eq!(
            written.trim_end(),
            text.replace("; last remark", "\n{ last remark}").trim_end()
        );
    }
    assert_eq!(trees("comment-places.pgn")[0].comments_after_game, ["Afterword to game 1"]);
    let mut bare = Games::new(&b"1. e4 1-0 {a}\n\n{b} 1. d4 *"[..]).map(Result::unwrap);
    assert_eq!([(); 2].map(|()| moves_of(&bare.next().unwrap())), ["1. e4 1-0 {a}", "{b} 1. d4 *"]);
    let mut twice: Tree = "[Event \"a\"] [Event \"b\"] [Site \"c\"] e4".parse().unwrap();
    twice.tags.push("Event", "d");
    twice[NodeId::ROOT].comments.push("see\n\n[Event \"e\"]\n".into());
    assert_eq!(twice.to_string().parse::<Tree>().unwrap().tags.len(), 5);
    let text = "{a} 1. e4 $1 {b} {} ({c} 1. d4 {d} 1... d5) {e} (1. e4 c5) {f} 1... e5 * {g}";
    assert_eq!(rewritten(text), text);
    assert_eq!(rewritten("e4 ;a } b\ne5 {\u{1b}[2J}"), "1. e4 ;a } b 1... e5 { [2J} *");
}

#[test]
fn the_files_of_other_programs_come_back() {
    for (name, moves) in [("club.pgn", 42), ("chessbase.pgn", 11), ("lichess-study.pgn", 13)] {
        let tree = trees(name).remove(0);
        assert_eq!(
            (tree.walk().filter_map(Step::as_move).count(), tree.warnings()),
            (moves, &[][..])
        );
        assert_eq!(tree.to_string().parse(), Ok(tree));
    }
    let intro = " Intro\n\n  indented line\n- item\n1. first point\n%percent\n# hash ";
    assert_eq!(trees("lichess-study.pgn")[0][NodeId::ROOT].comments[0], intro);
}

#[test]
fn a_variation_that_cannot_be_played_is_kept_as_a_comment() {
    for (text, kept, warnings) in [
        ("e4 (d4 d4 2. c4 (2. Nf3) e6) e5", "1. e4 (1. d4 {d4 2. c4 (2. Nf3) e6}) 1... e5 *", 1),
        ("e4 (see game 12) e5 (=)", "1. e4 {(see game 12)} 1... e5 {(=)} *", 1),
        ("(1. d4) e4 (d4 1-0) ({a})", "{(1. d4)} 1. e4 (1. d4 {1-0}) {a} *", 0),
    ] {
        assert_eq!(rewritten(text), kept);
        assert_eq!(text.parse::<Tree>().unwrap().warnings().len(), warnings);
    }
}

#[test]
fn lines_are_added_promoted_and_deleted() {
    let mut tree: Tree = "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *".parse().unwrap();
    let e4 = tree.at_path(&[0]).unwrap();
    let alapin = tree.play_line(e4, ["c7c5", "c3"]).unwrap();
    let french = tree.play(e4, "e6").unwrap();
    assert_eq!((tree.path(alapin), tree.play(e4, "e7e6")), (vec![0, 1, 1], Ok(french)));
    assert!(tree.play_line(french, ["d4", "d4"]).is_err() && tree[french].children().is_empty());
    tree.promote(french).unwrap();
    assert_eq!(moves_of(&tree), "1. e4 e5 (1... e6) (1... c5 2. Nf3 (2. c3)) 2. Nf3 *");
    tree.make_main_line(alapin).unwrap();
    assert!(tree.is_main_line(alapin) && !tree.is_main_line(french));
    assert_eq!(moves_of(&tree), "1. e4 c5 (1... e5 2. Nf3) (1... e6) 2. c3 (2. Nf3) *");
    tree.delete(tree[alapin].parent().unwrap()).unwrap();
    assert_eq!(moves_of(&tree), "1. e4 e5 (1... e6) 2. Nf3 *");
    assert_eq!(tree.play(alapin, "d5"), Err(EditError::NoSuchMove));
    assert_eq!(tree.fen(french), "rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
}

#[test]
fn the_start_is_written_whatever_the_tags_say() {
    let mut tree: Tree = "1. a3 (1. b3 a6) h6".parse().unwrap();
    let start = |fen| AnyGame::parse(Variant::Chess, fen, false).unwrap().position;
    assert!(tree.set_start(&start("4k3/7p/8/8/8/8/PP6/4K3 w - - 0 9")).is_err());
    tree.set_start(&start("4k3/p6p/8/8/8/8/PP6/4K3 w - - 0 9")).unwrap();
    tree.tags.set("Variant", "schachen");
    let read: Tree = tree.to_string().parse().unwrap();
    assert_eq!(read.start_fen(), tree.start_fen());
    assert_eq!(moves_of(&read), "9. a3 (9. b3 a6) 9... h6 *");
}

#[test]
fn a_tree_has_limits_of_depth_and_size() {
    let nested = |depth| format!("e4 {}{}", "(1. d4\n".repeat(depth), ")".repeat(depth));
    assert_eq!(reason(&nested(1_000_000)), Reason::TooDeep);
    assert_eq!(reason(&format!("e4 {}", "$1$1\n".repeat(1_000_001))), Reason::TooLarge);
    let mut tree = Tree::new(Variant::Chess);
    let mut line = NodeId::ROOT;
    for pair in
        [["Nc3", "Nf3"], ["Nc6", "Nf6"], ["Nc3", "Ng1"], ["Nc6", "Ng8"]].iter().cycle().take(1000)
    {
        tree.play(line, pair[0]).unwrap();
        line = tree.play(line, pair[1]).unwrap();
    }
    tree.play(line, "e4").unwrap();
    assert_eq!(tree.play(line, "d4"), Err(EditError::TooDeep));
    assert_eq!(moves_of(&tree.to_string().parse().unwrap()), moves_of(&tree));
    let longest: Tree = "Nf3 Nf6 Ng1 Ng8\n".repeat(5000).parse().unwrap();
    assert_eq!(longest.clone().main_line().count(), 20_000);
}

fn random_texts(rng: &mut Xoshiro256PlusPlus, pieces: &[&str]) -> Vec<String> {
    let count = [0, 0, 0, 1, 1, 2].choose(rng).unwrap();
    let mut text = || (0..rng.random_range(0..12)).map(|_| *pieces.choose(rng).unwrap()).collect();
    (0..*count).map(|_| text()).collect()
}

fn random_tree(variant: Variant, rng: &mut Xoshiro256PlusPlus) -> Tree {
    const WORDS: [&str; 16] = [
        " ",
        "1. e4",
        "(",
        ")",
        "1-0",
        "%",
        ";",
        "$1",
        "\"",
        "\\",
        "]",
        "[%clk 0:01]",
        "é↑",
        "{",
        "#",
        "\n",
    ];
    let options = StartOptions {
        chess960: false,
        gap_start: *[7, 11].choose(rng).unwrap(),
        deal: rng.random(),
    };
    // The tags of the start are part of any tree that was read.
    let mut tree: Tree =
        Tree::of_game(&AnyGame::new(variant, options)).to_string().parse().unwrap();
    for name in ["White", "Annotator", "Annotator"] {
        for value in random_texts(rng, &WORDS[..15]) {
            tree.tags.push(name, &value);
        }
    }
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..rng.random_range(0..60) {
        let parent = if rng.random_bool(0.7) { nodes.last() } else { nodes.choose(rng) };
        let (parent, game) = parent.map(|&id| (id, tree.game_at(id))).unwrap();
        let mv = game.legal_moves().choose(rng).filter(|_| rng.random_bool(0.97)).cloned();
        nodes.extend(tree.add_variation(parent, [mv.unwrap_or("--".into())]));
    }
    let _ = tree.make_main_line(*nodes.choose(rng).unwrap());
    let _ = tree.delete(*nodes.choose(rng).unwrap());
    for id in nodes {
        let is_variation = tree.get(id).is_some() && tree.path(id).last() > Some(&0);
        let Some(node) = tree.get_mut(id) else { continue };
        node.nags.extend(rng.random_bool(0.3).then(|| rng.random_range(0..256)));
        node.comments = random_texts(rng, &WORDS);
        if is_variation {
            node.comments_before = random_texts(rng, &WORDS);
            node.comments_after_variation = random_texts(rng, &WORDS);
        }
    }
    tree.set_result(*[GameResult::Draw, GameResult::Unfinished].choose(rng).unwrap());
    [tree.comments_before_tags, tree.comments_after_result, tree.comments_after_game] =
        [(); 3].map(|()| random_texts(rng, &WORDS));
    tree
}

#[test]
fn random_annotated_trees_of_every_variant_come_back() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for &variant in Variant::ALL.iter().cycle().take(300) {
        let tree = random_tree(variant, &mut rng);
        let text = tree.to_string();
        let read: Vec<_> = Games::new(text.as_bytes()).collect();
        assert!(read == [Ok(tree)], "{text}\n{read:?}");
    }
}
