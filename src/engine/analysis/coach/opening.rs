//! The name under which a game's opening is counted.

use crate::board::Color;
use crate::games::{Variant, excerpt};
use crate::record::pgn::Tree;

/// With no tag, the first moves name the opening: few enough that games share them.
const PLIES: usize = 4;
const MOST_BYTES: usize = 26;

pub fn name(tree: &Tree) -> String {
    let tag = |name| tree.tags.get(name).map(str::trim).filter(|it| !["", "?", "-"].contains(it));
    // "Sicilian Defense: Najdorf Variation" counts with the other Sicilians.
    let family = tag("Opening").and_then(|name| name.split(':').next());
    let name = family.or_else(|| tag("ECO")).map_or_else(|| first_moves(tree), excerpt);
    if tree.variant() == Variant::Chess { name } else { format!("{}: {name}", tree.variant()) }
}

fn first_moves(tree: &Tree) -> String {
    if tree.variant() == Variant::Chess && tree.start_fen() != Tree::new(Variant::Chess).start_fen()
    {
        return "Another starting position".into();
    }
    let mut text = String::new();
    for node in tree.main_line().take(PLIES).map(|id| &tree[id]) {
        let mv = if node.side() == Color::White {
            super::moment::numbered(node)
        } else {
            node.san().into()
        };
        if !text.is_empty() && text.len() + mv.len() >= MOST_BYTES {
            break;
        }
        text.extend([if text.is_empty() { "" } else { " " }, &mv]);
    }
    if text.is_empty() { "No moves".into() } else { text }
}
