//! What a review writes in a move's comments, and how an engine's words are told from a person's.

use std::fmt;
use std::ops::Range;

use super::{Evaluation, Mark, Theme};
use crate::board::{Color, Kind};
use crate::games::excerpt;

/// The signs that judge a move. Their NAGs are 1 to 6.
pub const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
/// What lichess writes in place of a mark's name.
const MATE_VERDICTS: [&str; 3] = [
    "Checkmate is now unavoidable.",
    "Lost forced checkmate sequence.",
    "Not the best checkmate sequence.",
];
/// No sentence of a verdict has more words.
const MAX_WORDS: usize = 16;

/// The command `[%review …]`, which holds what a report needs beyond `[%eval …]`.
#[derive(Default, PartialEq)]
pub struct ReviewCommand {
    /// The score before the move, where that is not the one after the previous move.
    pub before: Option<Evaluation>,
    /// For a marked move, in UCI text.
    pub better: Option<String>,
    /// The plies of the variation that the review added.
    pub line: usize,
    pub theme: Option<Theme>,
    pub is_puzzle: bool,
    /// Whether the annotator had given the move the same sign, so that it outlasts the mark.
    pub is_own_sign: bool,
}

impl ReviewCommand {
    pub fn find(comments: &[String], mover: Color) -> Option<Self> {
        let mut command = Self::default();
        for word in find_command(comments, "review")?.split_whitespace() {
            match word.split_once('=').unwrap_or((word, "")) {
                ("before", score) => command.before = Evaluation::parse(score, mover),
                ("better", mv) => command.better = Some(mv.into()),
                ("line", plies) => command.line = plies.parse().unwrap_or_default(),
                ("cause", word) => {
                    command.theme = Theme::ALL.into_iter().find(|it| it.word() == word);
                }
                ("puzzle", _) => command.is_puzzle = true,
                ("own-sign", _) => command.is_own_sign = true,
                _ => {}
            }
        }
        Some(command)
    }
}

impl fmt::Display for ReviewCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.before.map(|score| format!("before={score}")),
            self.better.as_ref().map(|mv| format!("better={mv}")),
            (self.line > 0).then(|| format!("line={}", self.line)),
            self.theme.map(|theme| format!("cause={}", theme.word())),
            self.is_puzzle.then(|| "puzzle".into()),
            self.is_own_sign.then(|| "own-sign".into()),
        ];
        write!(f, "[%review {}]", words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// The arguments of the first `[%name …]`.
pub fn find_command<'a>(comments: &'a [String], name: &str) -> Option<&'a str> {
    let first = |text: &'a String| Some(&text[command_spans(text, name).into_iter().next()?]);
    let command = comments.iter().find_map(first)?;
    Some(command["[%".len() + name.len()..command.len() - 1].trim())
}

pub fn command_spans(text: &str, name: &str) -> Vec<Range<usize>> {
    let (opening, mut spans, mut end) = (format!("[%{name}"), Vec::new(), 0);
    while let Some(start) = text[end..].find(&opening).map(|at| end + at)
        && let Some(length) = text[start..].find(']')
    {
        end = start + length + 1;
        if text[start + opening.len()..].starts_with(char::is_whitespace) {
            spans.push(start..end);
        }
    }
    spans
}

/// Takes out of each comment the spans that `find` gives in order, and drops a comment that had no more.
pub fn remove(comments: &mut Vec<String>, mut find: impl FnMut(&str) -> Vec<Range<usize>>) {
    comments.retain_mut(|text| {
        let (spans, mut rest, mut end) = (find(text), String::new(), 0);
        for span in &spans {
            rest += &text[end..span.start.max(end)];
            end = span.end;
        }
        *text = rest + &text[end..];
        spans.is_empty() || !text.trim().is_empty()
    });
}

/// Takes a sentence out of the comments, and says whether it was there.
pub fn remove_sentence(comments: &mut Vec<String>, sentence: &str) -> bool {
    let was_there = comments.iter().any(|text| text.contains(sentence));
    remove(comments, |text| {
        text.match_indices(sentence).map(|(at, _)| at..at + sentence.len()).collect()
    });
    was_there
}

