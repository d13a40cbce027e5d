//! One move of a tree, and what is said of it.

use crate::board::Color;
use crate::games::{MoveError, Rules};
use crate::record::pgn::record::after_pass;
use crate::record::pgn::tokens::NULL_MOVE;

/// The number of a node in its tree. It stays the same through all edits, and is never used again.
///
/// ```
/// use kachel::pgn::{NodeId, Tree};
///
/// let tree: Tree = "1. e4 (1. d4)".parse()?;
/// let d4 = tree[NodeId::ROOT].children()[1];
/// assert_eq!(tree[NodeId::from(u32::from(d4))].san(), "d4");
/// # Ok::<(), kachel::pgn::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The starting position. It has no move, and its comments stand before the first one.
    pub const ROOT: Self = Self(0);

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<u32> for NodeId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl From<NodeId> for u32 {
    fn from(id: NodeId) -> Self {
        id.0
    }
}

/// A move with its NAGs and comments. A comment is the text between its braces, blanks included.
///
/// ```
/// let tree: kachel::pgn::Tree = "1. e4 c5!? {The Sicilian.}".parse()?;
/// let node = &tree[tree.main_line().last().unwrap()];
/// assert_eq!((node.number(), node.san(), node.uci()), (1, "c5", "c7c5"));
/// assert_eq!((node.nags[0], node.comments[0].as_str()), (5, "The Sicilian."));
/// # Ok::<(), kachel::pgn::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Node {
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, 16 is `±`.
    pub nags: Vec<u16>,
    /// The comments after the move.
    pub comments: Vec<String>,
    /// For the first move of a variation: the comments between its `(` and the move.
    pub comments_before: Vec<String>,
    /// For the first move of a variation: the comments after its `)`.
    pub comments_after_variation: Vec<String>,
    pub(super) parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
    san: Box<str>,
    uci: Box<str>,
    number: u32,
    side: Color,
    ply: u32,
}

impl Node {
    pub(super) fn root<G: Rules>(start: &G) -> Self {
        Self {
            nags: Vec::new(),
            comments: Vec::new(),
            comments_before: Vec::new(),
            comments_after_variation: Vec::new(),
            parent: None,
            children: Vec::new(),
            san: Box::default(),
            uci: Box::default(),
            number: start.move_number(),
            side: start.side_to_move(),
            ply: 0,
        }
    }

    /// The node of a move or a null move in `position`, and the position after it.
    pub(super) fn of_move<G: Rules>(
        ply: usize,
        position: &G,
        mv: Option<G::Move>,
    ) -> Result<(Self, G), MoveError> {
        let (san, uci, after) = match mv {
            Some(mv) => (position.san(mv).into(), position.uci(mv).into(), position.play(mv)),
            None => (NULL_MOVE.into(), "0000".into(), after_pass(position)?),
        };
        Ok((Self { san, uci, ply: ply as u32, ..Self::root(position) }, after))
    }

    /// Takes the move of a node that was made from another start.
    pub(super) fn take_move_of(&mut self, other: Self) {
        (self.san, self.uci, self.number, self.side) =
            (other.san, other.uci, other.number, other.side);
    }

    /// The move as a record has it. A null move is `--`, and the root has an empty text.
    pub fn san(&self) -> &str {
        &self.san
    }

    /// The move as UCI text. A null move is `0000`.
    pub fn uci(&self) -> &str {
        &self.uci
    }

    /// Whether the move only passes the turn.
    pub fn is_null(&self) -> bool {
        self.san() == NULL_MOVE
    }

    /// The move's number: 12 for both `12. e4` and `12... e5`.
    pub const fn number(&self) -> u32 {
        self.number
    }

    /// The side that makes the move.
    pub const fn side(&self) -> Color {
        self.side
    }

    /// How many moves lead here from the start, this one included.
    pub const fn ply(&self) -> usize {
        self.ply as usize
    }

    /// The move before. The root has none.
    pub const fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The replies. The first goes on with the line, and the others begin variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    pub(super) fn content(&self) -> impl PartialEq {
        let comments = [&self.comments_before, &self.comments, &self.comments_after_variation];
        (&self.uci, self.ply, self.children.len(), &self.nags, comments)
    }
}
