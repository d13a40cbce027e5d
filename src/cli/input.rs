//! What the commands that read files of text have in common.

use std::io;
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::record::{Encoding, FileError, Lines, encoding_of};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct InputArgs {
    /// The encoding of the text that is read, such as windows-1251 [default: it is guessed]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<Encoding>,
}

fn encoding(label: &str) -> Result<Encoding, &'static str> {
    encoding_of(label).ok_or("expected a label such as utf-8, windows-1252, koi8-r or gbk")
}

impl InputArgs {
    /// A file, or standard input for `-`.
    pub fn open(self, path: &Path) -> Result<Lines<'static>, FileError> {
        let is_stdin = path == Path::new("-");
        let lines = if is_stdin {
            Lines::new(io::stdin(), "standard input".as_ref())
        } else {
            Lines::open(path)?
        };
        Ok(lines.with_encoding(self.encoding))
    }
}

/// Counts games.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} games");
    let bar =
        style.map_or_else(|_| ProgressBar::hidden(), |s| ProgressBar::no_length().with_style(s));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
