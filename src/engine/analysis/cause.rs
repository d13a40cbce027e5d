//! Why a move is bad, as far as the engine's two lines show it: the one that punishes the move, and
//! the one that should have been played.

use super::{Mark, MoveScores};
use crate::board::{Color, Kind, Piece};
use crate::games::{MoveParts, Point, Searchable};

/// The material that a combination must win in order to count, and how soon. A plain capture or a
/// fork counts from one pawn.
#[derive(Clone, Copy)]
struct Combination {
    pawns: i32,
    plies: usize,
}

/// An inaccuracy is put down only to the first: the score would have fallen further if a smaller or
/// later loss in its line were forced.
const COMBINATIONS: [Combination; 3] = [
    Combination { pawns: 2, plies: 6 },
    Combination { pawns: 1, plies: 6 },
    Combination { pawns: 2, plies: 10 },
];

/// The kinds of fault that a player can practise against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    HangingPiece,
    LosingCapture,
    AllowedFork,
    AllowedTactic,
    AllowedMate,
    MissedCapture,
    MissedFork,
    MissedTactic,
    MissedMate,
    /// The lines show no mate and no loss of material.
    Positional,
}

impl Theme {
    pub const ALL: [Self; 10] = [
        Self::HangingPiece,
        Self::LosingCapture,
        Self::AllowedFork,
        Self::AllowedTactic,
        Self::AllowedMate,
        Self::MissedCapture,
        Self::MissedFork,
        Self::MissedTactic,
        Self::MissedMate,
        Self::Positional,
    ];

    /// As in PGN, EPD and JSON.
    pub const fn word(self) -> &'static str {
        match self {
            Self::HangingPiece => "hanging-piece",
            Self::LosingCapture => "losing-capture",
            Self::AllowedFork => "allowed-fork",
            Self::AllowedTactic => "allowed-tactic",
            Self::AllowedMate => "allowed-mate",
            Self::MissedCapture => "missed-capture",
            Self::MissedFork => "missed-fork",
            Self::MissedTactic => "missed-tactic",
            Self::MissedMate => "missed-mate",
            Self::Positional => "positional",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub theme: Theme,
    /// Such as "Bg5 leaves the bishop on g5 hanging." Its only full stop is its last character.
    pub sentence: String,
}

impl Cause {
    /// Both lines are in UCI text and start at `position`: one with the played move, one with the best.
    pub(super) fn find<G: Searchable>(
        position: &G,
        scores: &MoveScores,
        played: &[String],
        best: &[String],
    ) -> Option<Self> {
        let (played, best) = (Plies::new(position, played), Plies::new(position, best));
        let name = played.0.first()?.san();
        let kinds = if scores.mark() >= Some(Mark::Mistake) { COMBINATIONS.len() } else { 1 };
        let by_material =
            || COMBINATIONS[..kinds].iter().find_map(|&it| material(&played, &best, it));
        let (theme, what) = mate(scores).or_else(by_material)?;
        Some(Self { theme, sentence: format!("{name} {what}.") })
    }
}

fn mate(&MoveScores { mover, before, after, .. }: &MoveScores) -> Option<(Theme, String)> {
    let missed = before.mate_for(mover).map(|moves| (Theme::MissedMate, "misses", moves));
    let allowed = after.mate_for(!mover).map(|moves| (Theme::AllowedMate, "allows", moves));
    missed.or(allowed).map(|(theme, verb, moves)| (theme, format!("{verb} mate in {moves}")))
}

/// What the played line loses or the best line wins, whichever is more.
fn material<G: Searchable>(
    played: &Plies<G>,
    best: &Plies<G>,
    least: Combination,
) -> Option<(Theme, String)> {
    let (by_played, by_best) = (played.gain(least.plies), best.gain(least.plies));
    let difference = by_best - by_played;
    let (lost, missed) = ((-by_played).min(difference), by_best.min(difference));
    let allowed = loss(played, lost, least.pawns);
    let overlooked = missed_gain(best, missed, least.pawns);
    if lost >= missed { allowed.or(overlooked) } else { overlooked.or(allowed) }
}

fn loss<G: Searchable>(played: &Plies<G>, pawns: i32, least: i32) -> Option<(Theme, String)> {
    let [own, reply, ..] = &played.0[..] else { return None };
    let (answer, square) = (reply.san(), reply.parts.to);
    if let Some(victim) = reply.plain_win(pawns) {
        let victim = victim.name();
        match own.parts.captured.filter(|_| own.parts.to == square).map(Kind::name) {
            None => {
                return Some((
                    Theme::HangingPiece,
                    format!("leaves the {victim} on {square} hanging"),
                ));
            }
            // An even trade is a recapture, whatever comes after it.
            Some(taken) if !own.position.see_ge(own.mv, -50) => {
                return Some((Theme::LosingCapture, format!("gives up a {victim} for a {taken}")));
            }
            Some(_) => {}
        }
    }
    if let Some(targets) = played.fork_at(1).filter(|_| pawns > 0) {
        return Some((Theme::AllowedFork, format!("allows {answer}, a fork of {targets}")));
    }
    let what = format!("loses material to {answer}");
    (pawns >= least).then_some((Theme::AllowedTactic, what))
}

fn missed_gain<G: Searchable>(best: &Plies<G>, pawns: i32, least: i32) -> Option<(Theme, String)> {
    let first = best.0.first()?;
    if let Some(victim) = first.plain_win(pawns) {
        let what = format!("misses the capture of the {} on {}", victim.name(), first.parts.to);
        return Some((Theme::MissedCapture, what));
    }
    if let Some(targets) = best.fork_at(0).filter(|_| pawns > 0) {
        return Some((Theme::MissedFork, format!("misses a fork of {targets}")));
    }
    let what = "misses a chance to win material".into();
    (pawns >= least).then_some((Theme::MissedTactic, what))
}

const fn worth(kind: Kind) -> i32 {
    kind.value_in_pawns() as i32
}

/// A move of a line, with the position that it is played in.
struct Ply<G: Searchable> {
    position: G,
    mv: G::Move,
    parts: MoveParts,
}

impl<G: Searchable> Ply<G> {
    fn san(&self) -> String {
        self.position.san(self.mv)
    }

