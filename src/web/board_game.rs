//! One game at the board: who plays it, what each may do and see, and how it ended.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::game_text::GameText;
use super::moves::LegalMove;
use super::scene::{Audience, Drawable, Scene, SlideChoice, has_hands};
use super::settings::{GameSettings, Side};
use super::statistics::Results;
use crate::board::Color;
use crate::games::{Rules, StartOptions, Status};
use crate::record::AnyGame;
use crate::record::pgn::{self, GameResult, Tags, date_tag};

/// All about a game but its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameInfo {
    /// Random, and unrelated to the deal.
    pub id: String,
    /// Rises with each move, take-back and resignation, so that a stale tab cannot act.
    pub revision: u32,
    pub settings: GameSettings,
    date: String,
    assisted: bool,
    pasted: bool,
    resigned: Option<Side>,
}

/// The content of `game.json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Save {
    #[serde(flatten)]
    info: GameInfo,
    #[serde(flatten)]
    text: GameText,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct GameEnd {
    pub winner: Option<Side>,
    reason: &'static str,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveLog {
    first_number: u32,
    first_side: Side,
    moves: Vec<String>,
}

/// What the page is told of a game.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameState {
    id: String,
    revision: u32,
    settings: GameSettings,
    scene: Scene,
    log: MoveLog,
    moves: Vec<LegalMove>,
    slides: Vec<SlideChoice>,
    engine_to_move: bool,
    covered: bool,
    can_take_back: bool,
    outcome: Option<GameEnd>,
    uncounted: Option<&'static str>,
    tally: Option<Results>,
}

pub struct BoardGame {
    info: GameInfo,
    game: AnyGame,
    /// With two people and hidden hands: whether the one to move has asked to see theirs.
    uncovered: bool,
}

impl BoardGame {
    /// A game from the start, with a fresh lot for the gap and a fresh shuffle.
    pub fn fresh(settings: GameSettings) -> Result<Self, Refusal> {
        let options = StartOptions {
            chess960: false,
            gap_start: if rand::random() { 11 } else { 7 },
            deal: rand::random_range(1..=u32::MAX),
        };
        Self::begin(settings, AnyGame::new(settings.variant, options), false)
    }

    pub fn begin(settings: GameSettings, game: AnyGame, pasted: bool) -> Result<Self, Refusal> {
        let settings = GameSettings { variant: game.variant(), ..settings };
        settings.check()?;
        let info = GameInfo {
            id: format!("{:016x}", rand::random::<u64>()),
            revision: 0,
            settings,
            date: date_tag(SystemTime::now()),
            assisted: false,
            pasted,
            resigned: None,
        };
        Ok(Self { info, game, uncovered: false })
    }

    /// A new game from the same start, unless that was a shuffle of ours, which is now known.
    pub fn again(&self) -> Result<Self, Refusal> {
        let GameInfo { settings, pasted, .. } = self.info;
        if has_hands(&self.game) && !pasted {
            return Self::fresh(settings);
        }
        Self::begin(settings, self.game.first(0), pasted)
    }

    pub fn restore(Save { info, text }: Save) -> Result<Self, Refusal> {
        info.settings.check()?;
        Ok(Self { game: text.play(info.settings.variant)?, info, uncovered: false })
    }

    pub fn save(&self) -> Save {
        Save { info: self.info.clone(), text: GameText::of(&self.game) }
    }

    pub const fn info(&self) -> &GameInfo {
        &self.info
    }

    pub const fn game(&self) -> &AnyGame {
        &self.game
    }

    pub fn outcome(&self) -> Option<GameEnd> {
        let (loser, reason) = match (self.info.resigned, self.game.status()) {
            (Some(side), _) => (Some(side.into()), "resignation"),
            (None, Status::Ongoing) => return None,
            (None, status) => {
                ((status == Status::Checkmate).then(|| self.game.side_to_move()), status.word())
            }
        };
        Some(GameEnd { winner: loser.map(|loser: Color| (!loser).into()), reason })
    }

    /// Why the game counts in no statistics, if it does not.
    pub fn uncounted(&self) -> Option<&'static str> {
        let reasons = [
            (self.info.settings.engine_side().is_none(), "two-people"),
            (self.info.pasted, "pasted"),
            (self.info.assisted, "assisted"),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }

    pub fn engine_to_move(&self) -> bool {
        self.info.settings.engine_side() == Some(self.game.side_to_move())
            && self.outcome().is_none()
    }

