//! One game at the board: what each player may do and see, their clocks, and how it ends.

use serde::{Deserialize, Serialize};

use super::info::{GameInfo, GameOver, Uncounted, is_day};
use super::paste::Pasted;
use super::settings::GameSettings;
use super::statistics::Tally;
use super::text::GameText;
use super::typed_move;
use super::{deal, export};
use crate::board::Color;
use crate::games::{Rules, StartOptions, Variant};
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::view::drawable::has_hands;
use crate::web::view::position::BoardPosition;
use crate::web::view::scene::{Audience, Scene};
use crate::web::view::side::{BySide, Side};

const GAP_STARTS: [u8; 2] = [11, 7];

/// The content of `game.json`, and of each file in the library.
#[derive(Debug, Serialize, Deserialize)]
pub struct Save {
    #[serde(flatten)]
    pub info: GameInfo,
    #[serde(flatten)]
    text: GameText,
}

/// What the page is told of a game.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct GameState {
    id: String,
    revision: u32,
    settings: GameSettings,
    players: BySide<String>,
    #[serde(flatten)]
    position: BoardPosition,
    /// In milliseconds.
    times: Option<BySide<u32>>,
    clock_runs: bool,
    timekeeper: Option<String>,
    engine_to_move: bool,
    /// Whether both hands are hidden, until the action `uncover` shows one.
    covered: bool,
    can_take_back: bool,
    from_set_up: bool,
    outcome: Option<GameOver>,
    uncounted: Option<Uncounted>,
    tally: Option<Tally>,
}

#[derive(Clone)]
pub struct BoardGame {
    info: GameInfo,
    game: AnyGame,
}

/// With a fresh lot for the gap and a fresh shuffle.
pub fn fresh_start(variant: Variant) -> AnyGame {
    let (gap_start, deal) =
        (GAP_STARTS[rand::random_range(0..2)], rand::random_range(1..=u32::MAX));
    AnyGame::new(variant, StartOptions { chess960: false, gap_start, deal })
}

impl BoardGame {
    pub fn fresh(settings: GameSettings) -> Result<Self, Refusal> {
        Self::begin(settings, fresh_start(settings.variant), false)
    }

    /// `original` is the game of the library that the text says it was downloaded from.
    pub fn pasted(
        settings: GameSettings,
        pasted: &Pasted,
        original: Option<&Self>,
    ) -> Result<Self, Refusal> {
        let seen = pasted.tree.main_game();
        let side = deal::only_viewer(&seen).map_or(settings.side, Into::into);
        let for_two = original.filter(|it| it.info.settings.engine_side().is_none());
        let known = for_two.and_then(|it| deal::take_from(&it.game, &seen));
        let game = known.unwrap_or_else(|| deal::fill(&seen));
        let mut new = Self::begin(GameSettings { side, ..settings }, game, true)?;
        new.info.ended = GameOver::stated(&pasted.tree, &seen);
        // Where Kachel takes over a side, the game is no longer that of the players named.
        if new.outcome().is_some() || settings.engine_side().is_none() {
            let tags = export::own_tags(&pasted.tree.tags);
            new.info.tags = tags.map(|(name, value)| (name.into(), value.into())).collect();
        }
        if new.outcome().is_some() {
            new.info.times = None;
            for side in ["White", "Black"] {
                if new.info.tag(side).is_none() {
                    new.info.tags.push((side.into(), "?".into()));
                }
            }
        }
        Ok(new)
    }

    fn begin(settings: GameSettings, game: AnyGame, pasted: bool) -> Result<Self, Refusal> {
        let settings = GameSettings { variant: game.variant(), ..settings };
        settings.check()?;
        Ok(Self { info: GameInfo::new(settings, pasted), game })
    }

    /// A new game from the same start, unless that was a usual deal, which is now known.
    pub fn again(&self) -> Result<Self, Refusal> {
        if has_hands(&self.game) && !self.is_from_set_up() {
            return Self::fresh(self.info.settings);
        }
        Self::begin(self.info.settings, self.game.first(0), self.is_from_set_up())
    }

