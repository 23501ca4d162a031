use std::{fmt, io};

use super::{picture::PictureFault, text::MAX_ASIDE_BYTES};
use crate::{
    grid::Size,
    maze::MazeError,
    words::{counted, grouped},
};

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
    #[error("it is neither text, nor a PNG, JPEG, GIF, BMP or SVG picture, nor a micromouse .maz")]
    NotText,
    #[error("it holds no maze: expected rows of cells, a drawing of rooms and walls, or a Moving AI map")]
    NoRows,
    #[error("over {} MB of text up to here is no part of a maze", MAX_ASIDE_BYTES >> 20)]
    TooMuchText,
    #[error("it is over {} MB; a maze is at most {max}x{max}", super::MAX_BYTES >> 20, max = Size::MAX_SIDE)]
    TooManyBytes,
    #[error("{0}, but a maze is at most {max}x{max}", max = Size::MAX_SIDE)]
    TooLarge(String),
    #[error("this row has {}, but the row on line {other_line} has {}", counted(*cells, "cell"), grouped(*expected as u64))]
    Ragged { cells: usize, expected: usize, other_line: usize },
    #[error("{found} at character {position} is not a cell: {advice}")]
    Stray { found: String, position: usize, advice: String },
    #[error(
        "it is not clear whether the {0} cells are walls, passages or ends. List the colours that are walls, as in \
         --wall dark, --wall light or --wall dark,red, and name any ends with --entrance and --exit"
    )]
    UnknownColour(String),
    #[error("a second entrance{0}. Choose one with --start, or name another mark with --entrance")]
    SecondEntrance(String),
    #[error("it is not UTF-8 text; save it as UTF-8")]
    NotUtf8,
    #[error("{0}")]
    Malformed(String),
    #[error("{0}")]
    Picture(PictureFault),
    #[error("{0}")]
    Ends(MazeError),
}

impl Fault {
    pub fn on(self, line: usize) -> ReadError {
        ReadError { line: Some(line), fault: self }
    }

    pub fn stray(found: &str, (line, position): (usize, usize), advice: String) -> ReadError {
        let found = if found == " " {
            "the blank".to_owned()
        } else {
            format!("{:?}", String::from_iter(found.chars().take(20)))
        };
        Self::Stray { found, position, advice }.on(line)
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
