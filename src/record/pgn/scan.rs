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

static BEGINS_MOVE: [bool; 256] = table(b"abcdefghKQRBNO");
static IS_IN_MOVE: [bool; 256] = table(b"abcdefghKQRBNO12345678x-");
/// No result, bracket or comment can be made of these.
static IS_PLAIN: [bool; 256] = table(b" .abcdefghKQRBNO0123456789x+#=!?$");

/// As long as `Ng1-f3`.
const MAX_MOVE_BYTES: usize = 6;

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
            while IS_IN_MOVE[usize::from(byte(end))] {
                end += 1;
            }
            let after = end + usize::from(matches!(byte(end), b'+' | b'#'));
            let is_whole = byte(after) == b' ' && line[end - 1] != b'-';
            if !is_whole || !(2..=MAX_MOVE_BYTES).contains(&(end - start)) {
                break;
            }
            visit(start..end);
            end = after;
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
        start = end + usize::from(byte(end) == b' ');
    }
    Scanned { length: start.min(line.len()), has_numbers }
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
