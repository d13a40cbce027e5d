//! Tight loops over the plain text that makes up nearly all of a file.
//!
//! Each takes what it is sure of from the start of a line, and leaves the rest to `tokens`.

use std::ops::Range;

const fn table(symbols: &[u8]) -> [bool; 256] {
    let (mut table, mut at) = ([false; 256], 0);
    while at < symbols.len() {
        table[symbols[at] as usize] = true;
        at += 1;
    }
    table
}

static BEGINS_MOVE: [bool; 256] = table(b"abcdefghKQRBN");
/// No result, bracket or comment can be made of these.
static IS_PLAIN: [bool; 256] = table(b" .abcdefghKQRBNO0123456789x+#=!?$");

#[derive(Default)]
pub struct Scanned {
    pub length: usize,
    pub has_numbers: bool,
}

/// Takes move numbers and moves with no signs, and comments if they are to be skipped.
#[inline]
pub fn moves(line: &[u8], skips_comments: bool, mut visit: impl FnMut(Range<usize>)) -> Scanned {
    let byte = |at: usize| line.get(at).copied().unwrap_or(b' ');
    let (mut start, mut has_numbers) = (0, false);
    while let Some(&first) = line.get(start) {
        let mut end = start + 1;
        if BEGINS_MOVE[usize::from(first)] {
            end = start + letters_and_digits(line, start);
            let word = start..end;
            if !byte(end - 1).is_ascii_digit() {
                break;
            } else if byte(end) != b' ' {
                if !matches!([byte(end), byte(end + 1)], [b'+' | b'#', b' ']) {
                    break;
                }
                end += 1;
            }
            visit(word);
            end += 1;
        } else if matches!(first, b'1'..=b'9') {
            while byte(end).is_ascii_digit() {
                end += 1;
            }
            if byte(end) != b'.' {
                break;
            }
            while byte(end) == b'.' {
                end += 1;
            }
            has_numbers = true;
        } else if first == b'{' && skips_comments {
            let Some(length) = whole_comment(&line[start..]) else { break };
            end = start + length;
        } else if first != b' ' {
            break;
        }
        start = end;
    }
    Scanned { length: start.min(line.len()), has_numbers }
}

/// How many letters and digits there are from `start` on, up to 8. All are looked at in one step,
/// since a loop would end at a place that the CPU cannot predict.
#[inline]
fn letters_and_digits(line: &[u8], start: usize) -> usize {
    const EACH: u64 = u64::MAX / 255;
    let from = start.min(line.len().saturating_sub(8));
    let Some(&bytes) = line[from..].first_chunk() else {
        return line[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    };
    let bytes = u64::from_le_bytes(bytes) >> (8 * (start - from));
    // Adding carries into a byte's top bit if it is at least `least`.
    let at_least = |bytes: u64, least: u8| (bytes & (0x7f * EACH)) + u64::from(0x80 - least) * EACH;
    let within =
        |bytes: u64, first: u8, last: u8| at_least(bytes, first) & !at_least(bytes, last + 1);
    let found = (within(bytes, b'0', b'9') | within(bytes | (0x20 * EACH), b'a', b'z')) & !bytes;
    (!found & (0x80 * EACH)).trailing_zeros() as usize / 8
}

/// Passes over moves and comments, up to the first word that may open or end anything.
pub fn skip(line: &[u8]) -> usize {
    let mut start = 0;
    loop {
        let rest = &line[start..];
        let Some(plain) = rest.iter().position(|&byte| !IS_PLAIN[usize::from(byte)]) else {
            return line.len();
        };
        match whole_comment(&rest[plain..]) {
            Some(length) => start += plain + length,
            None => {
                return start + rest[..plain].iter().rposition(|&byte| byte == b' ').unwrap_or(0);
            }
        }
    }
}

/// The length of the comment that `text` starts with, if it ends there and has no second `{`.
#[inline]
fn whole_comment(text: &[u8]) -> Option<usize> {
    let inner = text.strip_prefix(b"{")?;
    memchr::memchr2(b'{', b'}', inner).filter(|&end| inner[end] == b'}').map(|end| end + 2)
}
