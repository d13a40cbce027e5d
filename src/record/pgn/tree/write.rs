//! Writes a tree as PGN that reads back the same.

use std::fmt;

use super::{Node, NodeId, Step, Tree};
use crate::board::Color;
use crate::games::Rules;
use crate::record::pgn::start::describe_start;
use crate::record::pgn::tags::is_event;
use crate::record::pgn::writer::{Paragraph, tag_line};
use crate::record::pgn::{GameResult, Record, Tags, tokens};

/// The game as PGN, with a blank line after it. Control characters become blanks.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_comments(f, &self.comments_before_tags)?;
        let tags = with_game!(&self.start, game => self.whole_tags(game.start()));
        let mut tags: Vec<_> = tags.iter().collect();
        if let Some(first) = tags.iter().position(|(name, _)| is_event(name)) {
            tags[first..].sort_by_key(|(name, _)| !is_event(name));
        }
        tags.into_iter().try_for_each(|(name, value)| f.write_str(&tag_line(name, value)))?;
        write!(f, "\n{}\n\n", self.move_section())?;
        write_comments(f, &self.comments_after_game)
    }
}

fn write_comments(f: &mut fmt::Formatter<'_>, comments: &[String]) -> fmt::Result {
    comments.iter().try_for_each(|comment| write!(f, "{}\n\n", enclosed(comment).trim_end()))
}

impl Tree {
    /// Adds the tags that writing would add, so that any which are set later come after them.
    pub(crate) fn complete_tags(&mut self) {
        self.tags = with_game!(&self.start, game => self.whole_tags(game.start()));
    }

    /// The tags as they are, and those without which the game could not be read.
    fn whole_tags<G: Rules>(&self, start: &G) -> Tags {
        let mut stated = Record { tags: self.tags.clone(), ..Record::default() };
        let is_stated =
            stated.variant(None) == Ok(G::VARIANT) && stated.start::<G>().as_ref() == Ok(start);
        let mut needed = Tags::default();
        describe_start(start, &mut needed);
        let tags = &mut stated.tags;
        if tags.get("Result").is_none() || self.result == GameResult::DoubleForfeit {
            tags.set("Result", self.result.word());
        }
        if !is_stated || tags.get("FEN").is_none() && !needed.is_empty() {
            for name in ["Variant", "SetUp", "FEN"] {
                match needed.get(name) {
                    Some(value) => tags.set(name, value),
                    None => tags.remove(name),
                }
            }
        } else if let Some(variant) =
            needed.get("Variant").filter(|_| tags.get("Variant").is_none())
        {
            tags.push("Variant", variant);
        }
        stated.tags
    }

    fn move_section(&self) -> String {
        let mut text =
            MoveText { paragraph: Paragraph::default(), opens: false, needs_number: true };
        text.annotations(&self[NodeId::ROOT]);
        for step in self.walk() {
            match step {
                Step::Open(_) => (text.opens, text.needs_number) = (true, true),
                Step::Move(id) => {
                    let (node, is_variation) = (&self[id], text.opens);
                    text.comments(&node.comments_before);
                    text.mv(node);
                    text.annotations(node);
                    // It has been promoted since it got these.
                    text.comments(if is_variation { &[] } else { &node.comments_after_variation });
                }
                Step::Close(first) => {
                    text.paragraph.close_variation();
                    text.needs_number = true;
                    text.comments(&self[first].comments_after_variation);
                }
            }
        }
        text.word(self.result.word());
        text.comments(&self.comments_after_result);
        text.paragraph.text.trim_end().into()
    }
}

struct MoveText {
    paragraph: Paragraph,
    /// Whether the next word is the first of a variation.
    opens: bool,
    needs_number: bool,
}

impl MoveText {
    fn word(&mut self, word: &str) {
        if std::mem::take(&mut self.opens) {
            self.paragraph.push(&format!("({word}"));
        } else {
            self.paragraph.push(word);
        }
    }

    /// A number clings to its move, since a line that starts with `1.` would look like a new game.
    fn mv(&mut self, node: &Node) {
        let (number, san) = (node.number(), node.san());
        match (node.side(), std::mem::take(&mut self.needs_number)) {
            (Color::White, _) => self.word(&format!("{number}. {san}")),
            (Color::Black, true) => self.word(&format!("{number}... {san}")),
            (Color::Black, false) => self.word(san),
        }
    }

    fn annotations(&mut self, node: &Node) {
        node.nags.iter().for_each(|nag| self.word(&format!("${nag}")));
        self.comments(&node.comments);
    }

    /// They are not wrapped, so that they stay as they were typed.
    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.word(&enclosed(comment));
            self.needs_number = true;
        }
    }
}

/// A comment in braces. Those cannot hold a `}`, so one line with it goes after a `;`.
fn enclosed(comment: &str) -> String {
    let is_unsafe = |symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t');
    let text = comment.replace("\r\n", "\n").replace(is_unsafe, " ");
    if text.contains('}') && !text.contains('\n') {
        return format!(";{text}\n");
    }
    let (text, mut braced) = (text.replace('}', ")"), String::from("{"));
    // A line that is a tag would end the comment, and begin a game. Joined to the line before, it
    // could make a tag of that one, so then no line may begin with a bracket.
    let has_bracket = |line: &str| line.trim_start().starts_with('[');
    let is_tag = |line: &str| has_bracket(line) && tokens::tag(line.trim_start()).is_some();
    let has_tag = text.split('\n').skip(1).any(is_tag);
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 && has_tag && has_bracket(line) {
            braced.truncate(braced.trim_end().len());
            braced.push(' ');
        } else if index > 0 {
            braced.push('\n');
        }
        braced.push_str(line);
    }
    braced + "}"
}
