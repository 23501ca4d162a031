//! 0/1 matrices, however they are typed: a row to a line, or nested brackets in some language.

mod line;
mod tokens;

use std::iter;

use self::{
    line::Line,
    tokens::{Token, Tokens, cell, digit, is_packed_row},
};
use super::{Draft, Fault, ReadError, rows::Rows, text::MAX_ASIDE_BYTES};

const EXPECTED: &str = "a matrix has 0 for a passage and 1 for a wall";

pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let mut reader = Reader::default();
    let mut tokens = Tokens::new(text);
    if text.contains(['[', '{', '(']) && find_nested(&mut tokens) {
        reader.read_nested(&mut tokens)?;
        if find_nested(&mut tokens) {
            return Err(Fault::Malformed("a second matrix begins here; keep only one".into()).on(tokens.line));
        }
        if !tokens.rest().is_empty() {
            return Err(Fault::TooMuchText.on(tokens.line));
        }
    } else {
        reader.read_lines(Tokens::new(text))?;
    }
    reader.rows.finish()
}

/// Moves to the first row of the next list of lists of cells, just inside the outer bracket, if it is near.
fn find_nested(tokens: &mut Tokens<'_>) -> bool {
    let start = tokens.clone();
    while tokens.bytes_since(&start) <= MAX_ASIDE_BYTES {
        let before = tokens.rest();
        let Some(token) = tokens.next() else { return false };
        // In `array([1, 0` the outer bracket belongs to a call.
        let read = &before[..before.len() - tokens.rest().len()];
        if token != Token::Open || read.strip_suffix('(').is_some_and(|name| name.ends_with(char::is_alphanumeric)) {
            continue;
        }
        let mut ahead = tokens.clone().filter(|token| !matches!(token, Token::LineEnd));
        if ahead.next() == Some(Token::Open)
            && let Some(Token::Word(word)) = ahead.find(|&token| token != Token::Quote)
            && (cell(word).is_some() || is_packed_row(word))
        {
            return true;
        }
    }
    false
}

#[derive(Default)]
struct Reader {
    rows: Rows,
    depth: usize,
    /// How long the row was at the last quotation mark.
    quoted_from: usize,
    /// The fault to report if the row, which began with a word like `10`, goes on.
    packed: Option<(usize, Fault)>,
}

impl Reader {
    fn read_nested(&mut self, tokens: &mut Tokens<'_>) -> Result<(), ReadError> {
        let first_line = tokens.line;
        self.depth = 1;
        while self.depth > 0 {
            match tokens.next() {
                Some(Token::Word(word)) => self.word(word, tokens)?,
                Some(Token::Open) => {
                    self.end_row(tokens.line)?;
                    self.depth += 1;
                }
                Some(Token::Close) => {
                    self.end_row(tokens.line)?;
                    self.depth -= 1;
                }
                Some(_) => {}
                None => {
                    return Err(Fault::Malformed("the bracket that opens here is never closed".into()).on(first_line));
                }
            }
        }
        // A bracket too many would otherwise cut the maze short.
        let mut rest = tokens.clone().filter(|token| !matches!(token, Token::Comma | Token::LineEnd));
        match (rest.next(), rest.next()) {
            (Some(Token::Open), Some(Token::Word(word))) if cell(word).is_some() => {
                Err(Fault::Malformed("the matrix is closed here, but more rows follow".into()).on(tokens.line))
            }
            _ => Ok(()),
        }
    }

    fn read_lines(&mut self, mut tokens: Tokens<'_>) -> Result<(), ReadError> {
        let mut after_row = tokens.clone();
        let lines = iter::from_fn(|| (!tokens.rest().is_empty()).then(|| Line::survey(&mut tokens)));
        let mut lines = lines.filter(|line| !line.is_blank()).peekable();
        // The line just above the first row, and the first line after a row that is not one.
        let (mut above, mut below) = (None, None);
        let (mut stated_size, mut has_row_numbers) = (None, false);
        while let Some(line) = lines.next() {
            if (if line.is_row() { &line.start } else { &line.end }).bytes_since(&after_row) > MAX_ASIDE_BYTES {
                let first = above.as_ref().filter(|_| self.rows.height() == 0).unwrap_or(&line);
                let is_mistyped = first.is_mostly_numbers();
                return Err(if is_mistyped { stray_in(first) } else { Fault::TooMuchText.on(line.number) });
            }
            if let (0, Some(next)) = (self.rows.height(), lines.peek()) {
                if let Some(sides) = line.size_above(next) {
                    (stated_size, above) = (Some((sides, line.number)), None);
                    continue;
                }
                if line.numbers_columns(next.start.rest()) {
                    (has_row_numbers, above) = (next.word_count() == line.word_count() + 1, None);
                    continue;
                }
                has_row_numbers |= line.numbers_rows();
            }
            let line = if has_row_numbers { without_first_word(&line) } else { line };
            let width = self.rows.width();
            if line.is_row() {
                if let Some(interruption) = below {
                    return Err(stray_in(&interruption));
                }
                self.read_line(&line)?;
                after_row = line.end;
            } else if width.is_some_and(|width| line.is_mistyped_row(width)) {
                return Err(stray_in(&line));
            } else if width.is_some() {
                below = below.or(Some(line));
            } else if !above.as_ref().is_some_and(|above: &Line<'_>| above.is_mistyped_row(usize::MAX)) {
                above = Some(line);
            }
        }
        let (width, height) = (self.rows.width().unwrap_or(0), self.rows.height());
        if let Some(line) = above.filter(|line| line.is_mistyped_row(width)) {
            return Err(stray_in(&line));
        }
        match stated_size {
            Some((sides, line))
                if ![[width, height], [height, width]].contains(&[sides[0], sides[sides.len() - 1]]) =>
            {
                let fault = format!("this size does not fit the {height} rows of {width} cells below it");
                Err(Fault::Malformed(fault).on(line))
            }
            _ => Ok(()),
        }
    }

