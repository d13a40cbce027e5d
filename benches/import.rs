//! How long 10,000 games take to import into the board's library, and the server's peak memory.
//! Then how quick that library is to use.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/web/client.rs"]
mod client;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/web/transfer.rs"]
mod transfer;

use std::io::{self, Write};
use std::time::Instant;

use client::Board;
use serde_json::json;

const GAMES: usize = 10_000;
const PLIES: usize = 80;

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> io::Result<T> {
    let (started, result) = (Instant::now(), work());
    writeln!(io::stdout(), "  {name:<34}{:>10.1?}", started.elapsed())?;
    Ok(result)
}

fn main() -> io::Result<()> {
    for (kind, has_clocks) in [("bare moves", false), ("a clock for each move", true)] {
        let (board, file) = (Board::start(), transfer::random_games(GAMES, PLIES, has_clocks));
        writeln!(
            io::stdout(),
            "{GAMES} games of {PLIES} plies, {kind}: {} MB",
            file.len() / 1_000_000
        )?;
        assert_eq!(timed("import", || board.import(&file))?.counts, [GAMES as u64, 0, 0]);
        assert_eq!(timed("import again", || board.import(&file))?.counts, [0, 0, GAMES as u64]);

        let restarted = Board::in_folder(&board.folder);
        timed("list, after a restart", || restarted.request("POST /api/library", "{}"))?;
        timed("list again", || restarted.request("POST /api/library", "{}"))?;
        let id = board.library()[GAMES / 2]["id"].take();
        assert!(
            timed("open one", || board.post("analyse", &json!({"id": id})))?["view"].is_object()
        );
        let comment = json!({"target": {"id": id}, "at": "", "change": {"comment": "Mine."}});
        assert!(timed("comment on it", || board.post("annotate", &comment))?["view"].is_object());
        timed("delete it", || board.post("delete", &json!({"id": id})))?;
        assert_eq!(timed("export", || board.export(true))?.lines().count(), GAMES);
        #[cfg(target_os = "linux")]
        writeln!(io::stdout(), "  {:<34}{:>6} MiB", "peak memory", board.peak_mebibytes())?;
    }
    Ok(())
}
