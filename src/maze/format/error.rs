use std::{fmt, io};

use super::text::MAX_ASIDE_BYTES;
use crate::{grid::Size, maze::MazeError};

/// Why a file or a text is not a maze. The message names the cause and, where there is one, the line.
#[derive(Debug)]
pub struct ReadError {
    line: Option<usize>,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it is neither text nor a PNG picture")]
    NotText,
    #[error("it holds no maze: expected rows of 0 and 1, a drawing with #, a Moving AI map or micromouse text")]
    NoRows,
    #[error("over {} MB of text up to here is no part of a maze", MAX_ASIDE_BYTES >> 20)]
    TooMuchText,
    #[error("it is over {} MB; a maze is at most {max}x{max}", super::MAX_BYTES >> 20, max = Size::MAX_SIDE)]
    TooManyBytes,
    #[error("{0}, but a maze is at most {max}x{max}", max = Size::MAX_SIDE)]
    TooLarge(String),
    #[error("this row has {}, but the row on line {other_line} has {expected}", counted(*cells, "cell"))]
    Ragged { cells: usize, expected: usize, other_line: usize },
    #[error("{found:?} at character {position} is not a cell: {expected}{}", hint_at_costs(found, expected))]
    Stray { found: String, position: usize, expected: &'static str },
    #[error("a second entrance S; the first is on line {0}")]
    SecondEntrance(usize),
    #[error("{0}")]
    Malformed(String),
    #[error("the PNG is damaged: {0}")]
    Png(png::DecodingError),
    #[error(
        "it is an illustration that Tailchaser exported, not a maze file: open the file that it was made from. \
         A PNG from `maze generate` or the editor does open as a maze"
    )]
    Illustration,
    #[error(
        "the picture has soft edges or shading, so its cells cannot be told: a maze has flat dark and light squares. \
         If this is one, give the side of a cell with --cell-pixels"
    )]
    Shaded,
    #[error("{0}")]
    Ends(MazeError),
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn hint_at_costs(found: &str, expected: &str) -> String {
    let may_be_cost = matches!(found.as_bytes(), [b'1'..=b'9']) && !expected.contains("costs");
    let hint = || format!(". If digits are costs, give --costs, or begin with the line `{}`", super::costs::HEADER);
    may_be_cost.then(hint).unwrap_or_default()
}

impl Fault {
    pub fn on(self, line: usize) -> ReadError {
        ReadError { line: Some(line), fault: self }
    }

    /// A fault for `found`, which comes after `before` on its line.
    pub fn stray(before: &str, found: &str, expected: &'static str) -> Self {
        Self::Stray { found: found.chars().take(20).collect(), position: before.chars().count() + 1, expected }
    }
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.fault),
            None => self.fault.fmt(formatter),
        }
    }
}

impl std::error::Error for ReadError {}
