//! One fault of a game, with all that it takes to show it or to set it as a puzzle.

use super::Phase;
use super::report::percent;
use crate::board::Color;
use crate::engine::analysis::{Evaluation, Mark, ReviewedMove, Theme};
use crate::games::{Conventions, Rules, Variant, excerpt};
use crate::record::pgn::{Node, Tree};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    /// Where the game is: its file and number, or its id in the board's library.
    pub source: String,
    /// Its players and its date.
    pub game: String,
    #[serde(skip)]
    pub variant: Variant,
    /// How many plies of the game end with the fault.
    pub ply: usize,
    /// The position before the fault, as its player saw it.
    pub fen: String,
    /// With its number: `12... Nf6`.
    #[serde(rename = "move")]
    pub played: String,
    pub best: String,
    pub mark: Mark,
    pub cause: Theme,
    /// Such as "Bg5 leaves the bishop on g5 hanging."
    pub why: Option<String>,
    pub phase: Phase,
    /// The player's winning chances in percent, before and after.
    pub chances: [f64; 2],
}

impl Moment {
    /// None for a move that is not marked.
    pub(super) fn new<G: Rules>(
        source: &str,
        tree: &Tree,
        reviewed: &ReviewedMove,
        position: &G,
        phase: Phase,
    ) -> Option<Self> {
        let (scores, node) = (reviewed.scores, &tree[reviewed.node]);
        let (mark, better) = (scores.mark()?, position.parse_uci(reviewed.better.as_ref()?).ok()?);
        let chances = |score: Evaluation| percent(score.chances(scores.mover, G::VARIANT));
        Some(Self {
            source: source.into(),
            game: title(tree),
            variant: G::VARIANT,
            ply: node.ply(),
            fen: position.seen_by(scores.mover).fen(),
            played: numbered(node),
            best: position.san(better),
            mark,
            cause: reviewed.theme,
            why: reviewed.why.clone(),
            phase,
            chances: [scores.before, scores.after].map(chances),
        })
    }

    /// In percentage points.
    pub fn loss(&self) -> f64 {
        self.chances[0] - self.chances[1]
    }

    /// The fault, without its number.
    pub fn played_san(&self) -> &str {
        self.played.rsplit(' ').next().unwrap_or_default()
    }

    /// The fields of the FEN before its counters. They tell one puzzle from another.
    pub fn position(&self) -> String {
        let fields = self.fen.split(' ').take(Conventions::of(self.variant).fields_before_counters);
        fields.collect::<Vec<_>>().join(" ")
    }

    /// A line of EPD, with its end.
    pub fn epd(&self) -> String {
        let position = self.position();
        let (position, counters) =
            match self.fen[position.len()..].split_whitespace().collect::<Vec<_>>()[..] {
                [clock, number] => (&position, format!(" hmvc {clock}; fmvn {number};")),
                // A field after the counters needs them before it.
                _ => (&self.fen, String::new()),
            };
        let played = self.played_san();
        let id = format!("{} ({}), {}", self.game, self.source, self.played);
        let id = id.replace('"', "'").replace(';', ",").replace('\\', "/");
        let (best, cause) = (&self.best, self.cause.word());
        format!("{position} bm {best}; am {played}; id \"{id}\"; c0 \"{cause}\";{counters}\n")
    }
}

pub(super) fn numbered(node: &Node) -> String {
    format!("{}{} {}", node.number(), node.side().pick(".", "..."), node.san())
}

fn title(tree: &Tree) -> String {
    let tag = |name| {
        tree.tags.get(name).map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('?'))
    };
    let [white, black] = Color::ALL
        .map(|side| side.pick("White", "Black"))
        .map(|side| excerpt(tag(side).unwrap_or(side)));
    let date = tag("Date").map_or(String::new(), |date| format!(", {}", excerpt(date)));
    format!("{white} - {black}{date}")
}