    /// In pawns, for the side that moves.
    fn gain(&self) -> i32 {
        let promoted = self.parts.promotions.iter().flatten().map(|&kind| worth(kind) - 1);
        self.parts.captured.map_or(0, worth) + promoted.sum::<i32>()
    }

    /// The victim, if this capture wins material by itself and is most of the `pawns` that its line wins.
    fn plain_win(&self, pawns: i32) -> Option<Kind> {
        let victim = self.parts.captured.filter(|_| !self.parts.is_en_passant)?;
        let least = if victim == Kind::Pawn { 1 } else { 2 };
        let is_most = pawns >= least && 2 * worth(victim) >= pawns;
        (is_most && self.position.see_ge(self.mv, 100 * least - 40)).then_some(victim)
    }
}

struct Plies<G: Searchable>(Vec<Ply<G>>);

impl<G: Searchable> Plies<G> {
    fn new(start: &G, line: &[String]) -> Self {
        let next = |position: &mut G, text: &String| {
            let mv = position.parse_uci(text).ok()?;
            let (parts, after) = (position.parts(mv), position.play(mv));
            Some(Ply { position: std::mem::replace(position, after), mv, parts })
        };
        Self(line.iter().scan(start.clone(), next).collect())
    }

    /// What the side that begins has won after `plies`, once the captures under way there are over.
    fn gain(&self, plies: usize) -> i32 {
        let is_within = |(index, ply): &(usize, &Ply<G>)| *index < plies || ply.gain() > 0;
        let gain = |(index, ply): (usize, &Ply<G>)| {
            // The line may end in the middle of an exchange.
            let is_cut = index + 1 == self.0.len() && !ply.position.see_ge(ply.mv, 50);
            let is_recapture = index > 0 && self.0[index - 1].parts.to == ply.parts.to;
            let gain = if is_cut && !is_recapture { 0 } else { ply.gain() };
            if index.is_multiple_of(2) { gain } else { -gain }
        };
        self.0.iter().enumerate().take_while(is_within).map(gain).sum()
    }

    /// "king and queen", if the move at `index` attacks two pieces and its next move takes one.
    fn fork_at(&self, index: usize) -> Option<String> {
        let [fork, reply, capture, ..] = self.0.get(index..)? else { return None };
        let (forker, square, target) = (fork.parts.mover?, fork.parts.to, capture.parts.to);
        let victim = capture.parts.captured.filter(|_| capture.parts.from == square)?;
        let (after, defender) = (&reply.position, reply.position.side_to_move());
        let other = if reply.parts.to == target {
            return None;
        } else if after.in_check() {
            let is_king = |piece: Piece| (piece.color(), piece.kind()) == (defender, Kind::King);
            let (king, _) = after.pieces().into_iter().find(|&(_, piece)| is_king(piece))?;
            // Another piece may give the check, and a piece behind the king is skewered.
            let [to_king, to_victim] =
                [king, target].map(|it| direction(forker, !defender, square, it));
            (to_king.is_some() && to_king != to_victim).then_some(Kind::King)?
        } else {
            let attacked = threats_from(after, square);
            attacked.iter().find(|&&(at, _)| at == target)?;
            let others =
                attacked.into_iter().filter(|&(at, kind)| at != target && kind != Kind::Pawn);
            others.map(|(_, kind)| kind).max()?
        };
        Some(if other == victim {
            format!("two {}s", victim.name())
        } else {
            format!("{} and {}", other.max(victim).name(), other.min(victim).name())
        })
    }
}

/// What the piece on `square` could win if it were its turn again.
fn threats_from<G: Searchable>(position: &G, square: Point) -> Vec<(Point, Kind)> {
    let passed = position.play_null_move();
    let threat = |mv| {
        let parts = passed.parts(mv);
        let victim = parts.captured.filter(|_| parts.from == square && passed.see_ge(mv, 50))?;
        Some((parts.to, victim))
    };
    passed.legal_moves().into_iter().filter_map(threat).collect()
}

/// The step by which a piece would attack `to` on an empty board, if it would.
fn direction(kind: Kind, owner: Color, from: Point, to: Point) -> Option<(i32, i32)> {
    let (files, ranks) = (to.file - from.file, to.rank - from.rank);
    let (is_straight, is_diagonal) = (files == 0 || ranks == 0, files.abs() == ranks.abs());
    let attacks = match kind {
        Kind::Pawn => is_diagonal && ranks == owner.pick(1, -1),
        Kind::Knight => return ((files * ranks).abs() == 2).then_some((files, ranks)),
        Kind::Bishop => is_diagonal,
        Kind::Rook => is_straight,
        Kind::Queen => is_straight || is_diagonal,
        Kind::King => false,
    };
    attacks.then_some((files.signum(), ranks.signum()))
}
