//! The storage of the static site, whose other side is `tools/site/page/worker/store.js`.
//!
//! Each request runs inside one transaction of the browser's database, and is answered once that has
//! ended. So nothing fails here: the worker itself keeps and reports what it could not store.

use std::any::Any;
use std::io::{self, ErrorKind};

use super::Storage;
use crate::platform::call_host;

pub struct BrowserStorage;

impl Storage for BrowserStorage {
    fn lock(&mut self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let mut found = call_host("read", name, &[]);
        if let Some(bytes) = &mut found {
            bytes.truncate(limit);
        }
        Ok(found)
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        call_host("replace", name, bytes);
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        call_host("append", name, bytes);
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.replace(to, &self.read(from, usize::MAX)?.ok_or(ErrorKind::NotFound)?)?;
        self.remove(from)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        call_host("remove", name, &[]);
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(serde_json::from_slice(&call_host("list", folder, &[]).unwrap_or_default())?)
    }

    fn describe(&self, name: &str) -> String {
        if name.is_empty() { "this browser" } else { name }.into()
    }
}
