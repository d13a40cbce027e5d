//! Every limited opponent honours what a request asks, in every game.

use std::collections::HashSet;
use std::time::Duration;

use kachel::internals::engine::skill::{DIAL, Profile};
use kachel::internals::engine::{Event, Go, Limits, Score};
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::uci::Session;
use kachel::{Variant, with_rules};

use crate::support::{
    CRAZY, EASY, HARD, LIMITED, NORMAL, Settings, ask, choices, engine, finish, in_game, start,
};

/// Each limited opponent in each game, out of book, with the legal moves of its position.
fn opponents() -> impl Iterator<Item = (Session, Vec<String>)> {
    fn first_moves<G: Rules>() -> Vec<String> {
        let position = G::start(StartOptions::default());
        position.legal_moves().into_iter().map(|mv| position.uci(mv)).collect()
    }
    Variant::ALL.iter().flat_map(|&variant| {
        LIMITED.map(|strength| {
            let settings = [strength, &[("UCI_Variant", variant.name()), ("OwnBook", "false")]];
            (engine(&settings.concat()), with_rules!(variant, G => first_moves::<G>()))
        })
    })
}

#[test]
fn a_seed_repeats_exactly_whatever_came_before() {
    for (mut engine, _) in opponents() {
        let told = |engine: &mut Session| {
            let line = ask(engine, in_game()).lines.remove(0);
            (line.pv, line.score, line.nodes)
        };
        let first = told(&mut engine);
        engine.set_option("Threads", "2").unwrap();
        engine.set_option("Hash", "2").unwrap();
        assert_eq!(told(&mut engine), first);
    }
}

#[test]
fn seed_zero_is_fresh_each_time() {
    let mut engine = engine(&[EASY[0], ("Seed", "0"), ("OwnBook", "false")]);
    let moves: HashSet<_> = (0..40).map(|_| ask(&mut engine, in_game()).best).collect();
    assert!(moves.len() > 1);
}

#[test]
fn searchmoves_and_multipv_are_obeyed() {
    for (mut engine, legal) in opponents() {
        let search_moves = legal[legal.len() - 3..].to_vec();
        engine.set_option("MultiPV", "5").unwrap();
        let times = [Some(Duration::from_hours(1)); 2];
        let answer =
            ask(&mut engine, Go { search_moves: search_moves.clone(), times, ..in_game() });
        let firsts: HashSet<_> = answer.lines.iter().map(|info| &info.pv[0]).collect();
        assert_eq!(firsts, search_moves.iter().collect(), "{:?}", engine.options());
    }
}

#[test]
fn an_empty_clock_and_tiny_limits_still_get_a_move() {
    let no_time = Go { times: [Some(Duration::ZERO); 2], ..Go::default() };
    for (mut engine, legal) in opponents() {
        assert!(legal.contains(&ask(&mut engine, no_time.clone()).best));
        let one_node = Limits { nodes: Some(1), ..Limits::default() };
        assert!(legal.contains(&ask(&mut engine, one_node.into()).best));
        let one_ply = Limits { depth: Some(1), ..Limits::default() };
        assert_eq!(ask(&mut engine, one_ply.into()).lines[0].depth, 1);
    }
}

#[test]
fn the_answer_waits_for_stop_or_the_ponder_hit() {
    for (mut engine, _) in opponents() {
        for ponder in [false, true] {
            let limits = Limits { depth: Some(1), ..in_game().limits };
            let events = start(&mut engine, Go { infinite: !ponder, ponder, ..limits.into() });
            while let Ok(event) = events.recv_timeout(Duration::from_millis(30)) {
                assert!(!matches!(event, Event::BestMove { .. }));
            }
            if ponder {
                engine.ponder_hit();
            } else {
                engine.stop();
            }
            assert!(
                events.iter().any(|event| matches!(event, Event::BestMove { best: Some(_), .. }))
            );
        }
    }
}

#[test]
fn stop_ends_the_longest_look() {
    let settings =
        [("UCI_Variant", "schachen"), ("UCI_LimitStrength", "true"), ("UCI_Elo", "2800")];
    let mut engine = engine(&settings);
    let events = start(&mut engine, Go { ponder: true, ..Go::default() });
    engine.stop();
    assert!(finish(&events).lines[0].nodes < 70_000);
}

#[test]
fn an_analysis_is_at_full_strength() {
    let fen = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w";
    let depth = Limits { depth: Some(5), ..Limits::default() };
    let requests: [(Settings, Go); 4] = [
        (&[], Go { infinite: true, ..depth.into() }),
        (&[], Limits { mate: Some(1), ..Limits::default() }.into()),
        (&[("UCI_AnalyseMode", "true")], in_game()),
        (&[("MultiPV", "2")], depth.into()),
    ];
    for (settings, go) in requests {
        let first_line = |strength: Settings| {
            let mut engine = engine(&[strength, settings].concat());
            engine.set_position(Some(fen), &[]).unwrap();
            let events = start(&mut engine, go.clone());
            let Ok(Event::Info(info)) = events.recv() else { panic!("no line for {go:?}") };
            (info.score, info.pv, info.nodes)
        };
        let full = first_line(CRAZY);
        assert_eq!((full.0, &*full.1[0]), (Score::Mate(1), "h5f7"));
        for strength in LIMITED {
            assert_eq!(first_line(strength), full, "{strength:?} {settings:?} {go:?}");
        }
    }
}

#[test]
fn the_dial_overrides_the_level_and_never_sees_less() {
    let mut engine = engine(&[
        EASY[0],
        ("OwnBook", "false"),
        ("UCI_LimitStrength", "true"),
        ("UCI_Elo", "2600"),
    ]);
    assert!(ask(&mut engine, in_game()).lines[0].depth > 1);
    for elo in DIAL.skip(1) {
        let (lower, higher) = (Profile::rated(elo - 1), Profile::rated(elo));
        let [less, more] = [lower, higher].map(|profile| profile.horizon.engine_search.unwrap());
        assert!(more.percent >= less.percent && more.nodes >= less.nodes, "{elo}");
        assert!(higher.notices.oversight <= lower.notices.oversight, "{elo}");
    }
}

#[test]
fn hidden_tiles_change_no_choice() {
    let deals = ["QNP/rbp BPRPNBPR/pnqprbnp", "QNP/qnn RRBBNPPP/rrbbpppp"];
    for strength in LIMITED {
        let mut engine = engine(&[strength, &[("UCI_Variant", "schachen")]].concat());
        let [one, other] = deals.map(|deal| {
            let text = format!("1k2/pppp/4/4/PPPP/1K2 w c2 {deal} -/- 0 1");
            engine.set_position(Some(&text), &[]).unwrap();
            choices(&mut engine, 3)
        });
        assert_eq!(one, other);
    }
}

#[test]
fn a_mate_is_reported_and_ends_its_line() {
    for strength in [NORMAL, HARD] {
        let mut engine = engine(strength);
        engine.set_position(Some("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30"), &[]).unwrap();
        let info = ask(&mut engine, in_game()).lines.remove(0);
        assert_eq!((info.score, info.pv), (Score::Mate(1), vec!["a1a8".to_owned()]));
    }
}
