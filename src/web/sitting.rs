//! One game at the board: who plays it, what each may do and see, and how it ended.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::choices::Choice;
use super::scene::{Audience, Scene, Shown, SlideChoice, has_hands};
use super::script::Script;
use super::settings::{Settings, Side};
use super::statistics::Tally;
use crate::board::Color;
use crate::games::{Rules, StartOptions, Status};
use crate::record::AnyGame;
use crate::record::pgn::{self, GameResult, Tags, date_tag};

/// All about a game but its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// Random, and unrelated to the deal.
    pub id: String,
    /// Rises with each move, take-back and resignation, so that a stale tab cannot act.
    pub revision: u32,
    pub settings: Settings,
    date: String,
    assisted: bool,
    pasted: bool,
    resigned: Option<Side>,
}

/// The content of `game.json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Save {
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    script: Script,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    reason: &'static str,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Log {
    first_number: u32,
    first_side: Side,
    moves: Vec<String>,
}

/// What the page is told of a game.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    id: String,
    revision: u32,
    settings: Settings,
    scene: Scene,
    log: Log,
    moves: Vec<Choice>,
    slides: Vec<SlideChoice>,
    engine_to_move: bool,
    covered: bool,
    can_take_back: bool,
    outcome: Option<Outcome>,
    uncounted: Option<&'static str>,
    tally: Option<Tally>,
}

pub struct Sitting {
    facts: Facts,
    game: AnyGame,
    /// With two people and hidden hands: whether the one to move has asked to see theirs.
    uncovered: bool,
}

impl Sitting {
    /// A game from the start, with a fresh lot for the gap and a fresh shuffle.
    pub fn fresh(settings: Settings) -> Result<Self, Refusal> {
        let options = StartOptions {
            chess960: false,
            gap_start: if rand::random() { 11 } else { 7 },
            deal: rand::random_range(1..=u32::MAX),
        };
        Self::begin(settings, AnyGame::new(settings.variant, options), false)
    }

    pub fn begin(settings: Settings, game: AnyGame, pasted: bool) -> Result<Self, Refusal> {
        let settings = Settings { variant: game.variant(), ..settings };
        settings.check()?;
        let facts = Facts {
            id: format!("{:016x}", rand::random::<u64>()),
            revision: 0,
            settings,
            date: date_tag(SystemTime::now()),
            assisted: false,
            pasted,
            resigned: None,
        };
        Ok(Self { facts, game, uncovered: false })
    }

    /// A new game from the same start, unless that was a shuffle of ours, which is now known.
    pub fn again(&self) -> Result<Self, Refusal> {
        let Facts { settings, pasted, .. } = self.facts;
        if has_hands(&self.game) && !pasted {
            return Self::fresh(settings);
        }
        Self::begin(settings, self.game.first(0), pasted)
    }

    pub fn restore(Save { facts, script }: Save) -> Result<Self, Refusal> {
        facts.settings.check()?;
        Ok(Self { game: script.play(facts.settings.variant)?, facts, uncovered: false })
    }

    pub fn save(&self) -> Save {
        Save { facts: self.facts.clone(), script: Script::of(&self.game) }
    }

    pub const fn facts(&self) -> &Facts {
        &self.facts
    }

    pub const fn game(&self) -> &AnyGame {
        &self.game
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let (loser, reason) = match (self.facts.resigned, self.game.status()) {
            (Some(side), _) => (Some(side.into()), "resignation"),
            (None, Status::Ongoing) => return None,
            (None, status) => {
                ((status == Status::Checkmate).then(|| self.game.side_to_move()), status.word())
            }
        };
        Some(Outcome { winner: loser.map(|loser: Color| (!loser).into()), reason })
    }

    /// Why the game counts in no statistics, if it does not.
    pub fn uncounted(&self) -> Option<&'static str> {
        let reasons = [
            (self.facts.settings.engine_side().is_none(), "two-people"),
            (self.facts.pasted, "pasted"),
            (self.facts.assisted, "assisted"),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }

    pub fn engine_to_move(&self) -> bool {
        self.facts.settings.engine_side() == Some(self.game.side_to_move())
            && self.outcome().is_none()
    }

    fn is_covered(&self) -> bool {
        has_hands(&self.game) && self.audience() == Audience::Both
    }

    fn audience(&self) -> Audience {
        match self.facts.settings.engine_side() {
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
        self.facts.revision = self.facts.revision.wrapping_add(1);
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
        self.facts.assisted = true;
    }

    /// The length of the game before the player's last move.
    fn plies_after_take_back(&self) -> Option<usize> {
        let engine_has_replied =
            self.facts.settings.engine_side() == Some(!self.game.side_to_move());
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
            self.facts.settings.engine_side().map_or(self.game.side_to_move(), |engine| !engine);
        self.facts.resigned = Some(player.into());
        self.advance();
        Ok(())
    }

    pub fn report(&self, tally: Option<Tally>) -> Report {
        let may_move = self.check_players_turn().is_ok();
        let outcome = self.outcome();
        let (moves, slides) = with_game!(&self.game, game => {
            may_move.then(|| (Choice::all(game.position()), game.position().slide_choices()))
        })
        .unwrap_or_default();
        Report {
            id: self.facts.id.clone(),
            revision: self.facts.revision,
            settings: self.facts.settings,
            scene: Scene::of(&self.game, self.audience()),
            log: with_game!(&self.game, game => Log {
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
        let settings = self.facts.settings;
        let mut tags = Tags::default();
        tags.set("Event", "Casual game");
        tags.set("Date", self.facts.date.as_str());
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
