//! The largest run of rows in a text, without the headings and numbers round it.

use std::collections::HashSet;

use super::cut::{Cut, Fields, is_filler, is_packed, symbol};
use crate::maze::format::{
    Fault, ReadError,
    sheet::MAX_SIDE,
    text::{MAX_ASIDE_BYTES, letters, numbers, offset, place},
};

/// So many rows and cells of each are enough to tell what a table is made of.
const GLANCE: usize = 64;
const MARKS: &str = "SsEeGg";

pub(super) struct Block<'a> {
    pub cut: Cut,
    pub text: &'a str,
    pub rows: Vec<&'a str>,
    /// Every other piece that is not a heading, in order, with whether it is a row.
    pub others: Vec<(&'a str, bool)>,
    /// Whether each row begins with its number, and whether it ends with it.
    pub is_numbered: [bool; 2],
}

pub(super) fn weight(row: &str) -> usize {
    row.chars().filter(|&letter| !is_filler(letter)).count()
}

impl<'a> Block<'a> {
    pub fn find(cut: Cut, text: &'a str, has_costs: bool) -> Result<Self, ReadError> {
        let (mut pieces, mut start, mut best, mut sum, mut end_of_best) = (Vec::new(), 0, (0, 0..0), 0, 0);
        let too_much =
            |end: usize| Fault::TooMuchText.on(place(text, &text[text.floor_char_boundary(end + MAX_ASIDE_BYTES)..]).0);
        for piece in cut.pieces(text) {
            let follows = |&(last, was_row): &(&str, bool)| {
                was_row && cut.joins(last, &text[offset(text, last) + last.len()..offset(text, piece)])
            };
            let is_row = cut.is_row(piece);
            // Rows may each be assigned to a name, but a new name after others begins something else.
            let is_named = |piece: &str| text[..offset(text, piece)].ends_with('=');
            let follows = |last: &(&str, bool)| follows(last) && (is_named(last.0) || !is_named(piece));
            if !is_row || !pieces.last().is_some_and(follows) {
                (start, sum) = (pieces.len(), 0);
                if offset(text, piece) > end_of_best + MAX_ASIDE_BYTES {
                    return Err(too_much(end_of_best));
                }
            }
            pieces.push((piece, is_row));
            sum += if is_row { weight(piece) } else { 0 };
            // One list alone may as well hold rows on lines of their own.
            if is_row
                && sum >= best.0
                && sum > 0
                && (cut != Cut::Lists || pieces.len() > start + 1)
                && (sum > best.0 || best.1.start == start)
            {
                (best, end_of_best) = ((sum, start..pieces.len()), offset(text, piece) + piece.len());
            }
            if pieces.len() > start + 2 * MAX_SIDE {
                end_of_best = text.len();
                break;
            }
        }
        if text.len() > end_of_best + MAX_ASIDE_BYTES {
            return Err(too_much(end_of_best));
        }
        let rows = pieces.drain(best.1).map(|(row, _)| row).collect();
        let mut block = Self { cut, text, rows, others: pieces, is_numbered: [false; 2] };
        block.take_stacked_size();
        block.trim(has_costs)?;
        block.others.sort_by_key(|&(piece, _)| offset(text, piece));
        if block.rows.is_empty() { Err(Fault::NoRows.into()) } else { Ok(block) }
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

    /// The width that a size above this first row would give: spaces between its cells do not count.
    fn stated_width(&self, row: &'a str) -> usize {
        self.cells(row).filter(|cell| *cell != " ").count()
    }

    fn symbols(&self, row: &'a str) -> HashSet<Option<char>> {
        self.cells(row).take(GLANCE).map(symbol).filter(|&symbol| symbol != Some(' ')).collect()
    }

    /// The commonest width among the first rows that have no slip, and their symbols.
    fn usual(&self) -> (usize, HashSet<Option<char>>) {
        let sound =
            self.rows.iter().take(GLANCE).filter(|row| !self.symbols(row).contains(&None) && !self.is_heading(row));
        let sound: Vec<(usize, &str)> = sound.map(|&row| (self.width(row), row)).collect();
        let cells_in_all = |width: usize| width * sound.iter().filter(|(other, _)| *other == width).count();
        let width = sound.iter().map(|&(width, _)| width).max_by_key(|&width| cells_in_all(width)).unwrap_or(0);
        let symbols = sound.iter().filter(|(other, _)| *other == width).flat_map(|(_, row)| self.symbols(row));
        (width, symbols.collect())
    }

    /// Whether a row numbers or letters the columns. `0 1 2` may also be a row with our marks, but then others have some.
    fn is_heading(&self, row: &'a str) -> bool {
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
        is_lettered || counts_up(labels.iter().copied()).is_some_and(|last| last > 3 || !may_be_marks())
    }

    /// Takes off a size that has a line for each side, if it fits: `10` above `10` would pass for two rows.
    fn take_stacked_size(&mut self) {
        let [upper, lower, first, ..] = self.rows[..] else { return };
        let Some(both) = self.text.get(offset(self.text, upper)..offset(self.text, lower) + lower.len()) else {
            return;
        };
        let Some(sides) = stated_size(both).filter(|_| numbers(both).count() == 2) else { return };
        let width = self.stated_width(first);
        let height = self.rows[2..].iter().take_while(|row| self.width(row) == self.width(first)).count();
        if [[width, height], [height, width]].contains(&sides) {
            self.rows.drain(..2);
            self.others.push((both, false));
        }
    }

    /// Takes off the first and last rows that are none, and the numbers of the rows.
    fn trim(&mut self, has_costs: bool) -> Result<(), ReadError> {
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
                let is_heading = !has_costs && self.is_heading(row) && (is_top || has_heading || self.width(row) > 4);
                let states = |sides: [usize; 2]| sides.contains(&self.stated_width(next));
                let is_size =
                    is_top && (!is_as_wide || known < all || row.contains('x')) && stated_size(row).is_some_and(states);
                if !(own.is_empty() || is_heading || is_size || stands_apart || (!is_as_wide && is_foreign)) {
                    break;
                }
                has_heading |= is_heading;
                self.others.extend((!is_heading).then_some((row, false)));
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
        Ok(())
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

/// The sides that a line such as `6 6`, `6x6` or `6` gives.
pub(super) fn stated_size(line: &str) -> Option<[usize; 2]> {
    let sides: Vec<usize> = numbers(line).take(3).collect();
    let is_bare = line.chars().all(|letter| letter.is_ascii_digit() || " \t\n,;xX×".contains(letter))
        && !line.trim().starts_with('0');
    (is_bare && sides.len() <= 2 && sides.iter().all(|&side| side > 1)).then_some([*sides.first()?, *sides.last()?])
}
