//! Views, and that the engine knows no more than they show.

use kachel::internals::board::Color;
use kachel::internals::eval::schachen::SchachenEvaluator;
use kachel::internals::games::Hidden;
use kachel::internals::games::Rules;
use kachel::internals::games::schachen::HiddenTiles;
use kachel::internals::games::schachen::{Move, Schachen};
use kachel::internals::record::TypedGame;
use kachel::internals::search::{
    Limits, Report, Request, Score, Searcher, Signals, TranspositionTable,
};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{START, WHITES_VIEW, deal};
use crate::support::{game, position, random_positions};

pub fn search(position: &Schachen, nodes: u64) -> Report<Move> {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let (request, table) = (
        Request::new(TypedGame::new(*position).view(), limits),
        TranspositionTable::new(1).unwrap(),
    );
    let mut searcher = Searcher::<SchachenEvaluator>::default();
    searcher.search(&request, &table, &Signals::default(), &mut |_| {}).best.unwrap()
}

/// Another whole deal that the side to move cannot tell from this one.
fn redealt(whole: &Schachen, random: &mut StdRng) -> Schachen {
    let text = whole.fen();
    let mut fields: Vec<Vec<String>> =
        text.split(' ').map(|field| field.split('/').map(String::from).collect()).collect();
    for owner in Color::ALL {
        let places = if owner == whole.side_to_move() { 4..5 } else { 3..5 };
        let piles = &mut fields[places];
        let mut tiles: Vec<char> =
            piles.iter().flat_map(|pile| pile[owner.index()].chars()).collect();
        tiles.retain(|&tile| tile != '-');
        tiles.shuffle(random);
        for pile in
            piles.iter_mut().map(|pile| &mut pile[owner.index()]).filter(|pile| *pile != "-")
        {
            *pile = tiles.drain(..pile.len()).collect();
        }
    }
    position(&fields.iter().map(|field| field.join("/")).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_view_hides_the_opponents_hand_and_both_decks() {
    let start = position::<Schachen>(START);
    assert_eq!(start.seen_by(Color::White).fen(), WHITES_VIEW);
    assert_eq!(start.seen_by(Color::Black).fen(), WHITES_VIEW.replace("QNP/???", "???/rbp"));
}

#[test]
fn a_view_that_follows_the_game_equals_its_text() {
    let mut random = StdRng::seed_from_u64(4);
    for seed in 0..10 {
        let mut whole = deal(seed);
        while let Some(&mv) =
            whole.legal_moves().choose(&mut random).filter(|_| whole.move_number() < 25)
        {
            let watcher = !whole.side_to_move();
            let view = whole.seen_by(watcher);
            let followed = view.play(view.parse_uci(&whole.uci(mv)).unwrap());
            whole = whole.play(mv);
            for same in [whole.seen_by(watcher), position(&followed.fen())] {
                assert_eq!((followed, followed.key()), (same, same.key()));
            }
        }
    }
}

#[test]
fn a_hidden_tile_is_dropped_only_as_a_kind_that_is_unseen() {
    let view = *game::<Schachen>(WHITES_VIEW, "e3e4 d6d5,Q@d6 f3f4").position();
    assert!(view.legal_moves().iter().all(|mv| mv.drop.is_none()));
    assert!(view.parse_uci("c6c5,R@c6").is_ok());
    let refusal = view.parse_uci("c6c5,Q@c6").unwrap_err().to_string();
    assert!(refusal.contains("Black cannot have a queen in hand"), "{refusal}");
}

#[test]
fn chances_follow_from_counting() {
    let view = position::<Schachen>(WHITES_VIEW);
    let chances = |owner| view.stock(owner).chances(view.table(), owner);
    // Of the 165 hands, 130 have a pawn, 81 a given kind of pair, and 45 the queen.
    assert_eq!(chances(Color::Black), [130, 81, 81, 81, 45].map(|hands| 1000 * hands / 165));
    assert_eq!(chances(Color::White), [1000, 1000, 0, 0, 1000]);
}

#[test]
fn a_view_and_all_deals_that_fit_it_give_the_same_search() {
    let (mut random, mut different_deals) = (StdRng::seed_from_u64(5), 0);
    let positions = random_positions(&[deal(1), deal(2), deal(3)], 16, 6);
    for whole in positions.iter().step_by(3).filter(|whole| whole.has_legal_move()) {
        let result = |position: &Schachen| {
            let report = search(position, 3000);
            (report.pv, report.score, report.nodes)
        };
        let expected = result(&position(&whole.seen_by(whole.side_to_move()).fen()));
        for other in [*whole, redealt(whole, &mut random), redealt(whole, &mut random)] {
            different_deals += usize::from(other != *whole);
            assert_eq!(result(&other), expected, "{}", other.fen());
        }
    }
    assert!(different_deals > 20);
}

#[test]
fn a_line_drops_no_tile_that_the_player_cannot_know() {
    for whole in random_positions(&[deal(4), deal(5)], 6, 7) {
        let mut view = whole.seen_by(whole.side_to_move());
        for mv in search(&whole, 5000).pv {
            assert!(view.legal_moves().contains(&mv), "{} in {}", view.uci(mv), view.fen());
            view = view.play(mv);
        }
    }
}

#[test]
fn a_mate_is_reported_only_if_it_holds_in_every_deal() {
    // Only a knight on f6 mates, and Black can do nothing against it.
    let with_stock = |stock: &str| {
        position::<Schachen>(&format!("pkrP/1p2/1P2/4/1P2/1K2 w c2 {stock}/qrbbnnpppppp 0 30"))
    };
    let is_certain = |stock| HiddenTiles::default().proves_mate(&with_stock(stock), 1, 1000);
    assert!(is_certain("N??/- ?/- QRRBBPPP"));
    assert!(is_certain("???/- ?/- QRRBBPPP"), "three of the four unseen tiles include a knight");
    assert!(!is_certain("???/- ??/- QRRBPPP"));
    assert_eq!(search(&with_stock("N??/- ??/- QRRBPPP"), 2000).score, Score::Mate(1));
    assert_ne!(search(&with_stock("BPP/- NN/- QRRBPPP"), 2000).score, Score::Mate(1));
}

#[test]
fn no_turn_is_chosen_that_a_hidden_tile_would_answer_with_mate() {
    let games = [
        // The drop of a pawn guards a queen that has taken beside the king.
        (
            "RPP/bnp PPBNNRQB/rpqpprbn",
            "c3c4 f6f5,B@c7 e3e4,P@e3 c6c5,R@f6 e4f5,P@d4 e6f5,N@c6 d4c5,P@d5 f5f4,Q@f5 \
             c5d6,P@e6 d7d6,P@g4",
        ),
        // The mating drop is of a bishop.
        (
            "RBP/qrb PPNNPBQR/prnnpppb",
            "d2c2,B@f2 f6f5 c3c4,R@c3 d6d5,Q@f6 c4d5,P@e5 f6e5,R@c7 d5c6,P@b6 c7c6,R@e7",
        ),
    ];
    for (stocks, moves) in games {
        let start = format!("1k2/pppp/4/4/PPPP/1K2 w c2 {stocks} -/- 0 1");
        let whole = *game::<Schachen>(&start, moves).position();
        let allows_mate = |mv| {
            let next = whole.play(mv);
            next.legal_moves().into_iter().any(|reply| next.play(reply).check_mark() == "#")
        };
        assert!(whole.legal_moves().into_iter().any(allows_mate));
        assert!(!allows_mate(search(&whole, 10_000).pv[0]), "{}", whole.fen());
    }
}

#[test]
fn a_guess_has_the_chance_of_its_tile_and_a_step_that_is_sure() {
    let view = position::<Schachen>(WHITES_VIEW);
    let known = view.parse_uci("e3e4,Q@e3").unwrap();
    assert!(view.chance_of_guess(known).is_none());
    let next = view.play(known);
    let guess = next.parse_uci("d6d5,Q@d6").unwrap();
    assert_eq!(next.chance_of_guess(guess), Some(1000 * 3 / 11));
    assert_eq!(next.uci(HiddenTiles::known_part(&next, guess)), "d6d5");
}

#[test]
fn a_mate_that_needs_guessed_tiles_is_a_danger_and_no_loss() {
    // Black is mated if White holds all the right tiles.
    let start = "1k1r1/1pppp/5/Pp3/1PPP1/1K1R1 w c2 QBP/bnp PPNNBR/rqbpnp P/- 0 3";
    let moves = "e3d4,P@b4 d7e7,N@g7 c4c5,Q@c4 d6c5,P@d5 c4c5,B@b3";
    let score = search(game::<Schachen>(start, moves).position(), 5000).score;
    assert!(matches!(score, Score::Centipawns(-2000..0)), "{score:?}");
}
