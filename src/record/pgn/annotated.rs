//! Writes a game again with all that its record said, and with notes added.

use super::notes::{self, Note};
use super::tokens::NULL_MOVE;
use super::writer::{Paragraph, describe_start, tag_line};
use super::{GameResult, Record, Tags};
use crate::board::Color;
use crate::games::Rules;
use crate::record::TypedGame;

impl Record {
    /// The notes before the first move, and then those after each move. The reader must have kept
    /// the asides.
    pub fn notes(&self) -> Vec<Vec<Note>> {
        let signs =
            [Vec::new()].into_iter().chain(self.moves.iter().map(|mv| notes::signs_of(&mv.0)));
        let aside = |plies: usize| self.asides.get(plies).map_or("", String::as_str);
        signs.zip(0..).map(|(signs, plies)| [signs, notes::parse(aside(plies))].concat()).collect()
    }
}

/// One game, with a null move between its `parts` and a blank line after it. The `tags` keep their
/// order and values, and only those are added without which the moves could not be read. `notes`
/// are as [`Record::notes`] gives them.
pub fn write_annotated<G: Rules>(
    parts: &[TypedGame<G>],
    tags: &Tags,
    notes: &[Vec<Note>],
    result: GameResult,
) -> String {
    let mut needed = Tags::default();
    needed.set("Result", result.word());
    describe_start(parts[0].start(), &mut needed);
    let missing = needed.iter().filter(|(name, _)| tags.get(name).is_none());
    let tags: String =
        tags.iter().chain(missing).map(|(name, value)| tag_line(name, value)).collect();

    let mut text = Paragraph::default();
    push_notes(&mut text, &notes[0]);
    for (ply, (position, mv)) in plies(parts).enumerate() {
        text.push(&numbered(&position, mv, ply == 0 || !notes[ply].is_empty()));
        push_notes(&mut text, &notes[ply + 1]);
    }
    text.push(result.word());
    format!("{tags}\n{}\n\n", text.text)
}

/// Each move of the `parts` with the position that it was played in; none for a null move.
pub fn plies<G: Rules>(parts: &[TypedGame<G>]) -> impl Iterator<Item = (G, Option<G::Move>)> {
    parts.iter().enumerate().flat_map(|(index, part)| {
        let pass = (index + 1 < parts.len()).then(|| (part.position().clone(), None));
        part.history().map(|(position, mv)| (position, Some(mv))).chain(pass)
    })
}

/// Legal moves from a position, as a variation.
pub fn variation<G: Rules>(position: &G, moves: &[G::Move]) -> Note {
    let (mut position, mut words) = (position.clone(), vec!["(".to_owned()]);
    for &mv in moves {
        words.extend(numbered(&position, Some(mv), words.len() == 1).split(' ').map(String::from));
        position = position.play(mv);
    }
    words.push(")".into());
    Note::Variation(words)
}

/// A move in the game's notation. Black's has a number only where it `resumes` the line.
fn numbered<G: Rules>(position: &G, mv: Option<G::Move>, resumes: bool) -> String {
    let (number, notation) =
        (position.move_number(), mv.map_or(NULL_MOVE.into(), |mv| position.san(mv)));
    match position.side_to_move() {
        Color::White => format!("{number}. {notation}"),
        Color::Black if resumes => format!("{number}... {notation}"),
        Color::Black => notation,
    }
}

fn push_notes(text: &mut Paragraph, notes: &[Note]) {
    for note in notes {
        match note {
            Note::Nag(nag) => text.push(&format!("${nag}")),
            // Not wrapped, so that it stays as it was typed.
            Note::Comment(comment) => text.push(&format!("{{{comment}}}")),
            Note::Variation(words) => push_variation(text, words),
        }
    }
}

/// Brackets cling to their words, and a number to its move: a line that starts with `1.` would look
/// like a new game.
fn push_variation(text: &mut Paragraph, words: &[String]) {
    let mut phrase = String::new();
    for word in words {
        if word != ")" && !phrase.is_empty() && !phrase.ends_with('(') {
            if phrase.ends_with('.') {
                phrase.push(' ');
            } else {
                text.push(&std::mem::take(&mut phrase));
            }
        }
        phrase.push_str(word);
    }
    text.push(&phrase);
}
