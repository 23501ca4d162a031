//! A text in pieces, the runs of rows among them, and the titles and headings at a run's top and bottom.

use std::ops::Range;

use itertools::Itertools;

use super::syntax::{Syntax, is_filler, symbol};
use crate::format::text::{MAX_SKIPPED_BYTES, end, is_numbers, malformed, offset};
use crate::format::{MAX_SIDE, ReadError, no_maze};

/// So many rows are enough to tell what a table is made of.
const SAMPLE_ROWS: usize = 64;

pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub line: usize,
    /// A symbol for each cell.
    pub cells: String,
    /// Up to the last cell that is not blank.
    pub width: usize,
    /// If it is a row, the index of the first in its run.
    pub run: Option<usize>,
}

pub(super) struct Table<'a> {
    pub syntax: Syntax,
    pub text: &'a str,
    pub has_costs: bool,
    pub pieces: Vec<Piece<'a>>,
    pub largest: Range<usize>,
}

pub(super) fn weight(text: &str) -> usize {
    text.chars().filter(|&letter| !is_filler(letter)).count()
}

impl Piece<'_> {
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = char> + Clone {
        self.cells.chars().filter(|&cell| cell != ' ')
    }

    /// Whether it is a few numbers with nothing else.
    pub fn is_numbers(&self) -> bool {
        is_numbers(self.text) && self.text.chars().all(|one| one.is_ascii_digit() || one == 'x' || is_filler(one))
    }
}

impl<'a> Table<'a> {
    pub fn new(syntax: Syntax, text: &'a str, has_costs: bool) -> Result<Self, ReadError> {
        let (mut pieces, mut largest, mut most, mut sum) = (Vec::<Piece>::new(), 0..0, 0, 0);
        let (mut rest, mut limit) = (syntax.pieces(text).peekable(), MAX_SKIPPED_BYTES);
        while let Some(piece) = rest.next() {
            let (last, line, run) = pieces.last().map_or((&text[..0], 1, None), |one| (one.text, one.line, one.run));
            let is_row = syntax.is_row(piece, [last, rest.peek().unwrap_or(&"")]);
            let run = is_row.then(|| run.filter(|_| syntax.joins(text, last, piece)).unwrap_or(pieces.len()));
            let length = pieces.len() - run.unwrap_or(pieces.len());
            if length > 2 * MAX_SIDE || (length == 0 && offset(text, piece) > limit) {
                break;
            }
            let line = line + text[offset(text, last)..offset(text, piece)].matches('\n').count();
            let cells = String::from_iter(syntax.cells(piece, 0).take(4 * MAX_SIDE).map(symbol));
            pieces.push(Piece { text: piece, line, width: cells.trim_end().chars().count(), cells, run });
            sum = weight(piece) + if length > 0 { sum } else { 0 };
            // One list alone may as well hold rows on lines of their own.
            let grows = |&start: &usize| sum > most || (most > 0 && start == largest.start);
            if let Some(start) = run.filter(grows).filter(|_| syntax != Syntax::Lists || length > 0) {
                (largest, most, limit) = (start..pieces.len(), sum, end(text, piece) + MAX_SKIPPED_BYTES);
            }
        }
        if text.len() > limit && largest.len() <= MAX_SIDE {
            let cause =
                tr!("over {megabytes} MB of text up to here is no part of a maze", megabytes = MAX_SKIPPED_BYTES >> 20);
            return malformed(text, &text[text.floor_char_boundary(limit)..], cause);
        }
        if largest.is_empty() { Err(no_maze()) } else { Ok(Self { syntax, text, has_costs, pieces, largest }) }
    }

    /// The commonest width among the first rows that have no slip, and their symbols. Each comes with its family.
    pub fn usual(&self, rows: &Range<usize>) -> (usize, String) {
        let is_sound = |row: &&Piece| !row.cells.contains('\0') && !self.is_heading(row.text, rows);
        let sound = self.pieces[rows.clone()].iter().take(SAMPLE_ROWS).filter(is_sound).collect_vec();
        let cells_in_all = |&width: &usize| width * sound.iter().filter(|row| row.width == width).count();
        let width = sound.iter().map(|row| row.width).max_by_key(cells_in_all).unwrap_or(0);
        let symbols = sound.iter().filter(|row| row.width == width).flat_map(|row| row.filled().take(SAMPLE_ROWS));
        let families = if self.has_costs { &["0123456789"][..] } else { &["01", "0123", "#█"] };
        let kin = |symbol| families.iter().copied().find(|family| family.contains(symbol)).unwrap_or_default();
        (width, symbols.flat_map(|symbol| kin(symbol).chars().chain([symbol])).unique().collect())
    }

