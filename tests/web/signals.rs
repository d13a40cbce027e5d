//! Signals end the server, unless they were ignored when it started.

use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::client::Board;

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for (ignored, other) in [("HUP", "TERM"), ("INT", "TERM"), ("TERM HUP", "KILL")] {
        let folder = TempDir::new().unwrap();
        let board = Board::after_shell(&format!("trap '' {ignored}"), folder.path());
        ignored.split(' ').for_each(|signal| board.signal(signal));
        thread::sleep(Duration::from_millis(200));
        assert!(board.begin("chess", "easy", None)["game"].is_object(), "{ignored}");
        board.signal(other);
        assert_eq!(board.wait().success(), other == "TERM");
    }
}
