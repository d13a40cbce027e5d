//! A starter bot for all three games. It speaks UCI, and looks two plies ahead for material.
//!
//! Build it with `cargo build --release --example bot`, or copy it into a crate of your own.

use kachel::{Chess, Error, Gap, Rules, Schachen, Status, TypedGame, Variant};

const MATE: i32 = 1000;

/// The pieces of the side to move less those of the opponent, in pawns.
fn material<G: Rules>(position: &G) -> i32 {
    let pieces = position.pieces().into_iter().map(|(_, piece)| {
        let value = piece.kind().value_in_pawns().cast_signed();
        if piece.color() == position.side_to_move() { value } else { -value }
    });
    pieces.sum()
}

/// The score for the side to move, by alpha-beta search.
fn search<G: Rules>(position: &G, depth: u32, mut alpha: i32, beta: i32) -> i32 {
    match position.status() {
        Status::Ongoing if depth == 0 => return material(position),
        Status::Ongoing => {}
        Status::Checkmate => return -MATE,
        _ => return 0,
    }
    for mv in position.legal_moves() {
        alpha = alpha.max(-search(&position.play(mv), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The best move as UCI text, for what follows `position` in a command.
fn choose<G: Rules>(setup: &str) -> Result<String, Error> {
    let (start, moves) = setup.split_once(" moves").unwrap_or((setup, ""));
    let start = start.strip_prefix("fen ").map_or(Ok(G::default()), G::from_fen)?;
    let mut game = TypedGame::new(start);
    for mv in moves.split_whitespace() {
        game.play_uci(mv)?;
    }
    let position = game.position();
    let best = position.legal_moves().into_iter().max_by_key(|&mv| {
        let next = position.play(mv);
        // The keys break ties in a way that varies from move to move.
        (-search(&next, 1, -MATE, MATE), next.key().wrapping_mul(position.move_number().into()))
    });
    Ok(best.map_or("0000".into(), |mv| position.uci(mv)))
}

/// What the client has told the bot so far.
#[derive(Default)]
pub struct Bot {
    variant: Variant,
    setup: String,
}

impl Bot {
    /// Obeys one line of UCI, and returns the answer if there is one.
    pub fn obey(&mut self, line: &str) -> Result<Option<String>, Error> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => {
                let option = "UCI_Variant type combo default chess";
                let variants = "var chess var sliding-gap var schachen";
                return Ok(Some(format!(
                    "id name Rust bot\noption name {option} {variants}\nuciok"
                )));
            }
            ["isready"] => return Ok(Some("readyok".into())),
            ["setoption", "name", "UCI_Variant", "value", name] => self.variant = name.parse()?,
            ["position", ref setup @ ..] => self.setup = setup.join(" "),
            ["go", ..] => {
                let best = match self.variant {
                    Variant::Chess => choose::<Chess>(&self.setup)?,
                    Variant::SlidingGap => choose::<Gap>(&self.setup)?,
                    Variant::Schachen => choose::<Schachen>(&self.setup)?,
                };
                return Ok(Some(format!("bestmove {best}")));
            }
            _ => {}
        }
        Ok(None)
    }
}

fn main() -> Result<(), Error> {
    let mut bot = Bot::default();
    for line in std::io::stdin().lines().map_while(Result::ok).take_while(|line| line != "quit") {
        if let Some(answer) = bot.obey(&line)? {
            println!("{answer}");
        }
    }
    Ok(())
}
