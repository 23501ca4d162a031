//! What the readers of text share: lines, and telling words from rows.

use std::borrow::Cow;

/// The most text that is passed over above or below a maze. It keeps a large file that is none from being searched.
pub(super) const MAX_ASIDE_BYTES: usize = 1 << 20;

/// The text with one kind of line end, and without the wide characters that an East Asian keyboard types.
pub(super) fn unified(text: &str) -> Cow<'_, str> {
    if text.contains(|letter| plain(letter) != letter) {
        text.replace("\r\n", "\n").chars().map(plain).collect()
    } else {
        text.into()
    }
}

fn plain(letter: char) -> char {
    match letter {
        '\r' => '\n',
        '\u{3000}' => ' ',
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    }
}

/// The lines that are not blank, each with its number.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
}

/// The lines from which a file's format is told.
pub(super) fn first_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let near_the_start = text.lines().scan(0, |start, line| {
        let is_near = *start <= MAX_ASIDE_BYTES;
        *start += line.len() + 1;
        is_near.then_some(line)
    });
    near_the_start.filter(|line| !line.trim().is_empty()).take(200)
}

/// Whether `text` has three letters in a row, as a title has and a mistyped row has not. `XXSXX` is no word.
pub(super) fn has_word(text: &str) -> bool {
    let mut runs = text.split(|letter: char| !letter.is_alphabetic());
    runs.any(|run| run.chars().nth(2).is_some() && !is_mostly_alike(run.chars()))
}

/// Whether one value makes up over half of the first few.
pub(super) fn is_mostly_alike<T: PartialEq>(values: impl Iterator<Item = T> + Clone) -> bool {
    let first = values.take(16);
    let count = first.clone().count();
    first.clone().any(|value| 2 * first.clone().filter(|other| *other == value).count() > count)
}
