//! A reviewed game as PGN or as JSON.

use serde_json::{Value, json};

use crate::board::Color;
use crate::engine::analysis::{Accuracy, Evaluation, Verdict};
use crate::games::Rules;
use crate::record::TypedGame;
use crate::record::pgn::{NodeId, Tree};

/// `parts` lie between the game's null moves, and `judgements` are those of its other moves.
pub fn pgn<G: Rules>(
    _: usize,
    mut tree: Tree,
    parts: &[TypedGame<G>],
    judgements: &[Verdict],
) -> String {
    for side in Color::ALL {
        if let Some(accuracy) = Accuracy::of(judgements.iter().map(|it| it.scores)).of_side(side) {
            tree.tags.set(&format!("{side}Accuracy"), format!("{accuracy:.1}"));
        }
    }
    let nodes: Vec<_> = tree.main_line().filter(|&id| !tree[id].is_null()).collect();
    let positions = parts.iter().flat_map(TypedGame::history);
    for ((id, (position, _)), judgement) in nodes.into_iter().zip(positions).zip(judgements) {
        annotate(&mut tree, id, &position, judgement);
    }
    tree.to_string()
}

/// Adds to a move's own notes whatever they do not say yet.
fn annotate<G: Rules>(tree: &mut Tree, id: NodeId, position: &G, judgement: &Verdict) {
    let node = &mut tree[id];
    node.comments.retain_mut(drop_evaluation);
    let evaluation = format!(" [%eval {}] ", judgement.scores.after);
    let Some(mark) = judgement.scores.mark() else { return node.comments.push(evaluation) };
    let (nag, name) = (mark.nag().into(), mark.name());
    let why = judgement.cause.as_ref().map_or(String::new(), |it| format!(" {}", it.sentence));
    let line = best_line(position, judgement);
    let verdict = format!(" {name}.{why} {} was best. ", line[0].0.san(line[0].1));
    node.nags.extend((!node.nags.contains(&nag)).then_some(nag));
    node.comments.retain(|comment| *comment != verdict);
    node.comments.extend([evaluation, verdict]);
    if let Some(parent) = node.parent() {
        // A tree that is full does without the line.
        let _ = tree.play_line(parent, line.iter().map(|(position, mv)| position.uci(*mv)));
    }
}

/// Takes an earlier `[%eval …]` out of a comment, since readers heed only the first. Says whether
/// anything is left.
fn drop_evaluation(text: &mut String) -> bool {
    let Some(start) = text.find("[%eval") else { return true };
    let Some(length) = text[start..].find(']') else { return true };
    text.replace_range(start..=start + length, "");
    !text.trim().is_empty()
}

#[expect(clippy::needless_pass_by_value, reason = "it has the signature of `pgn`")]
pub fn json<G: Rules>(
    number: usize,
    tree: Tree,
    parts: &[TypedGame<G>],
    judgements: &[Verdict],
) -> String {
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
        "game": number,
        "variant": G::VARIANT.name(),
        "tags": tree.tags.iter().collect::<Value>(),
        "result": tree.result().word(),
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
