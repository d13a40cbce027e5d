//! PGN, EPD, books and tablebases.

use std::fs;
use std::path::Path;

use kachel::internals::engine::book::{Polyglot, read_lines};
use kachel::internals::engine::syzygy::Syzygy;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::perft::Suite;
use kachel::internals::record::pgn::{self, GameResult, Node, Reader, Record, Step, Tree, Wanted};
use kachel::internals::record::{Lines, OpeningFile, TypedGame};
use kachel::{Variant, with_rules};

use crate::accepted;

/// Runs `read` on a file of this name and content, in a folder of its own.
fn with_file(name: &str, content: &[u8], read: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join(name);
    fs::write(&path, content).expect("a temporary file");
    read(&path);
}

pub fn pgn(data: &[u8]) {
    let [whole, main_lines, results] =
        [Wanted::Everything, Wanted::Games, Wanted::Results].map(|wanted| {
            let mut reader = Reader::of(wanted, Lines::new(data, Path::new("input")));
            std::iter::from_fn(|| accepted(reader.next_game())?).collect::<Vec<_>>()
        });
    let outline = |game: &Record| (game.line, game.tags.clone(), game.result);
    assert!(whole.iter().map(outline).eq(main_lines.iter().map(outline)));
    assert!(
        whole.iter().zip(&main_lines).all(|(one, other)| one.moves.iter().eq(other.moves.iter()))
    );
    if whole.iter().all(|game| game.fault.is_none()) {
        assert!(whole.iter().map(outline).eq(results.iter().map(outline)));
    }
    for record in &whole {
        if let Some(tree) = accepted(record.variant(None).and_then(|variant| record.tree(variant)))
        {
            rewrite_tree(&tree);
            with_rules!(tree.variant(), G => rewrite::<G>(record));
        }
    }
}

/// Writing may add tags and blank out control characters. It changes no move, and only once.
fn rewrite_tree(tree: &Tree) {
    let text = tree.to_string();
    let again: Tree = text.parse().expect(&text);
    let shape = |tree: &Tree| {
        let nodes = tree.walk().filter_map(Step::as_move).map(|id| &tree[id]);
        let node = |it: &Node| (it.uci().to_owned(), it.ply(), it.nags.clone(), it.comments.len());
        (tree.start_fen(), tree.result(), nodes.map(node).collect::<Vec<_>>())
    };
    assert_eq!(shape(&again), shape(tree), "{text}");
    assert_eq!(again.to_string(), text);
}

/// A game that was read is written so that it reads the same, whatever its tags hold.
fn rewrite<G: Rules>(record: &Record) {
    let Some(game) = accepted(record.play::<G>()) else { return };
    let comments: Vec<_> = record.tags.iter().map(|(_, value)| value.to_owned()).collect();
    let text = pgn::write(&game, &record.tags, &comments, GameResult::Unfinished);
    let again = pgn::read_one(&text).expect(&text);
    assert_eq!(again.variant(None), Ok(G::VARIANT), "{text}");
    let again = again.play::<G>().expect(&text);
    assert_eq!((again.start(), again.moves()), (game.start(), game.moves()), "{text}");
}

/// As a perft suite, and as a match's openings.
pub fn epd(data: &[u8]) {
    with_file("input.epd", data, |path| {
        for &variant in Variant::ALL {
            with_rules!(variant, G => read_epd::<G>(path));
        }
    });
}

fn read_epd<G: Rules>(path: &Path) {
    let mut suite = Suite::open(path, false).expect("the file exists");
    while let Some(Some(case)) = accepted(suite.next_case::<G>()) {
        assert!(accepted(case).is_none_or(|case| !case.counts.is_empty()));
    }
    if let Some(openings) = accepted(OpeningFile::<G>::read(path, false)) {
        assert!(openings.get(usize::MAX).position().has_legal_move());
    }
}

/// The format of the built-in books.
pub fn book_lines(data: &[u8]) {
    for line in accepted(read_lines::<Chess>(data)).unwrap_or_default() {
        assert_eq!(line.weights.len(), line.game.moves().len());
    }
    for line in accepted(read_lines::<Gap>(data)).unwrap_or_default() {
        assert_eq!(line.weights.len(), line.game.moves().len());
    }
}

/// Follows the book's first moves from the start.
pub fn polyglot(data: &[u8]) {
    with_file("input.bin", data, |path| {
        let Some(book) = accepted(Polyglot::open(path)) else { return };
        let mut game = TypedGame::new(Chess::start(StartOptions::default()));
        while let Some(first) = book.moves(&game).first().filter(|_| game.moves().len() < 30) {
            game.play_uci(&first.uci).expect("a book gives only legal moves");
        }
    });
}

/// As each of a few small tables, with pawns and without.
pub fn tablebases(data: &[u8]) {
    const TABLES: [(&str, &str); 3] = [
        ("KRvK", "8/8/8/3k4/8/8/8/R3K3 w"),
        ("KPvK", "8/8/8/3k4/8/8/4P3/4K3 w"),
        ("KNNvK", "8/8/8/3k4/8/8/8/NN2K3 w"),
    ];
    // One byte says where the distances' file begins, in steps of 16 bytes.
    let Some((&split, files)) = data.split_first() else { return };
    let (results, distances) = files.split_at(files.len().min(16 * usize::from(split)));
    for (name, fen) in TABLES {
        with_file(&format!("{name}.rtbw"), results, |path| {
            if !distances.is_empty() {
                fs::write(path.with_extension("rtbz"), distances).expect("a temporary file");
            }
            let folder = path.parent().expect("the temporary folder");
            let Some(tables) = accepted(Syzygy::open(folder)) else { return };
            let position = Chess::parse(fen, false).expect("a legal position").position;
            for mv in position.legal_moves() {
                std::hint::black_box(tables.probe_dtz(&position.play(mv)));
            }
        });
    }
}
