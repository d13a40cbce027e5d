//! Reads back the verdicts that [`annotate`](super::annotate) wrote into a game tree.

use super::annotation::judged_nodes;
use super::comments::{ReviewCommand, find_cause, find_command};
use super::{Accuracy, Evaluation, MoveScores, Theme};
use crate::record::pgn::{NodeId, Tree};

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    pub node: NodeId,
    pub scores: MoveScores,
    /// In UCI text. Each marked move has one.
    pub better: Option<String>,
    pub theme: Theme,
    /// The sentence that says what is wrong with the move, where the lines showed it.
    pub why: Option<String>,
    pub is_puzzle: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedGame {
    /// The main line, less its null moves.
    pub moves: Vec<ReviewedMove>,
}

impl ReviewedGame {
    /// None unless each move of the main line has its verdict.
    pub fn read(tree: &Tree) -> Option<Self> {
        let mut previous = Evaluation::CHESS_START;
        let read = |node: NodeId| {
            let (comments, mover) = (&tree[node].comments, tree[node].side());
            let after = Evaluation::parse(find_command(comments, "eval")?, mover)?;
            let ReviewCommand { before, better, theme, is_puzzle, .. } =
                ReviewCommand::find(comments, mover).unwrap_or_default();
            let before = before.unwrap_or(std::mem::replace(&mut previous, after));
            let scores = MoveScores { variant: tree.variant(), mover, before, after };
            let why =
                theme.and(scores.mark()).and_then(|it| find_cause(comments, it, tree[node].san()));
            let theme = theme.unwrap_or(Theme::Positional);
            (scores.mark().is_some() == better.is_some()).then_some(ReviewedMove {
                node,
                scores,
                better,
                theme,
                why,
                is_puzzle,
            })
        };
        Some(Self { moves: judged_nodes(tree).into_iter().map(read).collect::<Option<_>>()? })
    }

    pub fn accuracy(&self) -> Accuracy {
        Accuracy::of(self.moves.iter().map(|it| it.scores))
    }
}
