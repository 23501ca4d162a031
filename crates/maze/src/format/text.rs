//! What the readers of text share: lines, positions, and telling words from rows.

use std::{borrow::Cow, fmt::Display};

use super::{ReadError, fault};

/// The most text that is passed over above or below a maze. It keeps a large file that is none from being searched.
pub(super) const MAX_SKIPPED_BYTES: usize = 1 << 20;

/// The text with one kind of line end and of space, and without the wide characters that an East Asian keyboard types.
pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    let is_unseen = |letter: char| matches!(letter, '\u{200b}' | '\u{feff}' | '\u{fe0f}' | '\u{1a}');
    let text = if text.contains('\r') { Cow::Owned(text.replace("\r\n", "\n")) } else { text.into() };
    // A fold, unlike a search, looks at many bytes at once.
    let is_simple = text.bytes().fold(true, |is_simple, byte| is_simple & matches!(byte, b'\n' | b' '..=b'~'));
    if !is_simple && text.contains(|letter| plain(letter) != letter || is_unseen(letter)) {
        text.chars().filter(|&letter| !is_unseen(letter)).map(plain).collect()
    } else {
        text
    }
}

/// Unicode's NFKC, from `unicode-normalization`, would change what files mean: it turns `²` and `①` into digits and `…`
/// into three cells, and leaves curly quotes and `、` alone. Its tables would also add about 100 kB to the program.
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
    &text[..text.floor_char_boundary(MAX_SKIPPED_BYTES + (MAX_SKIPPED_BYTES >> 2))]
}

/// The lines that are not blank.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !line.trim().is_empty())
}

/// Where a slice of `text` begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr()).min(text.len())
}

/// Where a slice of `text` ends in it.
pub(super) fn end(text: &str, part: &str) -> usize {
    offset(text, part) + part.len()
}

/// The line on which a slice of `text` begins, from 1.
pub(super) fn line_of(text: &str, part: &str) -> usize {
    1 + text[..offset(text, part)].matches('\n').count()
}

/// A refusal, on the line of a slice of `text`.
pub(super) fn malformed<T>(text: &str, part: &str, cause: impl Display) -> Result<T, ReadError> {
    Err(fault(cause).on(line_of(text, part)))
}

/// Whether `text` has three different letters in a row, as a title has, or the `pop` of our own trace. Walls of X
/// with their marks are no word, and nor is a row of a FrozenLake.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|run| {
        let mut others = run.chars().filter(|&letter| !run.starts_with(letter));
        let is_of = |letters: &str| run.chars().all(|letter| letters.contains(letter));
        let is_drawn = (run.contains(['X', 'x']) && is_of("XxOoSsEeGgAaBbFfPp")) || is_of("SFHG");
        run == "pop" || (!is_drawn && others.next().is_some_and(|second| others.any(|third| third != second)))
    })
}

/// Whether a line is a few numbers and no more, as a size, a count or ends are.
pub(super) fn is_numbers(line: &str) -> bool {
    let is_short = line.trim().len() <= 60 && (1..=8).contains(&numbers(line).count());
    is_short && !line.contains(['=', '/', '{', '#', '*', '%']) && !has_word(line)
}

/// Every whole number in `text`. One that is too large for any maze stays so.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = u16> {
    let runs = text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
    runs.map(|digits| digits.parse().unwrap_or(u16::MAX))
}