    fn is_from_set_up(&self) -> bool {
        let start =
            |game: &AnyGame| with_game!(game, game => Audience::Both.view(game.start()).fen());
        let usual = |gap_start| StartOptions { gap_start, ..StartOptions::default() };
        let is_own =
            |gap| start(&AnyGame::new(self.game.variant(), usual(gap))) == start(&self.game);
        self.info.pasted && !GAP_STARTS.into_iter().any(is_own)
    }

    pub fn restore(Save { info, text }: Save) -> Result<Self, Refusal> {
        info.check()?;
        Ok(Self { game: text.play(info.settings.variant)?, info })
    }

    pub fn save(&self) -> Save {
        Save { info: self.info.clone(), text: GameText::of(&self.game) }
    }

    /// With a `?` for each tile that a text of the game may not show.
    pub fn backup(&self) -> Save {
        let closed = self.outcome().is_some();
        let info = GameInfo { closed, timekeeper: None, ..self.info.clone() };
        Save { info, text: GameText::of(&export::for_keeping(self)) }
    }

    /// Deals the tiles that a backup has left out.
    pub fn dealt(self) -> Self {
        Self { game: deal::fill(&self.game), ..self }
    }

    pub fn set_id(&mut self, id: String) {
        self.info.id = id;
    }

    /// The game as it goes to the library. One in which nothing has happened does not.
    pub fn off_the_board(mut self) -> Option<Self> {
        (self.info.closed, self.info.timekeeper) = (self.outcome().is_some(), None);
        (self.info.revision > 0 || self.info.pasted).then_some(self)
    }

    pub const fn info(&self) -> &GameInfo {
        &self.info
    }

    pub const fn game(&self) -> &AnyGame {
        &self.game
    }

    pub fn outcome(&self) -> Option<GameOver> {
        let resignation = |side: Side| GameOver::new(Some(!Color::from(side)), "resignation");
        let off_the_board = self.info.resigned.map(resignation).or_else(|| self.info.ended.clone());
        off_the_board.or_else(|| GameOver::of(&self.game))
    }

    pub fn engine_to_move(&self) -> bool {
        self.info.settings.engine_side() == Some(self.game.side_to_move())
            && self.outcome().is_none()
    }

    fn is_covered(&self) -> bool {
        has_hands(&self.game) && self.audience() == Audience::Both
    }

    pub fn audience(&self) -> Audience {
        match self.info.settings.engine_side() {
            _ if self.outcome().is_some() => Audience::Anyone,
            Some(engine) => Audience::Player(!engine),
            None => Audience::Both,
        }
    }

    /// The game with only those tiles that whoever looks at the page may know.
    pub fn as_seen(&self) -> AnyGame {
        deal::hide(&self.game, self.audience())
    }

    /// Whether `other` has come to the position that this game has been played to.
    pub fn stands_as(&self, other: &AnyGame) -> bool {
        let key =
            |game: &AnyGame| with_game!(game, game => Audience::Both.view(game.position()).key());
        self.game.plies() > 0
            && self.game.variant() == other.variant()
            && key(&self.game) == key(other)
    }

    pub fn scene_at(&self, plies: usize) -> Scene {
        Scene::of(&self.game.first(plies), self.audience())
    }

    fn check_ongoing(&self) -> Result<(), Refusal> {
        self.outcome().map_or(Ok(()), |_| Err("The game is over.".into()))
    }

    /// Comes before anything that tries a move, since even a refusal could tell of a hidden hand.
    pub fn check_players_turn(&self) -> Result<(), Refusal> {
        self.check_ongoing()?;
        if self.engine_to_move() { Err("It is not your turn.".into()) } else { Ok(()) }
    }

    /// The milliseconds of the side to move, if its clock runs. It starts with the first move.
    pub fn time_left(&self) -> Option<u32> {
        let runs = self.info.revision > 0 && self.outcome().is_none();
        Some(self.info.times.filter(|_| runs)?[self.game.side_to_move().index()])
    }

