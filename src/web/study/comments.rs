//! A move's comments as words for people, and as commands for programs, such as `[%clk 0:03:00]`.

use std::iter;

/// The stretches of words, each with the command that ends it, if one does.
fn parts(mut comment: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    iter::from_fn(move || {
        let all = Some(std::mem::take(&mut comment)).filter(|it| !it.is_empty())?;
        let split =
            all.split_once("[%").and_then(|(words, rest)| Some((words, rest.split_once(']')?)));
        let Some((words, (command, rest))) = split else { return Some((all, None)) };
        comment = rest;
        Some((words, Some(command)))
    })
}

/// Without the commands. Each comment begins a line.
pub fn words(comments: &[String]) -> Option<String> {
    let join = |texts: Vec<&str>, between| {
        texts
            .into_iter()
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(between)
    };
    let each = comments.iter().map(|it| join(parts(it).map(|(words, _)| words).collect(), " "));
    let each: Vec<_> = each.collect();
    Some(join(each.iter().map(String::as_str).collect(), "\n")).filter(|it| !it.is_empty())
}

fn commands(comments: &[String]) -> impl Iterator<Item = &str> {
    comments.iter().flat_map(|comment| parts(comment).filter_map(|(_, command)| command))
}

/// The arguments of each command of this name.
pub fn arguments<'a>(comments: &'a [String], name: &'a str) -> impl Iterator<Item = &'a str> {
    let split = commands(comments).filter_map(|it| it.split_once(char::is_whitespace));
    split.filter(move |(found, _)| *found == name).map(|(_, arguments)| arguments.trim())
}

/// Replaces the commands of this name, and keeps all else. With no arguments there is none.
pub fn set_command(comments: &mut Vec<String>, name: &str, arguments: &str) {
    let is_other = |command: &&str| command.split_whitespace().next() != Some(name);
    comments.retain_mut(|comment| {
        let kept = |(words, command): (&str, Option<&str>)| match command.filter(is_other) {
            Some(command) => format!("{words}[%{command}]"),
            None => words.into(),
        };
        let old = std::mem::take(comment);
        *comment = parts(&old).map(kept).collect();
        *comment == old || !comment.trim().is_empty()
    });
    comments.extend((!arguments.is_empty()).then(|| format!("[%{name} {arguments}]")));
}

/// Replaces the words, and keeps the commands.
pub fn set_words(comments: &mut Vec<String>, words: &str) {
    let kept: Vec<_> = commands(comments).map(|command| format!("[%{command}]")).collect();
    let texts = [words.trim().to_owned(), kept.join(" ")];
    *comments = texts.into_iter().filter(|text| !text.is_empty()).collect();
}
