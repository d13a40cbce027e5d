//! What a record says between its moves: NAGs, comments and variations.

/// The signs that people write for NAGs, the longer before those that they start with.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 24] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("□", 7),
    ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("+−", 18), ("-+", 19), ("−+", 19),
    ("=", 10), ("∞", 13), ("⨀", 22),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Nag(u32),
    Comment(String),
    /// Its words as they were written, from `(` to `)`. A comment in it is one word.
    Variation(Vec<String>),
}

/// The NAGs of the signs that are glued to the end of a move.
pub fn signs_of(mv: &str) -> Vec<Note> {
    let (mut signs, mut notes) =
        (&mv[mv.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..], Vec::new());
    while let Some(first) = signs.chars().next() {
        let found = SIGNS.iter().find(|(sign, _)| signs.starts_with(sign));
        notes.extend(found.map(|&(_, nag)| Note::Nag(nag.into())));
        signs = &signs[found.map_or(first.len_utf8(), |(sign, _)| sign.len())..];
    }
    notes
}

/// Takes apart the text between two moves of a main line, which the reader has found sound.
pub fn parse(mut text: &str) -> Vec<Note> {
    let (mut notes, mut variation, mut depth) = (Vec::new(), Vec::new(), 0);
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return notes };
        let ends_word = |c: char| c.is_whitespace() || "{();$".contains(c);
        let length = match first {
            '{' => text.find('}').map(|end| end + 1),
            ';' | '%' | '#' => text.find('\n'),
            '(' | ')' => Some(1),
            _ => text[first.len_utf8()..].find(ends_word).map(|end| end + first.len_utf8()),
        };
        let word;
        (word, text) = text.split_at(length.unwrap_or(text.len()));
        let comment = matches!(first, '{' | ';' | '%' | '#').then(|| {
            let inner = &word[1..];
            if first == '{' { inner.trim_end_matches('}').into() } else { inner.replace('}', ")") }
        });
        depth += i32::from(first == '(');
        if depth > 0 {
            variation.push(comment.map_or_else(|| word.into(), |text| format!("{{{text}}}")));
            depth -= i32::from(first == ')');
            notes.extend((depth == 0).then(|| Note::Variation(std::mem::take(&mut variation))));
        } else {
            notes.extend(comment.map(Note::Comment).or_else(|| remark(word)));
        }
    }
}

/// A word of the main line that is no move. One that has no NAG becomes a comment.
fn remark(word: &str) -> Option<Note> {
    if word.chars().all(|c| c.is_ascii_digit() || ".…,".contains(c)) {
        return None;
    }
    let signed = SIGNS.iter().find(|&&(sign, _)| sign == word).map(|&(_, nag)| nag.into());
    let nag = signed.or_else(|| word.strip_prefix('$')?.parse().ok());
    Some(nag.map_or_else(|| Note::Comment(word.into()), Note::Nag))
}
