//! The standings as a line, as a table and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::standings::{EngineTotals, Standings};
use super::statistics::Sprt;
use crate::games::excerpt;

impl Standings {
    /// The first engine's results, for the progress bar.
    pub fn line(&self) -> String {
        let EngineTotals { wins, losses, draws, pairs, .. } = &self.tallies[0];
        let llr = self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(*pairs)));
        format!("+{wins} -{losses} ={draws}, Elo {pairs}{}", llr.unwrap_or_default())
    }

    pub fn table(&self) -> String {
        let mut tallies: Vec<_> = self.tallies.iter().collect();
        if tallies.len() > 2 {
            tallies.sort_by(|one, other| other.points().total_cmp(&one.points()));
        }
        let header = ["Engine", "Games", "Wins", "Losses", "Draws", "Score", "Drawn", "Elo (95%)"];
        let rows = [header.map(String::from)].into_iter().chain(tallies.into_iter().map(row));
        let mut text = align(&rows.collect::<Vec<_>>());

        let pairs = self.tallies[0].pairs;
        if self.tallies.len() == 2 {
            let _ = write!(text, "\nPairs with 0, 0.5, 1, 1.5, 2 points: {:?}", pairs.0);
        }
        let endings: Vec<_> = self.endings.iter().map(|(word, n)| format!("{n} {word}")).collect();
        let _ = write!(text, "\nEndings: {}\nSeed: {}", endings.join(", "), self.seed);
        if let Some(sprt @ Sprt { elo0, elo1 }) = self.sprt {
            let (llr, bound) = (sprt.llr(pairs), Sprt::bound());
            let verdict =
                self.verdict.map_or("undecided".into(), |name| format!("{name} accepted"));
            let _ = write!(text, "\nSPRT [{elo0}, {elo1}]: LLR {llr:.2} (-{bound:.2}, {bound:.2})");
            let _ = write!(text, ", {verdict}");
        }
        text
    }

    pub fn json(&self) -> Value {
        let mut object = tally_json(&self.tallies[0]);
        object["games"] = self.games().into();
        object["endings"] = json!(self.endings);
        object["engines"] = self.tallies.iter().map(tally_json).collect();
        object["seed"] = self.seed.into();
        if let Some(sprt) = self.sprt {
            object["sprt"] = json!({
                "elo0": sprt.elo0,
                "elo1": sprt.elo1,
                "llr": sprt.llr(self.tallies[0].pairs),
                "bound": Sprt::bound(),
                "accepted": self.verdict,
            });
        }
        object
    }
}

fn tally_json(tally: &EngineTotals) -> Value {
    json!({
        "name": tally.name,
        "games": tally.games(),
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "pairs": tally.pairs.0,
        "elo": tally.pairs.elo(),
        "elo_error": tally.pairs.elo_error(),
    })
}

fn row(tally: &EngineTotals) -> [String; 8] {
    let percent = |part: f64| format!("{:.1}%", 100.0 * part / f64::from(tally.games().max(1)));
    [
        excerpt(&tally.name),
        tally.games().to_string(),
        tally.wins.to_string(),
        tally.losses.to_string(),
        tally.draws.to_string(),
        percent(tally.points()),
        percent(tally.draws.into()),
        tally.pairs.to_string(),
    ]
}

/// The first column to the left, the others to the right.
fn align(rows: &[[String; 8]]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for row in rows {
        let _ = write!(text, "{:<1$}", row[0], width(0));
        for (column, cell) in row.iter().enumerate().skip(1) {
            let _ = write!(text, "  {cell:>0$}", width(column));
        }
        text.push('\n');
    }
    text
}
