//! Adding, promoting and deleting moves.

use super::{Node, NodeId, Tree};
use crate::games::{MoveError, Rules};
use crate::record::pgn::fault::{MAX_MOVES, MAX_NESTING};
use crate::record::pgn::record::read_move;
use crate::record::pgn::tokens::plain_move;
use crate::record::{MAX_PLIES, TypedGame};

/// Why a tree was left as it was.
///
/// ```
/// use kachel::Variant;
/// use kachel::pgn::{EditError, NodeId, Tree};
///
/// let mut tree = Tree::new(Variant::Chess);
/// assert!(matches!(tree.play(NodeId::ROOT, "e5"), Err(EditError::Move(_))));
/// assert_eq!(tree.delete(NodeId::ROOT), Err(EditError::NoSuchMove));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A move cannot be read or played.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The node was deleted, or never was a move of this tree.
    #[error("the game has no such move")]
    NoSuchMove,
    /// Variations would be nested more than 1,000 deep.
    #[error("the variations would be nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// The tree would have more than 250,000 moves.
    #[error("the game would be over the limit of {MAX_MOVES} moves")]
    TooLarge,
}

impl Tree {
    /// The node of a move after `parent`, in UCI text or as a record has it. A new move goes on
    /// with the line if that ends there, and else becomes the last variation.
    pub fn play(&mut self, parent: NodeId, text: &str) -> Result<NodeId, EditError> {
        self.play_line(parent, [text])
    }

    /// As [`Self::play`] for several moves, and gives the last. If one fails, none is added.
    pub fn play_line(
        &mut self,
        parent: NodeId,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<NodeId, EditError> {
        let (mut last, mut nodes) = (parent, self.read_line(parent, moves)?.into_iter().peekable());
        while let Some(known) = nodes.peek().and_then(|node| self.reply(last, node.uci())) {
            last = known;
            nodes.next();
        }
        Ok(self.attach_line(last, nodes.collect())?.last().copied().unwrap_or(last))
    }

    /// Adds moves as a line of their own, even if the first is there already, and gives that first.
    pub fn add_variation(
        &mut self,
        parent: NodeId,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<NodeId, EditError> {
        let nodes = self.read_line(parent, moves)?;
        self.attach_line(parent, nodes)?.first().copied().ok_or(EditError::NoSuchMove)
    }

    /// Adds a variation to a move of the main line. `line` starts at the position before that move,
    /// which saves replaying the game up to there.
    pub(crate) fn branch_off<G: Rules>(
        &mut self,
        played: NodeId,
        line: &TypedGame<G>,
    ) -> Result<(), EditError> {
        let mut parent = self.parent_of(played)?;
        let moves = line.history().map(|(position, mv)| position.uci(mv));
        let nodes = nodes_of(line.start(), self[parent].ply(), moves)?;
        if self.moves + nodes.len() > MAX_MOVES {
            return Err(EditError::TooLarge);
        }
        for node in nodes {
            parent = self.attach(parent, node);
        }
        Ok(())
    }

    /// Moves the variation that holds a move up by one place. The first variation changes places
    /// with the line that it branches from.
    pub fn promote(&mut self, id: NodeId) -> Result<(), EditError> {
        self.parent_of(id)?;
        if let Some(first) = self.line_to(id).into_iter().rfind(|&id| self.place(id) > 0) {
            let (parent, place) = (self.parent_of(first)?, self.place(first));
            self[parent].children.swap(place - 1, place);
        }
        Ok(())
    }

    /// Makes the moves up to this one the main line.
    pub fn make_main_line(&mut self, id: NodeId) -> Result<(), EditError> {
        self.parent_of(id)?;
        for id in self.line_to(id) {
            let (parent, place) = (self.parent_of(id)?, self.place(id));
            self[parent].children[..=place].rotate_right(1);
        }
        Ok(())
    }

    /// Deletes a move and all that follows it. Its first variation, if any, takes its place.
    pub fn delete(&mut self, id: NodeId) -> Result<(), EditError> {
        let parent = self.parent_of(id)?;
        self[parent].children.retain(|&child| child != id);
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            pending
                .extend(self.nodes[id.index()].take().into_iter().flat_map(|node| node.children));
            self.moves -= 1;
        }
        Ok(())
    }

    fn parent_of(&self, id: NodeId) -> Result<NodeId, EditError> {
        self.get(id).and_then(Node::parent).ok_or(EditError::NoSuchMove)
    }

    fn reply(&self, parent: NodeId, uci: &str) -> Option<NodeId> {
        self[parent].children().iter().copied().find(|&child| self[child].uci() == uci)
    }

    /// Nodes that are not yet part of the tree.
    fn read_line(
        &self,
        parent: NodeId,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Node>, EditError> {
        let plies = self.get(parent).ok_or(EditError::NoSuchMove)?.ply();
        with_game!(self.game_at(parent), game => nodes_of(game.position(), plies, moves))
    }

    fn attach_line(
        &mut self,
        mut parent: NodeId,
        nodes: Vec<Node>,
    ) -> Result<Vec<NodeId>, EditError> {
        let branches = !nodes.is_empty() && !self[parent].children().is_empty();
        if self.moves + nodes.len() > MAX_MOVES {
            return Err(EditError::TooLarge);
        } else if branches && self.nesting(parent) >= MAX_NESTING {
            return Err(EditError::TooDeep);
        }
        let attach = |node| {
            parent = self.attach(parent, node);
            parent
        };
        Ok(nodes.into_iter().map(attach).collect())
    }
}

/// The nodes of moves from a position that is `plies` from the start.
fn nodes_of<G: Rules>(
    position: &G,
    plies: usize,
    moves: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<Node>, EditError> {
    let (mut position, mut nodes) = (position.clone(), Vec::new());
    for (text, ply) in moves.into_iter().zip(plies + 1..) {
        if ply > MAX_PLIES {
            return Err(MoveError::GameTooLong(MAX_PLIES).into());
        }
        // UCI text comes first, since `b1c3` could also be read as a bishop's move.
        let text = plain_move(text.as_ref());
        let mv = position.parse_uci(text).map(Some).or_else(|_| read_move(&position, text))?;
        let node;
        (node, position) = Node::of_move(ply, &position, mv)?;
        nodes.push(node);
    }
    Ok(nodes)
}
