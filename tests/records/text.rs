//! Lines, however the file was saved.

use std::io::{self, Read};
use std::path::Path;

use kachel::internals::record::{LineReader, Lines, TooLong};

use crate::common::utf16;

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
fn each_line_is_utf8_or_else_latin1() {
    assert_eq!(
        lines(b"Zo\xeb 2\x85e5\nZo\xc3\xab\n\xef\xbb\xbfjoined"),
        ["Zoë 2…e5", "Zoë", "joined"]
    );
    assert!(lines(b"").is_empty());
}

#[test]
fn an_endless_line_is_refused() {
    let endless = b"one\n".chain(io::repeat(b'x'));
    let mut lines = Lines::new(endless, Path::new("big.pgn"));
    assert_eq!(lines.next_line(), Ok(Some("one")));
    let error = lines.next_line().unwrap_err().to_string();
    assert_eq!(error, "big.pgn, line 2: the line is over the limit of 4 MiB");
}
