//! Schachen's hidden tiles: taking them out of a game, and dealing them again. Other games have
//! none, and pass through unchanged.

use rand::seq::SliceRandom;

use crate::board::{Color, Piece};
use crate::games::Rules;
use crate::games::schachen::{LOOSE_KINDS, Schachen, Tile};
use crate::record::{AnyGame, TypedGame};
use crate::web::view::scene::Audience;

/// The game, if it has hidden tiles.
const fn dealt(game: &AnyGame) -> Option<&TypedGame<Schachen>> {
    match game {
        AnyGame::Chess(_) | AnyGame::SlidingGap(_) => None,
        AnyGame::Schachen(game) => Some(game),
    }
}

/// The game with only the tiles that `audience` has seen: a player's first hand and their draws.
pub fn hide(game: &AnyGame, audience: Audience) -> AnyGame {
    let Some(game) = dealt(game) else { return game.clone() };
    with_tiles(game, |owner| {
        let mut tiles = first_tiles(game, owner);
        let known = match audience {
            Audience::Anyone => tiles.len(),
            _ if audience == Audience::Player(owner) => {
                tiles.len() - game.position().stock(owner).deck.size() as usize
            }
            _ => 0,
        };
        tiles[known..].fill(None);
        tiles
    })
}

/// The game with each hidden tile dealt at random, in a way that fits the drops.
pub fn fill(seen: &AnyGame) -> AnyGame {
    let Some(seen) = dealt(seen) else { return seen.clone() };
    with_tiles(seen, |owner| deal_to(seen, owner))
}

/// `original` as far as `seen` goes, if `seen` is that game with both hands hidden.
pub fn take_from(original: &AnyGame, seen: &AnyGame) -> Option<AnyGame> {
    let part = original.first(seen.plies());
    let is_same =
        part.moves() == seen.moves() && hide(&part, Audience::Both).start_fen() == seen.start_fen();
    is_same.then_some(part)
}

/// The player whose view the game is, if it shows just one hand.
pub fn only_viewer(seen: &AnyGame) -> Option<Color> {
    let seen = dealt(seen)?;
    let is_hidden = |owner| seen.start().stock(owner).hand.count(None) > 0;
    Color::ALL.into_iter().find(|&owner| !is_hidden(owner) && is_hidden(!owner))
}

/// A player's hand, deck and lost tiles, if the game has any.
pub fn piles(game: &AnyGame, owner: Color) -> Option<[Vec<Tile>; 3]> {
    let stock = dealt(game)?.position().stock(owner);
    Some([
        stock.hand.tiles().collect(),
        stock.drawing_order().collect(),
        stock.lost.tiles().collect(),
    ])
}

/// A field of a position's text: White's pile, then Black's.
pub fn piles_text(pile: impl Fn(Color) -> Vec<Tile>) -> String {
    let text = |owner| {
        let letter = |tile: Tile| tile.map_or('?', |kind| Piece::new(owner, kind).letter());
        let letters: String = pile(owner).into_iter().map(letter).collect();
        if letters.is_empty() { "-".into() } else { letters }
    };
    Color::ALL.map(text).join("/")
}

/// A player's first hand, and then their deck from the top.
fn first_tiles(game: &TypedGame<Schachen>, owner: Color) -> Vec<Tile> {
    let stock = game.start().stock(owner);
    stock.hand.tiles().chain(stock.drawing_order()).collect()
}

/// The same moves from a start with other hands and decks, in the order of [`first_tiles`].
fn with_tiles(game: &TypedGame<Schachen>, tiles: impl Fn(Color) -> Vec<Tile>) -> AnyGame {
    let tiles = Color::ALL.map(tiles);
    let split = |owner: Color| {
        tiles[owner.index()].split_at(game.start().stock(owner).hand.size() as usize)
    };
    let mut fields: Vec<_> = game.start().fen().split(' ').map(str::to_owned).collect();
    fields[3] = piles_text(|owner| split(owner).0.into());
    fields[4] = piles_text(|owner| split(owner).1.into());
    let start = Schachen::parse(&fields.join(" "), false).expect("the tiles still add up").position;
    game.replayed_from(&start, game.moves().len()).into()
}

fn deal_to(seen: &TypedGame<Schachen>, owner: Color) -> Vec<Tile> {
    let (stock, table) = (seen.start().stock(owner), seen.start().table());
    let mut tiles = first_tiles(seen, owner);
    let copies = |kind| std::iter::repeat_n(kind, stock.unseen(table, owner, kind) as usize);
    let mut unseen: Vec<_> = LOOSE_KINDS.into_iter().flat_map(copies).collect();

    let mut draws = 0..tiles.len();
    let mut hand: Vec<_> = draws.by_ref().take(stock.hand.size() as usize).collect();
    let own_turns = seen.history().filter(|(position, _)| position.side_to_move() == owner);
    for kind in own_turns.filter_map(|(_, mv)| Some(mv.drop?.kind)) {
        let held = |tile: Tile| hand.iter().position(|&index| tiles[index] == tile);
        let Some(place) = held(Some(kind)).or_else(|| held(None)) else { break };
        if tiles[hand.remove(place)].replace(kind).is_none()
            && let Some(used) = unseen.iter().position(|&it| it == kind)
        {
            unseen.remove(used);
        }
        hand.extend(draws.next());
    }
    unseen.shuffle(&mut rand::rng());
    tiles.into_iter().map(|tile| tile.or_else(|| unseen.pop())).collect()
}
