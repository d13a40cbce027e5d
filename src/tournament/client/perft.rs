//! Another program's perft: an engine's `go perft`, or a script as perftree calls it.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::listener::UciMessage;
use super::{EngineConfig, Failure, Offence, Patience, UciClient};
use crate::games::excerpt;

#[derive(Debug, thiserror::Error)]
pub enum DivideError {
    #[error("cannot be started: {0}")]
    Start(std::io::Error),
    #[error("did not answer '{0}' within {1} s")]
    Silent(String, u64),
    #[error("{1} before it answers '{0}'")]
    Failed(String, Failure),
    #[error("refused: {0}")]
    Refused(String),
    #[error("does not know '{0}': it wrote '{1}'")]
    NoPerft(String, String),
    #[error("wrote a total of {total}, but its moves add up to {sum}")]
    WrongTotal { total: u64, sum: u64 },
    #[error("wrote a total of {0}, but no count for each move")]
    OnlyTotal(u64),
}

/// The text of each move, with its count.
type Counts = Vec<(String, u64)>;

/// A request for the count below each move.
pub struct DivideRequest<'a> {
    pub fen: &'a str,
    pub moves: &'a [String],
    pub depth: u32,
    pub patience: Duration,
    /// The right numbers of moves and of leaves. They tell when a list with no total has ended.
    pub expected: (usize, u64),
}

impl UciClient<'_> {
    /// Sends the position, and then `command`, such as `go perft`, with the depth.
    pub fn divide(
        &mut self,
        command: &str,
        request: &DivideRequest,
    ) -> Result<Counts, DivideError> {
        let DivideRequest { fen, moves, depth, .. } = request;
        let moves =
            if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        self.process.forward_lines();
        self.process.send(format!("position fen {fen}{moves}\n{command} {depth}"));
        self.read_counts(&format!("{command} {depth}"), request, false)
    }

    fn read_counts(
        &mut self,
        command: &str,
        request: &DivideRequest,
        ends_by_exit: bool,
    ) -> Result<Counts, DivideError> {
        let (start, mut counts, mut sum) = (Instant::now(), Counts::new(), 0_u64);
        // A total with no count before it. Counts, or a deeper search's total, may still follow.
        let (mut last_count, mut lone_total) = (start, None);
        let finish = |counts: Counts, lone_total| match lone_total {
            Some(total) if counts.is_empty() => Err(DivideError::OnlyTotal(total)),
            _ => Ok(counts),
        };
        loop {
            let may_end = !(self.writes_totals || ends_by_exit);
            let quiet = match lone_total {
                Some(total) if counts.is_empty() => {
                    let moves = if total >= request.expected.1 { usize::MAX } else { 0 };
                    request.quiet_time(moves, total, last_count - start)
                }
                _ => request.quiet_time(counts.len(), sum, last_count - start),
            };
            let end = quiet.map(|quiet| last_count + quiet).filter(|_| may_end);
            let end = end.filter(|&end| end < start + request.patience);
            let line =
                self.wait(Patience::Until(end.unwrap_or(start + request.patience)), |message| {
                    match message {
                        UciMessage::Line(line) => Some(line),
                        _ => None,
                    }
                });
            let line = match line {
                Ok(line) => line,
                Err(Failure::Offence(Offence::Late))
                    if end.is_some() || counts.is_empty() && lone_total.is_some() =>
                {
                    self.is_sound = true;
                    return finish(counts, lone_total);
                }
                Err(Failure::Offence(Offence::Late)) => {
                    return Err(DivideError::Silent(command.into(), request.patience.as_secs()));
                }
                Err(_) if ends_by_exit && self.process.has_succeeded() => {
                    return finish(counts, lone_total);
                }
                Err(failure) => return Err(DivideError::Failed(command.into(), failure)),
            };
            if let Some(reason) = line.strip_prefix("info string error:") {
                return Err(DivideError::Refused(excerpt(reason.trim())));
            } else if line.starts_with("bestmove") || line.starts_with("info depth") {
                return Err(DivideError::NoPerft(command.into(), excerpt(&line)));
            }
            match read_line(&line) {
                Some((Some(mv), count)) => {
                    counts.push((excerpt(mv), count));
                    (sum, last_count) = (sum.saturating_add(count), Instant::now());
                }
                Some((None, total)) if total == 0 || !counts.is_empty() => {
                    self.writes_totals |= !counts.is_empty();
                    return if total == sum {
                        Ok(counts)
                    } else {
                        Err(DivideError::WrongTotal { total, sum })
                    };
                }
                // After a divide with a total, it is a second total of that answer.
                Some((None, total)) if !self.writes_totals => {
                    (lone_total, last_count) = (Some(total), Instant::now());
                }
                _ => {}
            }
        }
    }
}

impl DivideRequest<'_> {
    /// Runs `SCRIPT DEPTH FEN MOVES`, with the moves as one argument if there are any.
    pub fn ask_script(
        &self,
        script: &EngineConfig,
        called_off: &AtomicBool,
    ) -> Result<Counts, DivideError> {
        let mut config = script.clone();
        config.arguments.extend([self.depth.to_string(), self.fen.into()]);
        config.arguments.extend((!self.moves.is_empty()).then(|| self.moves.join(" ")));
        let mut client = UciClient::spawn(&config, true, called_off).map_err(DivideError::Start)?;
        let counts = client.read_counts(&format!("depth {}", self.depth), self, true);
        client.dismiss();
        counts
    }

    /// An answer with no total has ended once the engine is silent for this long. That is short if
    /// all moves are listed, and else ten times what the missing leaves should take.
    fn quiet_time(&self, moves: usize, leaves: u64, elapsed: Duration) -> Option<Duration> {
        let (all_moves, all_leaves) = self.expected;
        if moves >= all_moves {
            return Some(Duration::from_millis(200) + elapsed / 2);
        }
        let rest = all_leaves.saturating_sub(leaves) as f64 / leaves as f64;
        Duration::try_from_secs_f64(1.0 + 10.0 * rest * elapsed.as_secs_f64())
            .ok()
            .filter(|&quiet| quiet < self.patience)
    }
}

/// A move with its count, as in `e2e4: 20`, `e2e4 20` or `e2e4 - 20`; or a total.
fn read_line(line: &str) -> Option<(Option<&str>, u64)> {
    const TOTALS: [&str; 4] = ["nodes", "total", "leaves", "positions"];
    let number = |word: &str| word.replace([',', '_'], "").parse::<u64>().ok();
    let is_move = |word: &str| {
        let letters =
            word.bytes().take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'_').count();
        (1..=3).contains(&letters) && word.contains(|c: char| c.is_ascii_digit())
            || word.starts_with("O-O")
    };
    let words: Vec<_> = line.split([' ', '\t', ':']).filter(|word| !word.is_empty()).collect();
    if let Some(at) = words.iter().position(|word| is_move(word)) {
        return Some((Some(words[at]), words[at + 1..].iter().find_map(|word| number(word))?));
    }
    // As in `perft(5) = 4865609` and `Perft 5: 4865609`.
    if let Some((label, count)) = line.split_once(['=', ':'])
        && label.to_ascii_lowercase().starts_with("perft")
        && let Some(total) = count.split_whitespace().next().and_then(number)
    {
        return Some((None, total));
    }
    let at = words.iter().position(|word| number(word).is_some())?;
    let label = words[..at].join(" ").to_ascii_lowercase();
    let is_total = TOTALS.iter().any(|name| label.contains(name))
        && !["/", "second", "time", "moves"].iter().any(|other| label.contains(other));
    (is_total || words.len() == 1).then_some((None, number(words[at])?))
}
