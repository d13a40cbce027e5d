//! Writes a whole file atomically: a kill or a full disk leaves the old file or the new one.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// Makes `bytes` the content of the file, whether it exists or not.
///
/// A symbolic link is followed and the permissions stay. A read-only file is refused.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes, true)
}

/// A file that a command will write when its work is done.
#[derive(Debug)]
pub struct NewFile {
    path: PathBuf,
    overwrite: bool,
}

impl NewFile {
    /// Finds out before the work whether the file can be written, and leaves nothing on the disk.
    ///
    /// A file that exists is refused with [`ErrorKind::AlreadyExists`], unless `overwrite` is set.
    pub fn check(path: &Path, overwrite: bool) -> io::Result<Self> {
        if !is_stream(path) {
            Draft::open(path, overwrite)?;
        }
        Ok(Self { path: path.into(), overwrite })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Like [`replace_file`], but it also refuses a file that has appeared since the check.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        write(&self.path, bytes, self.overwrite)
    }
}

fn write(path: &Path, bytes: &[u8], overwrite: bool) -> io::Result<()> {
    if is_stream(path) {
        return File::options().write(true).open(path)?.write_all(bytes);
    }
    let Draft { file, target } = Draft::open(path, overwrite)?;
    file.as_file().write_all(bytes)?;
    file.as_file().sync_all()?;
    if overwrite { file.persist(&target) } else { file.persist_noclobber(&target) }?;
    // Makes the new name outlast a power cut. Windows and some network drives cannot do this.
    let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A pipe or a device, such as `/dev/stdout`, has no content to lose and must not be renamed over.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The new content, in a hidden file beside its target. Dropping it removes that file.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    fn open(path: &Path, overwrite: bool) -> io::Result<Self> {
        let target = follow_links(path)?;
        let permissions = match fs::metadata(&target) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(_) if !overwrite => {
                return Err(io::Error::new(ErrorKind::AlreadyExists, "the file exists"));
            }
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            Ok(old) => Some(old.permissions()),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // A target has one draft name, so the next write clears away what a kill left behind.
        let name = target.file_name().ok_or(ErrorKind::InvalidFilename)?;
        let name = format!(".kachel-draft-{:08x}", crc32fast::hash(name.as_encoded_bytes()));
        let file = tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(0)
            .make_in(folder_of(&target), create_locked)?;
        if let Some(permissions) = permissions {
            // Some drives keep no permissions.
            let _ = file.as_file().set_permissions(permissions);
        }
        Ok(Self { file, target })
    }
}

/// Creates a draft and holds its lock. One that nobody holds is a dead writer's, and is removed.
fn create_locked(path: &Path) -> io::Result<File> {
    let lock = |file: File| {
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if is_held || Handle::from_file(file.try_clone()?)? != Handle::from_path(path)? {
            let reason = "another program is writing the file";
            return Err(io::Error::new(ErrorKind::ResourceBusy, reason));
        }
        Ok(file)
    };
    if let Ok(left_behind) = File::open(path) {
        let _held = lock(left_behind)?;
        fs::remove_file(path)?;
    }
    lock(File::create_new(path)?)
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(link);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_files(folder: &Path) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    #[test]
    fn an_existing_file_is_refused_unless_overwriting_is_asked_for() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book.bin");
        let new = NewFile::check(&path, false).unwrap();
        assert_eq!(count_files(folder.path()), 0);
        replace_file(&path, b"theirs").unwrap();
        assert_eq!(new.write(b"ours").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(NewFile::check(&path, false).unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        NewFile::check(&path, true).unwrap().write(b"ours").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"ours");
        assert_eq!(count_files(folder.path()), 1);
        assert!(NewFile::check(folder.path(), true).is_err());
        assert!(NewFile::check(&folder.path().join("missing/book.bin"), true).is_err());
    }

    #[test]
    fn a_live_writers_draft_is_respected_and_a_dead_ones_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        replace_file(&path, b"old").unwrap();
        let mut draft = Draft::open(&path, true).unwrap();
        draft.file.write_all(b"half").unwrap();
        assert_eq!(replace_file(&path, b"new").unwrap_err().kind(), ErrorKind::ResourceBusy);
        drop(draft.file.keep().unwrap());
        assert_eq!((fs::read(&path).unwrap(), count_files(folder.path())), (b"old".into(), 2));
        replace_file(&path, b"new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), count_files(folder.path())), (b"new".into(), 1));
    }

    #[cfg(unix)]
    #[test]
    fn links_permissions_and_devices_stay() {
        use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (link, real) = (folder.path().join("link"), folder.path().join("real"));
        symlink("real", &link).unwrap();
        replace_file(&link, b"first").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        replace_file(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
        fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
        assert_eq!(replace_file(&link, b"third").unwrap_err().kind(), ErrorKind::PermissionDenied);
        assert_eq!(fs::read(&real).unwrap(), b"second");

        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read(&pipe).unwrap());
            NewFile::check(&pipe, false).unwrap().write(b"through").unwrap();
            assert_eq!(reader.join().unwrap(), b"through");
        });
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    }
}
