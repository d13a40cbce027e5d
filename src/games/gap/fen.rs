//! FEN with a gap, with rights on any square, and with a seventh field for unmoved pawns.

use super::position::Trail;
use super::slide::pawns_on_last_ranks;
use super::{Gap, Section};
use crate::board::{Bitboard, Board, Color, Kind, Placement, Square};
use crate::games::chess::Chess;
use crate::games::fen::{Fields, format_rows, parse_rows, validate};
use crate::games::{Parsed, PositionError, Rules, StartOptions};

/// The letters of the castling field, each with its side and its rook's home.
const HOME_RIGHTS: [(char, Color, Square); 4] = [
    ('K', Color::White, Square::H1),
    ('Q', Color::White, Square::A1),
    ('k', Color::Black, Square::H8),
    ('q', Color::Black, Square::A8),
];

pub fn start(gap: Section) -> Gap {
    let chess = Chess::start(StartOptions::default());
    let unmoved = chess.castling_rooks() | chess.board().kind(Kind::Pawn);
    Gap { unmoved, ..without_rights(chess.placement(), gap, Color::White) }
}

fn without_rights(placement: &Placement, gap: Section, side: Color) -> Gap {
    let board = placement.board();
    Gap {
        placement: *placement,
        missing: gap,
        side,
        unmoved: Bitboard::EMPTY,
        en_passant: None,
        halfmove_clock: 0,
        move_number: 1,
        checkers: board.checkers(side, board.occupied() | gap.squares()),
        trail: Trail::default(),
    }
}

pub fn parse(text: &str) -> Result<Parsed<Gap>, PositionError> {
    let mut fields = Fields::new(text);
    let (placement, missing) = parse_rows(fields.required("board")?)?;
    let side = fields.side()?;
    let rights = fields.optional().unwrap_or("-");
    let en_passant = fields.en_passant()?;
    let (halfmove_clock, move_number) = fields.counters()?;
    let unmoved_pawns = fields.optional();
    fields.finish()?;

    let (board, gap) = (placement.board(), the_gap(missing)?);
    validate(board, side, missing)?;
    if let Some(square) = pawns_on_last_ranks(board).into_iter().next() {
        let reason = format!("the pawn on {square} stands on its last rank");
        return Err(PositionError::Impossible(reason));
    }

    let mut dropped = Vec::new();
    let unmoved = parse_rights(board, rights, &mut dropped)?
        | unmoved_pawns.map_or(Ok(home_pawns(board)), |text| parse_unmoved_pawns(board, text))?;
    let mut position =
        Gap { unmoved, halfmove_clock, move_number, ..without_rights(&placement, gap, side) };
    match en_passant {
        Some(square) if was_just_crossed(&position, square) => position.offer_en_passant(square),
        Some(square) => {
            dropped.push(format!("dropped en passant square {square}: no pawn just crossed it"));
        }
        None => {}
    }
    Ok(Parsed { position, dropped })
}

fn the_gap(missing: Bitboard) -> Result<Section, PositionError> {
    let section = Section::containing(missing.lowest());
    let reason = match missing.len() {
        4 if missing == section.squares() => return Ok(section),
        0 => "the board has no gap: mark the four squares of one section with '*'".into(),
        4 => format!("the gap {} is not one of the 16 sections", square_list(missing)),
        count => format!("the board must have one gap of 4 squares ('*'), but it has {count}"),
    };
    Err(PositionError::Impossible(reason))
}

fn was_just_crossed(position: &Gap, square: Square) -> bool {
    let (board, mover) = (position.board(), !position.side);
    let steppers = board.pieces(mover, Kind::Pawn)
        | board.non_pawn_pieces(mover) & Bitboard::rank_of(mover, 7);
    let path = square.bitboard() | square.bitboard().ahead(!mover);
    path.several()
        && (path & position.blockers()).is_empty()
        && (square.bitboard().ahead(mover) & steppers & !position.unmoved).any()
}

fn home_pawns(board: &Board) -> Bitboard {
    let on_home_rank = |color| board.pieces(color, Kind::Pawn) & Bitboard::rank_of(color, 1);
    on_home_rank(Color::White) | on_home_rank(Color::Black)
}

fn stand_at_home(board: &Board, color: Color, rook: Square) -> bool {
    board.king(color) == Square::E1.seen_by(color) && board.pieces(color, Kind::Rook).has(rook)
}

fn parse_rights(
    board: &Board,
    text: &str,
    dropped: &mut Vec<String>,
) -> Result<Bitboard, PositionError> {
    if let Some(named) = parse_square_list(text) {
        for square in named & !board.kind(Kind::Rook) {
            dropped.push(format!("dropped castling right {square}: no rook stands there"));
        }
        return Ok(named & board.kind(Kind::Rook));
    }
    if text.len() > 4 || !text.chars().all(|letter| "KQkq".contains(letter)) {
        let reason = "expected up to four of KQkq, or the rooks' squares as in a1h3, or -";
        return Err(PositionError::bad_field("castling", text, reason));
    }
    let mut rooks = Bitboard::EMPTY;
    for (letter, color, rook) in HOME_RIGHTS.into_iter().filter(|right| text.contains(right.0)) {
        if stand_at_home(board, color, rook) {
            rooks |= rook.bitboard();
        } else {
            let problem = "king and rook are not on their home squares";
            dropped.push(format!("dropped castling right {letter}: {problem}"));
        }
    }
    Ok(rooks)
}

fn parse_unmoved_pawns(board: &Board, text: &str) -> Result<Bitboard, PositionError> {
    let bad = |reason: String| PositionError::bad_field("unmoved pawns", text, reason);
    let named =
        parse_square_list(text).ok_or_else(|| bad("expected squares as in a2c4, or -".into()))?;
    match (named & !board.kind(Kind::Pawn)).into_iter().next() {
        Some(square) => Err(bad(format!("no pawn stands on {square}"))),
        None => Ok(named),
    }
}

fn parse_square_list(text: &str) -> Option<Bitboard> {
    let names = if text == "-" { "" } else { text };
    (0..names.len()).step_by(2).map(|at| Square::parse(names.get(at..at + 2)?)).collect()
}

fn square_list(squares: Bitboard) -> String {
    if squares.is_empty() {
        return "-".into();
    }
    squares.into_iter().map(|square| square.to_string()).collect()
}

pub fn format(position: &Gap) -> String {
    let (board, rooks) = (position.board(), position.castling_rooks());
    let letters: String = HOME_RIGHTS
        .into_iter()
        .filter(|&(_, color, rook)| rooks.has(rook) && stand_at_home(board, color, rook))
        .map(|(letter, ..)| letter)
        .collect();
    let all_at_home = rooks.any() && letters.len() == rooks.len() as usize;
    let text = format!(
        "{} {} {} {} {} {}",
        format_rows(&position.placement, position.gap()),
        position.side.pick('w', 'b'),
        if all_at_home { letters } else { square_list(rooks) },
        square_list(position.en_passant.into_iter().collect()),
        position.halfmove_clock,
        position.move_number,
    );
    match position.unmoved_pawns() {
        pawns if pawns == home_pawns(board) => text,
        pawns => format!("{text} {}", square_list(pawns)),
    }
}
