//! A study as the analysis board shows it: all of its tree, with the verdicts of its review.

use std::collections::HashMap;

use serde::Serialize;

use super::comments;
use super::standing::Standing;
use crate::engine::analysis::{Evaluation, Mark, ReviewedGame, main_games};
use crate::games::{Rules, Variant};
use crate::record::pgn::{Node, NodeId, Step, Tree};
use crate::web::game::info::GameOver;
use crate::web::game::study::Study;
use crate::web::game::{deal, export};
use crate::web::view::moves::Arrow;
use crate::web::view::side::{BySide, Side};

/// How many deals are tried for one that fits every variation.
const DEALS: usize = 50;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StudyView {
    id: String,
    /// Its PGN, while it is not in the library.
    draft: Option<String>,
    variant: Variant,
    /// The tags that a line of its moves is read after.
    start: String,
    /// In place of `start`, if that hides tiles: the same with those dealt at random.
    deal: Option<String>,
    /// The side at the bottom of the board.
    side: Side,
    players: BySide<String>,
    tags: Vec<(String, String)>,
    result: &'static str,
    outcome: Option<GameOver>,
    /// The comments before the game and after it.
    preface: Option<String>,
    afterword: Option<String>,
    /// The start, and then the moves in the order of PGN. A move's first reply goes on with its line.
    nodes: Vec<NodeView>,
    /// If it is reviewed.
    accuracy: Option<BySide<Option<f64>>>,
    /// The address of the move to show, if there is a reason to prefer one.
    at: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
struct NodeView {
    /// Its place in the list. The start has its own.
    parent: usize,
    san: String,
    uci: String,
    number: u32,
    side: Side,
    nags: Vec<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment_before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment_after_variation: Option<String>,
    /// The time that was left, or else the time that the move took.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<String>,
    /// In pawns, or `#` and the moves to mate.
    #[serde(skip_serializing_if = "Option::is_none")]
    eval: Option<String>,
    /// The marked squares and the arrows, with commas between them: `Rf7,Gf3b3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    shapes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<VerdictView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VerdictView {
    #[serde(flatten)]
    standing: Standing,
    fault: Option<Mark>,
    /// A move of the position before, and its UCI text.
    better: Option<(Arrow, String)>,
}

impl StudyView {
    pub fn of(study: &Study) -> Self {
        let tree = study.tree();
        let reviewed = ReviewedGame::read(tree).filter(|it| !it.moves.is_empty());
        let mut verdicts = reviewed.as_ref().map(|it| verdicts(tree, it)).unwrap_or_default();
        let ids: Vec<_> =
            [NodeId::ROOT].into_iter().chain(tree.walk().filter_map(Step::as_move)).collect();
        let places: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
        let node = |&id: &NodeId| {
            let parent = tree[id].parent().map_or(0, |parent| places[&parent]);
            NodeView::of(&tree[id], parent, verdicts.remove(&id))
        };
        let after = [&tree.comments_after_result[..], &tree.comments_after_game].concat();
        Self {
            id: study.save.id.clone(),
            draft: None,
            variant: tree.variant(),
            start: export::start_tags(&tree.game_at(NodeId::ROOT)),
            deal: None,
            side: study.save.side.unwrap_or(Side::White),
            players: export::players(&tree.tags),
            tags: tree.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            result: tree.result().word(),
            outcome: GameOver::of_tree(tree),
            preface: comments::words(&tree.comments_before_tags),
            afterword: comments::words(&after),
            nodes: ids.iter().map(node).collect(),
            accuracy: reviewed
                .map(|it| it.accuracy())
                .map(|it| BySide::from_fn(|side| it.of_side(side))),
            at: None,
        }
    }

    pub fn at(self, address: String) -> Self {
        Self { at: Some(address), ..self }
    }

    pub fn facing(self, side: Side) -> Self {
        Self { side, ..self }
    }

    pub fn unsaved(self, study: &Study) -> Self {
        Self { draft: Some(study.pgn().into()), ..self }
    }

    /// The deal is only for the board. The study's tree goes on hiding the tiles.
    pub fn dealt(self, study: &Study) -> Self {
        let (tree, seen) = (study.tree(), main_games(study.tree()).swap_remove(0));
        if !seen.start_fen().contains('?') {
            return self;
        }
        let mut deals = (0..DEALS).map(|_| deal::fill(&seen));
        let fitting = deals.find(|deal| tree.clone().set_start(deal).is_ok());
        Self { deal: Some(export::start_tags(&fitting.unwrap_or(seen))), ..self }
    }
}

impl NodeView {
    fn of(node: &Node, parent: usize, verdict: Option<VerdictView>) -> Self {
        let all = |name| comments::arguments(&node.comments, name);
        let shapes = all("csl").chain(all("cal")).collect::<Vec<_>>().join(",");
        // A depth may follow. Some programs write centipawns, which look like nothing else.
        let eval = all("eval").next().and_then(|it| it.split(',').next());
        Self {
            parent,
            san: node.san().into(),
            uci: node.uci().into(),
            number: node.number(),
            side: node.side().into(),
            nags: node.nags.clone(),
            comment: comments::words(&node.comments),
            comment_before: comments::words(&node.comments_before),
            comment_after_variation: comments::words(&node.comments_after_variation),
            clock: all("clk").chain(all("emt")).next().map(String::from),
            eval: eval.filter(|it| it.contains(['.', '#'])).map(String::from),
            shapes: Some(shapes).filter(|it| !it.is_empty()),
            verdict,
        }
    }
}

fn verdicts(tree: &Tree, game: &ReviewedGame) -> HashMap<NodeId, VerdictView> {
    let (mut moves, mut found) = (game.moves.iter().enumerate(), HashMap::new());
    for part in main_games(tree) {
        with_game!(part, part => for ((position, _), (index, it)) in part.history().zip(&mut moves) {
            let arrow = |uci: &String| Some((Arrow::of(&position, position.parse_uci(uci).ok()?), uci.clone()));
            let (after, variant) = (it.scores.after, tree.variant());
            let next = game.moves.get(index + 1).map_or(after, |next| next.scores.before);
            let chances = Standing::new(between(after, next), variant).chances;
            let standing = Standing { chances, ..Standing::new(after, variant) };
            let better = it.better.as_ref().and_then(arrow);
            found.insert(it.node, VerdictView { standing, fault: it.scores.mark(), better });
        });
    }
    found
}

/// Where each player sees only their own hand, each is the more hopeful one, and a graph of the
/// mover's view would zigzag. Elsewhere the two views are the same.
fn between(one: Evaluation, other: Evaluation) -> Evaluation {
    match (one, other) {
        (Evaluation::Centipawns(a), Evaluation::Centipawns(b)) => {
            Evaluation::Centipawns(a.midpoint(b))
        }
        (_, mate @ Evaluation::Mate { .. }) | (mate, _) => mate,
    }
}
