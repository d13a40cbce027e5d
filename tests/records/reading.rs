//! PGN as programs and people write it.

use std::path::Path;

use kachel::internals::board::Square;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, StartOptions};
use kachel::internals::record::pgn::{self, Reader, Record, Wanted};
use kachel::internals::record::{Epd, Lines};
use kachel::{Variant, with_rules};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// The moves as UCI text, or the fault.
fn judge(record: &Record) -> String {
    let moves = record.variant(None).and_then(|variant| {
        with_rules!(variant, G => {
            let game = record.play::<G>()?;
            Ok(game.history().map(|(position, mv)| position.uci(mv)).collect::<Vec<_>>().join(" "))
        })
    });
    moves.unwrap_or_else(|fault| format!("line {}: {fault}", fault.line))
}

fn games(text: &str) -> Vec<String> {
    let mut reader = Reader::new(Lines::new(text.as_bytes(), Path::new("text")));
    std::iter::from_fn(|| reader.next_game().unwrap()).map(|record| judge(&record)).collect()
}

#[test]
fn many_spellings_are_one_game() {
    for text in [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *",
        "1. e4± e5+- 2. Nf3∞ Nc6= 3. Bc4!?⩲ Bc5-/+ 4. O‑O+−*",
        "1. 5254 5755 2 7163 2836 3. 6134 6835 4. 5171 1‑0",
        "[Event\n\"a\"]\n[Site \"b\nc\n\"] 1. e4\n1. ... e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O1/2-1/2",
        "[Result \"0-0\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0 0-0",
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 1/2-1/2",
        "1 e2-e4 e7-e5\n\n2 Ng1-f3\tNb8-c6\n\n\n3 Bf1-c4 Bf8-c5 4 O–O ½-½\n{after}\n",
        "1. e4, 1... e5, 2. ♘f3 2…♞c6 3. Bc4 3. ... Bc5 4. o-o 1-0",
        "{a\n\n[b] (c} 1. e4! $1 e5$2 ?! (1... c5 {)} (1... e6 1-0)\n\n2. Nf3) 2. Nf3 +- Nc6 ; (\n\
         % escape (\n3. Bc4{x}Bc5 N 4. O-O (=) ± 0-1",
        "[Event \"a\"]\n\n[ White  \"O\"Neil\" ] [Site \"C:\\\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
    ] {
        assert_eq!(games(text), ["e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1"], "{text}");
    }
    assert_eq!(games(&format!("[2nd \"]\"]\n{}. e4", "9".repeat(99))), ["e2e4"]);
    for promotion in [
        "e8=Q", "e8Q", "e8(Q)+", "e7e8q", "e7-e8=Q!", "57581", "e8=Q+-", "e8 = Q", "e8= Q",
        "e8 =Q!",
    ] {
        let text = format!("[fen \"8/4P3/8/8/8/8/k7/4K3 w - - 0 1\"]\n{promotion}");
        assert_eq!(games(&text), ["e7e8q"], "{promotion}");
    }
    assert_eq!(games("e4 d5 e×d5*"), ["e2e4 d7d5 e4d5"]);
    assert_eq!(games("f3 e5 g4 Qh4#0-1 e4"), ["f2f3 e7e5 g2g4 d8h4", "e2e4"]);
    assert_eq!(games("e4 a6 e5 d5 exd6 e.p. *"), ["e2e4 a7a6 e4e5 d7d5 e5d6"]);
}

#[test]
fn games_part_with_or_without_results_and_tags() {
    for text in [
        "1. e4 e5 1-0 1. d4 0-1",
        "1. e4 e5\n1. d4",
        "[White \"a\"]\n1. e4 e5\n[White \"b\"]\n1. d4",
        "[White \"a\"] 1. e4 e5 * [White \"b\"] 1. d4 *\n\n\n",
    ] {
        assert_eq!(games(text), ["e2e4 e7e5", "d2d4"], "{text}");
    }
    assert_eq!(games("[White \"a\"]\n\n[White \"b\"]\n\n1. d4"), ["", "d2d4"]);
}

