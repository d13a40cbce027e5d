//! Ratings as tables and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Figures, Rating, Ratings};

/// A larger crosstable fits no screen.
const MAX_CROSSTABLE_PLAYERS: usize = 40;

impl Ratings<'_> {
    /// The list, what must be known to read it, and the crosstable.
    pub fn table(&self) -> String {
        let header = ["Player", "Elo", "+/- (95%)", "Games", "Points", "Score", "Drawn", "Group"];
        let ranks: Vec<_> = self
            .players
            .iter()
            .map(|rating| self.rank(rating).unwrap_or_else(|| "-".into()))
            .collect();
        let names = self.labelled_names(&ranks).into_iter();
        let rows = names.zip(&self.players).map(|(name, rating)| Self::row(name, rating));
        let columns = header.len() - usize::from(self.groups < 2);
        let rows = [header.map(String::from)].into_iter().chain(rows);
        let mut text = align(&rows.map(|row| row[..columns].to_vec()).collect::<Vec<_>>());
        let notes = self.notes();
        if !notes.is_empty() {
            let _ = writeln!(text, "\n{}", notes.join("\n"));
        }
        if self.players.len() > MAX_CROSSTABLE_PLAYERS {
            return text + &format!("\nNo crosstable for over {MAX_CROSSTABLE_PLAYERS} players");
        }
        text + "\n" + self.crosstable().trim_end()
    }

    /// The rank, after the group's number if there are several. Who has no rating has no rank.
    fn rank(&self, rating: &Rating) -> Option<String> {
        let Figures { group, rank, .. } = rating.figures?;
        Some(if self.groups > 1 { format!("{group}.{rank}") } else { rank.to_string() })
    }

    /// Each player's name, after their label.
    fn labelled_names(&self, labels: &[String]) -> Vec<String> {
        let width = labels.iter().map(String::len).max().unwrap_or(0);
        let name = |(label, rating): (&String, &Rating)| {
            format!("{label:>width$} {}", self.crosstable.short_name(rating.player))
        };
        labels.iter().zip(&self.players).map(name).collect()
    }

    fn row(name: String, rating: &Rating) -> [String; 8] {
        let [elo, error, group] = match rating.figures {
            Some(Figures { group, elo, error, .. }) => {
                // Adding 0 turns -0.0 into 0.0.
                let elo = (elo * 10.0).round() / 10.0 + 0.0;
                [format!("{elo:.1}"), format!("{error:.1}"), group.to_string()]
            }
            None => ["-"; 3].map(String::from),
        };
        let games = rating.games;
        let [score, drawn] =
            [games.score(), games.draw_ratio()].map(|s| format!("{:.1}%", s * 100.0));
        let points = format!("{:.1}", games.points());
        [name, elo, error, games.games().to_string(), points, score, drawn, group]
    }

    fn notes(&self) -> Vec<String> {
        let unrated = self.players.iter().filter(|rating| rating.figures.is_none());
        let note = |rating: &Rating| {
            let name = self.crosstable.short_name(rating.player);
            format!("{name} {}, and so has no finite rating.", rating.reason_for_none())
        };
        let mut notes: Vec<_> = unrated.map(note).collect();
        if self.groups > 1 {
            let cause = match (self.has_strangers, self.groups) {
                (true, 2) => "never met",
                (true, _) => "never met, or met with every game won by one side",
                (false, _) => "are joined only by games that one side always won",
            };
            notes.push(format!(
                "The {} groups {cause}. Ratings and ranks compare only within a group.",
                self.groups
            ));
        }
        notes
    }

    /// Each row's points against each column, out of the games.
    fn crosstable(&self) -> String {
        // Letters name the columns of those with no rank.
        let mut letters = ('a'..='z').chain('A'..='Z').map(String::from);
        let label = |rating| self.rank(rating).or_else(|| letters.next());
        let labels: Vec<_> = self.players.iter().filter_map(label).collect();
        let mut rows = vec![[&["Crosstable".into()], &labels[..]].concat()];
        for (name, rating) in self.labelled_names(&labels).into_iter().zip(&self.players) {
            let cell =
                |opponent: &Rating| match self.crosstable.between(rating.player, opponent.player) {
                    Some(games) => format!("{}/{}", games.points(), games.games()),
                    None => ".".into(),
                };
            rows.push([name].into_iter().chain(self.players.iter().map(cell)).collect());
        }
        align(&rows)
    }

    pub fn json(&self) -> Value {
        let players: Value = self.players.iter().map(|rating| self.player_json(rating)).collect();
        let games =
            self.players.iter().map(|rating| u64::from(rating.games.games())).sum::<u64>() / 2;
        let mut object = json!({"games": games, "groups": self.groups, "notes": self.notes()});
        object["players"] = players;
        object
    }

    fn player_json(&self, Rating { player, games, figures }: &Rating) -> Value {
        let names = self.crosstable.names();
        let mut object = json!({
            "name": names[*player],
            "games": games.games(),
            "points": games.points(),
            "wins": games.wins,
            "losses": games.losses,
            "draws": games.draws,
            "group": figures.map(|figures| figures.group),
            "rank": figures.map(|figures| figures.rank),
            "elo": figures.map(|figures| figures.elo),
            "elo_error": figures.map(|figures| figures.error),
        });
        if names.len() <= MAX_CROSSTABLE_PLAYERS {
            let against = names.iter().enumerate().filter_map(|(opponent, name)| {
                let games = self.crosstable.between(*player, opponent)?;
                Some((
                    name.clone(),
                    json!({"wins": games.wins, "losses": games.losses, "draws": games.draws}),
                ))
            });
            object["against"] = Value::Object(against.collect());
        }
        object
    }
}

/// Rows of equal length as lines: the first column to the left, the others to the right.
pub fn align(rows: &[impl AsRef<[String]>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row.as_ref()[column].chars().count()).max();
    let columns = rows.first().map_or(0, |row| row.as_ref().len());
    let widths: Vec<_> = (0..columns).filter_map(width).collect();
    let mut text = String::new();
    for row in rows.iter().map(AsRef::as_ref) {
        let _ = write!(text, "{:<1$}", row[0], widths[0]);
        for (cell, &width) in row.iter().zip(&widths).skip(1) {
            let _ = write!(text, "  {cell:>width$}");
        }
        text.push('\n');
    }
    text
}
