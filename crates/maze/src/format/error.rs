use std::fmt::Display;

use tailchaser_grid::Size;

/// Why a file or a text is not a maze. The message names the cause and, where there is one, the line.
#[derive(Debug, thiserror::Error)]
#[error("{}", line.map_or(cause.clone(), |line| tr!("line {line}: {cause}")))]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
    is_question: bool,
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether the file is sound, and the message lists the ways in which it can be read.
    pub fn is_question(&self) -> bool {
        self.is_question
    }

    pub(super) fn on(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

pub(super) fn fault(cause: impl Display) -> ReadError {
    ReadError { line: None, cause: cause.to_string(), is_question: false }
}

pub(super) fn question(cause: &str, list: &str) -> ReadError {
    ReadError { is_question: true, ..fault(tr!("{cause}. Add the flags of the reading that is meant:{list}")) }
}

pub(super) fn too_large(what: String) -> ReadError {
    fault(tr!("{what}, but a maze is at most {max}x{max}", max = Size::MAX_SIDE))
}

pub(super) fn no_maze() -> ReadError {
    fault(tr!("it holds no maze: expected rows of cells, a drawing of rooms and walls, or a Moving AI map"))
}

pub(super) fn not_a_cell(found: &str, (line, position): (usize, usize), advice: &str) -> ReadError {
    let start = String::from_iter(found.chars().take(20));
    let found = if found == " " { tr!("the blank").to_owned() } else { format!("{start:?}") };
    fault(tr!("{found} at character {position} is not a cell: {advice}")).on(line)
}