    fn set_time(&mut self, milliseconds: u32) {
        let turn = self.game.side_to_move().index();
        self.info.times.iter_mut().for_each(|times| times[turn] = milliseconds);
    }

    /// The page keeps the time, since only it knows when the game is paused.
    pub fn run_clock_to(&mut self, left: u32) {
        let Some(before) = self.time_left() else { return };
        self.set_time(left.min(before));
        if left == 0 {
            let other = !self.game.side_to_move();
            let pieces = with_game!(&self.game, game => game.position().pieces());
            let can_mate = pieces.iter().filter(|(_, piece)| piece.color() == other).count() > 1;
            self.info.ended = Some(GameOver::new(can_mate.then_some(other), "time"));
            self.info.advance();
        }
    }

    /// Plays a move for whoever's turn it is, unless their time is up.
    pub fn play(&mut self, text: &str, left: Option<u32>) -> Result<(), Refusal> {
        let mut next = self.game.clone();
        typed_move::play(&mut next, text)?;
        self.run_clock_to(left.unwrap_or(u32::MAX));
        if let Some((left, clock)) = self.time_left().zip(self.info.settings.clock) {
            self.set_time(left.saturating_add(clock.increment * 1000));
        }
        if self.info.ended.is_none() {
            self.game = next;
            self.info.advance();
        }
        Ok(())
    }

    /// The position with the hand of the side to move. No answer has it unless it is asked for,
    /// so neither a reload nor another window can show it.
    pub fn uncovered(&self) -> BoardPosition {
        BoardPosition::of(&self.game, Audience::Player(self.game.side_to_move()), true)
    }

    pub fn set_date(&mut self, day: String) -> Result<(), Refusal> {
        if !is_day(&day) {
            return Err("A date is written as in 2024.02.29.".into());
        }
        self.info.date = day;
        Ok(())
    }

    /// Whether the clock of `window` counts. The first one to ask gets that job.
    pub fn keeps_time(&mut self, window: &str) -> bool {
        self.info.timekeeper.get_or_insert_with(|| window.into()) == window
    }

    pub fn release_clock(&mut self) {
        self.info.timekeeper = None;
    }

    pub fn mark_assisted(&mut self) {
        self.info.assisted |= self.outcome().is_none();
    }

    /// The length of the game before the player's last move.
    fn plies_after_take_back(&self) -> Option<usize> {
        let has_replied = self.info.settings.engine_side() == Some(!self.game.side_to_move());
        self.game.plies().checked_sub(1 + usize::from(has_replied))
    }

    pub fn take_back(&mut self) -> Result<(), Refusal> {
        self.check_ongoing()?;
        let plies = self.plies_after_take_back().ok_or("There is no move to take back.")?;
        self.mark_assisted();
        self.game = self.game.first(plies);
        self.info.advance();
        Ok(())
    }

    /// Either of two people may resign at any time, so then `side` must say who does.
    pub fn resign(&mut self, side: Option<Side>) -> Result<(), Refusal> {
        self.check_ongoing()?;
        let player = self.info.settings.engine_side().map(|engine| Side::from(!engine));
        self.info.resigned = Some(player.or(side).ok_or("Say who resigns: White or Black.")?);
        self.info.advance();
        Ok(())
    }

    pub fn state(&self, tally: Option<Tally>) -> GameState {
        let (info, outcome) = (&self.info, self.outcome());
        let may_move = self.check_players_turn().is_ok() && !self.is_covered();
        GameState {
            id: info.id.clone(),
            revision: info.revision,
            settings: info.settings,
            players: info.players(),
            position: BoardPosition::of(&self.game, self.audience(), may_move),
            times: info.times.map(|times| BySide::from_fn(|color| times[color.index()])),
            clock_runs: self.time_left().is_some(),
            timekeeper: info.timekeeper.clone(),
            engine_to_move: self.engine_to_move(),
            covered: self.is_covered(),
            can_take_back: outcome.is_none() && self.plies_after_take_back().is_some(),
            from_set_up: self.is_from_set_up(),
            outcome,
            uncounted: info.uncounted(),
            tally,
        }
    }
}
