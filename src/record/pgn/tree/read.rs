//! Makes a tree of the words of a record.

use super::{Node, NodeId, Tree};
use crate::games::{MoveError, Rules, Variant};
use crate::record::pgn::fault::{MAX_MOVES, MAX_NESTING};
use crate::record::pgn::record::{Annotation, AnnotationKind, fault_at, read_move};
use crate::record::pgn::{Fault, GameResult, Reason, Record, signs};
use crate::record::{AnyGame, MAX_PLIES, TypedGame};

const MAX_WARNINGS: usize = 10;

impl Record {
    /// All that was read of the game. A fault in a variation is only a warning: from there on, the
    /// variation is kept as a comment.
    pub fn tree(&self, variant: Variant) -> Result<Tree, Fault> {
        with_rules!(variant, G => self.typed_tree::<G>())
    }

    fn typed_tree<G: Rules>(&self) -> Result<Tree, Fault>
    where
        AnyGame: From<TypedGame<G>>,
    {
        let start = self.start::<G>()?;
        let tree = Tree {
            tags: self.tags.clone(),
            comments_before_tags: self.comments_before_tags.clone(),
            comments_after_result: self.comments_after_result.clone(),
            comments_after_game: self.comments_after_game.clone(),
            result: (self.result.or_else(|| GameResult::of_tags(&self.tags)))
                .unwrap_or(GameResult::Unfinished),
            warnings: self.doubt.iter().cloned().collect(),
            ..Tree::starting_as(&TypedGame::new(start.clone()).into())
        };
        let line = Line::after(NodeId::ROOT, start);
        let mut builder = Builder { tree, line, outer: Vec::new() };
        let mut annotations = self.annotations.iter().peekable();
        for (plies, (text, line)) in self.moves.iter().enumerate() {
            while let Some((text, it)) = annotations.next_if(|(_, it)| it.plies as usize <= plies) {
                builder.annotate(text, it)?;
            }
            builder.play(text, line)?;
        }
        annotations.try_for_each(|(text, it)| builder.annotate(text, it))?;
        Ok(builder.tree)
    }
}

/// The main line or a variation, while it is read.
struct Line<G> {
    /// The last move, or the node that the line branches from.
    last: NodeId,
    position: G,
    /// The line's first move, and the position before its last.
    moves: Option<(NodeId, G)>,
    /// The variation that was closed since the last move.
    closed: Option<NodeId>,
    /// What a variation says before its first move.
    comments: Vec<String>,
    nags: Vec<u16>,
    /// The words of a variation from where it cannot be played, and how many `(` in them are open.
    unread: Option<(String, usize)>,
}

impl<G> Line<G> {
    fn after(last: NodeId, position: G) -> Self {
        let (comments, nags) = (Vec::new(), Vec::new());
        Self { last, position, moves: None, closed: None, comments, nags, unread: None }
    }
}

struct Builder<G> {
    tree: Tree,
    line: Line<G>,
    /// The lines that the open variations branch from.
    outer: Vec<Line<G>>,
}

impl<G: Rules> Builder<G> {
    fn play(&mut self, text: &str, line: usize) -> Result<(), Fault> {
        let Line { last, position, .. } = &self.line;
        let ply = self.tree[*last].ply() + 1;
        let mv = if ply > MAX_PLIES {
            Err(MoveError::GameTooLong(MAX_PLIES))
        } else {
            read_move(position, text)
        };
        match mv.and_then(|mv| Node::of_move(ply, position, mv)) {
            Ok(_) if self.tree.moves == MAX_MOVES => {
                return Err(Fault::in_line(line, Reason::TooLarge));
            }
            Ok((node, after)) => self.advance(node, after),
            Err(error) if self.outer.is_empty() => {
                return Err(fault_at(line, position, error.into()));
            }
            Err(error) => {
                let warning = fault_at(line, position, Reason::BadVariation(error));
                let warnings = &mut self.tree.warnings;
                warnings.extend((warnings.len() < MAX_WARNINGS).then_some(warning));
                self.line.unread = Some((text.into(), 0));
            }
        }
        Ok(())
    }

    fn advance(&mut self, mut node: Node, after: G) {
        let line = &mut self.line;
        node.comments_before = std::mem::take(&mut line.comments);
        node.nags = std::mem::take(&mut line.nags);
        line.last = self.tree.attach(line.last, node);
        let first = line.moves.as_ref().map_or(line.last, |(first, _)| *first);
        line.moves = Some((first, std::mem::replace(&mut line.position, after)));
        line.closed = None;
    }

    fn annotate(&mut self, text: &str, annotation: Annotation) -> Result<(), Fault> {
        use AnnotationKind::{Close, Comment, Move, Nag, Number, Open, Signs};
        let Annotation { kind, line, .. } = annotation;
        if let Some((words, depth)) = &mut self.line.unread
            && (kind != Close || *depth > 0)
        {
            *depth = *depth + usize::from(kind == Open) - usize::from(kind == Close);
            let clings = words.is_empty() || words.ends_with('(') || matches!(kind, Close | Signs);
            words.extend([if clings { "" } else { " " }, text]);
            return Ok(());
        }
        match kind {
            Comment => self.comments().push(text.into()),
            Nag => match text[1..].parse() {
                Ok(nag) => self.nags().push(nag),
                Err(_) => self.comments().push(text.into()),
            },
            Signs if self.is_before_variation() && text == "=" => {
                self.line.unread = Some((text.into(), 0)); // `(=)` offers a draw.
            }
            Signs => {
                let (nags, unknown) = signs::nags(text, self.line.position.in_check());
                self.nags().extend(nags);
                self.comments().extend((!unknown.is_empty()).then_some(unknown));
            }
            Open if self.outer.len() == MAX_NESTING => {
                return Err(Fault::in_line(line, Reason::TooDeep));
            }
            Open => self.open(),
            Move => self.play(text, line)?,
            Close => self.close(),
            Number => {}
        }
        Ok(())
    }

    fn open(&mut self) {
        let Line { last, position, moves, .. } = &self.line;
        let variation = match (moves, self.tree[*last].parent()) {
            (Some((_, before)), Some(parent)) => Line::after(parent, before.clone()),
            // There is no move yet that it could stand in for.
            _ => Line { unread: Some((String::new(), 0)), ..Line::after(*last, position.clone()) },
        };
        self.outer.push(std::mem::replace(&mut self.line, variation));
    }

    fn close(&mut self) {
        let unread = self.line.unread.take().map(|(words, _)| words);
        if self.line.moves.is_some() {
            self.comments().extend(unread.clone());
        }
        let Some(outer) = self.outer.pop() else { return };
        let Line { moves, comments, nags, .. } = std::mem::replace(&mut self.line, outer);
        if let Some((first, _)) = moves {
            self.line.closed = Some(first);
        } else {
            self.nags().extend(nags);
            self.comments().extend(comments.into_iter().chain(unread.map(|it| format!("({it})"))));
        }
    }

    /// Whether a variation is open, and has no move yet.
    const fn is_before_variation(&self) -> bool {
        self.line.moves.is_none() && !self.outer.is_empty()
    }

    /// Where a comment goes that comes now.
    fn comments(&mut self) -> &mut Vec<String> {
        match self.line.closed {
            _ if self.is_before_variation() => &mut self.line.comments,
            Some(first) => &mut self.tree[first].comments_after_variation,
            None => &mut self.tree[self.line.last].comments,
        }
    }

    fn nags(&mut self) -> &mut Vec<u16> {
        if self.is_before_variation() {
            &mut self.line.nags
        } else {
            &mut self.tree[self.line.last].nags
        }
    }
}
