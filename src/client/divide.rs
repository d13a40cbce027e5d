//! Another engine's `go perft`.

use std::time::{Duration, Instant};

use super::listener::UciMessage;
use super::{Failure, Offence, UciClient};
use crate::games::excerpt;

#[derive(Debug, thiserror::Error)]
pub enum DivideError {
    #[error("did not answer 'go perft {0}' within {1} s")]
    Silent(u32, u64),
    #[error("{1} before it answers 'go perft {0}'")]
    Failed(u32, Failure),
    #[error("refused: {0}")]
    Refused(String),
    #[error("does not know 'go perft': it wrote '{0}'")]
    NoPerft(String),
    #[error("wrote a total of {total}, but its moves add up to {sum}")]
    WrongTotal { total: u64, sum: u64 },
}

impl UciClient<'_> {
    /// The text of each move after `position fen … moves …`, with its count.
    pub fn divide(
        &mut self,
        fen: &str,
        moves: &[String],
        depth: u32,
        patience: Duration,
    ) -> Result<Vec<(String, u64)>, DivideError> {
        let moves =
            if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        self.process.forward_lines();
        self.process.send(format!("position fen {fen}{moves}\ngo perft {depth}"));
        let (deadline, mut counts) = (Instant::now() + patience, Vec::<(String, u64)>::new());
        loop {
            let line = self.wait(Some(deadline), |message| match message {
                UciMessage::Line(line) => Some(line),
                _ => None,
            });
            let line = line.map_err(|failure| match failure {
                Failure::Offence(Offence::Late) => DivideError::Silent(depth, patience.as_secs()),
                _ => DivideError::Failed(depth, failure),
            })?;
            if let Some(reason) = line.strip_prefix("info string error:") {
                return Err(DivideError::Refused(excerpt(reason.trim())));
            } else if line.starts_with("bestmove") || line.starts_with("info depth") {
                return Err(DivideError::NoPerft(excerpt(&line)));
            }
            let Some((name, count)) = line.rsplit_once(':') else { continue };
            let (name, Ok(count)) = (name.trim(), count.trim().parse()) else { continue };
            if name.eq_ignore_ascii_case("Nodes searched") {
                let sum = counts.iter().fold(0, |sum, line| line.1.saturating_add(sum));
                let wrong_total = DivideError::WrongTotal { total: count, sum };
                return if sum == count { Ok(counts) } else { Err(wrong_total) };
            }
            // Lines such as `Time: 12` name no square.
            if !name.contains(' ') && name.contains(|c: char| c.is_ascii_digit()) {
                counts.push((excerpt(name), count));
            }
        }
    }
}