#[test]
fn prose_and_a_forums_wrapper_are_no_games() {
    for text in [
        "Here is my game:\n\n[Event \"x\"]\n\n1. e4 e5 *\n\nWhat do you think of e5?",
        "2024 club night, round 1\n1. e4 e5",
        "Here is my game: 1. e4 e5",
        "Look: [pgn]1. e4 e5[/pgn] Thanks!",
        "```pgn\n1. e4 e5\n```\n-----",
        "[Event \"Club night]\n[Site x\"]\n[White “a”]\n[Black \"b\"\n\n1. e4 e5",
    ] {
        assert_eq!(games(text), ["e2e4 e7e5"], "{text}");
    }
    // These may be games with a mistake in them.
    for text in ["Dear Anna,", "eh\ne4 e5", "Italian: e4 e5\n1. d4"] {
        assert!(games(text)[0].ends_with("is not a move"), "{text}");
    }
}

#[test]
fn piece_letters_of_other_languages_are_no_pawns() {
    let hint = "pieces have the English letters K, Q, R, B and N";
    for tag in ["", "[Variant \"sliding-gap\"]"] {
        for mv in ["Cc3", "Cxd5", "Dd3", "Sa3", "Ch3+", "Aa3"] {
            assert!(games(&format!("{tag} 1. c4 d5 2. {mv}"))[0].ends_with(hint), "{mv}");
        }
        assert!(games(&format!("{tag} 1. cc3"))[0].ends_with("is not a move"));
    }
    assert_eq!(games("E4 D5 Exd5 C6 DXC6 B8C6"), ["e2e4 d7d5 e4d5 c7c6 d5c6 b8c6"]);
}

/// A check mark sends a word past the shortcut for plain SAN.
#[test]
fn the_shortcut_reads_each_word_as_the_full_reader_does() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut position = Chess::start(StartOptions::default());
    for _ in 0..300 {
        for square in (0..64).map(Square::from_index) {
            for start in ["", "ex", "bx", "N", "Nb", "Bx", "R1", "Rax", "Q", "Qd1", "K", "Kx", "2x"]
            {
                let word = format!("{start}{square}");
                let full = position.parse_san(&format!("{word}+")).ok();
                assert_eq!(position.parse_san(&word).ok(), full, "{word} in {}", position.fen());
            }
        }
        let next = position.legal_moves().choose(&mut rng).map(|&mv| position.play(mv));
        position = next.unwrap_or_else(|| Chess::start(StartOptions::default()));
    }
}

