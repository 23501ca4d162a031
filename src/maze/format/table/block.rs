//! The runs of rows in a text, without the headings and numbers round them.

use std::{collections::HashSet, ops::Range};

use super::cut::{Cut, Fields, is_filler, is_packed, symbol};
use crate::maze::format::{
    Fault, ReadError,
    sheet::MAX_SIDE,
    text::{MAX_ASIDE_BYTES, end, letters, offset, place},
};

/// So many rows and cells of each are enough to tell what a table is made of.
const GLANCE: usize = 64;
const MARKS: &str = "SsEeGg";

#[derive(Clone)]
pub(super) struct Block<'a> {
    pub cut: Cut,
    pub text: &'a str,
    /// There is at least one.
    pub rows: Vec<&'a str>,
    /// Whether each row begins with its number, and whether it ends with it.
    is_numbered: [bool; 2],
}

pub(super) fn weight(row: &str) -> usize {
    row.chars().filter(|&letter| !is_filler(letter)).count()
}

impl<'a> Block<'a> {
    /// Every run of rows as it stands, and the place of the largest among them.
    pub fn runs(cut: Cut, text: &'a str) -> Result<(Vec<Self>, usize), ReadError> {
        let (mut runs, mut best, mut most, mut sum, mut end_of_best) = (Vec::<Self>::new(), None, 0, 0, 0);
        let too_much =
            |end: usize| Fault::TooMuchText.on(place(text, &text[text.floor_char_boundary(end + MAX_ASIDE_BYTES)..]).0);
        // Rows may each be assigned to a name, but a new name after others begins something else.
        let is_named = |piece: &str| text[..offset(text, piece)].ends_with('=');
        let (mut pieces, mut last) = (cut.pieces(text).peekable(), None);
        while let Some(piece) = pieces.next() {
            let is_alike = |other: &&str| cut.is_drawn() && are_alike(piece, other);
            let is_row = cut.is_row(piece) || last.iter().chain(pieces.peek()).any(is_alike);
            let follows = |last: &str| {
                cut.joins(last, &text[end(text, last)..offset(text, piece)]) && (is_named(last) || !is_named(piece))
            };
            if !is_row || !last.is_some_and(follows) {
                if offset(text, piece) > end_of_best + MAX_ASIDE_BYTES {
                    return Err(too_much(end_of_best));
                }
                runs.extend(is_row.then(|| Self { cut, text, rows: Vec::new(), is_numbered: [false; 2] }));
                sum = 0;
            }
            last = is_row.then_some(piece);
            let Some((index, run)) = runs.iter_mut().enumerate().next_back().filter(|_| is_row) else { continue };
            run.rows.push(piece);
            sum += weight(piece);
            // One list alone may as well hold rows on lines of their own.
            if (sum > most || best == Some(index)) && (cut != Cut::Lists || run.rows.len() > 1) {
                (best, most, end_of_best) = (Some(index), sum, end(text, piece));
            }
            if run.rows.len() > 2 * MAX_SIDE {
                end_of_best = text.len();
                break;
            }
        }
        if text.len() > end_of_best + MAX_ASIDE_BYTES {
            return Err(too_much(end_of_best));
        }
        Ok((runs, best.ok_or(Fault::NoRows)?))
    }

