//! Puts the page's HTML together from its parts. The static site's packer uses this file too.

/// A file, with each line `<!-- NAME -->` replaced by the file that it names. The pictures are
/// parts too, since a browser would fetch them again whenever the board is redrawn.
pub fn assembled<'a>(name: &str, read: &impl Fn(&str) -> Option<&'a str>) -> Option<String> {
    let part =
        |line: &str| assembled(line.trim().strip_prefix("<!-- ")?.strip_suffix(" -->")?, read);
    let lines = read(name)?.split_inclusive('\n');
    Some(lines.map(|line| part(line).unwrap_or_else(|| line.into())).collect())
}
