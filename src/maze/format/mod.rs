//! Maze files. What a file holds is told from its contents; what to write, from its name.

mod costs;
mod drawn;
mod error;
mod matrix;
mod micromouse;
mod moving_ai;
mod picture;
mod rows;
mod text;
mod write;

use std::{fs::File, io::Read, num::NonZeroU16, path::Path, str::FromStr};

use error::Fault;
pub use error::ReadError;
pub(crate) use picture::ILLUSTRATION_KEYWORD;
pub(super) use write::write_rows;
pub use write::{Format, LostEnds, SaveError};

use super::Maze;
use crate::{
    files,
    grid::{Cell, Grid},
};

/// Room for the largest maze with a comma and a space after each cell.
pub(crate) const MAX_BYTES: u64 = 256 << 20;
/// A binary file shows itself this early, which saves decoding all of it.
const SNIFFED_BYTES: usize = 8 << 10;

/// What to use in place of what a file says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The entrance.
    pub entrance: Option<Cell>,
    /// The exits, if there are any here.
    pub exits: Vec<Cell>,
    /// The side of a cell in a PNG.
    pub cell_pixels: Option<NonZeroU16>,
    /// Whether each digit of a text is the cost of entering its cell, with `#` or 0 for a wall.
    pub costs: bool,
}

/// What a file holds: walls, and whichever ends it marks.
struct Draft {
    grid: Grid,
    entrance: Option<Cell>,
    exits: Vec<Cell>,
    /// In reading order, up to the last cell that has one.
    costs: Vec<u8>,
}

impl Draft {
    fn into_maze(self, options: &ReadOptions) -> Result<Maze, ReadError> {
        let exits = if options.exits.is_empty() { self.exits } else { options.exits.clone() };
        let mut maze =
            Maze::with_usual_ends(self.grid, options.entrance.or(self.entrance), exits).map_err(Fault::Ends)?;
        maze.size().cells().zip(self.costs).for_each(|(cell, cost)| maze.set_cost(cell, cost));
        Ok(maze)
    }
}

impl Maze {
    /// Reads a maze file: a 0/1 matrix, drawn text, a Moving AI map, micromouse text or a PNG.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::read(File::open(path).map_err(Fault::Io)?, options)
    }

    /// Like [`open`](Self::open), from a stream or from bytes. For text, use [`parse`](str::parse).
    pub fn read(source: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = files::read_at_most(source, MAX_BYTES).map_err(Fault::Io)?.ok_or(Fault::TooManyBytes)?;
        let draft = if bytes.starts_with(picture::SIGNATURE) {
            picture::read(&bytes, options.cell_pixels)?
        } else if files::text(&bytes[..bytes.len().min(SNIFFED_BYTES)]).contains('\0') {
            return Err(Fault::NotText.into());
        } else {
            read_text(&files::text(&bytes), options)?
        };
        draft.into_maze(options)
    }
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    if text.contains('\0') {
        return Err(Fault::NotText.into());
    }
    let text = &*text::unified(text);
    if text.trim().is_empty() {
        Err(Fault::Empty.into())
    } else if moving_ai::is_in(text) {
        moving_ai::read(text)
    } else if options.costs || costs::header(text).is_some() {
        costs::read(text)
    } else if micromouse::is_in(text) {
        micromouse::read(text)
    } else if drawn::is_in(text) {
        drawn::read(text)
    } else if drawn::is_sheet_of_ones(text) {
        drawn::read(&text.replace('1', "#"))
    } else {
        matrix::read(text)
    }
}
