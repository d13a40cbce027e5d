//! The reports of cutechess-cli and fastchess, in the form that their users' scripts parse.
//! OpenBench takes an empty line for the end, so there is none.

use super::ResultFormat;
use crate::tournament::client::{EngineConfig, TimeControl};
use crate::tournament::stats::ratings::GameCounts;
use crate::tournament::stats::{EngineTotals, Multinomial, Standings, elo_of};
use crate::tournament::{MatchConfig, Runner};

const RULE: &str = "--------------------------------------------------";

/// `Score of A vs B: 3 - 1 - 2  [0.667] 6`
pub fn score(standings: &Standings) -> Option<String> {
    let [first, second] = &standings.engines[..] else { return None };
    Some(format!("Score of {} vs {}: {}", first.name, second.name, tally(first.games)))
}

fn tally(games: GameCounts) -> String {
    let GameCounts { wins, losses, draws } = games;
    format!("{wins} - {losses} - {draws}  [{:.3}] {}", games.score(), games.games())
}

/// The likelihood of superiority by the decisive games alone.
pub fn cutechess_los(games: GameCounts) -> f64 {
    let (wins, losses) = (f64::from(games.wins), f64::from(games.losses));
    libm::erfc((losses - wins) / (2.0 * (wins + losses)).sqrt()) / 2.0
}

/// fastchess has this form too, but with its own formulas and digits.
pub fn cutechess_report(
    standings: &Standings,
    config: &MatchConfig,
    columns: &ResultFormat,
) -> Vec<String> {
    let [first, _] = &standings.engines[..] else { return columns.table(standings, config) };
    let (sample, is_fastchess) =
        (Multinomial::from(first.games), config.like == Some(Runner::Fastchess));
    let los = if is_fastchess { sample.los() } else { cutechess_los(first.games) };
    let [elo, error, los, drawn] =
        [elo_of(sample.score()), error(&sample), los * 100.0, first.games.draw_ratio() * 100.0]
            .map(|figure| number(figure, 1 + usize::from(is_fastchess)));
    let mut lines = if is_fastchess { Vec::new() } else { by_color(first) };
    lines.push(format!("Elo difference: {elo} +/- {error}, LOS: {los} %, DrawRatio: {drawn} %"));
    if let Some((sprt, llr)) = standings.sprt.zip(standings.llr()) {
        let [lower, upper] = sprt.bounds();
        let share = 100.0 * llr / if llr < 0.0 && is_fastchess { lower } else { upper };
        let verdict =
            standings.verdict.map(|name| format!(" - {name} was accepted")).unwrap_or_default();
        lines.push(format!(
            "SPRT: llr {llr:.2} ({share:.1}%), lbound {lower:.2}, ubound {upper:.2}{verdict}"
        ));
    }
    lines
}

fn by_color(first: &EngineTotals) -> Vec<String> {
    let [as_white, as_black] = first.games_by_color;
    let mut of_white = as_white;
    of_white += as_black.reversed();
    let rows = [
        (format!("{} playing White", first.name), as_white),
        (format!("{} playing Black", first.name), as_black),
        ("White vs Black".into(), of_white),
    ];
    let rows = rows.into_iter().filter(|(_, games)| games.games() > 0);
    rows.map(|(label, games)| format!("...      {label}: {}", tally(games))).collect()
}

pub fn fastchess_report(standings: &Standings, config: &MatchConfig) -> Vec<String> {
    let mut lines = vec![RULE.into()];
    match &standings.engines[..] {
        [first, second] => {
            lines.push(format!(
                "Results of {} vs {} ({}):",
                first.name,
                second.name,
                conditions(standings, config)
            ));
            lines.extend(head_to_head(standings, first));
        }
        _ => lines.extend(ranking(standings)),
    }
    if let Some((sprt, llr)) = standings.sprt.zip(standings.llr()) {
        let ([lower, upper], (elo0, elo1)) = (sprt.bounds(), (sprt.elo0, sprt.elo1));
        let share = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
        lines.push(format!(
            "LLR: {llr:.2} ({share:.1}%) ({lower:.2}, {upper:.2}) [{elo0:.2}, {elo1:.2}]"
        ));
    }
    lines.push(RULE.into());
    lines
}

pub fn fastchess_verdict(standings: &Standings) -> Option<String> {
    let (sprt, name) = standings.sprt.zip(standings.verdict)?;
    Some(format!("SPRT ([{:.2}, {:.2}]) completed - {name} was accepted", sprt.elo0, sprt.elo1))
}

/// Where there are pairs, only the games of complete ones count, and a pair with one point is a draw.
fn counted(standings: &Standings, engine: &EngineTotals) -> (GameCounts, f64) {
    if !standings.is_paired {
        return (engine.games, engine.games.draw_ratio());
    }
    (engine.paired_games, f64::from(engine.pairs.0[2]) / f64::from(engine.paired_games.games() / 2))
}

