//! What the readers of text share: lines, places, and telling words from rows.

use std::borrow::Cow;

/// The most text that is passed over above or below a maze. It keeps a large file that is none from being searched.
pub(super) const MAX_ASIDE_BYTES: usize = 1 << 20;

/// The text with one kind of line end and of space, and without the wide characters that an East Asian keyboard types.
pub(super) fn unified(text: &str) -> Cow<'_, str> {
    let is_unseen = |letter: char| matches!(letter, '\u{200b}' | '\u{feff}' | '\u{fe0f}' | '\u{1a}');
    if text.contains(|letter| plain(letter) != letter || is_unseen(letter)) {
        text.replace("\r\n", "\n").chars().filter(|&letter| !is_unseen(letter)).map(plain).collect()
    } else {
        text.into()
    }
}

fn plain(letter: char) -> char {
    match letter {
        '\r' => '\n',
        '\u{a0}' | '\u{3000}' => ' ',
        '“' | '”' | '‘' | '’' => '"',
        '、' => ',',
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    }
}

/// The start of a text, from which its form is told.
pub(super) fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_ASIDE_BYTES + (MAX_ASIDE_BYTES >> 2))]
}

/// The lines that are not blank.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !line.trim().is_empty())
}

/// Where a slice of `text` begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr()).min(text.len())
}

/// The line on which a slice of `text` begins, and its character in that, both from 1.
pub(super) fn place(text: &str, part: &str) -> (usize, usize) {
    let before = &text[..offset(text, part)];
    (1 + before.matches('\n').count(), 1 + before.chars().rev().take_while(|&letter| letter != '\n').count())
}

/// Each character, as a slice that knows its place.
pub(super) fn letters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.char_indices().map(|(at, letter)| &text[at..at + letter.len_utf8()])
}

/// Whether `text` has three different letters in a row, as a title has. Walls of X with their marks are no word.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|run| {
        let mut others = run.chars().filter(|&letter| !run.starts_with(letter));
        let is_drawn = run.contains(['X', 'x']) && run.chars().all(|letter| "XxOoSsEeGgAaBbFfPp".contains(letter));
        !is_drawn && others.next().is_some_and(|second| others.any(|third| third != second))
    })
}

/// Every whole number in `text`.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}
