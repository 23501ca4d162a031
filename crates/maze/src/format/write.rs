use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use tailchaser_common::{files, words};
use tailchaser_grid::{Cell, Size};

use super::{picture, surroundings::COSTS};
use crate::{Maze, ends};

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
    /// A picture with black walls, coloured ends and brown costs (`.png`).
    Png,
}

/// Why a maze was not saved. An older file of that name is still whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The name ends in an extension that no [`Format`] has.
    #[error("{}", tr!("the name must end in one of {endings}", endings = words::list(Format::ALL.iter().map(|format| format!(".{}", format.extension())))))]
    UnknownExtension,
    /// The format cannot hold the maze. [`Maze::write`] writes it all the same.
    #[error(transparent)]
    Lossy(#[from] Loss),
    /// The write failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What a format would lose of a maze. The walls are always kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!(".{extension} holds only the walls, so this maze would lose its {what}; .txt and .png hold all of it", extension = format.extension()))]
pub struct Loss {
    format: Format,
    what: &'static str,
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
        let extension = path.extension().filter(|own| !own.eq_ignore_ascii_case("maze")).unwrap_or("txt".as_ref());
        let found = Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        found.ok_or(SaveError::UnknownExtension)
    }

    /// What stands between the cells, if this is a plain matrix.
    pub fn separator(self) -> Option<char> {
        match self {
            Self::Matrix => Some(' '),
            Self::Csv => Some(','),
            Self::Tsv => Some('\t'),
            _ => None,
        }
    }
}

impl Maze {
    /// Saves the maze, whole or not at all, in the format that the file's name asks for, if that holds all of it.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        let format = Format::for_path(path)?;
        self.lost_in(format).map_or(Ok(()), Err)?;
        let mut output = files::Output::create(path)?;
        self.write(&mut output, format)?;
        Ok(output.commit()?)
    }

    /// What `format` cannot hold of this maze.
    pub fn lost_in(&self, format: Format) -> Option<Loss> {
        let what = match (format, self.has_costs(), self.has_usual_ends()) {
            (Format::Drawn | Format::Png, ..) | (_, false, true) => return None,
            (_, true, true) => tr!("costs"),
            (_, true, false) => tr!("costs, entrance and exits"),
            (_, false, false) => tr!("entrance and exits"),
        };
        Some(Loss { format, what })
    }

    /// Writes the maze to a stream.
    pub fn write(&self, mut out: impl Write, format: Format) -> io::Result<()> {
        let size = self.size();
        let either = |wall, passage| move |cell| if self.grid.is_wall(cell) { wall } else { passage };
        match format {
            Format::Png => picture::write(self, out),
            // Only the header of costs can name a cell that is both ends.
            Format::Drawn if self.has_costs() || self.is_exit(self.entrance) => {
                let ends = [("entrance", &self.entrance)].into_iter().chain(self.exits.iter().map(|at| ("exit", at)));
                let hidden = ends.filter(|&(_, &at)| self.cost(at) > 1 || (at == self.entrance && self.is_exit(at)));
                writeln!(out, "{COSTS}{}", hidden.map(|(name, cell)| format!("; {name} {cell}")).join(""))?;
                self.draw(out)
            }
            Format::Drawn => self.draw(out),
            Format::Map => {
                writeln!(out, "type octile\nheight {}\nwidth {}\nmap", size.height(), size.width())?;
                write_rows(out, size, None, either('@', '.'))
            }
            Format::Json => writeln!(out, "[[{}]]", rows(size, Some(','), either('1', '0')).format("],\n [")),
            _ => write_rows(out, size, format.separator(), either('1', '0')),
        }
    }

    /// Draws the walls, the costs and the ends. An entrance that is an exit too shows only as the exit.
    pub fn draw(&self, out: impl Write) -> io::Result<()> {
        // Spaces read best, but at the edge an editor may strip them, and among digits they would part cells.
        let has_spaces = !self.has_costs() && ends::edge(self.size()).all(|cell| self.grid.is_wall(cell));
        write_rows(out, self.size(), None, |cell| match self.cost(cell) {
            _ if self.grid.is_wall(cell) => '#',
            cost @ 2.. => char::from(b'0' + cost),
            _ if self.is_exit(cell) => 'E',
            _ if cell == self.entrance => 'S',
            _ => ['.', ' '][usize::from(has_spaces)],
        })
    }
}

/// Writes a line for each row, with a character for each cell.
pub fn write_rows(mut out: impl Write, size: Size, gap: Option<char>, letter: impl Fn(Cell) -> char) -> io::Result<()> {
    rows(size, gap, letter).try_for_each(|row| writeln!(out, "{row}"))
}

fn rows(size: Size, separator: Option<char>, letter: impl Fn(Cell) -> char) -> impl Iterator<Item = String> {
    let cell = move |cell: Cell| separator.filter(|_| cell.column > 0).into_iter().chain([letter(cell)]);
    (0..size.height()).map(move |row| (0..size.width()).flat_map(|column| cell(Cell::new(row, column))).collect())
}
