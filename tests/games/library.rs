//! The library as its users meet it: public names only.

use std::time::Duration;

use kachel::pgn::{GameResult, Tree};
use kachel::{
    Chess, Clock, Engine, EngineError, Event, Game, Gap, Go, Level, Limits, MoveError, Point,
    Rules, Schachen, Signals, Status, TypedGame, Variant,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

#[path = "../../docs/bots/bot.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod bot;

/// One test for each game.
macro_rules! for_each_game {
    ($($test:ident)+) => {$(
        mod $test {
            #[test]
            fn chess() { super::$test::<kachel::Chess>(); }
            #[test]
            fn gap() { super::$test::<kachel::Gap>(); }
            #[test]
            fn schachen() { super::$test::<kachel::Schachen>(); }
        }
    )+};
}
for_each_game! {
    a_move_of_another_position_is_played_only_if_it_is_legal
    undo_restores_each_earlier_position
    typed_and_text_searches_agree
    the_starter_bot_does_not_lose_to_easy
}

fn random_game<G: Rules>(seed: u64) -> TypedGame<G> {
    let (mut game, mut random) =
        (TypedGame::<G>::default(), Xoshiro256PlusPlus::seed_from_u64(seed));
    for _ in 0..120 {
        let Some(&mv) = game.position().legal_moves().choose(&mut random) else { break };
        game.play(mv).unwrap();
    }
    game
}

fn a_move_of_another_position_is_played_only_if_it_is_legal<G: Rules>() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..4 {
        let positions: Vec<G> = random_game(seed).history().map(|(before, _)| before).collect();
        for nearby in positions.windows(4) {
            let (position, legal) = (&nearby[0], nearby[0].legal_moves());
            for mv in nearby.iter().flat_map(G::legal_moves) {
                let next = position.try_play(mv);
                assert_eq!(next.is_ok(), legal.contains(&mv), "{mv:?} in {position}");
                *if next.is_ok() { &mut accepted } else { &mut refused } += 1;
            }
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} {refused}");
}

#[test]
#[should_panic(expected = "illegal move 'e2e4': Black has no such move")]
fn play_panics_on_an_illegal_move() {
    let (start, mv) = (Chess::default(), Chess::default().parse_uci("e2e4").unwrap());
    let _ = start.play(mv).play(mv);
}

#[test]
fn a_made_up_turn_is_refused_and_changes_nothing() {
    let mut game = TypedGame::<Schachen>::default();
    let turn = game.position().parse_uci("e3e4,N@e3").unwrap();
    let far = Point { file: i32::MIN, rank: i32::MAX };
    let drop = |kind, to| turn.with(Some(kachel::schachen::Drop { kind, to }));
    for mv in [
        kachel::schachen::Move { to: far, ..turn },
        kachel::schachen::Move { is_capture: true, ..turn },
        drop(kachel::Kind::Knight, far),
        drop(kachel::Kind::King, turn.from),
        drop(kachel::Kind::Rook, turn.from),
    ] {
        assert!(matches!(game.play(mv), Err(MoveError::Illegal { .. })), "{mv:?}");
    }
    assert_eq!((game.position(), game.position().piece_at(far)), (&Schachen::default(), None));
}

fn undo_restores_each_earlier_position<G: Rules>() {
    let mut game = random_game::<G>(1);
    for (before, mv) in game.history().collect::<Vec<_>>().into_iter().rev() {
        assert_eq!((game.undo(), game.position()), (Some(mv), &before));
        assert!(before.pieces().into_iter().all(|(at, piece)| before.piece_at(at) == Some(piece)));
    }
    assert_eq!((game.undo(), game.position()), (None, &G::default()));
}

fn typed_and_text_searches_agree<G: Rules>() {
    let engine = || {
        let mut engine = Engine::new().unwrap();
        engine.set_multipv(3).unwrap();
        engine
    };
    let typed = engine().search(&TypedGame::<G>::default(), Limits::depth(3)).unwrap();
    let text = engine().search(&Game::new(G::VARIANT), Limits::depth(3)).unwrap();
    assert_eq!((typed.len(), text.len()), (3, 3));
    for (typed, text) in typed.iter().zip(&text) {
        assert_eq!((typed.score, &G::default().uci(typed.pv[0])), (text.score, &text.pv[0]));
    }
}

#[test]
fn one_engine_turns_from_game_to_game_as_if_it_were_new() {
    let mut engine = Engine::new().unwrap();
    for &variant in Variant::ALL.iter().chain(Variant::ALL) {
        let search = |engine: &mut Engine| {
            let best = engine.search(&Game::new(variant), Limits::depth(4)).unwrap().remove(0);
            (best.nodes, best.pv)
        };
        assert_eq!(search(&mut engine), search(&mut Engine::new().unwrap()));
    }
}

#[test]
fn a_search_stays_on_the_callers_thread_and_ends_with_its_move() {
    let (caller, mut events) = (std::thread::current().id(), Vec::new());
    let (game, signals) = (TypedGame::<Gap>::default(), Signals::default());
    signals.stop();
    let lines = Engine::new().unwrap().search_with(&game, Go::default(), &signals, |event| {
        assert_eq!(std::thread::current().id(), caller);
        events.push(event);
    });
    let first = lines.unwrap()[0].pv[0];
    assert!(matches!(events.last(), Some(Event::BestMove { best, .. }) if *best == Some(first)));
}

#[test]
fn requests_that_cannot_be_met_are_errors() {
    let (mut engine, mut game) = (Engine::new().unwrap(), TypedGame::<Chess>::default());
    assert_eq!(engine.search(&game, Limits::default()), Err(EngineError::NoLimit));
    game.play_san("e4").unwrap();
    let go = Go { search_moves: game.moves().to_vec(), ..Limits::depth(1).into() };
    assert!(matches!(engine.search(&game, go), Err(EngineError::SearchMove(_))));
}

#[test]
fn a_clock_among_the_limits_ends_the_search() {
    let mut engine = Engine::new().unwrap();
    engine.set_option("OwnBook", "false").unwrap();
    let clock = Some(Clock { remaining: Duration::from_millis(100), ..Clock::default() });
    let best = engine.best_move(&Game::new(Variant::Chess), Limits { clock, ..Limits::default() });
    assert!(best.unwrap().is_some());
}

#[test]
fn a_game_goes_into_a_tree_and_comes_back() {
    let game = Game::from(random_game::<Schachen>(2));
    let tree: Tree = Tree::from(&game).to_string().parse().unwrap();
    assert_eq!(tree.game(tree.main_line().last().unwrap()).fen(), game.fen());
}

fn the_starter_bot_does_not_lose_to_easy<G: Rules>() {
    let (mut bot, mut easy) = (bot::Bot::default(), Engine::new().unwrap());
    easy.set_level(Level::Easy);
    easy.set_option("Seed", "1").unwrap();
    bot.obey(&format!("setoption name UCI_Variant value {}", G::VARIANT)).unwrap();
    let mut game = TypedGame::<G>::default();
    while game.status() == Status::Ongoing {
        let side = game.position().side_to_move();
        if side == kachel::Color::White {
            bot.obey(&format!("position fen {}", game.position().seen_by(side))).unwrap();
            let answer = bot.obey("go movetime 1000").unwrap().unwrap();
            game.play_uci(answer.strip_prefix("bestmove ").unwrap()).unwrap();
        } else {
            game.play(easy.best_move(&game, Limits::nodes(1000)).unwrap().unwrap()).unwrap();
        }
    }
    assert_ne!(game.result(), GameResult::Win(kachel::Color::Black));
}
