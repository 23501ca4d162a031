//! Maze files. What a file holds is told from its contents; what to write, from its name.

mod costs;
#[cfg(feature = "gui")]
mod editing;
mod error;
mod legend;
mod lines;
mod micromouse;
mod moving_ai;
mod picture;
mod reading;
mod shades;
mod sheet;
mod table;
mod text;
mod write;

use std::{fs::File, io::Read, num::NonZeroU16, path::Path, str::FromStr};

use error::Fault;
pub use error::ReadError;
pub(crate) use picture::ILLUSTRATION_KEYWORD;
pub use reading::Reading;
pub(crate) use sheet::{Role, Sheet};
pub(super) use write::write_rows;
pub use write::{Format, Loss, SaveError};

use super::{Maze, Moves};
use crate::{files, grid::Cell};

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
    /// The side of a cell in a picture.
    pub cell_pixels: Option<NonZeroU16>,
    /// Whether each digit of a text is the cost of entering its cell, with `#` or 0 for a wall.
    pub costs: bool,
    /// The symbols that are walls; every other one that is not an end is then a passage. A text's symbols are its
    /// characters, and a picture's are colours with commas between, such as `dark,red`.
    pub wall: Option<String>,
    /// The symbol that marks the entrance.
    pub entrance_mark: Option<String>,
    /// The symbols that mark exits.
    pub exit_marks: Option<String>,
    /// Those with which a [`Reading`] looks for a path, to tell whether it is in doubt.
    pub moves: Moves,
}

impl Maze {
    /// Reads a maze file: a matrix, a drawing, a Moving AI map, a micromouse file or a picture.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::read(File::open(path).map_err(Fault::Io)?, options)
    }

    /// Like [`open`](Self::open), from a stream or from bytes. For text, use [`parse`](str::parse).
    pub fn read(source: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        Sheet::read(source, options)?.maze(options)
    }
}

impl Reading {
    /// As [`Maze::read`], which does not say how it read the maze or what is doubtful.
    pub fn of(source: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        Sheet::read(source, options)?.reading(options)
    }
}

impl Sheet {
    pub(crate) fn read(source: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = files::read_at_most(source, MAX_BYTES).map_err(Fault::Io)?.ok_or(Fault::TooManyBytes)?;
        let mut sheet = if let Some(sheet) = micromouse::read_bits(&bytes) {
            sheet
        } else if picture::is_in(&bytes) {
            picture::read(&bytes, options.cell_pixels).map_err(Fault::Picture)?.into()
        } else if files::text(&bytes[..bytes.len().min(SNIFFED_BYTES)]).contains('\0') {
            return Err(Fault::NotText.into());
        } else {
            return read_text(&files::text(&bytes), options);
        };
        sheet.assign_named(options);
        Ok(sheet)
    }
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Sheet, ReadError> {
    if text.contains('\0') {
        return Err(Fault::NotText.into());
    }
    let text = &*text::unified(text);
    let mut sheet = if text.trim().is_empty() {
        return Err(Fault::Empty.into());
    } else if moving_ai::is_in(text) {
        moving_ai::read(text)?
    } else if let Some(drawing) = lines::find(text) {
        lines::read(text, drawing)?
    } else if let Some(sheet) = micromouse::read_numbers(text).filter(|_| !options.costs) {
        sheet
    } else {
        // A title in another encoding does no harm, but what stands between cells does.
        let undecoded = text::filled_lines(text)
            .filter(|line| line.contains('\u{fffd}'))
            .find(|line| line.contains(['0', '1', '#']));
        let sheet = table::read(text, options);
        let is_whole = sheet.as_ref().is_ok_and(|sheet| sheet.check(options).is_ok());
        return undecoded.filter(|_| !is_whole).map_or(sheet, |line| Err(Fault::NotUtf8.on(text::place(text, line).0)));
    };
    sheet.assign_named(options);
    Ok(sheet)
}
