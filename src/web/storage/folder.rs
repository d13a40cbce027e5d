//! The storage of `kachel play`: a folder on disk, which several servers may share.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use super::Storage;
use crate::record::{NewFile, replace_file};

const LOCK_PATIENCE: Duration = Duration::from_secs(5);

pub struct Folder {
    path: PathBuf,
    /// Whether it has taken a new file. An old lock file opens even in a read-only folder.
    is_writable: bool,
}

impl Folder {
    pub const fn new(path: PathBuf) -> Self {
        Self { path, is_writable: false }
    }

    fn path_to_write(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(path)
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

impl Storage for Folder {
    fn lock(&mut self) -> io::Result<Box<dyn Any>> {
        let path = self.path_to_write("lock")?;
        let file = File::options().create(true).truncate(false).write(true).open(&path)?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if Instant::now() > deadline => {
                    return Err(io::Error::other("another program keeps the folder locked"));
                }
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
            }
        }
        if !self.is_writable {
            NewFile::check(&path, true)?;
            self.is_writable = true;
        }
        // Closing the file releases the lock.
        Ok(Box::new(file))
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = unless_missing(File::open(self.path.join(name)))? else { return Ok(None) };
        let mut bytes = Vec::new();
        file.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        replace_file(&self.path_to_write(name)?, bytes)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options().create(true).append(true).open(self.path_to_write(name)?)?;
        file.write_all(bytes)?;
        file.sync_data()
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path.join(from), self.path.join(to))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.path.join(name))).map(drop)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = unless_missing(fs::read_dir(self.path.join(folder)))?.into_iter().flatten();
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn describe(&self, name: &str) -> String {
        let path = if name.is_empty() { &self.path } else { &self.path.join(name) };
        path.display().to_string()
    }
}
