//! PGN in export form.

use std::time::{Duration, UNIX_EPOCH};

use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::internals::record::pgn::{self, GameResult, Tags};
use kachel::{Status, Variant, with_rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

#[test]
fn the_export_form_is_kept() {
    let start = Chess::parse("7k/8/6K1/8/8/8/8/R7 b - - 0 9", false).unwrap().position;
    let mut game = TypedGame::new(start);
    ["h8g8", "a1a8"].into_iter().try_for_each(|text| game.play_uci(text)).unwrap();
    let mut tags = Tags::default();
    tags.set("Termination", "normal");
    tags.set("White", "A \"B\"\r\n\\");
    let comments = [String::new(), "a} {b\nc".into(), "last".into()];
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\"  \\"]
[Black "?"]
[Result "1-0"]
[FEN "7k/8/6K1/8/8/8/8/R7 b - - 0 9"]
[SetUp "1"]
[Termination "normal"]

9... Kg8 10. Ra8# {a) (b c} {last} 1-0

"#;
    assert_eq!(pgn::write(&game, &tags, &comments, GameResult::of(&game)), expected);
}

fn comes_back<G: Rules>(start: G, rng: &mut Xoshiro256PlusPlus) {
    let mut game = TypedGame::new(start);
    while game.status() == Status::Ongoing && game.moves().len() < 200 {
        game.play(*game.position().legal_moves().choose(rng).unwrap()).unwrap();
    }
    let comments = ["[Event \"x\"] 1. 1-0 ".repeat(9), String::new(), "}".into()];
    let text = pgn::write(&game, &Tags::default(), &comments, GameResult::of(&game));
    assert!(text.lines().all(|line| line.len() < 80 || line.starts_with("[FEN")), "{text}");
    let record = pgn::read_one(&text).unwrap();
    assert_eq!(
        (record.variant(None), record.result),
        (Ok(G::VARIANT), Some(GameResult::of(&game)))
    );
    let read = record.play::<G>().unwrap();
    assert_eq!((read.start(), read.moves()), (game.start(), game.moves()), "{text}");
}

#[test]
fn random_games_of_every_variant_come_back() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..30 {
        let options =
            StartOptions { chess960: false, gap_start: [11, 7][round % 2], deal: round as u32 };
        for &variant in Variant::ALL {
            with_rules!(variant, G => comes_back(G::start(options), &mut rng));
        }
        let number = if round == 0 { 518 } else { rng.random_range(0..960) };
        comes_back(Chess::numbered_chess960(number), &mut rng);
    }
}

#[test]
fn dates_follow_the_calendar() {
    let date = |seconds| pgn::date_tag(UNIX_EPOCH + Duration::from_secs(seconds));
    let dates = [0, 951_868_799, 1_735_689_599, 4_107_542_400].map(date);
    assert_eq!(dates, ["1970.01.01", "2000.02.29", "2024.12.31", "2100.03.01"]);
}
