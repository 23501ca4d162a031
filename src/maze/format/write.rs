use std::{
    fmt,
    io::{self, Write},
    path::Path,
};

use super::{costs, picture};
use crate::{
    files,
    grid::{Cell, Size},
    maze::{Maze, ends},
};

/// A form in which a maze can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text with #, S and E, and digits for any costs (`.txt`).
    Drawn,
    /// 0 and 1 with spaces between (`.matrix`).
    Matrix,
    /// 0 and 1 with commas between (`.csv`).
    Csv,
    /// 0 and 1 with tabs between (`.tsv`).
    Tsv,
    /// A list of lists of 0 and 1 (`.json`).
    Json,
    /// A Moving AI map (`.map`).
    Map,
    /// A picture with black walls (`.png`).
    Png,
}

/// Why a maze was not saved. An older file of that name is still whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The name ends in an extension that no [`Format`] has.
    #[error("the name must end in one of .{}", Format::ALL.iter().map(|format| format.extension()).collect::<Vec<_>>().join(", ."))]
    UnknownExtension,
    /// The write failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A warning that a saved maze will open with other ends than it has, or without its costs. The walls are always kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LostEnds {
    format: Format,
    loses_costs: bool,
}

impl fmt::Display for LostEnds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.format {
            _ if self.loses_costs => "this format does not hold the costs of cells; .txt holds the whole maze",
            Format::Drawn => "drawn text cannot hold an entrance that is also an exit; .png can",
            _ => "this format holds only the walls, not this maze's entrance and exits; .txt and .png hold them",
        })
    }
}

impl Format {
    /// Every format, the one that suits most mazes first.
    pub const ALL: &[Self] = &[Self::Drawn, Self::Png, Self::Matrix, Self::Csv, Self::Tsv, Self::Json, Self::Map];

    /// The usual end of a file's name, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Drawn => "txt",
            Self::Matrix => "matrix",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::Map => "map",
            Self::Png => "png",
        }
    }

    /// The format that a file's name asks for. With no extension, or `.maze`, it is drawn text.
    pub fn for_path(path: &Path) -> Result<Self, SaveError> {
        let Some(extension) = path.extension().filter(|extension| !extension.eq_ignore_ascii_case("maze")) else {
            return Ok(Self::Drawn);
        };
        let found = Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        found.ok_or(SaveError::UnknownExtension)
    }

    /// What stands between the cells, if this is a plain matrix.
    pub(crate) fn separator(self) -> Option<char> {
        match self {
            Self::Matrix => Some(' '),
            Self::Csv => Some(','),
            Self::Tsv => Some('\t'),
            _ => None,
        }
    }
}

impl Maze {
    /// Saves the maze, whole or not at all, in the format that the file's name asks for.
    pub fn save(&self, path: &Path) -> Result<Option<LostEnds>, SaveError> {
        let format = Format::for_path(path)?;
        let mut output = files::Output::create(path)?;
        self.write(&mut output, format)?;
        output.commit()?;
        Ok(self.lost_in(format))
    }

    /// What `format` cannot hold of this maze.
    pub fn lost_in(&self, format: Format) -> Option<LostEnds> {
        if self.has_costs() {
            return (format != Format::Drawn).then_some(LostEnds { format, loses_costs: true });
        }
        let holds_ends = format == Format::Png || (format == Format::Drawn && !self.is_exit(self.entrance));
        (!holds_ends && !self.has_usual_ends()).then_some(LostEnds { format, loses_costs: false })
    }

    /// Writes text that reads back as this very maze, even where the entrance is an exit.
    #[cfg(feature = "gui")]
    pub(crate) fn write_whole(&self, out: impl Write) -> io::Result<()> {
        if self.lost_in(Format::Drawn).is_some() { costs::write(self, out) } else { self.write(out, Format::Drawn) }
    }

    /// Writes the maze to a stream.
    pub fn write(&self, mut out: impl Write, format: Format) -> io::Result<()> {
        let size = self.size();
        let either = |cell, wall, passage| if self.grid.is_wall(cell) { wall } else { passage };
        match format {
            Format::Png => picture::write(self, out),
            Format::Drawn if self.has_costs() => costs::write(self, out),
            Format::Drawn => {
                // Spaces read best, but at the edge an editor may strip them.
                let is_closed = ends::edge(size).all(|cell| self.grid.is_wall(cell));
                let passage = if is_closed { ' ' } else { '.' };
                write_rows(out, size, None, |cell| match (cell == self.entrance, self.is_exit(cell)) {
                    (true, _) => 'S',
                    (_, true) => 'E',
                    _ => either(cell, '#', passage),
                })
            }
            Format::Map => {
                writeln!(out, "type octile\nheight {}\nwidth {}\nmap", size.height(), size.width())?;
                write_rows(out, size, None, |cell| either(cell, '@', '.'))
            }
            Format::Json => {
                for row in 0..size.height() {
                    let cells = row_text(size, row, Some(','), |cell| either(cell, '1', '0'));
                    let (open, close) =
                        (if row == 0 { '[' } else { ' ' }, if row + 1 == size.height() { ']' } else { ',' });
                    writeln!(out, "{open}[{cells}]{close}")?;
                }
                Ok(())
            }
            Format::Matrix | Format::Csv | Format::Tsv => {
                write_rows(out, size, format.separator(), |cell| either(cell, '1', '0'))
            }
        }
    }
}

/// Writes a line for each row, with a character for each cell.
pub(in crate::maze) fn write_rows(
    mut out: impl Write,
    size: Size,
    separator: Option<char>,
    letter: impl Fn(Cell) -> char,
) -> io::Result<()> {
    (0..size.height()).try_for_each(|row| writeln!(out, "{}", row_text(size, row, separator, &letter)))
}

fn row_text(size: Size, row: u16, separator: Option<char>, letter: impl Fn(Cell) -> char) -> String {
    let mut text = String::with_capacity(2 * usize::from(size.width()));
    for column in 0..size.width() {
        text.extend(separator.filter(|_| column > 0));
        text.push(letter(Cell::new(row, column)));
    }
    text
}
