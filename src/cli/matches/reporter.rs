//! What a match shows while it runs, and when it ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use super::option_groups::LogPart;
use crate::games::excerpt;
use crate::tournament::client::DialogueLog;
use crate::tournament::runners::RunnerOutput;
use crate::tournament::{GameEnd, MatchConfig, MatchProgress, Standings};

pub struct Reporter<'a> {
    args: &'a Args,
    config: &'a MatchConfig,
    called_off: &'a AtomicBool,
    log: Option<DialogueLog>,
    bar: ProgressBar,
    /// Only the other runners' formats have lines while the match runs.
    runner: Option<RunnerOutput<'a>>,
    /// Why stdout has failed. That calls the match off.
    pub failure: Option<io::Error>,
}

impl<'a> Reporter<'a> {
    pub fn new(
        args: &'a Args,
        config: &'a MatchConfig,
        called_off: &'a AtomicBool,
        log: Option<DialogueLog>,
    ) -> Self {
        let template = if config.sprt.is_some() && args.schedule.games.is_none() {
            "{pos} games, {msg}"
        } else {
            "{bar:24} {pos}/{len} ({eta} left) {msg}"
        };
        let runner = args.output.runner_output(config);
        let bar = match ProgressStyle::with_template(template) {
            Ok(style) if runner.is_none() && !args.output.debug => {
                ProgressBar::no_length().with_style(style)
            }
            _ => ProgressBar::hidden(),
        };
        Self { args, config, called_off, log, bar, runner, failure: None }
    }

    pub fn take(&mut self, progress: MatchProgress) {
        match progress {
            MatchProgress::Ready(standings) => {
                self.show(standings);
                self.bar.reset_eta();
            }
            MatchProgress::Started(game, standings) => {
                let ([white, black], all) = (standings.names(game), standings.planned_games());
                self.game_line(format!("Started game {} of {all} ({white} vs {black})", game + 1));
            }
            MatchProgress::Finished(game, ending, standings) => {
                self.finished(game, ending, standings);
            }
            MatchProgress::Checksum(checksum) => {
                let file = self.config.pgn.file.clone().unwrap_or_default();
                self.print(&[format!("File {} has CRC32: {checksum:#x}", file.display())]);
            }
            MatchProgress::Warning(text) => self.warn(&text),
        }
    }

    fn finished(&mut self, game: usize, ending: &GameEnd, standings: &Standings) {
        let ([white, black], result) = (standings.names(game), ending.result().word());
        let (number, reason) = (game + 1, ending.runners_words(self.config.like));
        self.game_line(format!(
            "Finished game {number} ({white} vs {black}): {result} {{{reason}}}"
        ));
        if let Some((offence, side)) = ending.offence() {
            let name = excerpt(side.pick(white, black));
            if self.runner.is_none() {
                self.warn(&format!("round {number}: {name} {offence}"));
            } else if let Some(warning) = RunnerOutput::forfeit_warning(&name, offence) {
                self.warn(&warning);
            }
        }
        self.show(standings);
        if let Some(lines) = self.runner.as_mut().map(|runner| runner.after_game(standings)) {
            self.print(&lines);
        }
    }

    fn show(&self, standings: &Standings) {
        tracing::info!("{} games: {}", standings.games(), standings.line());
        if !self.bar.is_hidden() {
            self.bar.set_length(standings.planned_games() as u64);
            self.bar.set_position(standings.games() as u64);
            self.bar.set_message(standings.line());
        }
    }

    pub fn finish(&mut self, standings: &Standings) -> io::Result<()> {
        let report = match &mut self.runner {
            Some(runner) => runner.at_end(standings).join("\n"),
            None if self.args.output.json => standings.json().to_string(),
            None => standings.table(),
        };
        writeln!(io::stdout(), "{report}")
    }

    pub fn clear_bar(&self) {
        self.bar.finish_and_clear();
    }

    fn game_line(&mut self, line: String) {
        self.write_log(LogPart::Games, &line);
        self.print(&[line]);
    }

    fn print(&mut self, lines: &[String]) {
        if self.runner.is_some()
            && !lines.is_empty()
            && let Err(error) = writeln!(io::stdout(), "{}", lines.join("\n"))
        {
            self.called_off.store(true, Ordering::Relaxed);
            self.failure.get_or_insert(error);
        }
    }

    fn warn(&self, text: &str) {
        let line =
            format!("{} {text}", if self.runner.is_some() { "Warning;" } else { "warning:" });
        self.write_log(LogPart::Warnings, &line);
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }

    fn write_log(&self, part: LogPart, line: &str) {
        if let Some(log) =
            self.log.as_ref().filter(|_| !self.args.output.log_without.contains(&part))
        {
            log.write(line);
        }
    }
}
