//! `kachel match`: referees a match between UCI engines.

mod args;
mod option_groups;
mod reporter;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args as _, Command, FromArgMatches};

pub use args::Args;

use super::Outcome;
use crate::record::FileError;
use crate::tournament::client::DialogueLog;
use crate::tournament::{self, MatchEnd, OutputFile, runners};
use option_groups::LogPart;
use reporter::Reporter;

fn usage(reason: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{reason}\n"))
}

pub fn run_foreign(words: &[String]) -> Outcome {
    if words == ["-version"] {
        writeln!(io::stdout(), "kachel {}", env!("CARGO_PKG_VERSION"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let command = Args::augment_args(Command::new("kachel match"))
        .no_binary_name(true)
        .args_override_self(true);
    // Each flag's values are tried alone, so that an error can name the flag as it was written.
    let check = |own: &[String]| match command.clone().try_get_matches_from(own) {
        Err(error)
            if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue) =>
        {
            let choices = error
                .get(clap::error::ContextKind::ValidValue)
                .map(|all| format!("expected one of {all}"));
            Err(error.source().map(ToString::to_string).or(choices).unwrap_or_default())
        }
        _ => Ok(()),
    };
    let translation = runners::translate(words, check).map_err(usage)?;
    let matches = command.clone().try_get_matches_from(translation.words)?;
    super::own_output::refuse(&command, &matches)?;
    let args = Args::from_arg_matches(&matches)?;
    if let Some(note) = translation.note {
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    run(&args)
}

pub fn run(args: &Args) -> Outcome {
    let mut config = args.config().map_err(usage)?;
    if let Some(file) = config.file_with_two_purposes() {
        return Err(usage(format!("{} is named for two purposes", file.display())).into());
    }
    let log = config.log.as_ref().map(OutputFile::open).transpose()?.map(DialogueLog::new);
    let in_file = log.clone().filter(|_| !args.output.log_without.contains(&LogPart::Dialogue));
    let logs: Vec<_> = in_file
        .into_iter()
        .chain(args.output.debug.then(|| DialogueLog::new(io::stdout())))
        .collect();
    config.engines.iter_mut().for_each(|engine| engine.logs.clone_from(&logs));

    let outcome = play(args, &config, log.clone());
    if let Some((log, path)) = log.zip(args.output.log.as_ref()) {
        if let Err(error) = &outcome {
            log.write(format_args!("error: {error}"));
        } else if let Some(error) = log.error() {
            return Err(FileError::new(path, format!("the log is incomplete: {error}")).into());
        }
    }
    outcome
}

fn play(args: &Args, config: &tournament::MatchConfig, log: Option<DialogueLog>) -> Outcome {
    let called_off = catch_interrupts();
    let mut reporter = Reporter::new(args, config, called_off, log);
    let end = tournament::run(config, called_off, &mut |progress| reporter.take(progress));
    reporter.clear_bar();
    let MatchEnd { standings, stopped_by } = end?;
    let printed = reporter.finish(&standings);
    let advice = if args.pgn.pgn.is_some() { "; add --resume to go on" } else { "" };
    if let Some(fault) = stopped_by {
        return Err(fault.into());
    } else if let Some(error) = reporter.failure {
        return Err(
            format!("the match was stopped, since stdout has failed: {error}{advice}").into()
        );
    } else if called_off.load(Ordering::Relaxed) {
        return Err(format!("the match was interrupted{advice}").into());
    }
    printed?;
    Ok(ExitCode::SUCCESS)
}

/// Without the handler an interrupt loses only the final table, so failing to set it is no error.
fn catch_interrupts() -> &'static AtomicBool {
    static CALLED_OFF: AtomicBool = AtomicBool::new(false);
    let _ = super::interrupt::on_interrupt(|| {
        CALLED_OFF.store(true, Ordering::Relaxed);
        // The match may be stuck in reading a file.
        std::thread::sleep(Duration::from_secs(5));
        std::process::exit(1);
    });
    &CALLED_OFF
}
