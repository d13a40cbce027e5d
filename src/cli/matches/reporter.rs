//! What a match shows while it runs, and when it ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use super::option_groups::{LogPart, OutputFormat};
use crate::games::excerpt;
use crate::tournament::client::{DialogueLog, Offence};
use crate::tournament::runners::reports;
use crate::tournament::{GameEnd, MatchConfig, MatchProgress, Runner, Standings};

pub struct Reporter<'a> {
    args: &'a Args,
    config: &'a MatchConfig,
    called_off: &'a AtomicBool,
    log: Option<DialogueLog>,
    bar: ProgressBar,
    /// How many games, or pairs, the last report of Elo had.
    reported: Option<usize>,
    /// Why it has called the match off.
    pub failure: Option<Box<dyn std::error::Error>>,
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
        let bar = match ProgressStyle::with_template(template) {
            Ok(style) if args.output.output.is_none() && !args.output.debug => {
                ProgressBar::no_length().with_style(style)
            }
            _ => ProgressBar::hidden(),
        };
        Self { args, config, called_off, log, bar, reported: None, failure: None }
    }

    pub fn take(&mut self, progress: MatchProgress) {
        match progress {
            MatchProgress::Ready(standings) => {
                self.show(standings);
                self.bar.reset_eta();
            }
            MatchProgress::Started(game, standings) => {
                let ([white, black], all) = (standings.names(game), standings.planned_games());
                self.game_line(&format!("Started game {} of {all} ({white} vs {black})", game + 1));
            }
            MatchProgress::Finished(game, ending, standings) => {
                let ([white, black], result) = (standings.names(game), ending.result().word());
                let reason = ending.runners_words(self.config.like);
                self.game_line(&format!(
                    "Finished game {} ({white} vs {black}): {result} {{{reason}}}",
                    game + 1
                ));
                if let GameEnd::Forfeit(offence, side) = ending {
                    self.forfeit(game, &excerpt(side.pick(white, black)), offence);
                }
                self.show(standings);
                self.report_if_due(standings);
            }
            MatchProgress::Checksum(checksum) => {
                let file = self.config.pgn.file.clone().unwrap_or_default();
                self.print(&format!("File {} has CRC32: {checksum:#x}", file.display()));
            }
            MatchProgress::Warning(text) => self.warn(&text),
            MatchProgress::EngineWarning(text) => {
                self.warn(&text);
                if self.args.strict {
                    self.stop(format!("the match is strict: {text}").into());
                }
            }
        }
    }

    fn forfeit(&mut self, game: usize, name: &str, offence: &Offence) {
        let text = format!("round {}: {name} {offence}", game + 1);
        match offence {
            _ if self.args.output.output.is_none() => self.warn(&text),
            // Fishtest counts each line that speaks of it.
            Offence::Late => {}
            Offence::IllegalMove(error) => {
                self.warn(&format!("Illegal move played by {name}: {error}"));
            }
            _ => self.warn(&format!("Engine {name} {offence}")),
        }
        if self.args.strict {
            self.stop(format!("the match is strict: {text}").into());
        } else if self.args.no_recover
            && !matches!(offence, Offence::Late | Offence::IllegalMove(_))
        {
            self.stop(format!("{text}; only with -recover does the match go on after that").into());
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

    /// What `--rating-interval` counts.
    fn samples(&self, standings: &Standings) -> usize {
        if !(standings.is_paired && self.config.like == Some(Runner::Fastchess)) {
            return standings.games();
        }
        standings.engines.iter().map(|engine| engine.paired_games.games() as usize).sum::<usize>()
            / 4
    }

    fn report_if_due(&mut self, standings: &Standings) {
        let output = &self.args.output;
        let is_due = |count: usize, interval: usize| count > 0 && count.is_multiple_of(interval);
        if is_due(standings.games(), output.score_interval) {
            self.print_score(standings);
        }
        if is_due(self.samples(standings), output.rating_interval) {
            self.print_report(standings);
        }
        if is_due(standings.games(), output.ending_interval) {
            self.print(&standings.endings_line());
        }
    }

    fn print_score(&mut self, standings: &Standings) {
        let is_wanted = self.args.output.output != Some(OutputFormat::Fastchess);
        if let Some(line) = reports::score(standings).filter(|_| is_wanted) {
            self.print(&line);
        }
    }

    /// Fishtest takes each report for new games, so none is printed twice.
    fn print_report(&mut self, standings: &Standings) {
        let samples = self.samples(standings);
        if self.reported.replace(samples) == Some(samples) {
            return;
        }
        let (config, is_duel) = (self.config, standings.engines.len() == 2);
        let cutechess = || reports::cutechess_report(standings, config);
        let fastchess = || reports::fastchess_report(standings, config);
        let lines = match self.args.output.output {
            None => return,
            Some(OutputFormat::Both) if is_duel => [cutechess(), fastchess()].concat(),
            Some(OutputFormat::Both) if config.like == Some(Runner::Cutechess) => cutechess(),
            Some(OutputFormat::Cutechess) => cutechess(),
            Some(_) => fastchess(),
        };
        self.print(&lines.join("\n"));
    }

    pub fn finish(&mut self, standings: &Standings) -> io::Result<()> {
        let output = &self.args.output;
        if output.output.is_none() {
            let report = if output.json { standings.json().to_string() } else { standings.table() };
            return writeln!(io::stdout(), "{report}");
        }
        if !standings.games().is_multiple_of(output.score_interval) {
            self.print_score(standings);
        }
        self.print_report(standings);
        if let Some(line) = reports::fastchess_verdict(standings)
            .filter(|_| output.output != Some(OutputFormat::Cutechess))
        {
            self.print(&line);
        }
        if let Some(ratings) = standings.ratings() {
            self.print(&ratings.table());
        }
        self.print("Finished match");
        Ok(())
    }

    pub fn clear_bar(&self) {
        self.bar.finish_and_clear();
    }

    fn game_line(&mut self, line: &str) {
        self.write_log(LogPart::Games, line);
        self.print(line);
    }

    /// Only the other runners' formats have lines while the match runs.
    fn print(&mut self, line: &str) {
        if self.args.output.output.is_some()
            && let Err(error) = writeln!(io::stdout(), "{line}")
        {
            self.stop(error.into());
        }
    }

    fn warn(&self, text: &str) {
        let line = format!(
            "{} {text}",
            if self.args.output.output.is_some() { "Warning;" } else { "warning:" }
        );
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

    fn stop(&mut self, reason: Box<dyn std::error::Error>) {
        self.called_off.store(true, Ordering::Relaxed);
        self.failure.get_or_insert(reason);
    }
}
