//! Reviews on all cores. A game is cut into stretches, so that even one game keeps them busy.

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::{Analyst, Judgement, Review};
use crate::engine::EngineError;
use crate::record::AnyGame;

/// Each stretch starts with an empty table, so the result does not depend on the number of cores.
const STRETCH_PLIES: usize = 8;

type Judged = Result<Vec<Judgement>, EngineError>;

struct Stretch {
    game: Arc<AnyGame>,
    moves: Range<usize>,
    answer: Sender<Judged>,
}

/// One thread for each analyst. They end when the pool is dropped.
pub struct AnalystPool(Sender<Stretch>);

/// A game that the pool is working on.
pub struct PendingReview(Vec<Receiver<Judged>>);

impl AnalystPool {
    pub fn new(analysts: Vec<Analyst>) -> Result<Self, EngineError> {
        let (sender, stretches) = channel::<Stretch>();
        let stretches = Arc::new(Mutex::new(stretches));
        for mut analyst in analysts {
            let stretches = Arc::clone(&stretches);
            let next = move || stretches.lock().unwrap_or_else(PoisonError::into_inner).recv();
            let work = move || {
                while let Ok(Stretch { game, moves, answer }) = next() {
                    let _ = answer.send(judge(&game, moves, &mut analyst));
                }
            };
            thread::Builder::new().spawn(work).map_err(EngineError::NoThread)?;
        }
        Ok(Self(sender))
    }

    pub fn submit(&self, game: AnyGame) -> PendingReview {
        let game = &Arc::new(game);
        let stretches = (0..game.plies()).step_by(STRETCH_PLIES).map(|first| {
            let ((answer, judged), end) = (channel(), game.plies().min(first + STRETCH_PLIES));
            let _ = self.0.send(Stretch { game: Arc::clone(game), moves: first..end, answer });
            judged
        });
        PendingReview(stretches.collect())
    }
}

impl PendingReview {
    /// Waits for the judgement of each move. `on_progress` is told how many more are done.
    pub fn wait(self, on_progress: impl Fn(usize)) -> Judged {
        let mut judgements = Vec::new();
        for stretch in self.0 {
            let judged = stretch.recv().expect("an analyst answers each stretch")?;
            on_progress(judged.len());
            judgements.extend(judged);
        }
        Ok(judgements)
    }
}

fn judge(game: &AnyGame, moves: Range<usize>, analyst: &mut Analyst) -> Judged {
    analyst.forget();
    let mut review = Review::new(game.clone());
    let mut judgements =
        moves.rev().map(|index| review.judge(index, analyst)).collect::<Judged>()?;
    judgements.reverse();
    Ok(judgements)
}
