//! The page's files, built into the binary. No request ever names a file on disk.

use std::borrow::Cow;

use include_dir::{Dir, File, include_dir};

use super::assemble::assembled;

/// A change to any of its files rebuilds the crate. A new file gets in with the next such change.
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

/// The media type and the content of the file at a URL's path.
pub fn find(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let name = path.strip_prefix('/')?;
    if name.is_empty() {
        let page =
            assembled("index.html", &|name| PAGE.get_file(name).and_then(File::contents_utf8))?;
        return Some(("text/html; charset=utf-8", page.into_bytes().into()));
    }
    let media_type = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((media_type, PAGE.get_file(name)?.contents().into()))
}
