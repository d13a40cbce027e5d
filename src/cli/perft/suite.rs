//! `kachel perft --suite`: checks a file of known counts.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use super::{Args, Job, Outcome, against};
use crate::games::Rules;
use crate::perft::{Case, Suite};
use crate::record::FileError;
use crate::tournament::suite::{PerftPeer, Verdict};

/// A file that begins with so many bad lines is no suite, or one of another game.
const MAX_BAD_LINES_AT_START: usize = 20;

pub fn check<G: Rules>(
    args: &Args,
    file: &Path,
    mut peer: Option<&mut PerftPeer>,
    job: &Job,
) -> Outcome {
    let mut suite = Suite::new(args.input.open(file)?, args.chess960);
    let (mut passed, mut wrong, mut bad, mut too_deep) = (0, 0, 0, 0);
    let (started, mut leaves) = (Instant::now(), 0);
    let complain = |kind: &str, message: FileError| {
        let _ = writeln!(io::stderr(), "{kind}: {message}");
    };
    while let Some(case) = suite.next_case::<G>()? {
        let mut case = match case {
            Ok(case) => case,
            Err(error) => {
                complain("error", error);
                bad += 1;
                if bad == MAX_BAD_LINES_AT_START && passed + wrong + too_deep == 0 {
                    let reason = format!("this is no perft suite for {}", G::VARIANT);
                    return Err(FileError::new(file, reason).into());
                }
                continue;
            }
        };
        for warning in &case.warnings {
            complain("warning", suite.at(case.line, warning));
        }
        case.counts.retain(|&(depth, _)| args.max_depth.is_none_or(|max| depth <= max));
        if case.counts.is_empty() {
            too_deep += 1;
        } else if let Some(mismatch) = check_case(&case, peer.as_deref_mut(), job, &mut leaves)
            .map_err(|error| suite.at(case.line, error))?
        {
            writeln!(io::stdout(), "{}", suite.at(case.line, mismatch))?;
            wrong += 1;
        } else {
            passed += 1;
        }
    }

    let failed = wrong + bad;
    if passed + failed == 0 {
        let reason = if too_deep == 0 {
            "there is no position in it"
        } else {
            "all of its counts lie deeper than --max-depth"
        };
        return Err(FileError::new(file, reason).into());
    }
    job.report_speed(leaves, started.elapsed());
    if let Some(note) = peer.and_then(|peer| against::note(peer)) {
        writeln!(io::stdout(), "{note}")?;
    }
    if too_deep > 0 {
        writeln!(io::stdout(), "{too_deep} skipped, with no count within --max-depth")?;
    }
    writeln!(io::stdout(), "{passed} passed, {failed} failed")?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Gives the first wrong count, which is the easiest to look into. An error ends the suite.
fn check_case<G: Rules>(
    case: &Case<G>,
    mut peer: Option<&mut PerftPeer>,
    job: &Job,
    leaves: &mut u64,
) -> Result<Option<String>, Box<dyn Error>> {
    for &(depth, expected) in &case.counts {
        job.announce(&format!("line {}, depth {depth}", case.line));
        let counted = match &mut peer {
            Some(peer) => match peer.compare(&case.position, depth, job)? {
                Verdict::Same(leaves) => Ok(leaves),
                Verdict::Differs(report) => Err(report),
            },
            None => job.count(&case.position, depth).map_err(|error| error.to_string()),
        };
        let fen = case.position.fen();
        match counted {
            Ok(counted) if counted == expected => *leaves = leaves.saturating_add(counted),
            Ok(counted) => {
                return Ok(Some(format!(
                    "depth {depth}: expected {expected}, counted {counted}: {fen}"
                )));
            }
            Err(report) => return Ok(Some(format!("depth {depth}: {fen}\n{report}"))),
        }
    }
    Ok(None)
}
