//! The course's tasks and starters in the current language. Each passage of their files is one message.

use itertools::Itertools;

use crate::language::Language;

const HINT: &str = msgid!("Hint");

/// What follows "Hint:" at the start of a line. Any language's word will do, so a teacher's link reads alike for all.
pub(super) fn hint_in(line: &str) -> Option<&str> {
    let (word, hint) = line.split_once([':', '：'])?;
    let is_meant = |language: Language| language.translate(HINT).to_lowercase() == word.to_lowercase();
    Language::all().any(is_meant).then(|| hint.trim_start())
}

pub(super) fn translated_task(task: &str) -> String {
    reword_task(task, |passage| tr!(passage).to_owned())
}

pub(crate) fn translated_code(code: &str) -> String {
    reword_code(code, |passage| tr!(passage).to_owned())
}

/// Whether `code` is this English starter, in any language.
pub(crate) fn is_starter(code: &str, english: &str) -> bool {
    Language::all().any(|language| reword_code(english, |passage| language.translate(passage).to_owned()) == code)
}

/// The passages of a task are its lines, except indented code.
pub(crate) fn reword_task(task: &str, mut reword: impl FnMut(&str) -> String) -> String {
    let line = |line: &str| match line.strip_prefix("Hint: ") {
        Some(hint) => format!("Hint: {}\n", reword(hint)),
        None if line.is_empty() || line.starts_with(' ') => format!("{line}\n"),
        None => reword(line) + "\n",
    };
    task.lines().map(line).collect()
}

/// The passages of a starter are its comments, and its strings of more than one word.
pub(crate) fn reword_code(code: &str, mut reword: impl FnMut(&str) -> String) -> String {
    let mut lines = Vec::new();
    for (comment_indent, run) in &code
        .lines()
        .chunk_by(|line| line.split_once('#').filter(|(code, _)| code.trim().is_empty()).map(|(indent, _)| indent))
    {
        if let Some(indent) = comment_indent {
            let comment = reword(&run.map(str::trim_start).join("\n"));
            lines.extend(comment.lines().map(|line| format!("{indent}{line}")));
            continue;
        }
        for line in run {
            let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            let part = |(index, part): (usize, &str)| {
                if index % 2 == 1 && part.contains(' ') { reword(part) } else { part.to_owned() }
            };
            let code = code.split('"').enumerate().map(part).join("\"");
            lines.push(if comment.is_empty() { code } else { code + &reword(comment) });
        }
    }
    lines.join("\n") + "\n"
}
