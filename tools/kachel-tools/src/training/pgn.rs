//! Kachel's own games from PGN, as OpenBench and `kachel match` write them: the comment after a
//! move starts with the mover's score and depth, such as `+0.25/12`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bzip2::read::MultiBzDecoder;
use kachel::internals::board::Color;
use kachel::internals::engine::{Facts, Playable};
use kachel::internals::record::pgn::{GameResult, Games, Tree};
use kachel::internals::search::score::MAX_EVALUATION;

use super::playout::MATE;
use super::shard::Record;

pub fn read<G: Playable>(path: &Path) -> Result<Vec<Record<G>>> {
    let read = || match path.extension() {
        Some(extension) if extension == "bz2" => decode(MultiBzDecoder::new(File::open(path)?)),
        _ => decode(File::open(path)?),
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn decode<G: Playable>(text: impl Read) -> Result<Vec<Record<G>>> {
    let games = Games::new(text).with_variant(G::VARIANT);
    games
        .filter_map(|tree| tree.map_err(Into::into).and_then(|it| record(&it)).transpose())
        .collect()
}

/// None for a game with no result.
fn record<G: Playable>(tree: &Tree) -> Result<Option<Record<G>>> {
    ensure!(tree.variant() == G::VARIANT, "it has a game of {}", tree.variant());
    let white_half_points = match tree.result() {
        GameResult::Win(Color::White) => 2,
        GameResult::Draw => 1,
        GameResult::Win(Color::Black) => 0,
        GameResult::DoubleForfeit | GameResult::Unfinished => return Ok(None),
    };
    let start = G::parse(&tree.start_fen(), true)?.position;
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for node in tree.main_line().map(|id| &tree[id]) {
        let mv = position.parse_san(node.san())?;
        let score = node.comments.first().and_then(|comment| search_score(comment, &position));
        moves.push((mv, score.map(|score| position.side_to_move().pick(score, -score))));
        position = position.play(mv);
    }
    Ok(Some(Record { start, moves, white_half_points }))
}

/// A comment has the score that users see. This is the search's own, which is on another scale.
fn search_score<G: Playable>(comment: &str, position: &G) -> Option<i32> {
    let (shown, _depth) = comment.trim_start().split_once('/')?;
    let sign = if shown.starts_with('-') { -1 } else { 1 };
    if shown.contains('M') {
        return Some(sign * MATE);
    }
    let pawns: f64 = shown.parse().ok()?;
    if 100.0 * pawns.abs() > MAX_EVALUATION.into() {
        return Some(sign * MATE);
    }
    let score = pawns * Facts::of(G::VARIANT).wdl.pawn(position.material());
    Some((score.round() as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use kachel::Variant;
    use kachel::internals::games::chess::Chess;
    use kachel::internals::search::Score;

    use super::*;

    /// OpenBench's compact form, its verbose one, and a game that was broken off.
    const GAMES: &str = "\
        [Result \"0-1\"]\n[ScaleFactor \"1.0\"]\n\n\
        f3 {book} e5 {+1.00/9} g4 {-0.50/8} Qh4# {+M1/5} 0-1\n\n\
        [Result \"1/2-1/2\"]\n[FEN \"r3k3/8/8/8/8/8/4P3/4K2R w Kq - 0 1\"]\n[SetUp \"1\"]\n\n\
        O-O {+210.00/3 0.001s, n=812, sd=4} O-O-O {unknown} 1/2-1/2\n\n\
        [Result \"*\"]\n\ne4 {+0.30/9} *\n";

    #[test]
    fn a_compressed_file_gives_the_scores_of_the_search_for_white() {
        let mut file = tempfile::Builder::new().suffix(".pgn.bz2").tempfile().unwrap();
        let mut encoder = bzip2::write::BzEncoder::new(&mut file, bzip2::Compression::fast());
        encoder.write_all(GAMES.as_bytes()).unwrap();
        encoder.finish().unwrap();
        let [lost, drawn] = &read::<Chess>(file.path()).unwrap()[..] else { panic!("two games") };
        assert_eq!([lost.white_half_points, drawn.white_half_points], [0, 1]);

        let scores = |game: &Record<Chess>| game.moves.iter().map(|ply| ply.1).collect::<Vec<_>>();
        assert_eq!(scores(drawn), [Some(MATE), None]);
        let [None, Some(first), Some(second), Some(mate)] = scores(lost)[..] else { panic!() };
        assert_eq!(mate, -MATE);
        for (score, centipawns) in [(first, -100), (second, -50)] {
            let (shown, _) = Facts::of(Variant::Chess).wdl.interpret(Score::Centipawns(score), 78);
            assert!(matches!(shown, Score::Centipawns(it) if it.abs_diff(centipawns) <= 1));
        }
    }

    #[test]
    fn an_illegal_move_or_another_variant_is_named() {
        let error = |text: &str| decode::<Chess>(text.as_bytes()).unwrap_err().to_string();
        assert!(error(&GAMES.replace("g4", "g5")).contains("game 1"));
        assert!(error("[Variant \"sliding-gap\"]\n\n1. d4 1-0").contains("sliding-gap"));
    }
}
