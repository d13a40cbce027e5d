//! Imports and exports files as the page does. The benchmark uses this too.

use std::fmt::Write;

use kachel::{Chess, Rules};
use serde_json::{Value, json};

use crate::client::Board;

const PIECE_BYTES: usize = 1 << 19;
const PIECE: usize = 1 << 18;

#[derive(Debug, Default)]
pub struct Total {
    /// How many games were added, updated and there already.
    pub counts: [u64; 3],
    pub faults: Vec<String>,
    pub remarks: Vec<String>,
    pub first: Value,
}

impl Board {
    pub fn import(&self, file: impl AsRef<[u8]>) -> Total {
        let mut total = Total::default();
        self.try_import(file.as_ref(), PIECE, &mut total).expect("the server answers");
        total
    }

    /// None if the server dies on the way. `total` has what it had answered until then.
    pub fn try_import(&self, mut file: &[u8], piece: usize, total: &mut Total) -> Option<()> {
        let (mut text, mut length) = (Vec::<u16>::new(), piece);
        let (mut encoding, mut bookmark) = (Value::Null, Value::Null);
        while !(file.is_empty() && text.is_empty()) {
            while text.len() < length && !file.is_empty() {
                let bytes: String =
                    file.iter().take(PIECE_BYTES).copied().map(char::from).collect();
                let fields = json!({"bytes": bytes, "encoding": encoding, "last": file.len() <= PIECE_BYTES});
                let mut decoded = self.try_post("decode", &fields)?["decoded"].take();
                text.extend(decoded["text"].as_str().unwrap().encode_utf16());
                file = &file[decoded["used"].as_u64().unwrap() as usize..];
                encoding = decoded["encoding"].take();
            }
            let last = file.is_empty() && text.len() <= length;
            let part = String::from_utf16_lossy(&text[..length.min(text.len())]);
            let fields =
                json!({"text": part, "variant": "chess", "bookmark": bookmark, "last": last});
            let mut answer = self.try_post("import", &fields)?;
            if let Some(refusal) = answer["refusal"].as_str() {
                total.faults.push(refusal.into());
                break;
            }
            let used = total.add(&answer["imported"]);
            text.drain(..used);
            length = if used > 0 { piece } else { 2 * length };
            bookmark = answer["imported"]["bookmark"].take();
        }
        Some(())
    }

    /// All games, as a library's file or as PGN.
    pub fn export(&self, backup: bool) -> String {
        let text = |action, fields| self.post(action, &fields)["text"].as_str().unwrap().to_owned();
        let mut file = if backup { text("export-head", json!({})) } else { String::new() };
        for games in self.library().chunks(250) {
            let ids: Vec<_> = games.iter().map(|game| game["id"].as_str().unwrap()).collect();
            file += &text("export", json!({"ids": ids.join(" "), "backup": backup}));
        }
        file
    }
}

impl Total {
    /// Gives how much of the text was used.
    fn add(&mut self, imported: &Value) -> usize {
        for (count, name) in self.counts.iter_mut().zip(["added", "updated", "known"]) {
            *count += imported[name].as_u64().unwrap();
        }
        for (list, name) in [(&mut self.faults, "faults"), (&mut self.remarks, "remarks")] {
            list.extend(
                imported[name].as_array().unwrap().iter().map(|it| it.as_str().unwrap().into()),
            );
        }
        if self.first.is_null() {
            self.first = imported["first"].clone();
        }
        imported["used"].as_u64().unwrap() as usize
    }
}

/// Games of up to `plies` random moves, with the tags of a chess server and, if asked, its clocks.
pub fn random_games(count: usize, plies: usize, has_clocks: bool) -> String {
    let (mut text, mut seed) = (String::new(), 1_u64);
    for number in 0..count {
        let (white, black, day) = (number % 97, number % 89, number % 28 + 1);
        let _ = write!(
            text,
            "[Event \"Rated blitz game\"]\n[Site \"Server, game {number}\"]\n[Date \"2026.05.{day:02}\"]\n\
             [White \"Weiß {white}\"]\n[Black \"Noir {black}\"]\n[Result \"1-0\"]\n[WhiteElo \"1500\"]\n\
             [BlackElo \"1510\"]\n[TimeControl \"300+3\"]\n[ECO \"A00\"]\n[Opening \"Irregular\"]\n\n"
        );
        let mut position = Chess::default();
        for ply in 0..plies {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let moves: Vec<_> = position.legal_moves().into_iter().collect();
            let Some(&mv) = moves.get((seed >> 33) as usize % moves.len().max(1)) else { break };
            if ply % 2 == 0 {
                let _ = write!(text, "{}. ", ply / 2 + 1);
            }
            let _ = write!(text, "{} ", position.san(mv));
            if has_clocks {
                let _ = write!(text, "{{ [%clk 0:04:{:02}] }} ", ply % 60);
            }
            position = position.play(mv);
        }
        text += "1-0\n\n";
    }
    text
}
