//! Files in the data folder: versioned, replaced atomically, and never overwritten unread.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::record::Lines;
use crate::web::Refusal;

const VERSION: u32 = 1;
/// The longest game takes under 1 MiB.
const MAX_FILE_BYTES: usize = 16 << 20;
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// Keeps other servers out of the folder until it is dropped.
pub struct FolderLock(#[expect(dead_code, reason = "closing the file releases the lock")] File);

impl FolderLock {
    pub fn take(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let file =
            File::options().create(true).truncate(false).write(true).open(folder.join("lock"))?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if Instant::now() > deadline => {
                    return Err(io::Error::other("another program keeps the folder locked"));
                }
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// What reading a file found.
pub enum Loaded<T> {
    /// It is missing, or just as this server last read or wrote it.
    NothingNew,
    New(T),
    /// It was of no use and has been moved. The text tells the player so.
    SetAside(String),
}

pub struct JsonFile {
    path: PathBuf,
    /// The bytes that were last read or written.
    known: Option<Vec<u8>>,
}

impl JsonFile {
    pub const fn new(path: PathBuf) -> Self {
        Self { path, known: None }
    }

    /// After an error the file must not be written, since nobody knows what it holds.
    pub fn read<S: DeserializeOwned, T>(
        &mut self,
        may_write: bool,
        open: impl FnOnce(S) -> Result<T, Refusal>,
    ) -> io::Result<Loaded<T>> {
        let mut bytes = Vec::new();
        match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Loaded::NothingNew),
            file => file?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?,
        };
        if self.known.as_ref() == Some(&bytes) {
            return Ok(Loaded::NothingNew);
        }
        match parse(&bytes).and_then(open) {
            Ok(content) => {
                self.known = Some(bytes);
                Ok(Loaded::New(content))
            }
            Err(reason) if !may_write => {
                Err(io::Error::other(format!("{} cannot be used: {reason}", self.path.display())))
            }
            Err(reason) => {
                let kept = self.set_aside()?;
                let (path, kept) = (self.path.display(), kept.display());
                Ok(Loaded::SetAside(format!(
                    "{path} cannot be used: {reason}. It is kept as {kept}."
                )))
            }
        }
    }

    fn set_aside(&self) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let kept = self.path.with_extension(format!("damaged-{number}.json"));
            if !kept.try_exists()? {
                fs::rename(&self.path, &kept)?;
                return Ok(kept);
            }
            number += 1;
        }
    }

    pub fn write(&mut self, content: impl Serialize) -> io::Result<()> {
        let mut bytes = serde_json::to_vec_pretty(&Versioned { version: VERSION, content })?;
        bytes.push(b'\n');
        replace(&self.path, &bytes)?;
        self.known = Some(bytes);
        Ok(())
    }

    /// Finds out whether the file's folder takes new files, and leaves nothing in it.
    pub fn try_writing(&self) -> io::Result<()> {
        let draft = draft_of(&self.path);
        File::create(&draft).map(drop).and_then(|()| fs::remove_file(draft))
    }
}

/// Under the lock one name serves all writers, so a crash leaves no litter that grows.
fn draft_of(path: &Path) -> PathBuf {
    path.with_extension("new")
}

/// Whoever calls this holds the [`FolderLock`].
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_of(path);
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_data()?;
    drop(file);
    fs::rename(&draft, path)
}

fn parse<S: DeserializeOwned>(bytes: &[u8]) -> Result<S, Refusal> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20).into());
    }
    // An editor may have saved the file in another encoding.
    let mut lines = Lines::new(bytes, Path::new("the file"));
    let mut text = String::new();
    while let Some(line) = lines.next_line()? {
        text.extend([line, "\n"]);
    }
    let Versioned::<serde_json::Value> { version, content } = serde_json::from_str(&text)?;
    if version != VERSION {
        return Err(format!("it has format {version}, and this release reads {VERSION}").into());
    }
    Ok(serde_json::from_value(content)?)
}
