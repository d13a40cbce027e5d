//! Writes a review's verdicts into a game tree, in place of any that an engine left there before.

use super::comments::{self, ReviewCommand, SIGNS};
use super::review::LIKELY_WIN;
use super::{Accuracy, Evaluation, Mark, MoveScores, Verdict};
use crate::board::{Color, Kind};
use crate::games::{Hidden, Rules, Searchable};
use crate::record::pgn::{Node, NodeId, Tree};
use crate::record::{AnyGame, TypedGame};

/// The game's main line, as the parts between its null moves.
pub fn main_games(tree: &Tree) -> Vec<AnyGame> {
    tree.games_to(tree.main_line().last().unwrap_or(NodeId::ROOT))
}

/// The moves that get a verdict: those of the main line, less its null moves.
pub(super) fn judged_nodes(tree: &Tree) -> Vec<NodeId> {
    tree.main_line().filter(|&id| !tree[id].is_null()).collect()
}

/// Gives each move its score, and each fault its NAG, a comment and the better line. All that a
/// person wrote stays. `verdicts` are those of a review of the tree's [`main_games`].
pub fn annotate(tree: &mut Tree, verdicts: &[Verdict]) {
    tree.complete_tags();
    let accuracy = Accuracy::of(verdicts.iter().map(|verdict| verdict.scores));
    for side in Color::ALL {
        let name = format!("{side}Accuracy");
        match accuracy.of_side(side) {
            Some(percent) => tree.tags.set(&name, format!("{percent:.1}")),
            None => tree.tags.remove(&name),
        }
    }
    let previous = verdicts.iter().map(|verdict| Some(verdict.scores.after));
    let previous = [None].into_iter().chain(previous);
    let mut moves = judged_nodes(tree).into_iter().zip(verdicts).zip(previous);
    for game in main_games(tree) {
        with_game!(game, game => {
            for (ply, ((id, verdict), previous)) in game.history().zip(&mut moves) {
                clear(tree, id);
                write(tree, id, &ply, verdict, previous);
            }
        });
    }
}

/// `previous` is the score after the move before this one.
fn write<G: Searchable>(
    tree: &mut Tree,
    id: NodeId,
    (position, mv): &(G, G::Move),
    verdict: &Verdict,
    previous: Option<Evaluation>,
) {
    let scores = verdict.scores;
    let mut texts = vec![format!("[%eval {}]", scores.after)];
    let is_implied = scores.before == previous.unwrap_or(Evaluation::CHESS_START);
    let before = (!is_implied).then_some(scores.before);
    let mut command = ReviewCommand { before, ..ReviewCommand::default() };
    let mut line = TypedGame::new(position.clone());
    let _ = verdict.best_line.iter().try_for_each(|mv| line.play_uci(mv));
    if let (Some(mark), Some(&better)) = (scores.mark(), line.moves().first()) {
        let cause = verdict.cause.as_ref();
        texts.push(comments::verdict(mark, cause.map(|it| &*it.sentence), &position.san(better)));
        let signs = replace_signs(&mut tree[id], mark);
        let others = signs.iter().filter(|&&nag| nag != mark.nag());
        texts.extend(others.map(|&nag| comments::own_sign(SIGNS[usize::from(nag) - 1])));
        command = ReviewCommand {
            before,
            better: Some(position.uci(better)),
            line: add_line(tree, id, &line),
            theme: cause.map(|it| it.theme),
            is_puzzle: verdict.is_puzzle,
            is_own_sign: signs.contains(&mark.nag()),
        };
    }
    if G::Hidden::EXISTS {
        let dropped = position.parts(*mv).drop.map(|(kind, _)| kind);
        texts.extend(previous.and_then(|previous| explain_swing(previous, &scores, dropped)));
        if let Evaluation::Centipawns(lead) = scores.after
            && lead.abs() == LIKELY_WIN
        {
            texts.push(comments::likely_win(Color::ALL[usize::from(lead < 0)]));
        }
    }
    texts.extend((command != ReviewCommand::default()).then(|| command.to_string()));
    tree[id].comments.extend(texts.into_iter().map(|text| format!(" {text} ")));
}

/// Gives a move the NAG of its mark, and returns the signs that it had.
fn replace_signs(node: &mut Node, mark: Mark) -> Vec<u16> {
    let mut signs: Vec<_> = node.nags.extract_if(.., |nag| (1..=6).contains(nag)).collect();
    signs.sort_unstable();
    signs.dedup();
    node.nags.insert(0, mark.nag());
    signs
}

