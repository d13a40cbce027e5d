//! Which of the other runners' lines are due after each game, and at the end.

use super::{ResultFormat, reports};
use crate::tournament::client::Offence;
use crate::tournament::{MatchConfig, Runner, Standings};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    Cutechess,
    Fastchess,
    Both,
}

/// After how many games each kind of line is due; 0 for only at the end.
#[derive(Clone, Copy)]
pub struct Intervals {
    pub score: usize,
    /// fastchess counts pairs here.
    pub rating: usize,
    pub endings: usize,
}

pub struct RunnerOutput<'a> {
    pub config: &'a MatchConfig,
    pub format: OutputFormat,
    pub columns: &'a ResultFormat,
    pub intervals: Intervals,
    /// How many games, or pairs, the last report of Elo had.
    pub reported: Option<usize>,
}

impl RunnerOutput<'_> {
    pub fn after_game(&mut self, standings: &Standings) -> Vec<String> {
        let is_due = |count: usize, interval: usize| count > 0 && count.is_multiple_of(interval);
        let mut lines = Vec::new();
        if is_due(standings.games(), self.intervals.score) {
            lines.extend(self.score(standings));
        }
        if is_due(self.samples(standings), self.intervals.rating) {
            lines.extend(self.report(standings));
        }
        if is_due(standings.games(), self.intervals.endings) {
            lines.push(standings.endings_line());
        }
        lines
    }

    pub fn at_end(&mut self, standings: &Standings) -> Vec<String> {
        let mut lines = Vec::new();
        if !standings.games().is_multiple_of(self.intervals.score) {
            lines.extend(self.score(standings));
        }
        lines.extend(self.report(standings));
        if self.format != OutputFormat::Cutechess {
            lines.extend(reports::fastchess_verdict(standings));
        }
        lines.extend(standings.ratings().map(|ratings| ratings.table()));
        lines.push("Finished match".into());
        lines
    }

    /// A warning in the words that Fishtest looks for. It counts each line that speaks of a
    /// disconnection, a stall or a loss on time, which the game's own line does already.
    pub fn forfeit_warning(name: &str, offence: &Offence) -> Option<String> {
        match offence {
            Offence::Late => None,
            Offence::IllegalMove(error) => Some(format!("Illegal move played by {name}: {error}")),
            Offence::Crash(_) | Offence::Hang(_) | Offence::Flood => {
                Some(format!("Engine {name} is not responsive: it {offence}"))
            }
        }
    }

    fn samples(&self, standings: &Standings) -> usize {
        if !(standings.is_paired && self.config.like == Some(Runner::Fastchess)) {
            return standings.games();
        }
        // Each pair has two games, and each game two engines.
        standings.engines.iter().map(|engine| engine.paired_games.games() as usize).sum::<usize>()
            / 4
    }

    fn score(&self, standings: &Standings) -> Option<String> {
        reports::score(standings).filter(|_| self.format != OutputFormat::Fastchess)
    }

    /// Fishtest takes each report for new games, so none is given twice.
    fn report(&mut self, standings: &Standings) -> Vec<String> {
        let samples = self.samples(standings);
        if self.reported.replace(samples) == Some(samples) {
            return Vec::new();
        }
        let cutechess = || reports::cutechess_report(standings, self.config, self.columns);
        let fastchess = || reports::fastchess_report(standings, self.config);
        match self.format {
            OutputFormat::Both if standings.engines.len() == 2 => {
                [cutechess(), fastchess()].concat()
            }
            OutputFormat::Both if self.config.like == Some(Runner::Cutechess) => cutechess(),
            OutputFormat::Cutechess => cutechess(),
            OutputFormat::Both | OutputFormat::Fastchess => fastchess(),
        }
    }
}
