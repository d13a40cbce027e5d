//! A reviewed game as PGN or as JSON.

use serde_json::{Value, json};

use crate::board::Color;
use crate::engine::analysis::{Accuracy, Evaluation, Verdict};
use crate::games::Rules;
use crate::record::TypedGame;
use crate::record::pgn::{GameResult, Note, Record, plies, variation, write_annotated};

/// `parts` lie between the game's null moves, and `judgements` are those of its other moves.
pub fn pgn<G: Rules>(record: &Record, parts: &[TypedGame<G>], judgements: &[Verdict]) -> String {
    let (mut tags, mut notes) = (record.tags.clone(), record.notes());
    for side in Color::ALL {
        if let Some(accuracy) = Accuracy::of(judgements.iter().map(|it| it.scores)).of_side(side) {
            tags.set(&format!("{side}Accuracy"), format!("{accuracy:.1}"));
        }
    }
    let moves = plies(parts).zip(&mut notes[1..]).filter(|((_, mv), _)| mv.is_some());
    for (((position, _), notes), judgement) in moves.zip(judgements) {
        annotate(notes, &position, judgement);
    }
    write_annotated(parts, &tags, &notes, result(record))
}

/// Adds to a move's own notes whatever they do not say yet.
fn annotate<G: Rules>(notes: &mut Vec<Note>, position: &G, judgement: &Verdict) {
    notes.retain_mut(drop_evaluation);
    let mut added = vec![Note::Comment(format!(" [%eval {}] ", judgement.scores.after))];
    if let Some(mark) = judgement.scores.mark() {
        let (nag, name) = (mark.nag().into(), mark.name());
        let why = judgement.cause.as_ref().map_or(String::new(), |it| format!(" {}", it.sentence));
        let line = best_line(position, judgement);
        let verdict = format!(" {name}.{why} {} was best. ", line[0].0.san(line[0].1));
        let moves: Vec<_> = line.into_iter().map(|(_, mv)| mv).collect();
        added.extend([Note::Nag(nag), Note::Comment(verdict), variation(position, &moves)]);
    }
    for note in added {
        // NAGs, comments and variations each go after their own kind. A comment that follows a
        // variation stays there.
        let place = notes.iter().position(|own| match note {
            Note::Nag(_) => !matches!(own, Note::Nag(_)),
            Note::Comment(_) => matches!(own, Note::Variation(_)),
            Note::Variation(_) => false,
        });
        if !notes.contains(&note) {
            notes.insert(place.unwrap_or(notes.len()), note);
        }
    }
}

/// Takes an earlier `[%eval …]` out of a comment, since readers heed only the first. Says whether
/// anything is left.
fn drop_evaluation(note: &mut Note) -> bool {
    let Note::Comment(text) = note else { return true };
    let Some(start) = text.find("[%eval") else { return true };
    let Some(length) = text[start..].find(']') else { return true };
    text.replace_range(start..=start + length, "");
    !text.trim().is_empty()
}

pub fn json<G: Rules>(record: &Record, parts: &[TypedGame<G>], judgements: &[Verdict]) -> String {
    let rounded = |percent: f64| (10.0 * percent).round() / 10.0;
    let describe = |((position, mv), judgement): ((G, G::Move), &Verdict)| {
        let line = best_line(&position, judgement);
        let best: Vec<_> = line.iter().map(|(position, mv)| position.san(*mv)).collect();
        json!({
            "number": position.move_number(),
            "side": judgement.scores.mover.pick("white", "black"),
            "move": position.san(mv),
            "uci": position.uci(mv),
            "eval": match judgement.scores.after {
                Evaluation::Centipawns(lead) => json!({ "cp": lead }),
                Evaluation::Mate { winner, moves } => json!({ "mate": winner.pick(1, -1) * i64::from(moves) }),
            },
            "loss": rounded(100.0 * judgement.scores.loss()),
            "mark": judgement.scores.mark(),
            "best": best,
            "cause": judgement.cause.as_ref().map(|it| it.theme),
            "puzzle": judgement.is_puzzle,
        })
    };
    let [white, black] = Color::ALL
        .map(|side| Accuracy::of(judgements.iter().map(|it| it.scores)).of_side(side).map(rounded));
    let object = json!({
        "game": record.number,
        "variant": G::VARIANT.name(),
        "tags": record.tags.iter().collect::<Value>(),
        "result": result(record).word(),
        "accuracy": { "white": white, "black": black },
        "moves": parts.iter().flat_map(TypedGame::history).zip(judgements).map(describe).collect::<Value>(),
    });
    format!("{object}\n")
}

/// Each move of the engine's line, with the position that it is played in.
fn best_line<G: Rules>(position: &G, judgement: &Verdict) -> Vec<(G, G::Move)> {
    let mut line = TypedGame::new(position.clone());
    let _ = judgement.best_line.iter().try_for_each(|mv| line.play_uci(mv));
    line.history().collect()
}

fn result(record: &Record) -> GameResult {
    record.result.or_else(|| GameResult::of_tags(&record.tags)).unwrap_or(GameResult::Unfinished)
}
