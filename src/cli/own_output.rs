//! Refuses a command whose output goes to one of its own files, as in `kachel replay f >> f`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command, ValueHint};
use same_file::Handle;

use crate::record::{FileError, NewFile};

/// A command would read its own output for ever, or print into the games that it writes.
pub fn refuse(command: &Command, matches: &ArgMatches) -> Result<(), FileError> {
    let outputs = [Handle::stdout(), Handle::stderr()];
    // A log may well be sent to stderr.
    let arguments = command
        .get_arguments()
        .filter(|argument| argument.get_value_hint() == ValueHint::FilePath)
        .filter(|argument| argument.get_id() != "log");
    let values = arguments.filter_map(|argument| matches.get_raw(argument.get_id().as_str()));
    for path in values.flatten().map(PathBuf::from) {
        if let Some(file) = regular_file(&path)
            && outputs.iter().flatten().any(|output| *output == file)
        {
            let reason = "the command's output goes to this same file; send it to another";
            return Err(FileError::new(&path, reason));
        }
    }
    Ok(())
}

/// A file that a command will make of the games in its `inputs`.
pub fn new_file(path: &Path, overwrite: bool, inputs: &[PathBuf]) -> Result<NewFile, FileError> {
    if path == Path::new("-") {
        return Err(FileError::new(path, "the output needs a file of its own; name one"));
    }
    let old = regular_file(path);
    if old.is_some() && inputs.iter().any(|input| regular_file(input) == old) {
        return Err(FileError::new(path, "that would replace the games; name another file"));
    }
    NewFile::check(path, overwrite).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            FileError::new(path, "the file exists; --overwrite replaces it")
        }
        _ => FileError::new(path, error),
    })
}

/// A terminal may be both input and output, and opening a pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        let is_file = |input: &Handle| input.as_file().metadata().is_ok_and(|it| it.is_file());
        return Handle::stdin().ok().filter(is_file);
    }
    path.is_file().then(|| Handle::from_path(path).ok())?
}