fn head_to_head(standings: &Standings, first: &EngineTotals) -> Vec<String> {
    let (sample, (games, drawn)) = (standings.sample(first), counted(standings, first));
    let (normalized, normalized_error) = sample.normalized_elo();
    let [elo, error, normalized, normalized_error, los, drawn] = [
        elo_of(sample.score()),
        error(&sample),
        normalized,
        normalized_error,
        sample.los() * 100.0,
        drawn * 100.0,
    ]
    .map(|figure| number(figure, 2));
    let (GameCounts { wins, losses, draws }, points) = (games, games.points());
    let (count, score) = (games.games(), games.score() * 100.0);
    let mut lines = vec![
        format!("Elo: {elo} +/- {error}, nElo: {normalized} +/- {normalized_error}"),
        format!("LOS: {los} %, DrawRatio: {drawn} %"),
        format!(
            "Games: {count}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {points:.1} ({score:.2} %)"
        ),
    ];
    if standings.is_paired {
        let pairs = first.pairs.0;
        let ratio = |one: u32, other: u32| number(f64::from(one) / f64::from(other), 2);
        lines[1] = format!(
            "{}, PairsRatio: {}",
            lines[1],
            ratio(pairs[3] + pairs[4], pairs[0] + pairs[1])
        );
        let split = ratio(pairs[2] - first.double_draws, first.double_draws);
        lines.push(format!("Ptnml(0-2): {pairs:?}, WL/DD Ratio: {split}"));
    }
    lines
}

/// Each engine against all others together, as fastchess lists them.
fn ranking(standings: &Standings) -> Vec<String> {
    let mut engines: Vec<_> = standings.engines.iter().collect();
    engines.sort_by(|one, other| other.games.score().total_cmp(&one.games.score()));
    let width = engines.iter().map(|engine| engine.name.chars().count()).fold(25, usize::max);
    let line = |rank: &str, name: &str, figures: [&str; 7], pairs: &str| {
        let figures = figures.map(|cell| format!("{cell:>10}")).join(" ");
        format!("{rank:>4} {name:<width$} {figures} {pairs:>20}")
    };
    let headings = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"];
    let mut lines = vec![line("Rank", "Name", headings, "Ptnml(0-2)")];
    for (rank, engine) in (1..).zip(engines) {
        let (sample, (games, drawn)) = (standings.sample(engine), counted(standings, engine));
        let (nelo, nelo_error) = sample.normalized_elo();
        let [elo, error, nelo, nelo_error] =
            [elo_of(sample.score()), error(&sample), nelo, nelo_error].map(|elo| number(elo, 2));
        let [score, drawn] = [games.score(), drawn].map(|share| number(share * 100.0, 1) + "%");
        let pairs =
            if standings.is_paired { format!("{:?}", engine.pairs.0) } else { String::new() };
        let figures = [elo, error, nelo, nelo_error, games.games().to_string(), score, drawn];
        let figures = figures.each_ref().map(String::as_str);
        lines.push(line(&format!("{rank}"), &engine.name, figures, &pairs));
    }
    lines
}

/// `10+0.1, 1t, 16MB, book.epd`, with `NULL` for an option that an engine lacks.
fn conditions(standings: &Standings, config: &MatchConfig) -> String {
    let both = |mut texts: Vec<String>| {
        texts.dedup();
        texts.join(" - ")
    };
    let limit = |engine: &EngineConfig| match (engine.time, engine.depth, engine.nodes) {
        (TimeControl::Unlimited, Some(depth), _) => format!("{depth} plies"),
        (TimeControl::Unlimited, _, Some(nodes)) => format!("{nodes} nodes"),
        (time, ..) => time.tag(),
    };
    let option = |value: &Option<String>, unit| {
        value.as_ref().map_or("NULL".into(), |value| format!("{value}{unit}"))
    };
    let mut parts = vec![
        both(config.engines.iter().map(limit).collect()),
        both(standings.engines.iter().map(|engine| option(&engine.threads, "t")).collect()),
        both(standings.engines.iter().map(|engine| option(&engine.hash, "MB")).collect()),
    ];
    parts.extend(
        config
            .openings
            .file
            .iter()
            .filter_map(|path| Some(path.file_name()?.display().to_string())),
    );
    parts.join(", ")
}

pub fn error(sample: &Multinomial) -> f64 {
    sample.elo_error().unwrap_or(f64::INFINITY)
}

/// With `nan` as C writes it.
pub fn number(figure: f64, digits: usize) -> String {
    format!("{figure:.digits$}").to_lowercase()
}