    fn read_line(&mut self, line: &Line<'_>) -> Result<(), ReadError> {
        let mut tokens = line.start.clone();
        let (mut has_comma, mut has_semicolon, mut ended_by_semicolon) = (false, false, false);
        // How long the row was at the last opening bracket, and how many separators have come since its last cell.
        let (mut opened_at, mut separators) = (0, 0);
        while let Some(token) = tokens.next().filter(|&token| token != Token::LineEnd) {
            let cells = self.rows.row_len();
            match token {
                Token::Word(_) if cells > 0 && separators > 1 => {
                    let fault = format!("cell {} of this row is empty: {EXPECTED}", cells + 1);
                    return Err(Fault::Malformed(fault).on(line.number));
                }
                Token::Word(_) if ended_by_semicolon && has_comma && self.depth == 0 => {
                    let fault = "this row mixes commas and semicolons; write each cell as a plain 0 or 1";
                    return Err(Fault::Malformed(fault.into()).on(line.number));
                }
                Token::Word(word) => self.word(word, &tokens)?,
                Token::Open => (self.depth, opened_at) = (self.depth + 1, cells),
                Token::Close => self.depth = self.depth.saturating_sub(1),
                Token::Comma => has_comma = true,
                Token::Semicolon if cells == 1 => has_semicolon = true,
                _ => {}
            }
            separators = match token {
                Token::Word(_) => 0,
                Token::Comma | Token::Semicolon => separators + 1,
                _ => separators,
            };
            // In `1;0;1` a semicolon parts cells, and in `[1 0; 0 1]` rows.
            let ends_row = match token {
                Token::Semicolon => !has_semicolon && cells > 1,
                Token::Close => cells > opened_at + 1,
                Token::Quote => cells > std::mem::replace(&mut self.quoted_from, cells) + 1,
                Token::Comma => self.packed.is_some() && self.depth > 0,
                _ => false,
            };
            if ends_row {
                ended_by_semicolon |= token == Token::Semicolon;
                self.end_row(line.number)?;
            }
        }
        self.end_row(line.number)
    }

    /// Takes in the word that `tokens` has just read.
    fn word(&mut self, word: &str, tokens: &Tokens<'_>) -> Result<(), ReadError> {
        if let Some((line, fault)) = self.packed.take() {
            return Err(fault.on(line));
        }
        if let Some(tile) = cell(word) {
            return self.rows.push(tile, tokens.line);
        }
        if self.rows.row_len() > 0 || !is_packed_row(word) {
            return Err(stray(word, tokens));
        }
        self.packed = Some((tokens.line, Fault::Malformed(format!("{word:.20} is not one cell: {EXPECTED}"))));
        word.chars().filter_map(digit).try_for_each(|tile| self.rows.push(tile, tokens.line))
    }

    fn end_row(&mut self, line: usize) -> Result<(), ReadError> {
        (self.packed, self.quoted_from) = (None, 0);
        self.rows.end_row(line)
    }
}

fn without_first_word<'a>(line: &Line<'a>) -> Line<'a> {
    let mut tokens = line.start.clone();
    tokens.find(|token| matches!(token, Token::Word(_)));
    Line::survey(&mut tokens)
}

/// The error for the word that `tokens` has just read. In a packed row, it names the one character.
fn stray(word: &str, tokens: &Tokens<'_>) -> ReadError {
    let before = tokens.before(word);
    let is_packed = word.len() > 3 && !word.contains('.') && word.matches(['0', '1']).count() * 2 > word.len();
    match word.char_indices().find(|&(_, letter)| digit(letter).is_none()).filter(|_| is_packed) {
        Some((at, letter)) => Fault::stray(&format!("{before}{}", &word[..at]), &letter.to_string(), EXPECTED),
        None => Fault::stray(before, word, EXPECTED),
    }
    .on(tokens.line)
}

/// The error for a line that should have been a row.
fn stray_in(line: &Line<'_>) -> ReadError {
    let mut tokens = line.start.clone();
    while let Some(token) = tokens.next().filter(|&token| token != Token::LineEnd) {
        if let Token::Word(word) = token
            && cell(word).is_none()
        {
            return stray(word, &tokens);
        }
    }
    Fault::Malformed(format!("this line is not a row of cells: {EXPECTED}")).on(line.number)
}
