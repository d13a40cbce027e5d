//! How the player has fared with each puzzle, and when one that was failed comes back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A failed puzzle is due at once. After each success in a row it waits this many hours, and after
/// one more it is learned. They are a little under 1, 3 and 7 days, for one who drills each evening.
const WAITING_HOURS: [u64; 4] = [0, 20, 68, 164];
const HOUR: u64 = 3_600_000;

/// In the order in which puzzles are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Due,
    New,
    Waiting,
    Learned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Progress {
    /// The milliseconds from 1970 to the last try that counted.
    tried: u64,
    /// The successes in a row since it was last failed. None if it never was.
    streak: Option<usize>,
}

/// A puzzle is known by its position, so that it is the same in each game that has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drill {
    puzzles: BTreeMap<String, Progress>,
}

impl Drill {
    /// With the time of its last try.
    pub fn stage(&self, position: &str, now: u64) -> (Stage, Option<u64>) {
        let Some(&Progress { tried, streak }) = self.puzzles.get(position) else {
            return (Stage::New, None);
        };
        let stage = match streak.and_then(|streak| WAITING_HOURS.get(streak)) {
            None => Stage::Learned,
            Some(hours) if now.saturating_sub(tried) >= hours * HOUR => Stage::Due,
            Some(_) => Stage::Waiting,
        };
        (stage, Some(tried))
    }

    /// To solve a puzzle before it is due is no step on.
    pub fn record(&mut self, position: String, is_solved: bool, now: u64) {
        let (stage, last_try) = self.stage(&position, now);
        let streak = self.puzzles.get(&position).and_then(|it| it.streak);
        let streak = match stage {
            _ if !is_solved => Some(0),
            Stage::Due => streak.map(|it| it + 1),
            Stage::New | Stage::Waiting | Stage::Learned => streak,
        };
        // It must win a merge with the earlier try, even if the clock was set back.
        let tried = now.max(last_try.map_or(0, |it| it.saturating_add(1)));
        self.puzzles.insert(position, Progress { tried, streak });
    }

    /// Takes each puzzle that `other` has tried later.
    pub fn merge(&mut self, other: Self) {
        for (position, theirs) in other.puzzles {
            let own = self.puzzles.entry(position).or_insert(theirs);
            if theirs.tried > own.tried {
                *own = theirs;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: u64 = 24 * HOUR;

    #[test]
    fn a_failed_puzzle_comes_back_at_growing_intervals() {
        let mut drill = Drill::default();
        drill.record("p".into(), false, 0);
        for (day, before) in [(0, None), (1, Some(0)), (4, Some(3)), (11, Some(10))] {
            assert!(before.is_none_or(|day| drill.stage("p", day * DAY).0 == Stage::Waiting));
            assert_eq!(drill.stage("p", day * DAY).0, Stage::Due);
            drill.record("p".into(), true, day * DAY);
        }
        assert_eq!(drill.stage("p", 900 * DAY).0, Stage::Learned);
        drill.record("p".into(), false, 900 * DAY);
        assert_eq!(drill.stage("p", 900 * DAY).0, Stage::Due);
    }

    #[test]
    fn an_early_success_is_no_step_on() {
        let mut drill = Drill::default();
        for is_solved in [false, true, true, true, true] {
            drill.record("p".into(), is_solved, 0);
        }
        assert_eq!([0, DAY].map(|now| drill.stage("p", now).0), [Stage::Waiting, Stage::Due]);
    }
}
