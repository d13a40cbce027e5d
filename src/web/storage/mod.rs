//! What is kept between visits: the game on the board, the library, the statistics and the drill.

pub mod backup;
#[cfg(site)]
pub mod browser;
pub mod drill;
pub mod duplicates;
#[cfg(feature = "cli")]
pub mod folder;
mod json_file;
pub mod library;
pub mod library_game;
pub mod listing;
mod packs;
pub mod saves;

use std::any::Any;
use std::io;

/// Files by name, such as `game.json` or `games/ID.json`. All else here is built on this.
///
/// Only the holder of the lock writes, and what a call has written is kept once it returns.
pub trait Storage: Send {
    /// Keeps other writers out until the result is dropped. Fails if nothing can be written.
    fn lock(&mut self) -> io::Result<Box<dyn Any>>;

    /// At most `limit` bytes from the start of a file, or None if there is no such file.
    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>>;

    /// Makes or replaces a file. A failure or a crash leaves the old content or the new, whole.
    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Makes a file or adds to it. A failure may leave a part of the bytes.
    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// A file that does not exist is no error.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// The names in a folder, without the folder's own. One that does not exist is empty.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// A file as a message names it. The empty name stands for the whole storage.
    fn describe(&self, name: &str) -> String;
}
