//! A position, and the rules that it answers to.

use super::drops::Anchors;
use super::movegen::{ALL, CheckInfo, Steps};
use super::table::kind_in;
use super::{Move, Stock, Table, fen, notation};
use crate::board::zobrist::BLACK_TO_MOVE;
use crate::board::{Color, Kind, Piece};
use crate::games::{
    Legal, MoveError, MoveParts, Parsed, Point, PositionError, Rules, StartOptions, Variant,
};

const START: &str = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1";

/// A position of Schachen: a whole deal, or a view with some tiles hidden. Most of its methods are
/// those of [`Rules`].
///
/// ```
/// use kachel::{Color, Rules, Schachen};
///
/// let view = Schachen::deal(7).seen_by(Color::White);
/// assert!(view.stock(Color::White).hand.tiles().all(|tile| tile.is_some()));
/// assert!(view.stock(Color::Black).hand.tiles().all(|tile| tile.is_none()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Schachen {
    pub(super) table: Table,
    pub(super) stocks: [Stock; 2],
    pub(super) side: Color,
    pub(super) clock: u32,
    pub(super) move_number: u32,
    /// Counted from [`Rules::seen_by`]. Only in a view does the search guess at hidden tiles.
    pub(super) plies_since_view: Option<u32>,
}

/// Who looks at a position is no part of it.
impl PartialEq for Schachen {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.table, it.stocks, it.side, it.clock, it.move_number);
        facts(self) == facts(other)
    }
}

impl Eq for Schachen {}

impl Schachen {
    /// The start with both decks shuffled by `seed`. A seed gives the same deal in every release,
    /// and 0 gives the deal in the rules.
    pub fn deal(seed: u32) -> Self {
        Self::start(StartOptions { deal: seed, ..StartOptions::default() })
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn table(&self) -> &Table {
        &self.table
    }

    /// A player's hand, deck and lost tiles.
    #[inline(always)]
    pub const fn stock(&self, owner: Color) -> &Stock {
        &self.stocks[owner.index()]
    }

    /// The kinds, one bit each, that the side to move holds in some deal that fits what is shown.
    #[doc(hidden)]
    #[inline(always)]
    pub fn possible_kinds(&self) -> u32 {
        self.kinds_with_chance(1)
    }

    /// The kinds, one bit each, that the side to move holds with at least this chance.
    #[doc(hidden)]
    #[inline(always)]
    pub fn kinds_with_chance(&self, least: u32) -> u32 {
        let chances = self.stock(self.side).chances(&self.table, self.side);
        (0..chances.len()).fold(0, |kinds, kind| kinds | u32::from(chances[kind] >= least) << kind)
    }

    #[inline(always)]
    pub(super) fn steps<'a, const WANTED: u8>(
        &'a self,
        checks: &'a CheckInfo,
    ) -> Steps<'a, WANTED> {
        Steps { position: self, checks }
    }

    #[inline(always)]
    pub(super) fn anchors<'a>(&'a self, checks: &'a CheckInfo) -> Anchors<'a> {
        Anchors::new(&self.table, &checks.grid, self.side)
    }

    /// Visits every step, alone and with each drop of `kinds`.
    #[doc(hidden)]
    pub fn for_each_turn(&self, kinds: u32, mut visit: impl FnMut(Move)) {
        let checks = CheckInfo::new(self);
        let anchors = self.anchors(&checks);
        let visit_step: &mut dyn FnMut(Move) = &mut |step| {
            visit(step);
            if kinds != 0 {
                let open = anchors.after(step);
                anchors.for_each_drop(&open, kinds, |drop, _| visit(step.with(Some(drop))));
            }
        };
        self.steps::<ALL>(&checks).of(!0, visit_step);
    }

    #[inline(always)]
    pub(super) fn victim(&self, mv: Move) -> Option<Kind> {
        mv.is_capture.then(|| kind_in(self.table.slot_at(!self.side, mv.to)))
    }

    #[inline(always)]
    pub(super) fn hand_over(&mut self) {
        self.clock += 1;
        self.plies_since_view = self.plies_since_view.map(|plies| plies + 1);
        self.move_number += u32::from(self.side == Color::Black);
        self.side = !self.side;
    }
}

impl Rules for Schachen {
    type Move = Move;
    type Moves = Vec<Move>;

    const VARIANT: Variant = Variant::Schachen;

    fn start(options: StartOptions) -> Self {
        let mut position = fen::parse(START).expect("the start is a valid position");
        if options.deal != 0 {
            position.stocks = Color::ALL.map(|color| Stock::shuffled(options.deal, color));
        }
        position
    }

