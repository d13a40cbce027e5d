//! Compares another program's perft with ours, and finds where their moves differ.

use std::error::Error;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::games::{Rules, StartOptions};
use crate::perft::{self, Comparison, Difference, Divides};
use crate::tournament::client::{DivideError, DivideRequest, EngineConfig, UciClient};

/// Ctrl-C ends the whole process, so nothing ever sets this.
static CALLED_OFF: AtomicBool = AtomicBool::new(false);

pub struct PeerConfig {
    pub name: String,
    pub program: EngineConfig,
    /// Whether it is known to be a script, as perftree runs it.
    pub is_script: bool,
    /// The words that the depth follows.
    pub command: String,
    pub timeout: Option<u64>,
}

impl PeerConfig {
    pub fn patience(&self, leaves: u64) -> Duration {
        Duration::from_secs(self.timeout.unwrap_or(10 + leaves / 1_000_000))
    }
}

pub enum Verdict {
    /// Both have this many leaves.
    Same(u64),
    /// The lines that say where they differ.
    Differs(String),
}

pub type Counted<T> = Result<T, Box<dyn Error>>;

/// Our side of a comparison.
pub trait Counter {
    fn divide<G: Rules>(&self, position: &G, depth: u32) -> Counted<Vec<(G::Move, u64)>>;

    /// Shows that the peer is at work while `answer` runs.
    fn wait_for<T>(&self, work: String, answer: impl FnOnce() -> T) -> T;
}

pub struct PerftPeer<'a> {
    pub config: &'a PeerConfig,
    /// Whether it has given a total with no count for each move.
    pub lacks_divide: bool,
    /// None for a script, which is run anew for each answer.
    engine: Option<UciClient<'a>>,
}

enum Interruption {
    Totals { ours: u64, theirs: u64 },
    Error(Box<dyn Error>),
}

impl<'a> PerftPeer<'a> {
    /// A program that does not speak UCI is tried as a script.
    pub fn start<G: Rules>(config: &'a PeerConfig, chess960: bool) -> Result<Self, String> {
        let mut peer = Self { config, lacks_divide: false, engine: None };
        if !config.is_script {
            match UciClient::connect(&config.program, G::VARIANT, chess960, &CALLED_OFF) {
                Ok(engine) => peer.engine = Some(engine),
                Err(_) if peer.answers_as_script::<G>() => {}
                Err(reason) => return Err(format!("the engine {}: {reason}", config.name)),
            }
        }
        Ok(peer)
    }

    fn answers_as_script<G: Rules>(&self) -> bool {
        let (fen, patience) = (G::start(StartOptions::default()).fen(), self.config.patience(0));
        let request = DivideRequest { fen: &fen, moves: &[], depth: 1, patience, expected: (0, 0) };
        match request.ask_script(&self.config.program, &CALLED_OFF) {
            Ok(counts) => !counts.is_empty(),
            Err(error) => matches!(error, DivideError::OnlyTotal(_)),
        }
    }

    pub fn compare<G: Rules>(
        &mut self,
        root: &G,
        depth: u32,
        counter: &impl Counter,
    ) -> Result<Verdict, Box<dyn Error>> {
        // The peer plays the moves itself, since its fault may lie in how it makes one.
        let (config, fen) = (self.config, root.fen());
        let name = &config.name;
        let comparison = perft::compare(root, depth, |position, moves, depth| {
            let ours = counter.divide(position, depth).map_err(Interruption::Error)?;
            let expected = (ours.len(), perft::total(&ours));
            let patience = config.patience(expected.1);
            let request = DivideRequest { fen: &fen, moves, depth, patience, expected };
            let answer =
                counter.wait_for(format!("{name}, depth {depth}"), || match &mut self.engine {
                    Some(engine) => engine.divide(&config.command, &request),
                    None => request.ask_script(&config.program, &CALLED_OFF),
                });
            let reason = match answer {
                Ok(theirs) => return Ok(Divides { ours, theirs }),
                Err(DivideError::OnlyTotal(theirs)) if moves.is_empty() => {
                    return Err(Interruption::Totals { ours: expected.1, theirs });
                }
                Err(error @ DivideError::Silent(..)) => format!("{error}; --timeout allows more"),
                Err(error) => error.to_string(),
            };
            Err(Interruption::Error(format!("the engine {name} {reason}").into()))
        });
        self.lacks_divide |= matches!(comparison, Err(Interruption::Totals { .. }));
        Ok(match comparison {
            Ok(Comparison::Same(leaves)) => Verdict::Same(leaves),
            Ok(Comparison::Differs(difference)) => Verdict::Differs(describe(&difference, name)),
            Ok(Comparison::Inconsistent(path)) => Verdict::Differs(format!(
                "The counts differ after {}\n\
                 Started from there, {name} agrees: suspect its hash table or unmake",
                list(&path)
            )),
            Err(Interruption::Totals { ours, theirs }) if ours == theirs => Verdict::Same(ours),
            Err(Interruption::Totals { ours, theirs }) => Verdict::Differs(format!(
                "The totals differ: {ours} in kachel, {theirs} in {name}\n\
                 It prints no divide, the count for each move, so the position cannot be found"
            )),
            Err(Interruption::Error(error)) => return Err(error),
        })
    }
}

fn describe<G: Rules>(difference: &Difference<G>, name: &str) -> String {
    let Difference { position, path, only_ours, only_theirs, listed_twice } = difference;
    let mut lines = vec![
        "The move lists differ".into(),
        format!("Fen: {}", position.fen()),
        format!("Reached by: {}", list(path)),
        format!("Only in kachel: {}", list(only_ours)),
        format!("Only in {name}: {}", list(only_theirs)),
    ];
    if !listed_twice.is_empty() {
        lines.push(format!("Moves listed twice by {name}: {}", list(listed_twice)));
    }
    lines.join("\n")
}

fn list(moves: &[String]) -> String {
    if moves.is_empty() { "-".into() } else { moves.join(" ") }
}
