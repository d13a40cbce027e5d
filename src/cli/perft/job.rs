//! Counting as the command line does it: to the end, with a progress bar on a terminal.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::games::Rules;
use crate::perft::{self, PerftTable, ProgressHook, Settings, Stats, TOO_MANY};
use crate::tournament::suite::{Counted, Counter};

/// Ctrl-C ends the whole process, so nothing ever sets this.
static STOP: AtomicBool = AtomicBool::new(false);
const STOPPED: &str = "the count was stopped";

pub struct Job {
    settings: Settings,
    bar: ProgressBar,
}

impl Job {
    pub fn new(threads: usize, hash_mebibytes: usize) -> Counted<Self> {
        let style = ProgressStyle::with_template("{msg}{wide_bar} {percent}% {elapsed}")?;
        let bar = ProgressBar::no_length().with_style(style);
        let progress = (!bar.is_hidden()).then(|| {
            let bar = bar.clone();
            Box::new(move |done: usize, all: usize| {
                bar.update(|state| {
                    state.set_len(all as u64);
                    state.set_pos(done as u64);
                });
            }) as ProgressHook
        });
        let hash = (hash_mebibytes > 0).then(|| PerftTable::new(hash_mebibytes)).transpose()?;
        Ok(Self { settings: Settings { threads, hash, progress, ..Settings::default() }, bar })
    }

    /// Names the work that follows, in front of the bar.
    pub fn announce(&self, work: &str) {
        self.bar.set_message(format!("{work} "));
    }

    pub fn count<G: Rules>(&self, position: &G, depth: u32) -> Counted<u64> {
        refuse_overflow(self.with_bar(|settings| perft::count(position, depth, settings, &STOP))?)
    }

    pub fn stats<G: Rules>(&self, position: &G, depth: u32) -> Counted<Stats> {
        self.with_bar(|settings| perft::stats(position, depth, settings, &STOP))
    }

    pub fn report_speed(&self, leaves: u64, elapsed: Duration) {
        let (seconds, path) = (elapsed.as_secs_f64(), self.settings.cpu.tier().name());
        let speed = leaves as f64 / seconds.max(1e-9) / 1e6;
        let _ = writeln!(io::stderr(), "{seconds:.3} s, {speed:.1} M leaves/s ({path})");
    }

    fn with_bar<T>(&self, work: impl FnOnce(&Settings) -> Option<T>) -> Counted<T> {
        self.bar.reset();
        let result = work(&self.settings);
        self.bar.finish_and_clear();
        Ok(result.ok_or(STOPPED)?)
    }
}

impl Counter for Job {
    fn divide<G: Rules>(&self, position: &G, depth: u32) -> Counted<Vec<(G::Move, u64)>> {
        let counts = self.with_bar(|settings| perft::divide(position, depth, settings, &STOP))?;
        refuse_overflow(perft::total(&counts))?;
        Ok(counts)
    }

    fn wait_for<T>(&self, work: String, answer: impl FnOnce() -> T) -> T {
        let spinner = ProgressBar::new_spinner().with_message(work);
        spinner.enable_steady_tick(Duration::from_millis(200));
        let answer = answer();
        spinner.finish_and_clear();
        answer
    }
}

fn refuse_overflow(leaves: u64) -> Counted<u64> {
    if leaves == TOO_MANY {
        return Err("the count does not fit in 64 bits: choose a smaller depth".into());
    }
    Ok(leaves)
}
