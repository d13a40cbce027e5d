//! A move as the player types or tries it: what it may mean, or why it is not allowed.

use std::collections::BTreeMap;

use crate::board::Kind;
use crate::games::schachen::parse_point;
use crate::games::{MoveError, MoveParts, Point, Rules};
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::view::drawable::Drawable;

/// Far more than the longest move.
const MAX_BYTES: usize = 100;

fn parse<G: Rules>(position: &G, text: &str) -> Result<G::Move, MoveError> {
    // UCI text comes first, since `b1c3` could also be read as a bishop's move.
    position.parse_uci(text).or_else(|_| position.parse_san(text))
}

/// Plays a whole move in UCI text or in the notation of the log.
pub fn play(game: &mut AnyGame, text: &str) -> Result<(), MoveError> {
    with_game!(game, game => game.play(parse(game.position(), text)?))
}

/// In UCI text: the move that `text` names, or one for each promotion that it leaves open.
pub fn candidates(game: &AnyGame, text: &str) -> Result<Vec<String>, Refusal> {
    if text.len() > MAX_BYTES {
        return Err(MoveError::unreadable(text).into());
    }
    with_game!(game, game => complete(game.position(), text))
}

fn complete<G: Drawable>(position: &G, text: &str) -> Result<Vec<String>, Refusal> {
    let bare = text.trim().trim_end_matches(['+', '#', '=']);
    let promoting = |ending| parse(position, &format!("{bare}{ending}")).ok();
    let (mv, is_named) = match parse(position, text) {
        Ok(mv) => (mv, true),
        Err(error) => match ["=Q", "=QQ", "q", "qq"].into_iter().find_map(promoting) {
            Some(mv) => (mv, false),
            None => return Err(why_not(position, bare).unwrap_or_else(|| reason(error)).into()),
        },
    };
    let parts = position.parts(mv);
    if is_named && (parts.drop.is_some() || parts.promotions[0].is_some()) {
        return Ok(vec![position.uci(mv)]);
    }
    let is_alike = |&other: &G::Move| {
        let other = position.parts(other);
        let way = |it: &MoveParts| (it.from, it.to, it.castling_rook, it.drop);
        way(&other) == way(&parts)
    };
    Ok(position.legal_moves().into_iter().filter(is_alike).map(|mv| position.uci(mv)).collect())
}

fn reason(error: MoveError) -> String {
    match error {
        MoveError::Illegal { text, reason } => format!("That is not allowed ({text}): {reason}."),
        other => format!("{other}."),
    }
}

/// The first rule that an illegal move breaks, if its text is two squares and starts on a piece.
fn why_not<G: Drawable>(position: &G, text: &str) -> Option<String> {
    let squares = |(from, to): (&str, &str)| {
        parse_point(from).zip(parse_point(to.strip_prefix('-').unwrap_or(to)))
    };
    let (from, to) = (0..text.len()).find_map(|at| squares(text.split_at_checked(at)?))?;
    let (pieces, side) = (BTreeMap::from_iter(position.pieces()), position.side_to_move());
    let kind = pieces.get(&from).filter(|piece| piece.color() == side)?.kind();
    let (across, up) = (to.file - from.file, to.rank - from.rank);
    let (aside, ahead, reach) = (across.abs(), up * side.pick(1, -1), across.abs().max(up.abs()));
    let (is_straight, is_diagonal) = (across == 0 || up == 0, aside == up.abs());
    let target = pieces.get(&to);
    let own = target.filter(|piece| piece.color() == side).map(|piece| piece.kind());
    let castles = G::HAS_CASTLING && is_straight && (reach == 2 || own == Some(Kind::Rook));

    let fault = match kind {
        _ if position.is_in_gap(to) => Some("No piece can stand in the gap."),
        Kind::King if castles => return Some(why_no_castling(position, from, to)),
        _ if own.is_some() => Some("One of your own pieces stands there."),
        Kind::Pawn => match (aside, ahead) {
            (0, 1 | 2) if target.is_some() => Some("A pawn captures only diagonally."),
            (0, 1) => None,
            (0, 2) => position.lacks_double_step(from),
            (1, 1) => target.is_none().then_some("A pawn goes diagonally only to capture."),
            _ => Some("A pawn steps straight ahead, and captures one step diagonally ahead."),
        },
        Kind::Knight if (reach, aside.min(up.abs())) != (2, 1) => {
            Some("A knight goes two squares one way and one across.")
        }
        Kind::Bishop if !is_diagonal => Some("A bishop goes along diagonals."),
        Kind::Rook if !is_straight => Some("A rook goes along ranks and files."),
        Kind::Queen if !is_straight && !is_diagonal => {
            Some("A queen goes along ranks, files and diagonals.")
        }
        Kind::King if reach > 1 => Some("A king takes one step."),
        _ => None,
    };
    let crossed = |step| Point {
        file: from.file + step * across.signum(),
        rank: from.rank + step * up.signum(),
    };
    let obstacle = |at: Point| match pieces.get(&at) {
        Some(piece) => Some(format!("The {} on {at} is in the way.", piece.kind().name())),
        None => position.is_in_gap(at).then(|| "Only a knight can cross the gap.".into()),
    };
    let blocked = || (1..reach).filter(|_| kind != Kind::Knight).map(crossed).find_map(obstacle);
    let forbidden = || position.forbids(kind, from, to).filter(|_| target.is_none());
    let exposed = if position.in_check() {
        "Your king is in check, and that move does not save it."
    } else {
        "That move would put your king in check."
    };
    fault.map(String::from).or_else(blocked).or_else(forbidden).or_else(|| Some(exposed.into()))
}

/// The king on `from` has tried to go two squares toward a rook, or on to it.
fn why_no_castling<G: Drawable>(position: &G, from: Point, to: Point) -> String {
    let (across, up) = ((to.file - from.file).signum(), (to.rank - from.rank).signum());
    let ray =
        (1..8).map(|step| Point { file: from.file + step * across, rank: from.rank + step * up });
    let pieces = BTreeMap::from_iter(position.pieces());
    let is_own =
        |at: &Point| pieces.get(at).is_some_and(|it| it.color() == position.side_to_move());
    let rooks: Vec<_> = position.castling_squares().into_iter().filter(is_own).collect();
    let Some(between) = ray.clone().position(|at| rooks.contains(&at)) else {
        return "To castle, the king and the rook on that side must both be unmoved.".into();
    };
    let obstacle = |at: Point| match pieces.get(&at) {
        Some(piece) => Some(format!("the {} on {at} is in the way", piece.kind().name())),
        None => position.is_in_gap(at).then(|| "the gap is in the way".into()),
    };
    let cause = match ray.take(between).find_map(obstacle) {
        _ if position.in_check() => "your king is in check".into(),
        Some(obstacle) => obstacle,
        None if matches!(between, 2 | 3) && (from.file == 5 || position.gap_number().is_some()) => {
            "the king would cross or reach an attacked square".into()
        }
        None if position.gap_number().is_some() => {
            "the king and the rook must stand three or four squares apart".into()
        }
        // In Chess960 the king and the rook may end outside the squares between them.
        None => "the king would cross or reach an attacked square, or a piece is in the way".into(),
    };
    format!("You cannot castle now: {cause}.")
}