pub fn verdict(mark: Mark, cause: Option<&str>, better: &str) -> String {
    let cause = cause.map_or(String::new(), |sentence| format!(" {sentence}"));
    format!("{}.{cause} {better} was best.", mark.name())
}

/// The `cause` that [`verdict`] was given for the move `played`, however its lines were wrapped.
pub fn find_cause(comments: &[String], mark: Mark, played: &str) -> Option<String> {
    let opening = format!("{}. {played} ", mark.name());
    comments.iter().rev().find_map(|text| {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (what, _) = text.split_once(&opening)?.1.split_once('.')?;
        Some(format!("{played} {}.", excerpt(what)))
    })
}

pub fn own_sign(sign: &str) -> String {
    format!("The annotator's sign was \"{sign}\".")
}

/// Says why a score of Schachen jumps though the move is not to blame.
pub fn hidden_tile(mover: Color, dropped: Option<Kind>) -> String {
    match dropped {
        Some(kind) => {
            format!("The score swings as {mover}'s hidden {} comes to light.", kind.name())
        }
        None => format!("The score swings because {mover} sees other tiles than {} does.", !mover),
    }
}

pub fn likely_win(winner: Color) -> String {
    format!("{winner} wins, unless a hidden tile saves {}.", !winner)
}

/// An engine's verdict in a comment, as [`verdict`] or lichess writes it.
pub struct OldVerdict {
    pub span: Range<usize>,
    /// None if the words do not name it.
    pub mark: Option<Mark>,
    pub better: String,
}

/// `played` is the move's SAN. A person may write "Mistake. Nf3 was best." too, so such words count
/// only if the move `has_eval` or they follow two scores with an arrow.
pub fn old_verdicts(text: &str, played: &str, has_eval: bool) -> Vec<OldVerdict> {
    let words: Vec<_> = text.split_whitespace().collect();
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let ending_at = |end: usize| {
        let [before @ .., better, "was", "best."] = &words[..=end] else { return None };
        let (before, mark) =
            without_mark(before).or_else(|| without_mark(without_cause(before, played)?))?;
        let start = without_scores(before).or(has_eval.then_some(before))?.len();
        let span = offset(words[start])..offset(words[end]) + words[end].len();
        Some(OldVerdict { span, mark, better: (*better).into() })
    };
    (0..words.len()).filter_map(ending_at).collect()
}

type Words<'a> = &'a [&'a str];

fn without_mark(words: Words<'_>) -> Option<(Words<'_>, Option<Mark>)> {
    let (last, before) = words.split_last()?;
    let named = Mark::ALL.into_iter().find(|mark| last.strip_suffix('.') == Some(mark.name()));
    let of_mate =
        |phrase: &'static str| words.strip_suffix(&phrase.split(' ').collect::<Vec<_>>()[..]);
    named
        .map(|_| before)
        .or_else(|| MATE_VERDICTS.into_iter().find_map(of_mate))
        .map(|rest| (rest, named))
}

fn without_cause<'a>(words: Words<'a>, played: &str) -> Option<Words<'a>> {
    let (_, body) = words.split_last().filter(|(last, _)| last.ends_with('.'))?;
    let length = body.iter().rev().take(MAX_WORDS).position(|word| word.ends_with('.'))?;
    let (before, sentence) = body.split_at(body.len() - length);
    let is_ours = matches!(sentence, [mv, "allows" | "misses" | "leaves" | "gives" | "loses", ..] if *mv == played);
    is_ours.then_some(before)
}

/// Less a closing "(0.2 → 0.9)".
fn without_scores(words: Words<'_>) -> Option<Words<'_>> {
    words.last().filter(|last| last.ends_with(')'))?;
    let length = 1 + words.iter().rev().take(MAX_WORDS).position(|word| word.starts_with('('))?;
    let (before, scores) = words.split_at(words.len() - length);
    scores.contains(&"→").then_some(before)
}
