//! Reviews on all cores, for the command line. Nothing else in this module uses a thread.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::question::{Answer, Question};
use super::{Analyst, Review, Verdict};
use crate::board::memory::most_threads;
use crate::engine::{EngineError, Limits};
use crate::games::Variant;
use crate::search::STACK_BYTES;

/// One thread for each analyst. They end when the pool is dropped. Each review comes back with the
/// `T` that it was submitted with, and in the same order.
pub struct AnalystPool<T> {
    questions: Sender<(usize, Question)>,
    answers: Receiver<(usize, Result<Answer, EngineError>)>,
    reviews: VecDeque<(T, Review)>,
    /// How many reviews have come back. A review's number counts them too.
    returned: usize,
    analysts: usize,
}

impl<T> AnalystPool<T> {
    /// With `count` analysts that are made by [`Analyst::new`], or enough to keep the cores busy.
    pub fn new(
        variant: Variant,
        limits: Limits,
        options: &[(String, String)],
        count: Option<usize>,
    ) -> Result<Self, EngineError> {
        let new = || Analyst::new(variant, limits, options);
        let (first, cores) = (new()?, thread::available_parallelism().map_or(1, usize::from));
        let count = count
            .unwrap_or(cores / first.threads())
            .clamp(1, (most_threads() / first.threads()).max(1));
        let analysts = [Ok(first)].into_iter().chain((1..count).map(|_| new()));
        let ((questions, asked), (answered, answers)) = (channel::<(usize, Question)>(), channel());
        let asked = Arc::new(Mutex::new(asked));
        for analyst in analysts {
            let mut analyst = analyst?;
            let (asked, answered) = (Arc::clone(&asked), answered.clone());
            let next = move || asked.lock().unwrap_or_else(PoisonError::into_inner).recv();
            let work = move || {
                while let Ok((number, question)) = next()
                    && answered.send((number, question.ask(&mut analyst))).is_ok()
                {}
            };
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn(work).map_err(EngineError::no_thread)?;
        }
        Ok(Self { questions, answers, reviews: VecDeque::new(), returned: 0, analysts: count })
    }

    pub fn submit(&mut self, label: T, review: Review) {
        self.reviews.push_back((label, review));
        self.send_questions(self.reviews.len() - 1);
    }

    /// Whether all analysts would have work while the oldest review waits for its last answers.
    pub fn is_full(&self) -> bool {
        self.reviews.len() > self.analysts.div_ceil(4)
    }

    /// Waits for the oldest review, if there is one. `on_progress` is told how far it has come.
    pub fn next_done(
        &mut self,
        on_progress: impl Fn(&T, f64),
    ) -> Result<Option<(T, Vec<Verdict>)>, EngineError> {
        while let Some((label, oldest)) = self.reviews.front().filter(|(_, it)| !it.is_done()) {
            on_progress(label, oldest.progress());
            let (number, answer) = self.answers.recv().expect("an analyst answers each question");
            self.reviews[number - self.returned].1.record(answer?);
            self.send_questions(number - self.returned);
        }
        let done = self.reviews.pop_front().map(|(label, review)| (label, review.verdicts()));
        self.returned += usize::from(done.is_some());
        Ok(done)
    }

    fn send_questions(&mut self, place: usize) {
        for question in self.reviews[place].1.take_questions() {
            let _ = self.questions.send((self.returned + place, question));
        }
    }
}
