//! The standings as a line, as a table and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::Sprt;
use super::ratings::{GameCounts, Ratings, align};
use super::standings::{EngineTotals, Standings};
use crate::games::excerpt;

impl Standings {
    /// The first engine's results, for the progress bar.
    pub fn line(&self) -> String {
        let GameCounts { wins, losses, draws } = self.engines[0].games;
        let llr = self.llr().map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        format!("+{wins} -{losses} ={draws}, Elo {}{llr}", self.sample(&self.engines[0]))
    }

    pub fn table(&self) -> String {
        let mut engines: Vec<_> = self.engines.iter().collect();
        if engines.len() > 2 {
            engines.sort_by(|one, other| other.games.score().total_cmp(&one.games.score()));
        }
        let header = ["Engine", "Games", "Wins", "Losses", "Draws", "Score", "Drawn", "Elo (95%)"];
        let rows =
            [header.map(String::from)].into_iter().chain(engines.iter().map(|e| self.row(e)));
        let mut text = align(&rows.collect::<Vec<_>>());

        if let [first, _] = &self.engines[..] {
            if self.is_paired {
                let _ = write!(text, "\nPairs with 0, 0.5, 1, 1.5, 2 points: {:?}", first.pairs.0);
            }
            if let Some(los) = self.los(first) {
                let _ = write!(text, "\nLikelihood of superiority: {:.1}%", los * 100.0);
            }
        }
        let _ = write!(text, "\n{}\nSeed: {}", self.endings_line(), self.seed);
        if let Some((sprt @ Sprt { elo0, elo1, .. }, llr)) = self.sprt.zip(self.llr()) {
            let [lower, upper] = sprt.bounds();
            let verdict =
                self.verdict.map_or("undecided".into(), |name| format!("{name} accepted"));
            let _ = write!(text, "\nSPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2})");
            let _ = write!(text, ", {verdict}");
        }
        text + &self.ratings().map(|ratings| format!("\n\n{}", ratings.table())).unwrap_or_default()
    }

    pub fn endings_line(&self) -> String {
        let endings: Vec<_> = self.endings.iter().map(|(word, n)| format!("{n} {word}")).collect();
        format!("Endings: {}", endings.join(", "))
    }

    /// Those of a tournament, once it has a game.
    pub fn ratings(&self) -> Option<Ratings<'_>> {
        Ratings::new(&self.crosstable, &[])
            .ok()
            .filter(|_| self.engines.len() > 2 && self.games() > 0)
    }

    pub fn json(&self) -> Value {
        let mut object = self.engine_json(&self.engines[0]);
        object["games"] = self.games().into();
        object["endings"] = json!(self.endings);
        object["engines"] = self.engines.iter().map(|engine| self.engine_json(engine)).collect();
        object["seed"] = self.seed.into();
        if let Some(sprt) = self.sprt {
            object["sprt"] = json!({
                "elo0": sprt.elo0,
                "elo1": sprt.elo1,
                "alpha": sprt.alpha,
                "beta": sprt.beta,
                "model": sprt.model,
                "llr": self.llr(),
                "lower_bound": sprt.bounds()[0],
                "bound": sprt.bounds()[1],
                "accepted": self.verdict,
            });
        }
        if let Some(ratings) = self.ratings() {
            object["ratings"] = ratings.json();
        }
        object
    }

    /// It is known only where the interval is.
    fn los(&self, engine: &EngineTotals) -> Option<f64> {
        let sample = self.sample(engine);
        sample.elo_error().map(|_| sample.los())
    }

    fn engine_json(&self, engine: &EngineTotals) -> Value {
        let sample = self.sample(engine);
        json!({
            "name": engine.name,
            "games": engine.games.games(),
            "wins": engine.games.wins,
            "losses": engine.games.losses,
            "draws": engine.games.draws,
            "pairs": engine.pairs.0,
            "elo": sample.elo(),
            "elo_error": sample.elo_error(),
            "los": self.los(engine),
        })
    }

    fn row(&self, engine: &EngineTotals) -> [String; 8] {
        let games = engine.games;
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        [
            excerpt(&engine.name),
            games.games().to_string(),
            games.wins.to_string(),
            games.losses.to_string(),
            games.draws.to_string(),
            percent(games.score()),
            percent(games.draw_ratio()),
            self.sample(engine).to_string(),
        ]
    }
}
