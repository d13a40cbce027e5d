//! The game tree: one game of any variant, with its tags, comments, NAGs and variations.
//!
//! The nodes lie in one list and name each other by number, so nothing here recurses.

mod edit;
mod node;
mod positions;
mod read;
mod walk;
mod write;

use std::ops::{Index, IndexMut};

pub use edit::EditError;
pub use node::{Node, NodeId};
pub use walk::Step;

use super::{Fault, GameResult, Tags};
use crate::games::{PositionError, StartOptions, Variant};
use crate::record::{AnyGame, TypedGame, parse_implying_chess960};

/// A game with its tags, comments, NAGs and variations. Every move in it is legal.
///
/// `parse` reads PGN, and `to_string` writes all of it back. A tree holds up to 250,000 moves, in
/// variations that are nested up to 1,000 deep. Methods that return no `Result` or `Option` panic
/// if they are given a node that was deleted.
///
/// ```
/// use kachel::pgn::{NodeId, Tree};
///
/// let mut tree: Tree = "1. e4 {Best by test.} e5 (1... c5!?) *".parse()?;
/// let e4 = tree.play(NodeId::ROOT, "e4")?; // It is there, and is found.
/// let french = tree.play(e4, "e6")?; // It is new, and is added.
/// tree[french].comments.push("Solid.".into());
/// tree.make_main_line(french)?;
///
/// let text = "1. e4 {Best by test.} 1... e6 {Solid.} (1... e5) (1... c5 $5) *";
/// assert!(tree.to_string().contains(text));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    /// Where `Variant`, `FEN` or `Result` is missing, it is added in writing.
    pub tags: Tags,
    /// The comments at the top of a file.
    pub comments_before_tags: Vec<String>,
    /// The comments right after the result.
    pub comments_after_result: Vec<String>,
    /// The comments after those and a blank line, up to the next game.
    pub comments_after_game: Vec<String>,
    /// With no moves.
    start: AnyGame,
    /// By [`NodeId`]. A deleted node leaves a hole, so that the others keep their numbers.
    nodes: Vec<Option<Node>>,
    moves: usize,
    result: GameResult,
    warnings: Vec<Fault>,
}

impl Tree {
    /// A game with no moves, at the variant's usual start.
    pub fn new(variant: Variant) -> Self {
        Self::starting_as(&AnyGame::new(variant, StartOptions::default()))
    }

    /// A game with no moves, from a position.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, PositionError> {
        with_rules!(variant, G => {
            let (parsed, _) = parse_implying_chess960::<G>(fen, false)?;
            Ok(Self::starting_as(&TypedGame::new(parsed.position).into()))
        })
    }

    fn starting_as(game: &AnyGame) -> Self {
        let start = game.first(0);
        Self {
            tags: Tags::default(),
            comments_before_tags: Vec::new(),
            comments_after_result: Vec::new(),
            comments_after_game: Vec::new(),
            nodes: vec![Some(with_game!(&start, game => Node::root(game.start())))],
            start,
            moves: 0,
            result: GameResult::Unfinished,
            warnings: Vec::new(),
        }
    }

    /// The game that is played.
    pub const fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// The position before the first move.
    pub fn start_fen(&self) -> String {
        self.start.start_fen()
    }

    /// The result after the moves; if the text had none there, that of the `Result` tag.
    pub const fn result(&self) -> GameResult {
        self.result
    }

    /// Sets the result, and the `Result` tag with it.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
        self.tags.set("Result", result.word());
    }

    /// What may not have been read as it was meant: the first few such places of the text.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// A node, unless there is none of this number. `tree[id]` panics in that case.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.index())?.as_ref()
    }

    /// A node, to change its comments and NAGs.
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.nodes.get_mut(id.index())?.as_mut()
    }

    /// Adds a move as the last child of its parent.
    fn attach(&mut self, parent: NodeId, mut node: Node) -> NodeId {
        let id = NodeId::from(self.nodes.len() as u32);
        node.parent = Some(parent);
        self[parent].children.push(id);
        self.nodes.push(Some(node));
        self.moves += 1;
        id
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect("a node of this tree")
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.get_mut(id).expect("a node of this tree")
    }
}

/// Trees are equal if they say the same, whatever numbers their nodes have.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn content(tree: &Tree) -> impl PartialEq {
            let comments = [
                &tree.comments_before_tags,
                &tree.comments_after_result,
                &tree.comments_after_game,
            ];
            let moves = tree.walk().filter_map(Step::as_move);
            let nodes = [NodeId::ROOT].into_iter().chain(moves).map(|id| tree[id].content());
            let start = (tree.variant(), tree.start_fen());
            (&tree.tags, comments, start, tree.result, nodes.collect::<Vec<_>>())
        }
        content(self) == content(other)
    }
}

impl Eq for Tree {}