#[test]
fn tags_keep_their_text() {
    let record = pgn::read_one(r#"[A "x \"y\" \\"] [B "O"Neil"] [C "]"] [D "C:\"]"#).unwrap();
    let values: Vec<_> = record.tags.iter().map(|(_, value)| value).collect();
    assert_eq!(values, [r#"x "y" \"#, r#"O"Neil"#, "]", r"C:\"]);
    assert!(pgn::read_one(" {only a comment} ").is_err());
}

#[test]
fn a_fault_names_its_place_and_spares_the_next_game() {
    for (text, fault) in [
        ("1. e4 e5\n2. Ke3 *", "line 2: move 2. illegal move 'Ke3': White has no such move"),
        ("1. e4 -- *", "line 1: move 1... is a null move"),
        ("1. 5254 5959 *", "line 1: move 1... '5959' is not a move"),
        ("52 54 *", "line 1: move 1. '54' is not a move"),
        ("[White \"a\n1. e4 *", "line 1: a tag must read"),
        ("[A\0 \"b\"]\n*", "line 1: a tag must read"),
        ("1. Nf3 a6 2. d3 a5 3. Nd2", "line 1: move 3. ambiguous move 'Nd2'"),
        ("1. e4\n{never closed", "line 2: a comment opens"),
        ("1. e4 (1. d4\n(1. c4) *", "line 1: a variation opens"),
        ("1. e4 ) *", "line 1: ')' closes no variation"),
        ("1. e4 } *", "line 1: '}' closes no comment"),
        ("[White a]\n1. e4 *", "line 1: a tag must read"),
        ("[Variant \"Atomic\"]\n*", "line 1: tag [Variant \"Atomic\"]: unknown variant"),
        ("[FEN \"8/8 w\"]\n*", "line 1: tag [FEN \"8/8 w\"]: bad board field"),
    ] {
        let games = games(&format!("{text}\n\n[Event \"next\"]\n\n1. d4 *"));
        assert!(games[0].starts_with(fault), "{games:?}");
        assert_eq!(games[1..], ["d2d4"], "{text}");
    }
}

#[test]
fn a_game_past_the_limits_is_refused() {
    let longest = "Nf3 Nf6 Ng1 Ng8\n".repeat(5000);
    assert!(games(&longest)[0].ends_with("f6g8"));
    let error = "line 5001: the game is longer than the limit of 20000 plies";
    assert_eq!(games(&format!("{longest}e4")), [error]);
    let tags = (0..1001).map(|number| format!("[T{number} \"\"]")).collect::<Vec<_>>().concat();
    assert!(games(&tags)[0].contains("the tags are over the limit"));
    assert!(games(&"2.".repeat(1 << 20)).is_empty());
    assert_eq!(games(&format!("e4 {}{}", "(".repeat(100_000), ")".repeat(100_000))), ["e2e4"]);
}

#[test]
fn chess960_is_named_by_a_tag_or_implied_by_the_castling_rights() {
    for tag in ["[Variant \"Chess960\"]", "[Variant \"Fischer Random Chess\"]", ""] {
        let text = format!("{tag}[FEN \"rk5r/8/8/8/8/8/P6P/RK5R w KQkq - 0 1\"] O-O");
        assert_eq!(games(&text), ["b1h1"], "{tag}");
    }
}

#[test]
fn a_bare_log_implies_its_variant_and_its_gap() {
    for text in ["1. e4 [11]↑ 2. d4 2…[7]↓", "e4 [11] ^ d4\n\n[7]v", "1.e4 [11]U 2.d4 2...[7] D"]
    {
        assert_eq!(games(text), ["e2e4 e3e5 d2d4 e5e3"], "{text}");
    }
    assert_eq!(games("[10]→"), ["c3e3"]);
    assert_eq!(games("[6]>"), ["c5e5"]);
    // The fault is that of the gap which fits for longer.
    assert!(games("1. e4 [11]↑ 2. Ke3")[0].starts_with("line 1: move 2. illegal move 'Ke3'"));
    for text in ["1. e3-e4,N@e3 c6-c5", "e3-e4, N@e3, c6-c5"] {
        assert_eq!(games(text), ["e3e4,N@e3 c6c5"], "{text}");
    }
}

#[test]
fn skimming_finds_the_same_tags_and_results() {
    let text = "[White \"a\"]\n\n1. e4 {x\n1-0\n[%clk 1] y} e5 (1... c5\n2. Nf3) 2. Kg1 {z} 0-1\n\
        [White \"b\"]\n1. d4 d5 ; {\nc4 * [White \"c\"] e4 e5 {open\n\
        [White \"d\"]\n1. e4 {pv=\"e5\"}\nQh4#1/2-1/2\n1. c4\n\
        [White \"e\"]\n1. e4 e5\n2. Nf3 (2. f4\nexf4 0-1\n) Nc6 {a; b} 1-0 {c}\n";
    let read = |wanted| {
        let mut reader = Reader::of(wanted, Lines::new(text.as_bytes(), Path::new("text")));
        let games = std::iter::from_fn(|| reader.next_game().unwrap());
        games.map(|game| (game.tags, game.result, game.fault.is_some())).collect::<Vec<_>>()
    };
    assert_eq!(read(Wanted::Results), read(Wanted::Games));
    assert_eq!(read(Wanted::Results).len(), 6);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics_or_makes_games_from_nothing(
        text in r#"(e4|1\.|\(Q\)|\[11\]|\[A "|"\]|[\[\](){}";$%#*…↑é\\,@0-9 \n-]){0,30}"#
    ) {
        prop_assert!(games(&text).len() <= text.trim().len());
        for &variant in Variant::ALL {
            let _ = Epd::parse(&text, variant);
        }
    }
}
