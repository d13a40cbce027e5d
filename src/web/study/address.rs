//! How the page names a move of a tree: by the moves that lead to it, in UCI text.
//!
//! So an address outlasts another window's edits. Where several replies are the same move, each
//! after the first has one more `'`.

use crate::record::pgn::{NodeId, Tree};
use crate::web::Refusal;

/// The replies to `parent` that are this move.
pub fn replies<'a>(tree: &'a Tree, parent: NodeId, uci: &'a str) -> impl Iterator<Item = NodeId> {
    tree[parent].children().iter().copied().filter(move |&id| tree[id].uci() == uci)
}

pub fn of(tree: &Tree, id: NodeId) -> String {
    let word = |id: NodeId| {
        let (parent, uci) = (tree[id].parent().unwrap_or(NodeId::ROOT), tree[id].uci());
        uci.to_owned() + &"'".repeat(replies(tree, parent, uci).take_while(|&it| it != id).count())
    };
    tree.line_to(id).into_iter().map(word).collect::<Vec<_>>().join(" ")
}

pub fn find(tree: &Tree, address: &str) -> Result<NodeId, Refusal> {
    let step = |parent, word: &str| {
        let uci = word.trim_end_matches('\'');
        replies(tree, parent, uci).nth(word.len() - uci.len())
    };
    let found = address.split_whitespace().try_fold(NodeId::ROOT, step);
    Ok(found.ok_or("That move has been deleted in another window.")?)
}
