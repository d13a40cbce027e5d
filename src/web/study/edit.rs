//! The changes that the player makes to a game's tree.

use serde::Deserialize;

use super::{address, comments};
use crate::record::pgn::{GameResult, NodeId, Tree};
use crate::web::Refusal;

/// The tags that the page offers. None of them decides how the moves are read.
const EDITABLE_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
const MAX_NAGS: usize = 32;

/// Each is made at one move.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// Adds a reply.
    Play(String),
    Promote,
    MakeMainLine,
    Delete,
    /// Their numbers, with blanks between them.
    Nags(String),
    /// The rings and the arrows, with commas between them: `Rf7,Gf3b3`.
    Shapes(String),
    Comment(String),
    CommentBefore(String),
    CommentAfterVariation(String),
    Tag {
        name: String,
        value: String,
    },
}

impl Change {
    /// Gives the address of the move to show next. A tree that `is_closed` keeps its last move.
    pub fn apply(&self, tree: &mut Tree, at: &str, is_closed: bool) -> Result<String, Refusal> {
        let mut id = address::find(tree, at)?;
        match self {
            Self::Play(text) if is_closed && id == tree.end() => id = play_past_end(tree, text)?,
            Self::Play(text) => id = tree.play(id, text)?,
            Self::Promote => tree.promote(id)?,
            Self::MakeMainLine => tree.make_main_line(id)?,
            Self::Delete => {
                let parent = tree[id].parent().unwrap_or(id);
                tree.delete(std::mem::replace(&mut id, parent))?;
            }
            Self::Nags(numbers) => {
                let nags = numbers.split_whitespace().take(MAX_NAGS).map(str::parse);
                tree[id].nags = nags.collect::<Result<_, _>>().map_err(|_| "A NAG is a number.")?;
            }
            Self::Shapes(shapes) => set_shapes(&mut tree[id].comments, shapes)?,
            Self::Comment(words) => comments::set_words(&mut tree[id].comments, words),
            Self::CommentBefore(words) => comments::set_words(&mut tree[id].comments_before, words),
            Self::CommentAfterVariation(words) => {
                comments::set_words(&mut tree[id].comments_after_variation, words);
            }
            Self::Tag { name, value } => set_tag(tree, name, value.trim())?,
        }
        Ok(address::of(tree, id))
    }
}

/// PGN has no variation after the last move, so this one repeats that move.
fn play_past_end(tree: &mut Tree, text: &str) -> Result<NodeId, Refusal> {
    let (end, last) = (tree.end(), tree[tree.end()].uci().to_owned());
    let Some(parent) = tree[end].parent() else { return Ok(tree.play(end, text)?) };
    let repeated = address::replies(tree, parent, &last).nth(1);
    let san = tree[end].san().to_owned();
    let repeated = repeated.map_or_else(|| tree.add_variation(parent, [san]), Ok)?;
    Ok(tree.play(repeated, text)?)
}

fn set_shapes(comments: &mut Vec<String>, shapes: &str) -> Result<(), Refusal> {
    if !shapes.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == ',') {
        return Err("A shape is a colour's letter and one or two squares.".into());
    }
    for (name, is_ring) in [("csl", true), ("cal", false)] {
        let of_kind = |shape: &&str| !shape.is_empty() && (shape.len() <= "Rf7".len()) == is_ring;
        let found: Vec<_> = shapes.split(',').filter(of_kind).collect();
        comments::set_command(comments, name, &found.join(","));
    }
    Ok(())
}

fn set_tag(tree: &mut Tree, name: &str, value: &str) -> Result<(), Refusal> {
    match name {
        "Result" if value == "0-0" => tree.set_result(GameResult::DoubleForfeit),
        "Result" => tree.set_result(GameResult::parse(value).ok_or("That is no result.")?),
        _ if !EDITABLE_TAGS.contains(&name) => return Err("That tag cannot be changed.".into()),
        "Date" if value.is_empty() => tree.tags.set(name, "????.??.??"),
        _ => tree.tags.set(name, if value.is_empty() { "?" } else { value }),
    }
    Ok(())
}
