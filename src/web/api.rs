//! What the page may ask, and the answers. The engine thinks with no lock on the game held.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Refusal;
use super::board_game::{BoardGame, GameState};
use super::data_folder::DataFolder;
use super::moves::{Arrow, Preview};
use super::paste::{self, Pasted};
use super::review::{Review, ReviewStep};
use super::searches::{BoardEngine, Role};
use super::settings::GameSettings;

/// The state of the game that the page had before it when it asked.
#[derive(Debug, Deserialize)]
pub struct Seen {
    id: String,
    revision: u32,
}

/// `POST /api/NAME`, with the fields as a JSON object.
#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum Action {
    State,
    New {
        settings: GameSettings,
        text: Option<String>,
    },
    Move(Attempt),
    Preview(Attempt),
    /// Waits for the engine's move.
    Reply(Seen),
    Hint(Seen),
    Uncover(Seen),
    // These three mean the same whether or not the engine has moved in the meantime.
    TakeBack {
        id: String,
    },
    Resign {
        id: String,
    },
    Reset {
        id: String,
    },
    Review {
        id: String,
        ply: usize,
    },
}

#[derive(Debug, Deserialize)]
pub struct Attempt {
    #[serde(flatten)]
    seen: Seen,
    #[serde(rename = "move")]
    text: String,
}

impl Action {
    pub fn parse(name: &str, body: &[u8]) -> serde_json::Result<Self> {
        let mut fields: Map<String, Value> = serde_json::from_slice(body)?;
        fields.insert("action".into(), name.into());
        serde_json::from_value(fields.into())
    }
}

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
    Hint(Arrow),
    Step(ReviewStep),
}

pub struct App {
    folder: Mutex<DataFolder>,
    opponent: Mutex<BoardEngine>,
    /// Gives hints and reviews, so that neither waits for the opponent or teaches it anything.
    analyst: Mutex<BoardEngine>,
    review: Mutex<Option<Review>>,
}

impl App {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder: Mutex::new(DataFolder::new(folder)),
            opponent: Mutex::default(),
            analyst: Mutex::default(),
            review: Mutex::default(),
        }
    }

    pub fn pgn(&self) -> Option<String> {
        lock(&self.folder).visit(|current| current.as_ref().map(BoardGame::pgn))
    }

    pub fn answer(&self, action: Action) -> Answer {
        let extra = self.perform(action).unwrap_or_else(|why| Some(Extra::Refusal(sentence(&why))));
        let folder = lock(&self.folder);
        Answer { game: folder.report(), warnings: folder.warnings(), extra }
    }

    fn perform(&self, action: Action) -> Result<Option<Extra>, Refusal> {
        match action {
            Action::State => lock(&self.folder).visit(|_| ()),
            Action::New { settings, text: None } => self.seat(BoardGame::fresh(settings)?),
            Action::New { settings, text: Some(text) } => {
                let Pasted { game, dropped } = paste::read(&text, settings.variant)?;
                self.seat(BoardGame::begin(settings, game, true)?);
                return Ok(
                    (!dropped.is_empty()).then(|| Extra::Remark(sentence(&dropped.join("; "))))
                );
            }
            Action::Move(Attempt { seen, text }) => self.on_turn(&seen, |it| it.play(&text))?,
            Action::Preview(Attempt { seen, text }) => {
                return Ok(Some(Extra::Preview(self.on_turn(
                    &seen,
                    |it| with_game!(it.game(), game => Preview::new(game, &text)),
                )?)));
            }
            Action::Reply(seen) => self.reply(&seen)?,
            Action::Hint(seen) => return Ok(Some(Extra::Hint(self.hint(&seen)?))),
            Action::Uncover(seen) => self.on_state(&seen, |current| {
                current.uncover();
                Ok(())
            })?,
            Action::TakeBack { id } => self.on_game(&id, BoardGame::take_back)?,
            Action::Resign { id } => self.on_game(&id, BoardGame::resign)?,
            Action::Reset { id } => self.on_game(&id, |it| it.again().map(|new| *it = new))?,
            Action::Review { id, ply } => return Ok(Some(Extra::Step(self.review(&id, ply)?))),
        }
        Ok(None)
    }

    fn seat(&self, new: BoardGame) {
        lock(&self.folder).visit(|current| *current = Some(new));
    }

    fn on_game<T>(
        &self,
        id: &str,
        act: impl FnOnce(&mut BoardGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        lock(&self.folder).visit(|current| match current {
            Some(current) if current.info().id == id => act(current),
            Some(_) => Err("Another game has begun in another window.".into()),
            None => Err("There is no game. Start one from the menu.".into()),
        })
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

    fn reply(&self, seen: &Seen) -> Result<(), Refusal> {
        // Taken first, so that a second tab finds the move made and does not think again.
        let mut opponent = lock(&self.opponent);
        let (level, game) = self.on_state(seen, |current| {
            if !current.engine_to_move() {
                return Err("It is not the engine's turn.".into());
            }
            Ok((current.info().settings.opponent, current.game().clone()))
        })?;
        let verdict = opponent.think(&game, Role::Play(level))?;
        self.on_state(seen, |current| current.play(&verdict.best))
    }

    fn hint(&self, seen: &Seen) -> Result<Arrow, Refusal> {
        let game = self.on_turn(seen, |it| Ok(it.game().clone()))?;
        let verdict = lock(&self.analyst).think(&game, Role::Hint)?;
        self.on_turn(seen, |current| {
            current.mark_assisted();
            Ok(Arrow::new(&game, &verdict.best)?)
        })
    }

    /// A review that has begun goes on even if another game starts.
    fn review(&self, id: &str, ply: usize) -> Result<ReviewStep, Refusal> {
        let mut current = lock(&self.review);
        let review = match &mut *current {
            Some(review) if review.id() == id => review,
            other => other.insert(self.on_game(id, |current| Review::of(current))?),
        };
        review.step(ply, &mut lock(&self.analyst))
    }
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
