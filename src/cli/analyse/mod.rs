//! `kachel analyse`: annotates games, or coaches one of their players.

mod input;
mod json;
mod summary;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::input::InputArgs;
use super::limit::SearchArgs;
use crate::engine::analysis::coach::{Coach, Moment, PlayerName};
use crate::engine::analysis::{AnalystPool, Review, ReviewedGame, annotate, main_games};
use crate::games::Variant;
use crate::record::{FileError, NewFile};
use input::{Input, InputGame};

#[derive(clap::Args)]
#[command(after_help = "\
Prints each game again, with a score for each move, a mark and a better line for each fault, and
each player's accuracy. With no limit, a move takes a core about a tenth of a second. A position on
which a mark depends gets a second look, five times as long.

Examples:
  kachel analyse games.pgn > annotated.pgn
  kachel analyse may.pgn june.pgn --player Miller --summary --puzzles missed.epd
  kachel analyse games.pgn --movetime 1000 --option Hash=256 --json")]
pub struct Args {
    /// PGN files or bare lists of moves; - reads standard input
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Take only this player's games. A part of the name is enough, in any letter case
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    player: Option<PlayerName>,
    /// Print a report on what to practise, in place of the games
    #[arg(long)]
    summary: bool,
    /// Write the positions where one move was clearly best and was missed, as EPD
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    puzzles: Option<PathBuf>,
    /// Replace the file of puzzles if it exists
    #[arg(long, requires = "puzzles")]
    overwrite: bool,
    /// The variant of games with no Variant tag [default: the one that their text implies]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
    #[command(flatten)]
    search: SearchArgs,
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Print JSON: a line for each game, or one for the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
}

fn player_name(text: &str) -> Result<PlayerName, &'static str> {
    PlayerName::known(text).ok_or("expected a name, or a part of one")
}

pub fn run(args: &Args) -> super::Outcome {
    let new_file = |path| super::own_output::new_file(path, args.overwrite, &args.files);
    let puzzle_file = args.puzzles.as_deref().map(new_file).transpose()?;
    let (limits, count) = (args.search.limits(), args.concurrency.map(usize::from));
    let pool =
        AnalystPool::new(args.variant.unwrap_or_default(), limits, &args.search.options, count)?;
    let progress = progress_bar();
    let mut input = Input::open(args, progress.clone())?;
    let coach = Coach::new(input.player().cloned());
    let mut session = Session { args, pool, coach, progress, is_printing: !args.summary };
    while let Some(game) = input.next_game() {
        let review = Review::new(&main_games(&game.tree));
        session.pool.submit(game, review);
        if session.pool.is_full() {
            session.finish_oldest()?;
        }
    }
    while session.finish_oldest()? {}
    session.progress.finish_and_clear();
    if let Some(file) = puzzle_file.filter(|_| input.has_given_a_game()) {
        write_puzzles(&file, session.coach.puzzles())?;
    }
    if args.summary && input.has_given_a_game() {
        let report = session.coach.report();
        let text = if args.json {
            json::line(&serde_json::to_value(report)?)
        } else {
            summary::text(&report)
        };
        io::stdout().write_all(text.as_bytes())?;
    }
    Ok(if input.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Session<'a> {
    args: &'a Args,
    pool: AnalystPool<InputGame>,
    coach: Coach,
    progress: ProgressBar,
    is_printing: bool,
}

impl Session<'_> {
    /// Waits for the oldest game in the pool, and says whether there was one.
    fn finish_oldest(&mut self) -> Result<bool, Box<dyn Error>> {
        let show = |game: &InputGame, share: f64| {
            self.progress.set_message(format!("{}: {:.0}%", game.source(), 100.0 * share));
        };
        let Some((mut game, verdicts)) = self.pool.next_done(show)? else { return Ok(false) };
        annotate(&mut game.tree, &verdicts);
        if self.args.summary || self.args.puzzles.is_some() {
            let reviewed = ReviewedGame::read(&game.tree).expect("the game has just been reviewed");
            self.coach.add(&game.source(), &game.tree, &reviewed);
        }
        if self.is_printing {
            let text =
                if self.args.json { json::game(&game, &verdicts) } else { game.tree.to_string() };
            match self.progress.suspend(|| io::stdout().write_all(text.as_bytes())) {
                // The puzzles are still wanted when nobody reads on.
                Err(error)
                    if error.kind() == ErrorKind::BrokenPipe && self.args.puzzles.is_some() =>
                {
                    self.is_printing = false;
                }
                written => written?,
            }
        }
        Ok(true)
    }
}

/// `solve` reads a file as one variant, so only the puzzles of the first one's variant are written.
fn write_puzzles(file: &NewFile, puzzles: &[Moment]) -> Result<(), FileError> {
    let variant = puzzles.first().map(|first| first.variant);
    let (kept, others): (Vec<_>, Vec<_>) =
        puzzles.iter().partition(|it| Some(it.variant) == variant);
    let text: String = kept.into_iter().map(Moment::epd).collect();
    file.write(text.as_bytes()).map_err(|error| FileError::new(file.path(), error))?;
    let warning = match variant {
        None => "it is empty, since no clearly best move was missed".into(),
        Some(_) if others.is_empty() => return Ok(()),
        Some(variant) => {
            format!("it holds puzzles of {variant}; those of other variants are left out")
        }
    };
    let _ = writeln!(io::stderr(), "warning: {}", FileError::new(file.path(), warning));
    Ok(())
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg}");
    style.map_or_else(|_| ProgressBar::hidden(), |style| ProgressBar::no_length().with_style(style))
}
