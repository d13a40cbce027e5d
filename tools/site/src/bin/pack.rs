//! Writes the static site: `pack MODULE.wasm UNPACK.wasm OUT`.
//!
//! | in `OUT` | from |
//! | --- | --- |
//! | `kachel-VERSION/` | `src/web/page`, with this crate's `page` laid over it |
//! | `kachel-data/` | the module, the networks and the tables, compressed whatever the host does |
//! | the rest | this crate's `root` |
//!
//! A name in the two folders changes with the content, so no cache can mix two versions.

#[path = "../../../../src/web/http/assemble.rs"]
mod assemble;

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use lzma_rust2::{LzipOptions, LzipWriter};
use miniz_oxide::deflate::compress_to_vec_zlib;

const DATA_FOLDER: &str = "kachel-data";
const MODULE: &str = "module/kachel.wasm";
const COMPRESSION_LEVEL: u8 = 6;

/// Contents by relative path, with `/` between its parts.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, unpacker, out]: [PathBuf; 3] = (env::args_os().skip(1).map(PathBuf::from))
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| "usage: pack MODULE.wasm UNPACK.wasm OUT")?;
    let (site, out) = (site(fs::read(module)?, fs::read(unpacker)?)?, std::path::absolute(out)?);
    write(site, &out).map_err(|error| format!("cannot write to {}: {error}", out.display()))?;
    println!("The site is in {}", out.display());
    Ok(())
}

fn write(site: Files, out: &Path) -> io::Result<()> {
    remove_earlier_versions(out)?;
    for (name, content) in site {
        let path = out.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, content)?;
    }
    Ok(())
}

fn site(module: Vec<u8>, unpacker: Vec<u8>) -> Result<Files, Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = here.join("../../src");
    let mut large = read_all(&source, &["nnue", "dtm"])?;
    large.insert(MODULE.into(), module);
    let (mut site, downloads) = compress(&large)?;

    let mut page = read_all(&source.join("web/page"), &["html", "js", "css", "svg"])?;
    page.extend(read_all(&here.join("page"), &["html", "js", "css"])?);
    page.insert("worker/unpack.wasm".into(), unpacker);
    page.insert("site/downloads.js".into(), format!("export default {downloads};\n").into());
    let text = |name: &str| str::from_utf8(page.get(name)?).ok();
    let whole = |name| assemble::assembled(name, &text).ok_or("a part of the page is missing");
    let head = whole("site/head.html")?;
    let index = whole("index.html")?;
    let (start, rest) = index.split_at(index.find("  <title>").ok_or("the page has no title")?);
    let mut index = [start, &head, rest].concat();

    let root = read_all(&here.join("root"), &["js", "webmanifest", "png"])?;
    let version = format!("kachel-{}", fingerprint(&(&page, &root)));
    let mut shell: Vec<_> = root.keys().filter(|it| *it != "service-worker.js").cloned().collect();
    for (name, content) in page {
        if Path::new(&name).extension().is_some_and(|extension| extension != "html") {
            let path = format!("{version}/{name}");
            index = index.replace(&format!("=\"{name}\""), &format!("=\"{path}\""));
            shell.push(path.clone());
            site.insert(path, content);
        }
    }
    site.insert("index.html".into(), index.into());
    site.extend(root);
    let build = format!("{{ version: {version:?}, shell: {shell:?}, downloads: {downloads} }}");
    let service_worker = site.get_mut("service-worker.js").ok_or("there is no service worker")?;
    service_worker.splice(..0, format!("const BUILD = {build};\n").into_bytes());
    Ok(site)
}

/// The packed files, and their list as JavaScript. The files of one source folder are a group.
///
/// Networks gain little from LZMA, so they get deflate, which a browser unpacks more quickly.
fn compress(large: &Files) -> io::Result<(Files, String)> {
    let (mut packed, mut entries) = (Files::new(), Vec::new());
    for (path, content) in large {
        let (group, name) = path.rsplit_once('/').unwrap_or(("", path));
        let url = format!("{DATA_FOLDER}/{name}-{}.bin", fingerprint(content));
        let content = if path == MODULE {
            let options = LzipOptions::with_preset(COMPRESSION_LEVEL.into());
            let mut writer = LzipWriter::new(Vec::new(), options);
            writer.write_all(content)?;
            writer.finish()?
        } else {
            compress_to_vec_zlib(content, COMPRESSION_LEVEL)
        };
        let size = content.len();
        entries.push(format!("{{ name: {name:?}, group: {group:?}, url: {url:?}, size: {size} }}"));
        packed.insert(url, content);
    }
    Ok((packed, format!("[{}]", entries.join(", "))))
}

fn fingerprint(content: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn read_all(folder: &Path, extensions: &[&str]) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name().display().to_string(), entry.path());
        if path.is_dir() {
            let inside = read_all(&path, extensions)?.into_iter();
            files.extend(inside.map(|(rest, content)| (format!("{name}/{rest}"), content)));
        } else if extensions.iter().any(|&wanted| path.extension() == Some(wanted.as_ref())) {
            files.insert(name, fs::read(path)?);
        }
    }
    Ok(files)
}

/// Only the folders that this program has made: `out` may hold other things too.
fn remove_earlier_versions(out: &Path) -> io::Result<()> {
    fs::create_dir_all(out)?;
    let is_fingerprint = |text: &str| text.len() == 16 && u64::from_str_radix(text, 16).is_ok();
    for entry in fs::read_dir(out)? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        if name == DATA_FOLDER || name.strip_prefix("kachel-").is_some_and(is_fingerprint) {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}
