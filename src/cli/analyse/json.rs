//! A reviewed game as a line of JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::input::InputGame;
use crate::board::Color;
use crate::engine::analysis::coach::percent;
use crate::engine::analysis::{Accuracy, Evaluation, Verdict, main_games};
use crate::games::Rules;
use crate::record::TypedGame;

pub fn game(InputGame { file, number, tree }: &InputGame, verdicts: &[Verdict]) -> String {
    let (mut moves, mut left) = (Vec::new(), verdicts.iter());
    for part in main_games(tree) {
        with_game!(part, part => {
            let judged = part.history().zip(&mut left);
            moves.extend(judged.map(|((position, mv), verdict)| describe(&position, mv, verdict)));
        });
    }
    let accuracy = Accuracy::of(verdicts.iter().map(|verdict| verdict.scores));
    let [white, black] =
        Color::ALL.map(|side| accuracy.of_side(side).map(|it| percent(it / 100.0)));
    let object = json!({
        "file": file,
        "game": number,
        "variant": tree.variant().name(),
        "tags": tree.tags.iter().collect::<Value>(),
        "result": tree.result().word(),
        "accuracy": { "white": white, "black": black },
        "moves": moves,
    });
    line(&object)
}

/// JSON allows some control characters as they are, and a terminal would obey them.
pub fn line(value: &Value) -> String {
    let mut text = String::new();
    for symbol in value.to_string().chars() {
        if symbol.is_control() {
            let _ = write!(text, "\\u{:04x}", u32::from(symbol));
        } else {
            text.push(symbol);
        }
    }
    text + "\n"
}

fn describe<G: Rules>(position: &G, mv: G::Move, verdict: &Verdict) -> Value {
    let (scores, mut line) = (verdict.scores, TypedGame::new(position.clone()));
    let _ = verdict.best_line.iter().try_for_each(|mv| line.play_uci(mv));
    json!({
        "number": position.move_number(),
        "side": scores.mover.pick("white", "black"),
        "move": position.san(mv),
        "uci": position.uci(mv),
        "before": score(scores.before),
        "eval": score(scores.after),
        "loss": percent(scores.loss()),
        "mark": scores.mark(),
        "cause": scores.mark().map(|_| verdict.theme()),
        "why": verdict.cause.as_ref().map(|cause| &cause.sentence),
        "puzzle": verdict.is_puzzle,
        "best": line.history().map(|(position, mv)| position.san(mv)).collect::<Value>(),
    })
}

fn score(evaluation: Evaluation) -> Value {
    match evaluation {
        Evaluation::Centipawns(lead) => json!({ "cp": lead }),
        Evaluation::Mate { winner, moves } => {
            json!({ "mate": winner.pick(1, -1) * i64::from(moves) })
        }
    }
}