    /// Whether a line numbers or letters the columns of these rows.
    pub fn is_heading(&self, line: &str, rows: &Range<usize>) -> bool {
        let fields = self.syntax.cells(line, 0).filter(|field| !matches!(*field, "" | " " | "|"));
        let (fields, rows) = (fields.take(SAMPLE_ROWS).collect_vec(), &self.pieces[rows.clone()]);
        let labels = match fields[..] {
            [corner, ref labels @ .., last] if corner == last && !corner.starts_with(char::is_numeric) => labels,
            ref labels => labels,
        };
        let is_lettered = labels.len() > 2 && labels.iter().zip('A'..='Z').all(|(label, one)| symbol(label) == one);
        // `0 1 2` may be a row with our marks, and `1 2 3 4` the ends of a wider maze.
        let may_be_marks = || rows.iter().any(|row| row.text != line && row.filled().skip(1).contains(&'2'));
        let is_below = offset(self.text, line) >= offset(self.text, rows[rows.len() - 1].text);
        let may_be_ends =
            labels.len() <= 4 && (is_below || rows[rows.len() / 2].width > self.syntax.cells(line, 0).count() + 1);
        let is_counted = counts_up(labels.iter().copied()).is_some_and(|last| last > 3 || !may_be_marks());
        !self.has_costs && (is_lettered || (is_counted && !may_be_ends))
    }

    /// A run without the first and last pieces that are no rows.
    pub fn trimmed(&self, run: &Range<usize>) -> Range<usize> {
        let ((width, symbols), mut rows) = (self.usual(run), run.clone());
        let is_mark = |cell: char| "SsEeGg".contains(cell);
        let is_aside = |[outer, next, third]: [usize; 3]| {
            let (row, next) = (&self.pieces[outer], &self.pieces[next]);
            let all = row.filled().count();
            let known = row.filled().filter(|&cell| symbols.contains(cell) || is_mark(cell)).count();
            // A row of a drawing may be short and have the only mark, so a few unknown cells count only among numbers.
            let is_foreign = row.width != width && (2 * known < all || (known < all && row.is_numbers()));
            let stands_apart = row.line.abs_diff(next.line) > next.line.abs_diff(self.pieces[third].line)
                && !row.filled().any(|cell| next.cells.contains(cell) || is_mark(cell));
            all == 0 || is_foreign || (stands_apart && third != outer) || self.is_heading(row.text, run)
        };
        while rows.len() > 1 && is_aside([0, 1, 2].map(|steps| rows.start + steps % rows.len())) {
            rows.start += 1;
        }
        while rows.len() > 1 && is_aside([0, 1, 2].map(|steps| rows.end - 1 - steps % rows.len())) {
            rows.end -= 1;
        }
        rows
    }

    /// Whether each row begins with its number, and whether it ends with it.
    pub fn numbering(&self, rows: &Range<usize>) -> [bool; 2] {
        let has_heading = self.pieces[..rows.start].last().is_some_and(|piece| self.is_heading(piece.text, rows));
        let counts = |pick: &dyn Fn(&'a str) -> Option<&'a str>| {
            let labels = self.pieces[rows.clone()].iter().map(|row| pick(row.text).unwrap_or_default());
            counts_up(labels.take(SAMPLE_ROWS)).is_some_and(|last| last > 3 || has_heading)
        };
        let left = !self.has_costs
            && !self.syntax.is_drawn()
            && counts(&|row| Some(self.syntax.fields(row).next_tuple::<(_, _)>()?.0));
        [left, left && counts(&|row| self.syntax.fields(row).skip(2).last())]
    }

    /// How much of the text its largest run accounts for. Any title is a row of letters, so those count if they fit.
    pub fn weight(&self) -> usize {
        let rows @ [_, second, ..] = &self.pieces[self.trimmed(&self.largest)] else { return 1 };
        let fits = |&(index, row): &(usize, &Piece)| {
            let is_inner = self.syntax != Syntax::Characters || (1..rows.len() - 1).contains(&index);
            let inner = if index == 0 { second } else { &rows[index - 1] };
            let is_alike = row.width == inner.width || row.filled().all(|cell| inner.cells.contains(cell));
            row.text.contains(|letter| !"-=~|:+ ".contains(letter)) && (is_inner || is_alike)
        };
        2 + rows.iter().enumerate().filter(fits).map(|(_, row)| weight(row.text)).sum::<usize>()
    }
}

/// The last of three or more labels that count up from 0 or 1. Single digits may start again after 9.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let numbers: Vec<usize> = labels.map(|label| label.trim_end_matches('.').parse().ok()).collect::<Option<_>>()?;
    let first = *numbers.first().filter(|&&first| first <= 1 && numbers.len() > 2)?;
    let is_in_turn = numbers.iter().zip(first..).all(|(&label, number)| label == number || label == number % 10);
    is_in_turn.then_some(first + numbers.len() - 1)
}
