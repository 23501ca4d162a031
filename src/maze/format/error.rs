use std::io;

use super::{picture::PictureFault, text::MAX_ASIDE_BYTES};
use crate::{
    grid::Size,
    maze::MazeError,
    words::{counted, grouped},
};

/// Why a file or a text is not a maze. The message names the cause and, where there is one, the line.
#[derive(Debug, thiserror::Error)]
#[error("{}{fault}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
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
    #[error("it is neither text, nor a PNG, JPEG, GIF, BMP or SVG picture, nor an .xlsx or a micromouse .maz")]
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
    #[error("no cell of the workbook holds a value, and fill colours are not read. Type # in each wall")]
    NoValues,
    #[error("{cause}. Add the flags of the reading that is meant:{list}")]
    Unsure { cause: String, list: String },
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
        let start = String::from_iter(found.chars().take(20));
        let found = if found == " " { "the blank".to_owned() } else { format!("{start:?}") };
        Self::Stray { found, position, advice }.on(line)
    }
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether the file is sound, and the message lists the ways in which it can be read.
    pub fn is_question(&self) -> bool {
        matches!(self.fault, Fault::Unsure { .. })
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}
