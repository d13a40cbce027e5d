//! `kachel book make`: writes an opening book from the games of files.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::input::{InputArgs, progress_bar};
use crate::engine::book::make::BookMaker;
use crate::games::Variant;
use crate::record::pgn::Reader;
use crate::record::{FileError, MAX_PLIES};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write an opening book from the games of PGN files
    Make(MakeArgs),
}

#[derive(clap::Args)]
#[command(after_help = "\
Writes a Polyglot book for chess, and a text book for sliding-gap. The option BookFile reads both.
A move's weight is 2 for each game that its player won, and 1 for each draw or unfinished game.

Examples:
  kachel book make games.pgn --out book.bin
  kachel book make gap.pgn --out gap.txt --variant sliding-gap --plies 10 --min-games 1")]
pub struct MakeArgs {
    /// PGN files; - reads standard input
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// The book to write
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: PathBuf,
    /// The variant of the book, and of games with no Variant tag [default: the first game's]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
    /// Take this many plies of each game
    #[arg(long, value_name = "N", default_value_t = 20,
        value_parser = clap::value_parser!(u16).range(1..=MAX_PLIES as i64))]
    plies: u16,
    /// Keep only the moves of at least this many games
    #[arg(long, value_name = "N", default_value_t = 3,
        value_parser = clap::value_parser!(u32).range(1..))]
    min_games: u32,
    /// Replace the book if it exists
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(Command::Make(args): &Command) -> super::Outcome {
    let out = super::own_output::new_file(&args.out, args.overwrite, &args.files)?;
    let new_maker = |variant| BookMaker::new(variant, args.plies.into(), args.min_games);
    let (mut maker, progress) = (args.variant.map(new_maker).transpose()?, progress_bar());
    let (mut games, mut others, mut exit_code) = (0_u64, 0_u64, ExitCode::SUCCESS);
    for path in &args.files {
        let mut reader = Reader::new(args.input.open(path)?);
        while let Some(record) = reader.next_game()? {
            let variant = record.variant(args.variant);
            if let (None, Ok(variant)) = (&maker, &variant) {
                maker = Some(new_maker(*variant)?);
            }
            let added = variant.and_then(|variant| {
                maker
                    .as_mut()
                    .filter(|it| it.variant() == variant)
                    .map(|it| it.add(&record))
                    .transpose()
            });
            match added {
                Ok(Some(())) => games += 1,
                Ok(None) => others += 1,
                Err(fault) => {
                    let error = reader
                        .lines()
                        .error_at(fault.line, format!("game {}: {fault}", record.number));
                    let _ = progress.suspend(|| writeln!(io::stderr(), "error: {error}"));
                    exit_code = ExitCode::FAILURE;
                }
            }
            progress.inc(1);
        }
    }
    progress.finish_and_clear();
    if others > 0 {
        let _ = writeln!(io::stderr(), "warning: games of another variant, left out: {others}");
    }
    let maker = maker.filter(|_| games > 0).ok_or("there is no game to make a book of")?;
    let (bytes, moves) = maker.finish()?;
    out.write(&bytes).map_err(|error| FileError::new(&args.out, error))?;
    let _ = writeln!(io::stderr(), "{}: {moves} moves from {games} games", args.out.display());
    Ok(exit_code)
}
