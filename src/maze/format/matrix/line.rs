//! Tells a line of cells from a title, a header or a note.

use std::iter;

use super::tokens::{Token, Tokens, cell, is_failed_cell, is_packed_row};
use crate::{
    grid::Size,
    maze::format::{
        rows::MAX_SIDE,
        text::{MAX_ASIDE_BYTES, has_word, is_mostly_alike},
    },
};

/// What a line holds after its last label.
pub(super) struct Line<'a> {
    pub number: usize,
    /// Stands at the line's first token after the label.
    pub start: Tokens<'a>,
    /// Stands after the line.
    pub end: Tokens<'a>,
    is_labelled: bool,
    words: usize,
    cells: usize,
    /// Words that are no cells.
    strays: usize,
    /// Words that are mostly digits.
    numbers: usize,
    /// Words of two characters or more that are not.
    names: usize,
    /// Words such as `---`.
    rules: usize,
}

impl<'a> Line<'a> {
    /// Reads up to the end of the line, or until it is too long to be anything but a row, and is none.
    pub fn survey(tokens: &mut Tokens<'a>) -> Self {
        let (mut line, begin) = (Self::starting(tokens, false), tokens.clone());
        while let Some(token) = tokens.next() {
            match token {
                Token::LineEnd => break,
                Token::Label => line = Self::starting(tokens, true),
                Token::Word(word) => line.count(word),
                _ => {}
            }
            if tokens.bytes_since(&begin) > MAX_ASIDE_BYTES && !line.is_row() {
                break;
            }
        }
        Self { end: tokens.clone(), ..line }
    }

    fn starting(tokens: &Tokens<'a>, is_labelled: bool) -> Self {
        let (number, start, end) = (tokens.line, tokens.clone(), tokens.clone());
        Self { number, start, end, is_labelled, words: 0, cells: 0, strays: 0, numbers: 0, names: 0, rules: 0 }
    }

    fn count(&mut self, word: &str) {
        self.words += 1;
        if cell(word).is_some() {
            self.cells += 1;
            self.numbers += usize::from(!word.starts_with(char::is_alphabetic) || word.len() > 1);
            return;
        }
        // After a label, `2021` is a year.
        if is_packed_row(word) && !(self.is_labelled && word.contains(['2', '3'])) {
            self.cells += word.len();
        } else {
            self.strays += 1;
        }
        if word.bytes().filter(u8::is_ascii_digit).count() * 2 > word.len() {
            self.numbers += 1;
        } else if word.trim_matches(['-', '+', '_', '~', '*', '`']).is_empty() {
            self.rules += 1;
        } else if word.chars().nth(1).is_some() {
            self.names += 1;
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let tokens = self.start.clone();
        tokens.filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None }).take(self.words)
    }

    pub fn word_count(&self) -> usize {
        self.words
    }

    pub fn is_blank(&self) -> bool {
        self.words == self.rules
    }

    /// `start: 1,1` is not a row, and `maze = [1 0 1` is.
    pub fn is_row(&self) -> bool {
        self.strays == 0 && self.cells >= if self.is_labelled { 3 } else { 1 }
    }

    /// Whether a line that is not a row is most of the way to one.
    pub fn is_mostly_numbers(&self) -> bool {
        self.strays > 0 && self.numbers >= 2 && self.numbers * 2 > self.words
    }

    /// Whether a line that is not a row was meant as one, so that passing over it would lose a row.
    pub fn is_mistyped_row(&self, width: usize) -> bool {
        let is_trace = self.words().take(2).any(|word| matches!(word, "push" | "pop" | "visit" | "found"));
        let joined: String = self.words().take(4).collect();
        let is_size = self.words <= 3 && joined.contains(['x', 'X', '×']) && joined.parse::<Size>().is_ok();
        let is_date = self.words == 1 && joined.len() >= 8 && joined.matches(['/', '-', '.']).count() == 2;
        let like_cells = self.words().filter(|word| cell(word).is_some() || is_failed_cell(word)).count();
        // Column headings differ from each other, and a wall typed as `X X X` does not.
        let repeats = self.words > 1 && is_mostly_alike(self.words());
        let has_failed_cells = self.words == width && (like_cells * 2 > width || repeats);
        let fills_a_row = self.numbers >= 2 && self.numbers + 1 >= width && self.numbers > self.names;
        let is_packed =
            self.words == 1 && joined.chars().count() == width && !has_word(&joined.replace(['l', 'I', 'O', 'o'], "0"));
        let only_numbers = !self.is_labelled && self.names == 0 && self.numbers > 0;
        !is_trace && !is_size && (is_packed || !is_date && (only_numbers || fills_a_row || has_failed_cells))
    }

    /// The sides that this line gives, if it is a header such as `6 6` above the row `next`.
    pub fn size_above(&self, next: &Self) -> Option<Vec<usize>> {
        let side = |word: &str| word.parse().ok().filter(|&side| side > 1 && !word.starts_with('0'));
        let sides: Vec<usize> = self.words().take(3).map(side).collect::<Option<_>>()?;
        let is_like_next = self.is_row() && (self.words, self.cells) == (next.words, next.cells);
        (sides.len() <= 2 && next.is_row() && !is_like_next && sides.contains(&next.cells)).then_some(sides)
    }

    /// Whether this line and the next ones begin with their own numbers. They must reach 4, which is no cell.
    pub fn numbers_rows(&self) -> bool {
        let mut tokens = self.start.clone();
        let lines = iter::repeat_with(|| Self::survey(&mut tokens)).take(10).filter(|line| !line.is_blank());
        let number = |line: Self| {
            line.words().nth(1).filter(|word| cell(word).is_some() || is_packed_row(word))?;
            line.words().next()?.trim_end_matches('.').parse::<u8>().ok()
        };
        (2..=MAX_SIDE + 1).contains(&self.words)
            && matches!(lines.map_while(number).take(5).collect::<Vec<_>>()[..], [0, 1, 2, 3, 4] | [1, 2, 3, 4, ..])
    }

    /// Whether this line numbers the columns, as `0 1 2 3 4` does.
    pub fn numbers_columns(&self, below: &str) -> bool {
        let counts_from = |first| self.words().zip(first..).all(|(word, number)| word.parse::<usize>() == Ok(number));
        // A short count could also be a row with our marks in it, but then others have marks too.
        let leaves_corner_empty = self.start.rest().starts_with([',', ';', '\t']);
        self.words >= 3
            && (counts_from(0) || counts_from(1))
            && (!self.is_row() || leaves_corner_empty || !below.contains('2'))
    }
}