    fn parse(text: &str, _chess960: bool) -> Result<Parsed<Self>, PositionError> {
        Ok(Parsed { position: fen::parse(text)?, dropped: Vec::new() })
    }

    fn fen(&self) -> String {
        fen::format(self)
    }

    fn diagram(&self) -> String {
        super::diagram::draw(self)
    }

    fn pieces(&self) -> Vec<(Point, Piece)> {
        self.table.sorted_pieces()
    }

    #[inline]
    fn piece_at(&self, point: impl Into<Point>) -> Option<Piece> {
        let point: Point = point.into();
        self.table.pieces().find(|&(at, _)| at == point).map(|(_, piece)| piece)
    }

    #[inline(always)]
    fn side_to_move(&self) -> Color {
        self.side
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.clock
    }

    fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.table.is_in_check(self.side)
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let [pawns, white, black] = self.table.keys();
        let stocks = self.stocks[0].key(Color::White) ^ self.stocks[1].key(Color::Black);
        pawns ^ white ^ black ^ stocks ^ self.side.pick(0, BLACK_TO_MOVE)
    }

    #[inline(always)]
    fn has_insufficient_material(&self) -> bool {
        false
    }

    fn has_reserves(&self, side: Color) -> bool {
        self.stock(side).hand.size() + self.stock(side).deck.size() > 0
    }

    fn seen_by(&self, player: Color) -> Self {
        let stocks = Color::ALL.map(|owner| self.stock(owner).hidden(owner == player));
        Self { table: self.table.reslotted(), stocks, plies_since_view: Some(0), ..*self }
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.for_each_turn(self.stock(self.side).hand.kinds(), visit);
    }

    #[inline(always)]
    fn count_moves(&self) -> u64 {
        let (checks, kinds) = (CheckInfo::new(self), self.stock(self.side).hand.kinds());
        let mut count = 0;
        if kinds == 0 {
            self.steps::<ALL>(&checks).of(!0, |_| count += 1);
        } else {
            let anchors = self.anchors(&checks);
            self.steps::<ALL>(&checks).of(
                !0,
                #[inline(always)]
                |step| count += 1 + anchors.after(step).count_drops(kinds),
            );
        }
        count.into()
    }

    fn has_legal_move(&self) -> bool {
        let (checks, mut found) = (CheckInfo::new(self), false);
        self.steps::<ALL>(&checks).of(!0, |_| found = true);
        found
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    fn is_legal(&self, mv: Move) -> bool {
        let (checks, step, mut has_step) = (CheckInfo::new(self), mv.with(None), false);
        let compare: &mut dyn FnMut(Move) = &mut |legal| has_step |= legal == step;
        self.steps::<ALL>(&checks).of(self.table.tiles(self.side, mv.mover), compare);
        has_step
            && mv.drop.is_none_or(|wanted| {
                let (anchors, mut has_drop) = (self.anchors(&checks), false);
                let (open, kinds) = (anchors.after(step), self.possible_kinds());
                anchors.for_each_drop(&open, kinds, |drop, _| has_drop |= drop == wanted);
                has_drop
            })
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move, _: Legal) -> Self {
        let (mut next, us) = (*self, self.side);
        next.hand_over();
        if mv.is_capture {
            let victim = self.table.slot_at(!us, mv.to);
            next.table.toggle(victim);
            next.stocks[(!us).index()].lost.add(Some(kind_in(victim)));
        }
        let (mover, stock) = (self.table.slot_at(us, mv.from), &mut next.stocks[us.index()]);
        next.table.toggle(mover);
        if let Some(kind) = mv.promotion {
            stock.lost.remove(Some(kind));
            stock.lost.add(Some(Kind::Pawn));
            next.table.put(us, kind, mv.to);
        } else {
            next.table.put_in(mover, mv.to);
        }
        if let Some(drop) = mv.drop {
            stock.drop_and_draw(drop.kind);
            next.table.put(us, drop.kind, drop.to);
        }
        if mv.is_capture || mv.promotion.is_some() || mv.drop.is_some() {
            next.clock = 0;
        }
        next
    }

    fn parts(&self, mv: Move) -> MoveParts {
        MoveParts {
            captured: self.victim(mv),
            promotions: [mv.promotion, None],
            drop: mv.drop.map(|drop| (drop.kind, drop.to)),
            ..MoveParts::plain(Some(mv.mover), mv.from, mv.to)
        }
    }

    fn uci(&self, mv: Move) -> String {
        notation::uci(mv)
    }

    fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_uci(self, text)
    }

    fn san(&self, mv: Move) -> String {
        notation::long_algebraic(mv) + self.play_unchecked(mv, Legal).check_mark()
    }

    fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_record(self, text)
    }
}
