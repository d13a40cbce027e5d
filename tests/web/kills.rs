//! Kills the server in the midst of play, again and again. The benchmark uses this too.

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Board;

/// The plies that each game was last said to have, and whether it was over.
type Answered = HashMap<String, (usize, bool)>;

/// Starts a game, moves, and resigns, for as long as the server answers.
fn play(board: &Board, answered: &mut Answered, requests: usize) -> Option<()> {
    let settings = json!({"variant": "chess", "opponent": "easy", "side": "white"});
    let mut fields = json!({"settings": settings, "move": "e4"});
    for action in ["new", "move", "resign"].iter().cycle().take(requests) {
        let game = board.try_post(action, &fields)?["game"].take();
        (fields["id"], fields["revision"]) = (game["id"].clone(), game["revision"].clone());
        let plies = game["log"]["moves"].as_array().unwrap().len();
        if plies > 0 {
            answered
                .insert(game["id"].as_str().unwrap().into(), (plies, game["outcome"].is_object()));
        }
    }
    Some(())
}

/// Checks after each kill that nothing is lost, and returns the number of games that were played.
pub fn survive(kills: u64) -> usize {
    let (folder, mut answered) = (TempDir::new().unwrap(), Answered::new());
    for round in 0..kills {
        let board = Board::in_folder(folder.path());
        play(&board, &mut answered, 3).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| play(&board, &mut answered, usize::MAX));
            thread::sleep(Duration::from_micros(20_000 + round * 7919 % 30_000));
            board.kill();
        });
        let board = Board::in_folder(folder.path());
        let library = board.library();
        let kept: HashMap<_, _> =
            library.iter().map(|it| (it["id"].as_str().unwrap(), it)).collect();
        for (id, &(plies, was_over)) in &answered {
            assert_eq!(kept[id.as_str()]["plies"], plies);
            assert!(!was_over || kept[id.as_str()]["outcome"].is_object());
        }
        let answer = board.post("statistics", &json!({}));
        let losses = answer["statistics"]["chess"]["Easy"]["losses"].as_u64().unwrap_or(0);
        let finished = library.iter().filter(|it| it["outcome"] != Value::Null).count();
        assert_eq!((losses, &answer["warnings"]), (finished as u64, &json!([])));
    }
    answered.len()
}
