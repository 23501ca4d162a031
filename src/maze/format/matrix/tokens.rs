//! Splits a typed matrix into words and the punctuation that matters. Comments are dropped.

use super::super::rows::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Open,
    Close,
    Quote,
    Comma,
    Semicolon,
    /// `=` or `:`, which ends a label or a declaration.
    Label,
    LineEnd,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// The line that `at` is on.
    pub line: usize,
}

enum Class {
    Space,
    Letter,
    Mark(Token<'static>),
}

fn class(letter: char) -> Class {
    Class::Mark(match letter {
        '0'..='9' => return Class::Letter,
        '\n' => Token::LineEnd,
        ',' | '、' => Token::Comma,
        ';' => Token::Semicolon,
        '[' | '{' | '(' => Token::Open,
        ']' | '}' | ')' => Token::Close,
        '"' | '\'' | '“' | '”' | '‘' | '’' => Token::Quote,
        '=' | ':' => Token::Label,
        // Tables in Markdown and LaTeX, invisible characters from web pages, and DOS's end of file.
        ' ' | '|' | '&' | '\\' | '\u{200b}' | '\u{feff}' | '\u{1a}' => return Class::Space,
        _ if letter.is_whitespace() => return Class::Space,
        _ => return Class::Letter,
    })
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The bytes read since `earlier`.
    pub fn bytes_since(&self, earlier: &Self) -> usize {
        self.at.saturating_sub(earlier.at)
    }

    /// What stands before `word`, the token just read, on its line.
    pub fn before(&self, word: &str) -> &'a str {
        self.text[..self.at - word.len()].rsplit('\n').next().unwrap_or_default()
    }

    /// The length of the comment that begins here, if one does.
    fn comment(&self) -> Option<usize> {
        let rest = self.rest();
        match rest.as_bytes() {
            [b'/', b'*', ..] => Some(rest.find("*/").map_or(rest.len(), |end| end + 2)),
            [b'#', ..] if is_spreadsheet_error(rest) => None,
            [b'#' | b'%', ..] | [b'/', b'/', ..] => Some(rest.find('\n').unwrap_or(rest.len())),
            _ => None,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = self.rest();
            let letter = rest.chars().next()?;
            match class(letter) {
                Class::Space => self.at += letter.len_utf8(),
                Class::Mark(token) => {
                    self.at += letter.len_utf8();
                    self.line += usize::from(token == Token::LineEnd);
                    return Some(token);
                }
                Class::Letter => {
                    if let Some(length) = self.comment() {
                        self.line += rest[..length].matches('\n').count();
                        self.at += length;
                        continue;
                    }
                    let ends_word = |&(at, next): &(usize, char)| match next {
                        '#' | '%' => true,
                        '/' => rest[at + 1..].starts_with(['/', '*']),
                        _ => !matches!(class(next), Class::Letter),
                    };
                    let end = rest.char_indices().skip(1).find(ends_word);
                    let (word, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
                    self.at += word.len();
                    // `np.array(` and `vec![` only lead into their brackets.
                    if !(letter.is_alphabetic() && after.starts_with(['[', '(', '{']) && cell(word).is_none()) {
                        return Some(Token::Word(word));
                    }
                }
            }
        }
    }
}

/// Whether `text` begins with a cell such as `#REF!`, which must not hide its row as a comment would.
fn is_spreadsheet_error(text: &str) -> bool {
    let after_name = text[1..].trim_start_matches(|letter: char| letter.is_ascii_uppercase() || "/0".contains(letter));
    text.starts_with("#N/A") || (after_name.len() + 1 < text.len() && after_name.starts_with(['!', '?']))
}

/// The cell that one character stands for. Our own marks, 2 and 3, are passages.
pub(super) fn digit(letter: char) -> Option<Tile> {
    match letter {
        '1' => Some(Tile::Wall),
        '0' | '2' | '3' => Some(Tile::Passage),
        _ => Tile::end(letter),
    }
}

/// The one cell that a word stands for: `1`, `1.0`, `1.000e+00` or `True`.
pub(super) fn cell(word: &str) -> Option<Tile> {
    match word.as_bytes() {
        &[only] => digit(only.into()),
        [whole @ b'0'..=b'3', b'.', ..] | [whole @ b'0'..=b'3', b'e' | b'E', b'+', ..] => {
            digit(char::from(*whole)).filter(|_| word.parse() == Ok(f64::from(whole - b'0')))
        }
        _ if word.eq_ignore_ascii_case("true") => Some(Tile::Wall),
        _ => word.eq_ignore_ascii_case("false").then_some(Tile::Passage),
    }
}

/// Whether a word that is no cell stands where one was meant: a letter that looks like a digit, or a missing value.
pub(super) fn is_failed_cell(word: &str) -> bool {
    let is_missing = ["nan", "na", "n/a", "null", "none"].iter().any(|name| word.eq_ignore_ascii_case(name));
    is_missing || word.starts_with('#') || matches!(word, "l" | "I" | "O" | "o")
}

/// Whether a word is a whole row with nothing between its cells, such as `10011`.
pub(super) fn is_packed_row(word: &str) -> bool {
    word.chars().all(|letter| digit(letter).is_some()) && word.contains(|letter: char| letter.is_ascii_digit())
}
