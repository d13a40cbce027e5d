//! Ways through a tree, and the addresses of its nodes.

use std::iter;

use super::{NodeId, Tree};

/// What comes next in the order in which PGN has the moves. [`Tree::walk`] gives these.
///
/// ```
/// use kachel::pgn::{Step, Tree};
///
/// let tree: Tree = "1. e4 (1. d4 d5) e5".parse()?;
/// let words = tree.walk().map(|step| match step {
///     Step::Move(id) => tree[id].san(),
///     Step::Open(_) => "(",
///     Step::Close(_) => ")",
/// });
/// assert_eq!(words.collect::<Vec<_>>(), ["e4", "(", "d4", "d5", ")", "e5"]);
/// # Ok::<(), kachel::pgn::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move.
    Move(NodeId),
    /// The start of the variation whose first move this is.
    Open(NodeId),
    /// The end of the variation whose first move this is.
    Close(NodeId),
}

impl Step {
    /// The node, if the step is a move.
    pub const fn as_move(self) -> Option<NodeId> {
        match self {
            Self::Move(id) => Some(id),
            Self::Open(_) | Self::Close(_) => None,
        }
    }
}

enum Pending {
    Step(Step),
    RepliesTo(NodeId),
}

impl Tree {
    /// Every move, with the starts and ends of the variations, as they are written.
    pub fn walk(&self) -> impl Iterator<Item = Step> {
        let mut pending = vec![Pending::RepliesTo(NodeId::ROOT)];
        iter::from_fn(move || {
            loop {
                let replies = match pending.pop()? {
                    Pending::Step(step) => return Some(step),
                    Pending::RepliesTo(id) => self[id].children(),
                };
                let Some((&main, variations)) = replies.split_first() else { continue };
                pending.push(Pending::RepliesTo(main));
                for &first in variations.iter().rev() {
                    pending.extend([
                        Pending::Step(Step::Close(first)),
                        Pending::RepliesTo(first),
                        Pending::Step(Step::Move(first)),
                        Pending::Step(Step::Open(first)),
                    ]);
                }
                return Some(Step::Move(main));
            }
        })
    }

    /// The moves of the game itself.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(NodeId::ROOT), |&id| self[id].children().first().copied()).skip(1)
    }

    /// The last move of the main line, or the root if there is none.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The moves from the start up to this one.
    pub fn line_to(&self, id: NodeId) -> Vec<NodeId> {
        let back = iter::successors(Some(id), |&id| self[id].parent());
        let mut line: Vec<_> = back.take_while(|&id| id != NodeId::ROOT).collect();
        line.reverse();
        line
    }

    /// Whether a node is in no variation.
    pub fn is_main_line(&self, id: NodeId) -> bool {
        self.nesting(id) == 0
    }

    /// How many variations are open at a node.
    pub(super) fn nesting(&self, id: NodeId) -> usize {
        self.path(id).into_iter().filter(|&place| place > 0).count()
    }

    /// For each move up to this one, its place among its parent's children. Unlike a [`NodeId`],
    /// this address still holds after the tree is written and read again.
    pub fn path(&self, id: NodeId) -> Vec<usize> {
        self.line_to(id).into_iter().map(|id| self.place(id)).collect()
    }

    /// The node that [`Self::path`] gave this address.
    pub fn at_path(&self, path: &[usize]) -> Option<NodeId> {
        path.iter().try_fold(NodeId::ROOT, |id, &place| self[id].children().get(place).copied())
    }

    /// A node's place among its parent's children.
    pub(super) fn place(&self, id: NodeId) -> usize {
        let siblings = self[id].parent().map_or(&[][..], |parent| self[parent].children());
        siblings.iter().position(|&sibling| sibling == id).unwrap_or_default()
    }
}
