//! The table of a tournament as cutechess-cli prints it, with the columns of `-resultformat`.

use std::str::FromStr;

use super::reports::{cutechess_los, error, number};
use crate::games::excerpt;
use crate::tournament::MatchConfig;
use crate::tournament::stats::ratings::GameCounts;
use crate::tournament::stats::{EngineTotals, Multinomial, Standings, elo_of};

/// Names for several columns.
const FORMATS: [(&str, &str); 16] = [
    ("minimal", "Rank,Name"),
    ("small", "Rank,Name,Games,Points"),
    ("short", "Rank,Name,Elo,Games"),
    ("concise", "Rank,Name,Elo,Error,Games"),
    ("default", "concise,Score,DScore"),
    ("with-points", "concise,Points,Score,DScore"),
    ("wide", "concise,W,L,D,Points,Score,DScore"),
    ("wide2", "wide,wScore,bScore"),
    ("wide3", "Rank,Name,TC,Elo,Error,Games,WLDStats,DrawStats,Terminations"),
    ("per-color", "concise,W,L,D,Points,wW,wL,wD,bW,bL,bD"),
    ("ordo", "Rank,Name,Elo,Points,Games,Score"),
    ("term", "concise,Score,Terminations"),
    ("draws", "concise,W,L,D,Points,Score,DrawStats"),
    ("WLDStats", "W,L,D,Points,Score,wW,wL,wD,wScore,bW,bL,bD,bScore"),
    ("DrawStats", "DScore,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD"),
    ("Terminations", "Time,Illegal,Discon,Stall,WrClaim"),
];

#[derive(Clone, Copy, Debug)]
enum Column {
    Rank,
    Name,
    TimeControl,
    /// A figure of all games, or of those with White or with Black.
    Figure(fn(&EngineTotals) -> GameCounts, fn(GameCounts) -> String),
    /// The games with one of these endings in which the engine got one of these half points.
    Endings(&'static [&'static str], &'static [usize]),
}

const REGULAR: &[&str] = &["checkmate", "adjudicated-win", "tablebase"];
const FORFEITS: &[&str] = &["time-forfeit", "illegal-move", "crash", "hang", "flood"];
const ADJUDICATED: &[&str] = &["adjudicated-draw", "max-plies", "tablebase"];

/// A column with its heading.
fn column(name: &str) -> Option<(&str, Column)> {
    use Column::{Endings, Figure};
    type Games = fn(&EngineTotals) -> GameCounts;
    let sides: [(&str, Games); 3] =
        [("w", |e| e.games_by_color[0]), ("b", |e| e.games_by_color[1]), ("", |e| e.games)];
    let (side, rest) = (0..3).find_map(|at| Some((at, name.strip_prefix(sides[at].0)?)))?;
    let figure = |headings: [&'static str; 3], text| (headings[side], Figure(sides[side].1, text));
    Some(match rest {
        "W" => figure(["WWins", "BWins", "Wins"], |games| games.wins.to_string()),
        "L" => figure(["WLoss.", "BLoss.", "Losses"], |games| games.losses.to_string()),
        "D" => figure(["WDraws", "BDraws", "Draws"], |games| games.draws.to_string()),
        "Games" => figure(["WGames", "BGames", "Games"], |games| games.games().to_string()),
        "Points" => figure(["WPoints", "BPoints", "Points"], |games| number(games.points(), 1)),
        "Score" => figure(["White", "Black", "Score"], |games| percent(games.score())),
        "DScore" => figure(["WDraw", "BDraw", "Draw"], |games| percent(games.draw_ratio())),
        "Elo" => figure(["WElo", "BElo", "Elo"], |games| {
            number(elo_of(Multinomial::from(games).score()), 0)
        }),
        "Error" => figure(["+/-"; 3], |games| number(error(&games.into()), 0)),
        "LOS" => figure(["WLOS", "BLOS", "LOS"], |games| percent(cutechess_los(games))),
        _ => (
            name,
            match name {
                "Rank" => Column::Rank,
                "Name" => Column::Name,
                "TC" => Column::TimeControl,
                "Time" => Endings(&["time-forfeit"], &[0, 1]),
                "Illegal" => Endings(&["illegal-move"], &[0, 1]),
                "Discon" => Endings(&["crash"], &[0, 1]),
                "Stall" => Endings(&["hang", "flood"], &[0, 1]),
                "RegulL" => Endings(REGULAR, &[0]),
                "RegulW" => Endings(REGULAR, &[2]),
                "OtherW" => Endings(FORFEITS, &[2]),
                "DStale" => Endings(&["stalemate"], &[1]),
                "DMater" => Endings(&["insufficient-material"], &[1]),
                "DRepet" => Endings(&["repetition"], &[1]),
                "DMoves" => Endings(&["fifty-moves"], &[1]),
                "DAdj" => Endings(ADJUDICATED, &[1]),
                // No game of ours ends in one of these ways.
                "WrClaim" | "DCount" | "DAgree" | "OtherD" => Endings(&[], &[]),
                _ => return None,
            },
        ),
    })
}

fn percent(share: f64) -> String {
    number(share * 100.0, 1) + "%"
}

/// The columns of the table, each with its heading.
#[derive(Clone, Debug)]
pub struct ResultFormat(Vec<(String, Column)>);

impl FromStr for ResultFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut columns = Vec::new();
        for name in text.split(',').map(str::trim) {
            if let Some((_, names)) = FORMATS.iter().find(|(known, _)| *known == name) {
                columns.extend(names.parse::<Self>()?.0);
            } else if let Some((heading, column)) = column(name) {
                columns.push((heading.into(), column));
            } else {
                let formats = FORMATS.map(|(name, _)| name).join(", ");
                let name = excerpt(name);
                return Err(format!("'{name}' is no column, and none of the formats {formats}"));
            }
        }
        Ok(Self(columns))
    }
}

impl ResultFormat {
    /// Each engine against all others together. The seeds of a gauntlet come first, from rank 0.
    pub(super) fn table(&self, standings: &Standings, config: &MatchConfig) -> Vec<String> {
        let seeds = config.schedule.gauntlet.unwrap_or(0).min(standings.engines.len());
        let mut engines: Vec<_> = standings.engines.iter().zip(&config.engines).collect();
        engines[seeds..]
            .sort_by(|one, other| other.0.games.score().total_cmp(&one.0.games.score()));
        let mut lines = vec![self.line(|heading, _| heading.into())];
        for (rank, (engine, keys)) in (usize::from(seeds == 0)..).zip(engines) {
            lines.push(self.line(|_, column| match column {
                Column::Rank => rank.to_string(),
                Column::Name => engine.name.clone(),
                Column::TimeControl => keys.time.tag(),
                Column::Figure(games, text) => text(games(engine)),
                Column::Endings(endings, half_points) => {
                    let counts = endings.iter().filter_map(|&ending| engine.endings.get(ending));
                    let counts = counts.flat_map(|counts| half_points.iter().map(|&at| counts[at]));
                    counts.sum::<u32>().to_string()
                }
            }));
        }
        lines
    }

    fn line(&self, cell: impl Fn(&str, Column) -> String) -> String {
        let padded = self.0.iter().map(|(heading, column)| {
            let text = cell(heading, *column);
            match column {
                Column::Rank => format!("{text:>4}"),
                Column::Name => format!("{text:<25}"),
                Column::TimeControl => format!("{text:>14}"),
                _ if heading == "Points" => format!("{text:>8}"),
                _ => format!("{text:>7}"),
            }
        });
        padded.collect::<Vec<_>>().join(" ")
    }
}