    fn is_covered(&self) -> bool {
        has_hands(&self.game) && self.audience() == Audience::Both
    }

    fn audience(&self) -> Audience {
        match self.info.settings.engine_side() {
            _ if self.outcome().is_some() => Audience::Anyone,
            Some(engine) => Audience::Player(!engine),
            None if self.uncovered => Audience::Player(self.game.side_to_move()),
            None => Audience::Both,
        }
    }

    fn check_ongoing(&self) -> Result<(), Refusal> {
        self.outcome().map_or(Ok(()), |_| Err("The game is over.".into()))
    }

    /// Comes before anything that tries a move, since even a refusal could tell of a hidden hand.
    pub fn check_players_turn(&self) -> Result<(), Refusal> {
        self.check_ongoing()?;
        if self.engine_to_move() {
            return Err("It is not your turn.".into());
        }
        if self.is_covered() { Err("Show your hand first.".into()) } else { Ok(()) }
    }

    fn advance(&mut self) {
        self.info.revision = self.info.revision.wrapping_add(1);
        self.uncovered = false;
    }

    /// Plays a move for whoever's turn it is.
    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        with_game!(&mut self.game, game => {
            let position = game.position();
            // UCI text comes first, since `b1c3` could also be read as a bishop's move.
            game.play(position.parse_uci(text).or_else(|_| position.parse_notation(text))?)?;
        });
        self.advance();
        Ok(())
    }

    pub const fn uncover(&mut self) {
        self.uncovered = true;
    }

    pub const fn mark_assisted(&mut self) {
        self.info.assisted = true;
    }

    /// The length of the game before the player's last move.
    fn plies_after_take_back(&self) -> Option<usize> {
        let engine_has_replied =
            self.info.settings.engine_side() == Some(!self.game.side_to_move());
        self.game.plies().checked_sub(1 + usize::from(engine_has_replied))
    }

    pub fn take_back(&mut self) -> Result<(), Refusal> {
        self.check_ongoing()?;
        let plies = self.plies_after_take_back().ok_or("There is no move to take back.")?;
        self.game = self.game.first(plies);
        self.mark_assisted();
        self.advance();
        Ok(())
    }

    pub fn resign(&mut self) -> Result<(), Refusal> {
        self.check_ongoing()?;
        let player =
            self.info.settings.engine_side().map_or(self.game.side_to_move(), |engine| !engine);
        self.info.resigned = Some(player.into());
        self.advance();
        Ok(())
    }

    pub fn report(&self, tally: Option<Results>) -> GameState {
        let may_move = self.check_players_turn().is_ok();
        let outcome = self.outcome();
        let (moves, slides) = with_game!(&self.game, game => {
            may_move.then(|| (LegalMove::all(game.position()), game.position().slide_choices()))
        })
        .unwrap_or_default();
        GameState {
            id: self.info.id.clone(),
            revision: self.info.revision,
            settings: self.info.settings,
            scene: Scene::of(&self.game, self.audience()),
            log: with_game!(&self.game, game => MoveLog {
                first_number: game.start().move_number(),
                first_side: game.start().side_to_move().into(),
                moves: game.history().map(|(position, mv)| position.notation(mv)).collect(),
            }),
            moves,
            slides,
            engine_to_move: self.engine_to_move(),
            covered: self.is_covered(),
            can_take_back: outcome.is_none() && self.plies_after_take_back().is_some(),
            outcome,
            uncounted: self.uncounted(),
            tally,
        }
    }

    pub fn pgn(&self) -> String {
        let settings = self.info.settings;
        let mut tags = Tags::default();
        tags.set("Event", "Casual game");
        tags.set("Date", self.info.date.as_str());
        for color in Color::ALL {
            let engine = settings.engine_side() == Some(color);
            let name =
                if engine { format!("Kachel ({})", settings.opponent) } else { "Player".into() };
            tags.set(color.pick("White", "Black"), name);
        }
        let result = self.outcome().map_or(GameResult::Unfinished, |outcome| {
            outcome.winner.map_or(GameResult::Draw, |winner| GameResult::Win(winner.into()))
        });
        // A file outlasts the turn, so with two people it has neither hand.
        let shared = settings.engine_side().is_none() && result == GameResult::Unfinished;
        let audience = if shared { Audience::Both } else { self.audience() };
        with_game!(&self.game, game => {
            let seen = game.replayed_from(&audience.view(game.start()), game.moves().len());
            pgn::write(&seen, &tags, &[], result)
        })
    }
}
