//! A JSON file of the storage: versioned, and never overwritten unread.

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::record::Lines;
use crate::web::Refusal;

/// Format 2 added studies, and the statistics of other libraries.
pub const LATEST_VERSION: u32 = 2;
/// A game takes about 1 MiB at most.
const MAX_FILE_BYTES: usize = 16 << 20;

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
    name: String,
    /// The bytes that were last read or written.
    known: Option<Vec<u8>>,
}

impl JsonFile {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), known: None }
    }

    /// After an error the file must not be written, since nobody knows what it holds.
    pub fn read<S: DeserializeOwned, T>(
        &mut self,
        storage: &dyn Storage,
        may_write: bool,
        open: impl FnOnce(S) -> Result<T, Refusal>,
    ) -> io::Result<Loaded<T>> {
        let found = storage.read(&self.name, MAX_FILE_BYTES + 1)?;
        if found.is_none() {
            self.known = None;
        }
        let Some(bytes) = found.filter(|bytes| self.known.as_ref() != Some(bytes)) else {
            return Ok(Loaded::NothingNew);
        };
        self.known = None;
        match parse(&bytes).and_then(open) {
            Ok(content) => {
                self.known = Some(bytes);
                Ok(Loaded::New(content))
            }
            Err(reason) => {
                let fault = format!("{} cannot be used: {reason}", storage.describe(&self.name));
                if !may_write {
                    return Err(io::Error::other(fault));
                }
                let kept = storage.describe(&self.set_aside(storage)?);
                Ok(Loaded::SetAside(format!("{fault}. It is kept as {kept}.")))
            }
        }
    }

    fn set_aside(&self, storage: &dyn Storage) -> io::Result<String> {
        let mut number = 1;
        loop {
            let kept = format!("{}.damaged-{number}.json", self.name.trim_end_matches(".json"));
            if storage.read(&kept, 0)?.is_none() {
                storage.rename(&self.name, &kept)?;
                return Ok(kept);
            }
            number += 1;
        }
    }

    /// A file that would not change is left alone, since its owner may have made it read-only.
    pub fn write(&mut self, storage: &dyn Storage, content: impl Serialize) -> io::Result<()> {
        self.write_version(1, storage, content)
    }

    /// For content that a reader of format 1 would misread, or write back with a part missing.
    pub fn write_version(
        &mut self,
        version: u32,
        storage: &dyn Storage,
        content: impl Serialize,
    ) -> io::Result<()> {
        let mut bytes = serde_json::to_vec_pretty(&Versioned { version, content })?;
        bytes.push(b'\n');
        if self.known.as_ref() != Some(&bytes) {
            storage.replace(&self.name, &bytes)?;
            self.known = Some(bytes);
        }
        Ok(())
    }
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
    check_version(version)?;
    Ok(serde_json::from_value(content)?)
}

pub fn check_version(version: u32) -> Result<(), Refusal> {
    if (1..=LATEST_VERSION).contains(&version) {
        return Ok(());
    }
    Err(format!("it has format {version}, and this release reads 1 to {LATEST_VERSION}").into())
}
