//! Which players can be compared.
//!
//! Draw an arrow from each player to all against whom they scored anything. Two ratings have a
//! finite difference only if arrows lead both ways between them: the groups are the graph's
//! strongly connected components. Anchors have arrows to each other, since their differences are given.

use super::crosstable::Pairing;

/// Two or more players, and their games among themselves.
#[derive(Default)]
pub struct RatingGroup {
    /// In rising order. The pairings name a player by the place in this list.
    pub players: Vec<usize>,
    pub pairings: Vec<Pairing>,
}

impl RatingGroup {
    pub fn player_with_most_opponents(&self) -> usize {
        let mut opponents = vec![0; self.players.len()];
        for &player in self.pairings.iter().flat_map(|(who, _)| who) {
            opponents[player as usize] += 1;
        }
        (0..opponents.len()).max_by_key(|&player| opponents[player]).unwrap_or(0)
    }
}

pub struct Partition {
    /// A group that always beat another comes before it. Of those that never met, the larger part
    /// comes first.
    pub groups: Vec<RatingGroup>,
    /// Whether no chain of games at all joins some of the groups.
    pub has_strangers: bool,
}

impl Partition {
    pub fn new(players: usize, mut pairings: Vec<Pairing>, anchors: &[usize]) -> Self {
        let component = components(players, &pairings, anchors, false);
        let mut groups: Vec<_> = (0..players).map(|_| RatingGroup::default()).collect();
        let mut places = Vec::new();
        for (player, &component) in component.iter().enumerate() {
            places.push(groups[component].players.len() as u32);
            groups[component].players.push(player);
        }
        let island = components(players, &pairings, anchors, true);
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
        let mut island_sizes = vec![0; players];
        for &island in &island {
            island_sizes[island] += 1;
        }
        groups.sort_by_key(|group| {
            let island = island[group.players[0]];
            std::cmp::Reverse((island_sizes[island], island))
        });
        let has_strangers =
            groups.iter().any(|g| island[g.players[0]] != island[groups[0].players[0]]);
        Self { groups, has_strangers }
    }
}

/// Each player's component, by Kosaraju's algorithm. Arrows between them lead to higher numbers.
fn components(
    players: usize,
    pairings: &[Pairing],
    anchors: &[usize],
    counts_losses: bool,
) -> Vec<usize> {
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
        for two in anchors.windows(2) {
            arrows[two[0]].push(two[1] as u32);
            arrows[two[1]].push(two[0] as u32);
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
    for (number, root) in finished.into_iter().rev().enumerate() {
        walk(root, &mut backward, &mut is_seen, |player| component[player] = number);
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
