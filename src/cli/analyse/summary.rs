//! The coach's report as text.

use crate::engine::analysis::coach::{Moment, Report, Tally};

const PAGE_WIDTH: usize = 96;
const PHASE_HEADS: [&str; 9] = [
    "Phase",
    "games",
    "score",
    "moves",
    "accuracy",
    "inaccuracies",
    "mistakes",
    "blunders",
    "cost",
];
/// The first columns of the tables are at least this wide, so that their numbers line up.
const NAME_WIDTH: usize = 26;

pub fn text(report: &Report) -> String {
    let games = if report.games == 1 { "1 game".into() } else { format!("{} games", report.games) };
    let title = match &report.player {
        Some(player) => format!("{player}: {games}"),
        None => format!("Both sides of {games}. --player NAME reports on one player."),
    };
    let advice = report.advice.iter().zip(1..).map(|(text, number)| item(number, text));
    let cause_rows = report.causes.iter().map(|it| {
        vec![
            it.name.into(),
            it.count.to_string(),
            format!("{:.2}", it.cost),
            it.phase.name().into(),
        ]
    });
    let puzzles = format!("Puzzles: {}. --puzzles FILE writes them.", report.puzzles);
    let sections = [
        Some(title),
        list("What to practise", advice),
        results("Colour", report.colors.iter().chain([&report.total])),
        table(&PHASE_HEADS, report.phases.iter().map(phase_row)),
        results("Openings as White", &report.white_openings),
        results("Openings as Black", &report.black_openings),
        table(&["Kind of fault", "count", "cost", "most in the"], cause_rows),
        Some(
            "A cost is the winning chances that were thrown away, in points: 1 is a whole game."
                .into(),
        ),
        list("Worst moments", report.worst.iter().zip(1..).map(|(it, number)| moment(number, it))),
        (report.puzzles > 0).then_some(puzzles),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n") + "\n"
}

fn results<'a>(title: &str, tallies: impl IntoIterator<Item = &'a Tally>) -> Option<String> {
    let row = |it: &Tally| {
        let counts = [it.games, it.wins, it.draws, it.losses].map(|count| count.to_string());
        [vec![it.name.clone()], counts.into(), [it.score, it.accuracy].map(percent).into()].concat()
    };
    table(
        &[title, "games", "won", "drawn", "lost", "score", "accuracy"],
        tallies.into_iter().map(row),
    )
}

fn phase_row(it: &Tally) -> Vec<String> {
    let marks = [it.inaccuracies, it.mistakes, it.blunders].map(|count| count.to_string());
    let games = vec![it.name.clone(), it.games.to_string(), percent(it.score)];
    let moves = vec![it.moves.to_string(), percent(it.accuracy)];
    [games, moves, marks.into(), vec![format!("{:.2}", it.cost)]].concat()
}

fn percent(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.1}%"))
}

fn moment(number: usize, it: &Moment) -> String {
    let Moment { played, best, why, game, source, fen, chances: [before, after], .. } = it;
    let why = why.as_ref().map_or(String::new(), |sentence| format!(" {sentence}"));
    let fault = format!(
        "{played} took the chances from {before:.0}% to {after:.0}%.{why} {best} was best."
    );
    format!("{}\n     {game} ({source})\n     {fen}", item(number, &fault))
}

fn list(title: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.collect();
    (!items.is_empty()).then(|| format!("{title}\n{}", items.join("\n")))
}

/// A numbered paragraph, wrapped to the page.
fn item(number: usize, text: &str) -> String {
    let (mut lines, mut line) = (String::new(), format!("{number:>3}."));
    for word in text.split(' ') {
        if line.chars().count() + word.chars().count() >= PAGE_WIDTH {
            lines += &std::mem::replace(&mut line, "    ".into());
            lines.push('\n');
        }
        line.extend([" ", word]);
    }
    lines + &line
}

/// The first column is aligned left and the others right. None if there is no row.
fn table(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Option<String> {
    let rows: Vec<_> =
        [heads.iter().map(|&head| head.into()).collect()].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| match (column, width(column)) {
            (0, width) => format!("{cell:<0$}", width.max(NAME_WIDTH)),
            (_, width) => format!("  {cell:>width$}"),
        });
        cells.collect::<String>()
    };
    (rows.len() > 1).then(|| rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}
