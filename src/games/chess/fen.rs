//! FEN, X-FEN and Shredder FEN, and the 960 starting positions.

use super::Chess;
use crate::board::{Bitboard, Board, Color, Kind, Piece, Placement, Square, zobrist};
use crate::games::fen::{Fields, format_rows, parse_rows, validate};
use crate::games::{Parsed, PositionError};

/// The number of the ordinary starting position among the 960.
pub const STANDARD_NUMBER: u32 = 518;

impl Chess {
    /// A starting position of Chess960 by Scharnagl's numbering, taken modulo 960. Number 518 is
    /// the usual one. In Chess960, UCI text has castling as king takes rook.
    ///
    /// ```
    /// use kachel::{Chess, Rules};
    ///
    /// let position = Chess::numbered_chess960(0);
    /// assert!(position.fen().starts_with("bbqnnrkr/"));
    /// assert_eq!(Chess::from_chess960_fen(&position.fen())?, position);
    /// # Ok::<(), kachel::Error>(())
    /// ```
    pub fn numbered_chess960(number: u32) -> Self {
        const KNIGHT_PLACES: [(usize, usize); 10] =
            [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
        let number = number as usize % 960;
        let mut row = vec![Kind::Rook, Kind::King, Kind::Rook];
        let (first_knight, second_knight) = KNIGHT_PLACES[number / 96];
        row.insert(first_knight, Kind::Knight);
        row.insert(second_knight, Kind::Knight);
        row.insert(number / 16 % 6, Kind::Queen);
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        row.insert(light.min(dark), Kind::Bishop);
        row.insert(light.max(dark), Kind::Bishop);

        let mut placement = Placement::default();
        for color in Color::ALL {
            for (file, &kind) in row.iter().enumerate() {
                placement.put(Piece::new(color, kind), Square::new(file, 0).seen_by(color));
                placement.put(Piece::new(color, Kind::Pawn), Square::new(file, 1).seen_by(color));
            }
        }
        let mut position = Self::without_rights(&placement, Color::White, true);
        position.toggle_castling_rooks(placement.board().kind(Kind::Rook));
        position
    }

    /// Reads a position of Chess960 in X-FEN or Shredder FEN.
    pub fn from_chess960_fen(text: &str) -> Result<Self, PositionError> {
        Ok(parse(text, true)?.position)
    }

    fn without_rights(placement: &Placement, side: Color, chess960: bool) -> Self {
        let board = placement.board();
        Self {
            placement: *placement,
            side,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
            checkers: board.checkers(side, board.occupied()),
            state_key: side.pick(0, zobrist::BLACK_TO_MOVE),
            chess960,
        }
    }
}

pub fn parse(text: &str, chess960: bool) -> Result<Parsed<Chess>, PositionError> {
    let mut fields = Fields::new(text);
    let (placement, gap) = parse_rows(fields.required("board")?)?;
    let side = fields.side()?;
    let rights = fields.optional().unwrap_or("-");
    let en_passant = fields.en_passant()?;
    let (halfmove_clock, move_number) = fields.counters()?;
    if gap.any() {
        let reason = "the board has a gap ('*'), which only the variant sliding-gap allows";
        return Err(PositionError::Impossible(reason.into()));
    }
    fields.finish()?;

    let board = placement.board();
    validate(board, side, Bitboard::EMPTY)?;
    if let Some(square) = (board.kind(Kind::Pawn) & Bitboard::BACK_RANKS).into_iter().next() {
        let reason = format!("the pawn on {square} stands on a first or last rank");
        return Err(PositionError::Impossible(reason));
    }

    let mut dropped = Vec::new();
    let mut position =
        Chess { halfmove_clock, move_number, ..Chess::without_rights(&placement, side, chess960) };
    position.toggle_castling_rooks(parse_rights(board, rights, chess960, &mut dropped)?);
    match en_passant {
        Some(square) if was_just_crossed(board, side, square) => position.offer_en_passant(square),
        Some(square) => {
            dropped.push(format!("dropped en passant square {square}: no pawn just crossed it"));
        }
        None => {}
    }
    Ok(Parsed { position, dropped })
}

fn was_just_crossed(board: &Board, side: Color, square: Square) -> bool {
    Bitboard::rank_of(side, 5).has(square)
        && board.pieces(!side, Kind::Pawn).has(square.ahead(!side))
        && (board.occupied() & (square.bitboard() | square.ahead(side).bitboard())).is_empty()
}

fn parse_rights(
    board: &Board,
    text: &str,
    chess960: bool,
    dropped: &mut Vec<String>,
) -> Result<Bitboard, PositionError> {
    let mut rooks = Bitboard::EMPTY;
    if text == "-" {
        return Ok(rooks);
    }
    if text.len() > 4 || !text.chars().all(|letter| "KQABCDEFGHkqabcdefgh".contains(letter)) {
        let reason = "expected up to four of KQkq or of the rooks' files, or -";
        return Err(PositionError::bad_field("castling", text, reason));
    }
    for letter in text.chars() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let king = board.king(color);
        let same_wing = |rook: Square| {
            let mut others = (rooks & board.color(color) & !rook.bitboard()).into_iter();
            others.any(|other| (other > king) == (rook > king))
        };
        let problem = match named_rook(board, color, letter, chess960) {
            None if !chess960 && named_rook(board, color, letter, true).is_some() => {
                "king and rook are not on their home squares, and Chess960 is off"
            }
            None => "there is no such king and rook on the home rank",
            Some(rook) if same_wing(rook) => "another rook has the right on that side",
            Some(rook) => {
                rooks |= rook.bitboard();
                continue;
            }
        };
        dropped.push(format!("dropped castling right {letter}: {problem}"));
    }
    Ok(rooks)
}

/// The rook that a letter of the castling field stands for. K and Q mean the outermost one.
fn named_rook(board: &Board, color: Color, letter: char, chess960: bool) -> Option<Square> {
    let (king, home) = (board.king(color), Bitboard::rank_of(color, 0));
    let mut rooks = (board.pieces(color, Kind::Rook) & home).into_iter();
    let rook = match letter.to_ascii_lowercase() {
        'k' => rooks.last().filter(|&rook| rook > king),
        'q' => rooks.next().filter(|&rook| rook < king),
        file => rooks.find(|rook| rook.file_letter() == file),
    }?;
    let is_standard = king.file() == 4 && matches!(rook.file(), 0 | 7);
    (home.has(king) && (chess960 || is_standard)).then_some(rook)
}

/// Chess960 positions are written as Shredder FEN.
pub fn format(position: &Chess) -> String {
    let mut rights = String::new();
    for color in Color::ALL {
        let rooks = position.castling_rooks & position.board().color(color);
        for rook in rooks.into_iter().collect::<Vec<_>>().into_iter().rev() {
            let letter = match rook.file() {
                _ if position.chess960 => rook.file_letter(),
                0 => 'q',
                _ => 'k',
            };
            rights.push(color.pick(letter.to_ascii_uppercase(), letter));
        }
    }
    format!(
        "{} {} {} {} {} {}",
        format_rows(&position.placement, Bitboard::EMPTY),
        position.side.pick('w', 'b'),
        if rights.is_empty() { "-" } else { &rights },
        position.en_passant.map_or("-".into(), |square| square.to_string()),
        position.halfmove_clock,
        position.move_number,
    )
}
