//! The answers to the page's requests. The engine thinks with no lock on the game held.

pub mod actions;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde::Serialize;

use self::actions::{Action, AtPly, Attempt, Line, Named, NewGame, Question, Seen, TimeLeft};
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::game::board_game::{BoardGame, GameState, fresh_start};
use crate::web::game::export::{self, Download};
use crate::web::game::paste;
use crate::web::game::searches::{BoardEngine, Role};
use crate::web::game::statistics::{Ladders, Tallies};
use crate::web::game::typed_move;
use crate::web::storage::data_folder::DataFolder;
use crate::web::storage::library::Listing;
use crate::web::study::best_lines::{BestLines, LinesSoFar};
use crate::web::study::position::StudyPosition;
use crate::web::study::review::{BoardReview, ReviewStep};
use crate::web::view::moves::{Arrow, Preview};
use crate::web::view::scene::Scene;

/// Every answer has the game as it now stands, so a page that was behind catches up.
#[derive(Debug, Serialize)]
pub struct Answer {
    game: Option<GameState>,
    warnings: Vec<String>,
    #[serde(flatten)]
    extra: Option<Extra>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Extra {
    Refusal(String),
    Remark(String),
    Preview(Preview),
    Candidates(Vec<String>),
    Hint(Arrow),
    Scene(Scene),
    Text(String),
    Step(Box<ReviewStep>),
    Retried(Box<ReviewStep>),
    Library(Vec<Listing>),
    Statistics(Tallies),
    Ladders(Ladders),
    Study(Box<StudyPosition>),
    Lines(LinesSoFar),
}

pub struct App {
    folder: Mutex<DataFolder>,
    opponent: Mutex<BoardEngine>,
    /// Gives hints, so that they neither wait for the opponent nor teach it anything.
    helper: Mutex<BoardEngine>,
    best_lines: Mutex<BestLines>,
    review: Mutex<Option<BoardReview>>,
}

impl App {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder: Mutex::new(DataFolder::new(folder)),
            opponent: Mutex::default(),
            helper: Mutex::default(),
            best_lines: Mutex::default(),
            review: Mutex::default(),
        }
    }

    /// A game of the library, or else the one on the board.
    pub fn download(&self, id: Option<&str>) -> Option<Download> {
        self.visit(|folder| match id {
            Some(id) => folder.find(id).ok().as_ref().map(export::download),
            None => folder.current().map(export::download),
        })
    }

    pub fn answer(&self, action: Action) -> Answer {
        let extra = self.perform(action).unwrap_or_else(|why| Some(Extra::Refusal(sentence(&why))));
        let folder = lock(&self.folder);
        Answer { game: folder.state(), warnings: folder.warnings(), extra }
    }

    fn perform(&self, action: Action) -> Result<Option<Extra>, Refusal> {
        let done = |result: Result<(), Refusal>| result.map(|()| None);
        let extra = match action {
            Action::State => return done(self.visit(|_| Ok(()))),
            Action::New(request) => return self.begin(request),
            Action::Move(Attempt { id, revision, text, left }) => {
                return done(self.on_turn(&Seen { id, revision }, |it| it.play(&text, left)));
            }
            Action::Reply(seen) => return done(self.reply(&seen)),
            Action::Uncover(seen) => {
                return self.on_state(&seen, |it| {
                    it.uncover();
                    Ok(None)
                });
            }
            Action::Clock(TimeLeft { id, revision, left }) => {
                return done(self.on_turn(&Seen { id, revision }, |it| {
                    it.run_clock_to(left);
                    Ok(())
                }));
            }
            Action::TakeBack(Named { id }) => return done(self.on_game(&id, BoardGame::take_back)),
            Action::Resign(Named { id }) => return done(self.on_game(&id, BoardGame::resign)),
            Action::Reset(Named { id }) => return done(self.reset(&id)),
            Action::Open(Named { id }) => return done(self.visit(|folder| folder.open(&id))),
            Action::Delete(Named { id }) => return done(self.visit(|folder| folder.delete(&id))),
            Action::StopLines => {
                lock(&self.best_lines).stop();
                return Ok(None);
            }
            Action::Hint(seen) => Extra::Hint(self.hint(&seen)?),
            Action::Preview(question) => {
                let game = self.game_asked_of(&question)?;
                Extra::Preview(with_game!(&game, game => Preview::new(game, &question.text))?)
            }
            Action::Complete(question) => {
                let game = self.game_asked_of(&question)?;
                Extra::Candidates(typed_move::candidates(&game, &question.text)?)
            }
            Action::Look(at) => Extra::Scene(self.on_game(&at.id, |it| Ok(it.scene_at(at.ply)))?),
            Action::Copy(Named { id }) => Extra::Text(self.on_game(&id, |it| Ok(export::log(it)))?),
            Action::Review(at) => Extra::Step(self.on_review(&at, |it| it.step(at.ply))?.into()),
            Action::Retry(at) => {
                Extra::Retried(self.on_review(&at, |it| it.retry(at.ply, &at.text))?.into())
            }
            Action::ReviewPosition(at) => study(&self.on_review(&at, |it| it.first(at.ply))?),
            Action::Library => Extra::Library(self.visit(DataFolder::list)),
            Action::Ladders => Extra::Ladders(self.visit(|it| it.statistics().ladders())),
            Action::Statistics => Extra::Statistics(self.visit(|it| it.statistics().tallies)),
            Action::Analyse(Named { id }) => study(&self.on_game(&id, |it| Ok(it.for_study()))?),
            Action::Study(line) => study(&played_out(&line)?),
            Action::SetUp(set_up) => study(&set_up.game()?),
            Action::BestLines(line) => {
                Extra::Lines(lock(&self.best_lines).of(&played_out(&line)?)?)
            }
        };
        Ok(Some(extra))
    }

    fn visit<T>(&self, act: impl FnOnce(&mut DataFolder) -> T) -> T {
        lock(&self.folder).visit(act)
    }

    fn on_game<T>(
        &self,
        id: &str,
        act: impl FnOnce(&mut BoardGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.visit(|folder| act(folder.current_as(id)?))
    }

    fn on_state<T>(
        &self,
        seen: &Seen,
        act: impl FnOnce(&mut BoardGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.on_game(&seen.id, |current| {
            if current.info().revision != seen.revision {
                return Err("The game has moved on in the meantime.".into());
            }
            act(current)
        })
    }

    fn on_turn<T>(
        &self,
        seen: &Seen,
        act: impl FnOnce(&mut BoardGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.on_state(seen, |current| current.check_players_turn().and_then(|()| act(current)))
    }

    fn game_asked_of(&self, question: &Question) -> Result<AnyGame, Refusal> {
        let seen = Seen { id: question.id.clone(), revision: question.revision };
        let on_the_board = || self.on_turn(&seen, |it| Ok(it.game().clone()));
        question.line.as_ref().map_or_else(on_the_board, played_out)
    }

    fn begin(&self, NewGame { settings, text }: NewGame) -> Result<Option<Extra>, Refusal> {
        let pasted = text.map(|text| paste::read(&text, settings.variant)).transpose()?;
        let remarks = pasted.as_ref().map(|it| it.remarks.join("; ")).filter(|it| !it.is_empty());
        self.visit(|folder| {
            let new = match pasted {
                None => BoardGame::fresh(settings)?,
                Some(pasted) => {
                    let original = export::original_id(&pasted).and_then(|id| folder.find(id).ok());
                    BoardGame::pasted(settings, &pasted, original.as_ref())?
                }
            };
            folder.put_on_board(new);
            Ok(remarks.map(|remark| Extra::Remark(sentence(&remark))))
        })
    }

    fn reset(&self, id: &str) -> Result<(), Refusal> {
        self.visit(|folder| folder.current_as(id)?.again().map(|new| folder.put_on_board(new)))
    }

    fn reply(&self, seen: &Seen) -> Result<(), Refusal> {
        // Taken first, so that a second tab finds the move made and does not think again.
        let mut opponent = lock(&self.opponent);
        let current = self.on_state(seen, |current| Ok(current.clone()))?;
        if !current.engine_to_move() {
            return Err("It is not the engine's turn.".into());
        }
        let (settings, left) = (current.info().settings, current.time_left());
        let started = Instant::now();
        let best = opponent.think(
            current.game(),
            Role::Play(settings.opponent),
            left.zip(settings.clock),
        )?;
        let left = left.map(|left| left.saturating_sub(started.elapsed().as_millis() as u32));
        self.on_state(seen, |current| current.play(&best, left))
    }

    fn hint(&self, seen: &Seen) -> Result<Arrow, Refusal> {
        let game = self.on_turn(seen, |it| Ok(it.game().clone()))?;
        let best = lock(&self.helper).think(&game, Role::Hint, None)?;
        self.on_turn(seen, |current| {
            current.mark_assisted();
            Ok(Arrow::new(&game, &best)?)
        })
    }

    /// A review that has begun goes on even if another game starts.
    fn on_review<T>(
        &self,
        at: &AtPly,
        act: impl FnOnce(&mut BoardReview) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut kept = lock(&self.review);
        let source = self.visit(|folder| match folder.current_as(&at.id) {
            Ok(current) if at.early && current.outcome().is_none() => {
                current.mark_assisted();
                Ok(current.clone())
            }
            _ => match folder.find(&at.id)? {
                found if found.outcome().is_some() => Ok(found),
                _ => Err::<_, Refusal>("A game can be reviewed once it is over.".into()),
            },
        })?;
        match &mut *kept {
            Some(review) if review.is_of(&source) => act(review),
            other => act(other.insert(BoardReview::new(&source)?)),
        }
    }
}

fn study(game: &AnyGame) -> Extra {
    Extra::Study(StudyPosition::of(game).into())
}

fn played_out(line: &Line) -> Result<AnyGame, Refusal> {
    let mut game = match &line.text {
        Some(text) => paste::read(text, line.variant)?.game(),
        None => fresh_start(line.variant),
    };
    line.next.iter().try_for_each(|text| typed_move::play(&mut game, text))?;
    Ok(game)
}

/// A request that panicked has had its error, and must not fail all later ones.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The rules' errors begin in lower case.
fn sentence(message: &impl ToString) -> String {
    let mut text = message.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