/// Adds the better line unless a variation starts like it, and returns the plies that it added.
fn add_line<G: Rules>(tree: &mut Tree, played: NodeId, line: &TypedGame<G>) -> usize {
    let (parent, better) = (parent(tree, played), line.start().uci(line.moves()[0]));
    let is_there = tree[parent].children().iter().any(|&child| tree[child].uci() == better);
    if is_there || tree.branch_off(played, line).is_err() { 0 } else { line.moves().len() }
}

/// Where each score is the mover's own view, it may jump with no fault of the move.
fn explain_swing(
    previous: Evaluation,
    scores: &MoveScores,
    dropped: Option<Kind>,
) -> Option<String> {
    let [from, to] = [previous, scores.after].map(|it| it.chances(scores.mover, scores.variant));
    let is_fault = to < from && scores.mark().is_some();
    ((to - from).abs() >= Mark::Mistake.least_loss() && !is_fault)
        .then(|| comments::hidden_tile(scores.mover, dropped.filter(|_| to > from)))
}

/// Takes away what an earlier review gave a move, and gives back the signs that it displaced.
fn clear(tree: &mut Tree, id: NodeId) {
    let Node { comments: texts, .. } = &tree[id];
    if texts.is_empty() {
        return;
    }
    let (played, mover) = (tree[id].san().to_owned(), tree[id].side());
    let command = ReviewCommand::find(texts, mover);
    let has_eval = comments::find_command(texts, "eval").is_some();
    let (node, mut verdicts) = (&mut tree[id], Vec::new());
    for name in ["eval", "review"] {
        comments::remove(&mut node.comments, |text| comments::command_spans(text, name));
    }
    comments::remove(&mut node.comments, |text| {
        let found = comments::old_verdicts(text, &played, has_eval);
        let spans = found.iter().map(|verdict| verdict.span.clone()).collect();
        verdicts.extend(found);
        spans
    });
    if !command.as_ref().is_some_and(|command| command.is_own_sign) {
        let is_named = |mark| verdicts.iter().any(|old| old.mark.is_none_or(|named| named == mark));
        for mark in Mark::ALL.into_iter().filter(|&mark| is_named(mark)) {
            node.nags.retain(|&nag| nag != mark.nag());
        }
    }
    for (nag, sign) in (1..).zip(SIGNS) {
        if comments::remove_sentence(&mut node.comments, &comments::own_sign(sign)) {
            node.nags.insert(0, nag);
        }
    }
    let swings =
        Kind::ALL.map(Some).into_iter().chain([None]).map(|it| comments::hidden_tile(mover, it));
    for sentence in swings.chain(Color::ALL.map(comments::likely_win)) {
        comments::remove_sentence(&mut node.comments, &sentence);
    }
    match command {
        Some(ReviewCommand { better, line, .. }) => {
            remove_line(tree, id, |first, plies| {
                Some(first.uci()) == better.as_deref() && plies == line
            });
        }
        None => {
            // A move has had one verdict for each time that it was analysed, and that is seldom.
            for old in verdicts.iter().take(10) {
                remove_line(tree, id, |first, _| first.san() == old.better);
            }
        }
    }
}

/// Deletes the last variation of a move that `is_engines`, by its first move and its plies, unless
/// somebody has added to it.
fn remove_line(tree: &mut Tree, played: NodeId, is_engines: impl Fn(&Node, usize) -> bool) {
    let is_bare = |node: &Node| {
        let comments = [&node.comments_before, &node.comments, &node.comments_after_variation];
        node.nags.is_empty()
            && node.children().len() <= 1
            && comments.iter().all(|it| it.is_empty())
    };
    let is_removable = |&first: &NodeId| {
        let line = std::iter::successors(Some(&tree[first]), |node| {
            Some(&tree[*node.children().first()?])
        });
        line.clone().all(is_bare) && is_engines(&tree[first], line.count())
    };
    let found = tree[parent(tree, played)].children()[1..].iter().copied().rfind(is_removable);
    if let Some(first) = found {
        tree.delete(first).expect("a variation of this tree");
    }
}

fn parent(tree: &Tree, played: NodeId) -> NodeId {
    tree[played].parent().expect("a move has a position before it")
}