    pub fn with_rows(&self, rows: &[&'a str]) -> Self {
        Self { rows: rows.to_vec(), ..*self }
    }

    /// From the start of its first row to the end of its last.
    pub fn span(&self) -> Range<usize> {
        offset(self.text, self.rows[0])..end(self.text, self.rows[self.rows.len() - 1])
    }

    /// A row's cells, without its number.
    pub fn cells(&self, row: &'a str) -> Fields<'a> {
        let fields = || self.cut.fields(row).skip(self.is_numbered[0].into());
        match fields().take(2).collect::<Vec<_>>()[..] {
            [only] if symbol(only).is_none() && is_packed(only) => Box::new(letters(only)),
            _ if self.is_numbered[1] => Box::new(fields().take(fields().count().saturating_sub(1))),
            _ => Box::new(fields()),
        }
    }

    /// Up to the last cell that is not blank.
    pub fn width(&self, row: &'a str) -> usize {
        self.cells(row)
            .zip(1..=MAX_SIDE + 1)
            .filter(|(cell, _)| !cell.trim().is_empty())
            .last()
            .map_or(0, |(_, width)| width)
    }

    fn symbols(&self, row: &'a str) -> HashSet<Option<char>> {
        self.cells(row).take(GLANCE).map(symbol).filter(|&symbol| symbol != Some(' ')).collect()
    }

    /// The commonest width among the first rows that have no slip, and their symbols.
    pub fn usual(&self) -> (usize, HashSet<Option<char>>) {
        let sound =
            self.rows.iter().take(GLANCE).filter(|row| !self.symbols(row).contains(&None) && !self.is_heading(row));
        let sound: Vec<(usize, &str)> = sound.map(|&row| (self.width(row), row)).collect();
        let cells_in_all = |width: usize| width * sound.iter().filter(|(other, _)| *other == width).count();
        let width = sound.iter().map(|&(width, _)| width).max_by_key(|&width| cells_in_all(width)).unwrap_or(0);
        let symbols = sound.iter().filter(|(other, _)| *other == width).flat_map(|(_, row)| self.symbols(row));
        (width, symbols.collect())
    }

    /// Whether a line has only such cells as the usual rows have. In a matrix, 0 goes with 1, and 2 with 3.
    pub fn is_cells(&self, line: &'a str, usual: &HashSet<Option<char>>) -> bool {
        let kin = |letter| ["01", "23"].into_iter().filter(move |pair| pair.contains(letter)).flat_map(str::chars);
        let is_usual = |letter| kin(letter).chain([letter]).any(|kin| usual.contains(&Some(kin)));
        self.symbols(line).into_iter().all(|symbol| symbol.is_some_and(is_usual))
    }

    /// Whether a row numbers or letters the columns. `0 1 2` may also be a row with our marks, but then others have some.
    pub fn is_heading(&self, row: &'a str) -> bool {
        let fields: Vec<&str> =
            self.cells(row).map(str::trim).filter(|field| !matches!(*field, "" | "|")).take(GLANCE).collect();
        let has_corners =
            fields.len() > 4 && fields[0] == fields[fields.len() - 1] && !fields[0].starts_with(char::is_numeric);
        let labels = &fields[usize::from(has_corners)..fields.len() - usize::from(has_corners)];
        let is_lettered =
            labels.len() > 2 && labels.iter().zip('A'..='Z').all(|(label, letter)| symbol(label) == Some(letter));
        let may_be_marks = || {
            self.rows
                .iter()
                .take(GLANCE)
                .any(|&other| other != row && self.cells(other).skip(1).any(|cell| cell == "2"))
        };
        // Four numbers are ends, unless they stand over four columns.
        let may_be_ends = || labels.len() == 4 && self.width(self.rows[self.rows.len() / 2]) > self.width(row) + 1;
        let is_counted = |last| (last > 3 || !may_be_marks()) && !may_be_ends();
        is_lettered || counts_up(labels.iter().copied()).is_some_and(is_counted)
    }

    /// Without the first and last rows that are none, and the numbers of the rows.
    pub fn trimmed(mut self, has_costs: bool) -> Self {
        let ((width, symbols), mut has_heading) = (self.usual(), false);
        let kin = if symbols.contains(&Some('0')) || symbols.contains(&Some('1')) { "01" } else { "#█" };
        for is_top in [true, false] {
            while self.rows.len() > 1 {
                let inwards = |steps: usize| if is_top { steps } else { self.rows.len() - 1 - steps };
                let (row, next) = (self.rows[inwards(0)], self.rows[inwards(1)]);
                let gap = |one: usize| self.lines_between(self.rows[inwards(one)], self.rows[inwards(one + 1)]);
                let (own, is_as_wide) = (self.symbols(row), self.width(row) == width);
                let is_known = |cell: &&str| {
                    symbol(cell).is_some_and(|letter| {
                        symbols.contains(&Some(letter)) || MARKS.contains(letter) || kin.contains(letter)
                    })
                };
                let cells = || self.cells(row).take(GLANCE).filter(|cell| !cell.trim().is_empty());
                let (known, all) = (cells().filter(is_known).count(), cells().count());
                // A row of a drawing may be short and have the only mark, so a few unknown cells count only among numbers.
                let is_foreign =
                    2 * known < all || (known < all && all <= 8 && cells().all(|cell| cell.parse::<u16>().is_ok()));
                let stands_apart = self.rows.len() > 2
                    && gap(0) > gap(1)
                    && own.is_disjoint(&self.symbols(next))
                    && !row.contains(|letter| MARKS.contains(letter));
                let is_heading = !has_costs && self.is_heading(row) && (is_top || has_heading || all > 4);
                if !(own.is_empty() || is_heading || stands_apart || (!is_as_wide && is_foreign)) {
                    break;
                }
                has_heading |= is_heading;
                self.rows.remove(inwards(0));
            }
        }
        let counts = |pick: &dyn Fn(Fields<'a>) -> Option<&'a str>| {
            let labels = self
                .rows
                .iter()
                .take(GLANCE)
                .map(|row| pick(self.cut.fields(row)).unwrap_or_default().trim_end_matches('.'));
            !has_costs
                && !self.cut.is_drawn()
                && width > 1
                && counts_up(labels).is_some_and(|last| last > 3 || has_heading)
        };
        let left = counts(&|mut fields| fields.next());
        self.is_numbered = [left, left && counts(&|fields| fields.skip(2).last())];
        self
    }

    pub fn lines_between(&self, one: &str, other: &str) -> usize {
        let [one, other] = [one, other].map(|row| offset(self.text, row));
        self.text[one.min(other)..one.max(other)].matches('\n').count()
    }

    /// How much of the text it accounts for. Any title is a row of letters, so those count only if they fit.
    pub fn weight(&self) -> usize {
        let fits = |&(index, row): &(usize, &&'a str)| {
            let inner = if index == 0 { 1 } else { index - 1 };
            let is_inner = self.cut != Cut::Letters || (1..self.rows.len() - 1).contains(&index);
            row.contains(|letter| !"-=~|:+ ".contains(letter))
                && (is_inner || self.width(row) == self.width(self.rows[inner]))
        };
        if self.rows.len() < 2 {
            1
        } else {
            2 + self.rows.iter().enumerate().filter(fits).map(|(_, row)| weight(row)).sum::<usize>()
        }
    }
}

/// The last of three or more labels that count up from 0 or 1. Single digits may start again after 9.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let numbers: Vec<usize> = labels.map(|label| label.parse().ok()).collect::<Option<_>>()?;
    let first = *numbers.first().filter(|&&first| first <= 1 && numbers.len() > 2)?;
    numbers
        .iter()
        .zip(first..)
        .all(|(&label, number)| label == number || label == number % 10)
        .then_some(first + numbers.len() - 1)
}

/// Whether a line that would pass for a word is as long as the one beside it, and mostly of its letters.
fn are_alike(line: &str, other: &str) -> bool {
    let shared = line.chars().take(GLANCE).filter(|&letter| other.contains(letter));
    line.len() == other.len() && line.chars().all(char::is_alphanumeric) && 2 * shared.count() >= line.len().min(GLANCE)
}
