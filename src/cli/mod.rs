//! The command line: one file for each subcommand.

mod analyse;
mod bench;
mod book;
mod generate;
mod input;
mod interrupt;
mod limit;
mod matches;
mod own_output;
mod perft;
mod play;
mod ratings;
mod replay;
mod solve;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// How a subcommand ends. An error is printed and gives exit status 1, or 2 if it is a
/// [`clap::Error`]. A closed stdout gives status 1 and no message: the work was not all done.
type Outcome = Result<ExitCode, Box<dyn Error>>;

const EXAMPLES: &str = "\
Examples:
  kachel                                speak UCI, as a chess GUI expects
  printf 'go depth 12\\n' | kachel       search the starting position
  kachel play                           play in the browser
  kachel perft 7                        count the games of seven plies
  kachel match --engine option.Level=Hard --engine option.Level=Normal --each st=0.05
  kachel analyse games.pgn              mark the faults in the games of a file
  kachel replay games.pgn               check the games of a file";

/// A UCI engine for chess, sliding-gap chess and Schachen. With no command it speaks UCI.
#[derive(Parser)]
#[command(name = "kachel", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Count the leaves of the move tree
    Perft(perft::Args),
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Args),
    /// Referee a match between UCI engines
    Match(Box<matches::Args>),
    /// Rate the players of PGN files
    Ratings(ratings::Args),
    /// Check the games of a PGN file or a move log
    Replay(replay::Args),
    /// Annotate the games of a PGN file
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Make an opening book
    #[command(subcommand)]
    Book(book::Command),
    /// Run an EPD suite on this engine or another
    Solve(solve::Args),
    /// Play on a board in the browser
    Play(play::Args),
    /// Print a completion script for a shell
    Completions(generate::CompletionsArgs),
    /// Print the man page
    Man,
}

/// Does what the `kachel` program does, with this process's arguments and standard streams.
pub fn run_command_line() -> ExitCode {
    crate::uci::log::init();
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    // OpenBench passes whole UCI commands as arguments.
    if words.first().is_some_and(|first| first.starts_with("genfens ")) {
        return speak_uci(words).unwrap_or_else(|error| report(&*error));
    }
    if let [command, rest @ ..] = &words[..]
        && command == "match"
        && crate::tournament::runners::is_foreign(rest)
    {
        return matches::run_foreign(rest).unwrap_or_else(|error| report(&*error));
    }
    let mut command = Cli::command().mut_subcommand("match", matches::Args::shorten_help);
    let matches = command.get_matches_mut();
    if let Some((name, matches)) = matches.subcommand()
        && let Some(Err(error)) =
            command.find_subcommand(name).map(|it| own_output::refuse(it, matches))
    {
        return report(&error);
    }
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match cli.command {
        None => speak_uci(Vec::new()),
        Some(CliCommand::Perft(args)) => perft::run(&args),
        Some(CliCommand::Bench(args)) => bench::run(&args),
        Some(CliCommand::Match(args)) => matches::run(&args),
        Some(CliCommand::Ratings(args)) => ratings::run(&args),
        Some(CliCommand::Replay(args)) => replay::run(&args),
        Some(CliCommand::Completions(args)) => generate::completions(&args),
        Some(CliCommand::Analyse(args)) => analyse::run(&args),
        Some(CliCommand::Book(command)) => book::run(&command),
        Some(CliCommand::Solve(args)) => solve::run(&args),
        Some(CliCommand::Man) => generate::man(),
        Some(CliCommand::Play(args)) => play::run(&args),
    };
    outcome.unwrap_or_else(|error| report(&*error))
}

fn speak_uci(first_lines: Vec<String>) -> Outcome {
    crate::uci::run(first_lines)?;
    Ok(ExitCode::SUCCESS)
}

fn report(error: &(dyn Error + 'static)) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::FAILURE;
    }
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}
