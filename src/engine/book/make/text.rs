//! Writes weighted moves in the text format.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt::Write;

use super::tally::Weighted;
use crate::games::Rules;

type Entry<G> = Weighted<(G, <G as Rules>::Move)>;

/// Each position is reached by one shortest line. Any other line ends where it transposes to it.
pub fn write<G: Rules>(entries: &[Entry<G>]) -> String {
    let mut by_position: HashMap<u64, Vec<&Entry<G>>> = HashMap::new();
    for entry in entries {
        by_position.entry(entry.entry.0.key()).or_default().push(entry);
    }
    let mut text = format!("# Openings for {}, written by kachel book make.\n", G::VARIANT);
    let mut reached = HashSet::new();
    // Games from other positions, and rare ways into a common position, need a start of their own.
    for (start, _) in entries.iter().map(|it| &it.entry) {
        if !reached.insert(start.key()) {
            continue;
        }
        let (mut lines, mut pending) =
            (Vec::new(), VecDeque::from([(start.clone(), String::new())]));
        while let Some((position, before)) = pending.pop_front() {
            for Weighted { entry: (_, mv), games, weight } in &by_position[&position.key()] {
                let number = position
                    .side_to_move()
                    .pick(format!(" {}.", position.move_number()), String::new());
                let (line, after) = (
                    format!("{before}{number} {}({weight})", position.san(*mv)),
                    position.play(*mv),
                );
                if by_position.contains_key(&after.key()) && reached.insert(after.key()) {
                    pending.push_back((after, line));
                } else {
                    lines.push((line, games));
                }
            }
        }
        lines.sort_unstable();
        let _ = writeln!(text, "\nstart {}", start.fen());
        for (line, &games) in lines {
            let _ = writeln!(text, "{games} game{} |{line}", if games == 1 { "" } else { "s" });
        }
    }
    text
}
