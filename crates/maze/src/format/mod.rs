//! Maze files. What a file holds is told from its contents; what to write, from its name.

mod error;
mod legend;
mod line_drawing;
mod moving_ai;
mod parsed_maze;
mod picture;
mod readings;
mod surroundings;
mod symbol_grid;
mod table;
mod text;
mod wall_lists;
mod workbook;
mod write;

use std::fs::File;
use std::io::Read;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::Path;
use std::str::FromStr;

pub use error::ReadError;
use error::{fault, no_maze, not_a_cell, question, too_large};
pub use parsed_maze::ParsedMaze;
pub use picture::ILLUSTRATION_KEYWORD;
pub use readings::ReadPurpose;
pub use symbol_grid::{Role, Symbol, SymbolGrid};
pub(super) use write::write_rows;
pub use write::{Format, Loss, SaveError};

use tailchaser_common::files;
use tailchaser_grid::Cell;

use super::{Maze, Moves};

/// Room for the largest maze with a comma and a space after each cell.
pub const MAX_BYTES: u64 = 256 << 20;
const MAX_SIDE: usize = tailchaser_grid::Size::MAX_SIDE as usize;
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
    /// Which of the grids in the file, counted from 1.
    pub grid: Option<NonZeroUsize>,
    /// Those with which a path is looked for, to tell which symbol is the wall.
    pub moves: Moves,
}

impl Maze {
    /// Reads a maze file: a matrix, a drawing, a Moving AI map, a micromouse file, a workbook or a picture.
    ///
    /// If it can be read in several ways, the error lists them. Set the options that choose one.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::read(File::open(path).map_err(fault)?, options)
    }

    /// Like [`open`](Self::open), from a stream or from bytes. For text, use [`parse`](str::parse).
    pub fn read(source: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        SymbolGrid::read(source, options, ReadPurpose::Maze)?.maze()
    }
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}

/// Each grid that may be the file's maze, under the usual legend.
fn grids(source: impl Read, options: &ReadOptions) -> Result<Vec<SymbolGrid>, ReadError> {
    let bytes = files::read_at_most(source, MAX_BYTES).map_err(fault)?;
    let bytes = bytes.ok_or_else(|| too_large(tr!("it is over {megabytes} MB", megabytes = MAX_BYTES >> 20)))?;
    if let Some(grids) = wall_lists::read_bits(&bytes) {
        Ok(grids)
    } else if let Some(grid) = picture::read(&bytes, options.cell_pixels)? {
        Ok(vec![grid])
    } else if bytes.starts_with(b"PK\x03\x04") {
        workbook::read(&bytes, options)
    } else if [bytes.len().min(SNIFFED_BYTES), bytes.len()].iter().any(|&to| files::text(&bytes[..to]).contains('\0')) {
        Err(fault(tr!(
            "it is neither text, nor a PNG, JPEG, GIF, BMP or SVG picture, nor an .xlsx or a micromouse .maz"
        )))
    } else {
        read_text(&files::text(&bytes), options)
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Vec<SymbolGrid>, ReadError> {
    let text = &*text::normalized(text);
    if text.trim().is_empty() {
        Err(fault(tr!("it is empty")))
    } else if let Some(header) = moving_ai::find(text) {
        Ok(vec![moving_ai::read(text, header)?])
    } else if let Some(drawing) = line_drawing::find(text) {
        Ok(vec![line_drawing::read(text, drawing)?])
    } else if let Some(grids) = wall_lists::read_numbers(text).filter(|_| !options.costs) {
        Ok(grids)
    } else if let Some(grids) = wall_lists::read_pyamaze(text) {
        grids
    } else {
        // A title in another encoding does no harm, but what stands between cells does.
        let undecoded = text.lines().find(|line| line.contains('\u{fffd}') && line.contains(['0', '1', '#']));
        let grids = table::read(text, options);
        let is_whole = grids.iter().flatten().any(|grid| grid.is_known(options));
        let refuse = |line| text::malformed(text, line, tr!("it is not UTF-8 text; save it as UTF-8"));
        undecoded.filter(|_| !is_whole).map_or(grids, refuse)
    }
}
