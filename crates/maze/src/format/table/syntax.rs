//! The syntaxes in which a table may be typed: how each splits a text into rows, and a row into fields.

use std::{borrow::Cow, iter};

use itertools::Itertools;

use crate::format::text::{end, has_word, offset};

const QUOTES: [char; 2] = ['"', '\''];
const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const SEPARATORS: [char; 3] = ['\t', ';', ','];

pub(crate) type Fields<'a> = Box<dyn Iterator<Item = &'a str> + 'a>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// A row is an innermost list in brackets, on any number of lines.
    Lists,
    /// A row is a string in quotes, and each of its characters a cell.
    Strings,
    /// A row is a line of a spreadsheet, whose cells may be empty.
    Spreadsheet,
    /// A row is a line of cells with anything between them.
    Words,
    /// A row is a line, and each of its characters a cell.
    Characters,
}

/// Whether it is what programs, tables and spreadsheets put round a cell.
pub(super) fn is_filler(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, ',' | ';' | '|' | '&' | '\\' | '"' | '\'' | '[' | ']' | '{' | '}' | '(' | ')')
}

/// The symbol that a field stands for: itself, a digit for `1.0` or `True`, a space for nothing, or NUL if it is none.
pub(crate) fn symbol(field: &str) -> char {
    let mut letters = field.chars();
    let is_whole = |digit: char| field.contains(['.', '+']) && field.parse() == Ok(f64::from(digit as u8 - b'0'));
    match (letters.next(), letters.next()) {
        (only, None) => only.filter(|only| !only.is_whitespace()).unwrap_or(' '),
        (Some(digit @ '0'..='9'), _) if is_whole(digit) => digit,
        _ if field.eq_ignore_ascii_case("false") => '0',
        _ if field.eq_ignore_ascii_case("true") => '1',
        _ => '\0',
    }
}

impl Syntax {
    /// Of two that account for as much of a text, the earlier is likelier.
    pub const ALL: [Self; 5] = [Self::Lists, Self::Strings, Self::Spreadsheet, Self::Words, Self::Characters];

    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Strings | Self::Characters)
    }

    /// The text without its comments, in a syntax of programs. Lines keep their numbers. Among costs, `#` is a wall.
    pub fn prepare(self, text: &str, has_costs: bool) -> Cow<'_, str> {
        let is_bare_row = !text.trim().contains('\n') && !has_word(text);
        if !matches!(self, Self::Lists | Self::Words) || !text.contains(['#', '%', '/']) || is_bare_row {
            return text.into();
        }
        let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
        while let Some((before, from)) = rest.find(['#', '%', '/']).map(|at| rest.split_at(at)) {
            kept += before;
            let follows_end = kept.ends_with(|letter| "SsEeGg".contains(letter));
            let stands_apart = kept.ends_with([' ', '\t']) || (!follows_end && from[1..].starts_with([' ', '#', '%']));
            let length = match from.as_bytes() {
                [b'/', b'*', ..] => from.find("*/").map_or(from.len(), |end| end + 2),
                [b'/', b'/', ..] => from.find('\n').unwrap_or(from.len()),
                [b'#' | b'%', ..] if stands_apart && !has_costs => from.find('\n').unwrap_or(from.len()),
                _ => 0,
            };
            kept.extend(from[..length.max(1)].chars().filter(|&letter| length == 0 || letter == '\n'));
            rest = &from[length.max(1)..];
        }
        (kept + rest).into()
    }

    /// Every piece of the text that may be a row. A blank one is left out, and so parts no rows.
    pub fn pieces(self, text: &str) -> Fields<'_> {
        let is_filled = |piece: &&str| !piece.trim().is_empty();
        match self {
            Self::Lists => {
                let lists = text.split_inclusive(CLOSERS).filter_map(|part| part.rsplit_once(OPENERS));
                Box::new(lists.map(|(_, list)| list.trim_end_matches(CLOSERS)).filter(is_filled))
            }
            Self::Strings => {
                let lines = text.lines().filter(|line| line.matches(QUOTES).count() % 2 == 0);
                let strings = lines.flat_map(|line| line.split(QUOTES).skip(1).step_by(2));
                Box::new(strings.map(|one| one.trim_end_matches("\\n")).filter(|one| one.chars().nth(1).is_some()))
            }
            Self::Spreadsheet => Box::new(text.lines().filter(|line| line.contains(|letter| letter != ' '))),
            Self::Words => {
                let is_rule = |line: &str| line.contains("--") && !line.contains(char::is_alphanumeric);
                let rows = text.lines().filter(move |line| !is_rule(line)).flat_map(rows_on_line);
                Box::new(rows.filter(|row| !row.chars().all(|letter| is_filler(letter) || letter == '`')))
            }
            Self::Characters => Box::new(text.lines().map(outside_long_quotes).filter(is_filled)),
        }
    }

    /// Whether two rows of the text belong to one table.
    pub fn joins(self, text: &str, row: &str, next: &str) -> bool {
        let between = &text[end(text, row)..offset(text, next)];
        match self {
            // Rows may each be assigned to a name, but a new name after others begins something else.
            _ if between.ends_with('=') && !text[..offset(text, row)].ends_with('=') => false,
            Self::Lists => {
                let is_sibling = !between.contains(['=', ':', ';'])
                    && between.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() <= 2
                    && between.matches(CLOSERS).count() <= between.matches(OPENERS).count();
                is_sibling && (between.contains(',') || self.fields(row).nth(1).is_some())
            }
            Self::Strings => [0, between.matches('\n').count()].contains(&between.matches(['=', ':']).count()),
            Self::Words => !row.contains("]]"),
            Self::Spreadsheet | Self::Characters => true,
        }
    }

    pub fn fields(self, row: &str) -> Fields<'_> {
        match self {
            Self::Strings | Self::Characters => Box::new(row.matches(|_| true)),
            Self::Lists | Self::Words => Box::new(words(row)),
            Self::Spreadsheet => {
                let used = |row: &str| SEPARATORS.into_iter().find(|&separator| row.contains(separator));
                let fields = row.split(used(row.trim_matches(SEPARATORS)).or(used(row)).unwrap_or(','));
                Box::new(fields.map(|field| field.trim().trim_matches('"').trim()))
            }
        }
    }

    /// The fields after the first few. One that is left alone may be a whole row, such as `10S01`.
    pub fn cells(self, row: &str, skipped: usize) -> Fields<'_> {
        match self.fields(row).skip(skipped).exactly_one() {
            Ok(only) if is_packed(only) => Self::Characters.fields(only),
            _ => Box::new(self.fields(row).skip(skipped)),
        }
    }

    /// Whether a piece is meant as a row, which may yet have a slip in it. Its start is enough to tell.
    pub fn is_row(self, piece: &str, neighbours: [&str; 2]) -> bool {
        let start = &piece[..piece.floor_char_boundary(400)];
        if self.is_drawn() {
            let is_framed = start.trim_start().contains(|letter| is_filler(letter) && !matches!(letter, ' ' | '|'));
            // Letters are no word if they line up with mostly the same ones.
            let shares = |other: &str| 2 * start.matches(|one| other.contains(one)).count() >= start.len();
            let lines_up = |other: &str| other.len() == piece.len() && !piece.contains(' ') && shares(other);
            let is_word = has_word(start) && !neighbours.into_iter().any(lines_up);
            return !is_word && !is_framed && start.contains(|letter| !" `=".contains(letter));
        }
        // In a spreadsheet, `1 = wall` may be a note beyond the cells.
        let assigns = || self.fields(start).filter(|one| !one.is_empty()).take(2).any(|one| one.contains('='));
        if start.contains(if self == Self::Spreadsheet { &['[', '{'][..] } else { &['='] }) || assigns() {
            return false;
        }
        let is_cell = |field: &&str| symbol(field) != '\0' || is_packed(field);
        let fields: Vec<&str> = self.fields(start).filter(|field| !field.is_empty()).collect();
        let is_title = fields.iter().take(2).any(|field| !is_cell(field) && has_word(field) && !field.starts_with('#'));
        let cells = fields.iter().copied().filter(is_cell).count();
        !is_title && 2 * cells >= fields.len() && (self == Self::Spreadsheet || cells > 0)
    }
}

