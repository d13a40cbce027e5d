//! Lines, however the file was saved.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use kachel::internals::record::{LineReader, Lines, TooLong};
use kachel::pgn::{Games, ReadError};

use crate::common::{case, utf16};

/// Gives one byte at a time, so that every line end and character is split between reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let mut lines = Lines::new(Trickle(bytes), Path::new("file"));
    let all: Vec<_> = std::iter::from_fn(|| lines.next_line().unwrap().map(Into::into)).collect();
    assert_eq!(lines.number(), all.len());
    all
}

#[test]
fn every_encoding_and_line_end_gives_the_same_lines() {
    let expected = ["Zoë", "", "\t1. e4 [11]↑ 🙂", "end"].repeat(40);
    for line_end in ["\n", "\r\n", "\r"] {
        for last in ["", line_end, "\x1a"] {
            let text = format!("{}{last}", expected.join(line_end));
            let marked = format!("\u{feff}{text}");
            for bytes in utf16(&marked).into_iter().chain([marked.into(), text.into()]) {
                assert_eq!(lines(&bytes), expected, "{line_end:?} {:?}", &bytes[..4]);
            }
        }
    }
}

#[test]
fn a_long_line_is_named_and_the_next_one_is_read() {
    let source = io::BufReader::new(Trickle(b"12345\r\ngo on and on\r\n\nend"));
    let lines: Vec<_> = LineReader::new(source, 5).collect();
    assert_eq!(
        lines,
        [Ok("12345".into()), Err(TooLong("go".into())), Ok(String::new()), Ok("end".into())]
    );
}

#[test]
fn a_code_page_is_guessed_however_late_it_shows() {
    let ascii = "1. e4 e5 2. Nf3 Nc6 *\n".repeat(100_000);
    for (name, white, comment) in [
        ("cp1251.pgn", "Белый, Игрок", "Белые нападают на пешку."),
        ("cp1250.pgn", "Bílý, Hráč", "Bílý útočí na pěšce."),
    ] {
        let bytes = fs::read(case(name)).unwrap();
        assert!(lines(&bytes).contains(&format!("[White \"{white}\"]")));
        let tree = Games::new(&bytes[..]).next().unwrap().unwrap();
        assert_eq!(tree[tree.main_line().last().unwrap()].comments, [comment]);
        let mut late = Lines::new(ascii.as_bytes().chain(&bytes[..]), Path::new("file"));
        while late.next_line().unwrap().is_some() {}
        assert!(late.line().contains(comment), "{}", late.line());
    }
    assert_eq!(lines(b"Zo\xeb 2\x85e5\nM\xfcller"), ["Zoë 2…e5", "Müller"]);
    assert_eq!(
        lines(b"Zo\xc3\xab\n\xef\xbb\xbfjoined\ncut \xc3"),
        ["Zoë", "joined", "cut \u{fffd}"]
    );
    assert!(lines(b"").is_empty());
}

#[test]
fn a_named_encoding_takes_the_place_of_the_guess() {
    let white = |label| {
        let game = Games::new(&b"[White \"H\xe9l\xe8ne\"] *"[..]).with_encoding(label)?.next();
        game.unwrap().map(|tree| tree.tags.get("White").unwrap().to_owned())
    };
    assert_eq!([white("latin1"), white("cp1251")], [Ok("Hélène".into()), Ok("Hйlиne".into())]);
    assert_eq!(white("klingon"), Err(ReadError::Encoding("klingon".into())));
}

#[test]
fn bytes_that_contradict_the_guess_are_named() {
    let bytes = ["Zoë\n".repeat(10_000).as_bytes(), b"Zo\xeb\n"].concat();
    let mut lines = Lines::new(&bytes[..], Path::new("file"));
    let error =
        std::iter::repeat_with(|| lines.next_line().map(|_| ())).take(10_001).find_map(Result::err);
    assert!(error.unwrap().to_string().starts_with("file, line 10001: the text so far is UTF-8"));
}

#[test]
fn a_programs_line_may_be_latin1_or_utf8() {
    let sent = b"H\xe9l\xe8ne\nH\xc3\xa9l\xc3\xa8ne\nJos\xe9\n\xca\xe0\xf0\xef\xee\xe2\n";
    let lines: Vec<_> = LineReader::new(&sent[..], 100).map(Result::unwrap).collect();
    assert_eq!(lines, ["Hélène", "Hélène", "José", "Карпов"]);
}

#[test]
fn an_endless_line_is_refused() {
    let endless = b"one\n".chain(io::repeat(b'x'));
    let mut lines = Lines::new(endless, Path::new("big.pgn"));
    assert_eq!(lines.next_line(), Ok(Some("one")));
    let error = lines.next_line().unwrap_err().to_string();
    assert_eq!(error, "big.pgn, line 2: the line is over the limit of 4 MiB");
}
