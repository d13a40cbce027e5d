//! From saved games to positions with the points to expect in them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kachel::internals::engine::Playable;
use kachel::internals::games::{Hidden, Searchable};
use rayon::prelude::*;

use super::pgn;
use super::shard::{self, Record};
use super::target::Target;

/// Evaluations do not see the half-move clock, which the score of such a position reflects.
const MAX_CLOCK: u32 = 60;
/// Where something is hidden: how long a view lasts, on average.
const PLIES_PER_VIEW: u64 = 3;

/// What is known of a position, for its side to move.
#[derive(Clone, Copy)]
pub struct Label {
    pub score: i16,
    pub half_points: u8,
    /// The points to learn to expect.
    pub target: f32,
}

/// Which games to read, and what to learn from them.
pub struct Source {
    pub folders: Vec<PathBuf>,
    pub target: Target,
}

/// Whether a position is out of check, and its `best` move, if known, is no capture or promotion.
pub fn is_quiet<G: Searchable>(position: &G, best: Option<G::Move>) -> bool {
    let parts = best.map(|mv| position.parts(mv));
    !position.in_check()
        && parts.is_none_or(|it| it.captured.is_none() && it.promotions[0].is_none())
}

impl<G: Searchable> Record<G> {
    /// Visits the positions to learn from: as a rule the quiet ones, since tactics are the search's
    /// business. Each is seen as in a search: by either player, with what it knew a few plies ago.
    fn for_each_sample(&self, target: &Target, mut visit: impl FnMut(&G, Label)) {
        let mut position = self.start.clone();
        let mut view = position.seen_by(position.side_to_move());
        let targets = target.points(self.moves.iter().map(|ply| ply.1), self.white_half_points);
        for (&(mv, score), points) in self.moves.iter().zip(targets) {
            let side = position.side_to_move();
            if !G::Hidden::EXISTS || position.key().is_multiple_of(PLIES_PER_VIEW) {
                view = position.seen_by(side);
            }
            let is_wanted =
                is_quiet(&position, Some(mv)) || target.captures && !position.in_check();
            if let Some(score) = score
                && is_wanted
                && position.halfmove_clock() <= MAX_CLOCK
            {
                let half_points = side.pick(self.white_half_points, 2 - self.white_half_points);
                let score = side.pick(score, -score) as i16;
                visit(&view, Label { score, half_points, target: side.pick(points, 1.0 - points) });
            }
            (position, view) = (position.play(mv), view.play(mv));
        }
    }
}

/// The samples of one run. Whole games are held out, since a game's positions are much alike.
pub struct Samples<S> {
    pub training: Vec<S>,
    pub validation: Vec<S>,
}

/// Reads all games, holding out one in forty.
pub fn load<G: Playable, S: Send>(
    source: &Source,
    convert: impl Fn(&G, Label) -> S + Sync,
) -> Result<Samples<S>> {
    let mut all = Samples { training: Vec::new(), validation: Vec::new() };
    for folder in &source.folders {
        for paths in game_files(folder)?.chunks(64) {
            let read = paths.par_iter().map(|path| read_samples(path, &source.target, &convert));
            for file in read.collect::<Result<Vec<_>>>()? {
                all.training.extend(file.training);
                all.validation.extend(file.validation);
            }
        }
    }
    ensure!(
        !all.training.is_empty() && !all.validation.is_empty(),
        "the folders hold too few games"
    );
    eprintln!("{} positions to learn from, {} held out", all.training.len(), all.validation.len());
    Ok(all)
}

pub fn game_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let has_games = |path: &PathBuf| {
        let name = path.to_string_lossy().to_lowercase();
        [shard::EXTENSION, ".pgn", ".pgn.bz2"].iter().any(|ending| name.ends_with(ending))
    };
    paths.retain(has_games);
    paths.sort();
    Ok(paths)
}

pub fn read_games<G: Playable>(path: &Path) -> Result<Vec<Record<G>>> {
    if path.extension().is_some_and(|extension| extension == shard::EXTENSION) {
        shard::read(path)
    } else {
        pgn::read(path)
    }
}

fn read_samples<G: Playable, S>(
    path: &Path,
    target: &Target,
    convert: impl Fn(&G, Label) -> S,
) -> Result<Samples<S>> {
    let mut samples = Samples { training: Vec::new(), validation: Vec::new() };
    for (index, record) in read_games(path)?.iter().enumerate() {
        let set = if index % 40 == 0 { &mut samples.validation } else { &mut samples.training };
        record.for_each_sample(target, |position, label| set.push(convert(position, label)));
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use kachel::internals::games::chess::Chess;
    use kachel::internals::games::{Rules, StartOptions};

    use super::*;

    #[test]
    fn only_searched_plies_teach_and_lambda_applies_to_every_ply() {
        let start = Chess::start(StartOptions::default());
        let mut position = start.clone();
        let moves =
            [("e2e4", Some(0)), ("e7e5", None), ("g1f3", Some(30_000))].map(|(text, score)| {
                let mv = position.parse_uci(text).unwrap();
                position = position.play(mv);
                (mv, score)
            });
        let record = Record { start, moves: moves.to_vec(), white_half_points: 2 };
        let (target, mut targets) = (Target { lambda: 0.5, ..Target::default() }, Vec::new());
        record.for_each_sample(&target, |_, label| targets.push(label.target));
        assert_eq!(targets, [0.625, 1.0]);
    }
}
