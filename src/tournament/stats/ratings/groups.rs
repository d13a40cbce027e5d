//! Which players can be compared.
//!
//! Draw an arrow from each player to all against whom they scored anything. Two ratings have a
//! finite difference only if arrows lead both ways between them: the groups are the graph's
//! strongly connected components.

use super::crosstable::Pairing;

/// Two or more players, and their games among themselves.
#[derive(Default)]
pub struct RatingGroup {
    /// In rising order. The pairings name a player by the place in this list.
    pub players: Vec<usize>,
    pub pairings: Vec<Pairing>,
}

pub struct Partition {
    /// The largest first.
    pub groups: Vec<RatingGroup>,
    /// Whether no chain of games at all joins some of the groups.
    pub has_strangers: bool,
}

impl Partition {
    pub fn new(players: usize, mut pairings: Vec<Pairing>) -> Self {
        let component = components(players, &pairings, false);
        let mut groups: Vec<_> = (0..players).map(|_| RatingGroup::default()).collect();
        let mut places = Vec::new();
        for (player, &component) in component.iter().enumerate() {
            places.push(groups[component].players.len() as u32);
            groups[component].players.push(player);
        }
        let island = components(players, &pairings, true);
        // The list shrinks as the groups' lists grow, so that memory holds it only once.
        while let Some((who, games)) = pairings.pop() {
            let [one, other] = who.map(|player| player as usize);
            if component[one] == component[other] {
                groups[component[one]].pairings.push(([places[one], places[other]], games));
            }
            if pairings.len().is_multiple_of(1 << 16) {
                pairings.shrink_to_fit();
            }
        }
        groups.retain(|group| group.players.len() > 1);
        groups.sort_by_key(|group| std::cmp::Reverse(group.players.len()));
        let has_strangers =
            groups.iter().any(|g| island[g.players[0]] != island[groups[0].players[0]]);
        Self { groups, has_strangers }
    }
}

/// For each player, one member of their component, by Kosaraju's algorithm.
fn components(players: usize, pairings: &[Pairing], counts_losses: bool) -> Vec<usize> {
    let arrows = |is_backward: bool| {
        let mut arrows = vec![Vec::new(); players];
        for &([one, other], games) in pairings {
            for (from, to, games) in [(one, other, games), (other, one, games.reversed())] {
                if counts_losses || games.points() > 0.0 {
                    let (from, to) = if is_backward { (to, from) } else { (from, to) };
                    arrows[from as usize].push(to);
                }
            }
        }
        arrows
    };
    let (mut forward, mut is_seen, mut finished) =
        (arrows(false), vec![false; players], Vec::new());
    for root in 0..players {
        walk(root, &mut forward, &mut is_seen, |player| finished.push(player));
    }
    drop(forward);
    let (mut backward, mut component) = (arrows(true), vec![0; players]);
    is_seen.fill(false);
    for root in finished.into_iter().rev() {
        walk(root, &mut backward, &mut is_seen, |player| component[player] = root);
    }
    component
}

/// Depth first, using up the arrows. A player is finished after all whom they lead to.
fn walk(root: usize, arrows: &mut [Vec<u32>], is_seen: &mut [bool], mut finish: impl FnMut(usize)) {
    let mut path = Vec::from_iter((!std::mem::replace(&mut is_seen[root], true)).then_some(root));
    while let Some(&player) = path.last() {
        match arrows[player].pop().map(|next| next as usize) {
            Some(next) if std::mem::replace(&mut is_seen[next], true) => {}
            Some(next) => path.push(next),
            None => {
                finish(player);
                path.pop();
            }
        }
    }
}