/// Whether a word may be a whole row with nothing between its cells, such as `10S01`.
fn is_packed(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
        && word.chars().all(|letter| letter.is_ascii_digit() || "SsEeGg".contains(letter))
}

/// What follows any label, in the rows that MATLAB's semicolons part. In `1,0;0,0` they could part cells too.
fn rows_on_line(line: &str) -> impl Iterator<Item = &str> {
    let rest = line.rsplit(['=', ':']).next().unwrap_or(line);
    // `start: 1, 1` is no row.
    let is_short = !rest.contains("[[") && words(rest).nth(2).is_none() && words(rest).all(|word| word.len() <= 2);
    let rest = if is_short { line } else { rest };
    let has_rows = rest.contains(OPENERS) || rest.contains(CLOSERS) || !rest.contains(',');
    let parts_cells = words(rest.split(';').next().unwrap_or(rest)).exactly_one().is_ok_and(|one| symbol(one) != '\0');
    rest.split(move |letter| letter == ';' && has_rows && !parts_cells)
}

/// The quotes of a string that spans lines may share a line with its first or last row.
fn outside_long_quotes(line: &str) -> &str {
    let inside = match line.split_once("\"\"\"").or(line.split_once("'''")) {
        Some((before, _)) if !before.contains(['=', '(']) && !before.trim().is_empty() => before,
        Some((_, after)) => after.trim_end_matches('\\'),
        None => line,
    };
    inside.trim_end_matches(SEPARATORS)
}

/// The words of a row. One symbol in quotes is a word whatever it is, and two commas have an empty one between them.
fn words(row: &str) -> impl Iterator<Item = &str> {
    let mut rest = row;
    iter::from_fn(move || {
        let (mut commas, is_first) = (0, offset(row, rest) == 0);
        loop {
            let first = rest.matches(|_| true).next()?;
            let quoted = first.starts_with(QUOTES).then(|| rest[1..].split_once(first)).flatten();
            if let Some((inner, after)) = quoted.filter(|(inner, _)| inner.chars().nth(1).is_none()) {
                rest = after;
                return Some(inner);
            }
            commas += usize::from(first == ",");
            // A semicolon that is left among commas is a slip.
            if !is_first && (commas == 2 || (first == ";" && row.contains(','))) && !rest.chars().all(is_filler) {
                let slip = &rest[..usize::from(commas < 2)];
                rest = &rest[slip.len()..];
                return Some(slip);
            }
            let (word, after) = rest.split_at(rest.find(is_filler).unwrap_or(rest.len()));
            rest = if word.is_empty() { &rest[first.len()..] } else { after };
            // `np.array(` and `vec![` only lead into their brackets.
            let leads_in = after.starts_with(OPENERS) && has_word(word);
            if !word.is_empty() && !leads_in {
                return Some(word);
            }
        }
    })
}
