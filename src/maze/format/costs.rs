//! Text in which each digit from 1 to 9 is the cost of entering its cell, and `#` or 0 is a wall.

use std::io::{self, Write};

use super::{
    Role, Sheet,
    text::{filled_lines, numbers},
    write_rows,
};
use crate::{grid::Cell, maze::Maze};

/// A first line that says what `--costs` says. After it, `; entrance R,C` or `; exit R,C` names an end on a digit.
pub(super) const HEADER: &str = "# digits are costs";

/// The header's line, if the text has one.
pub(super) fn header(text: &str) -> Option<&str> {
    let starts_so = |line: &&str| {
        line.trim_start_matches([' ', '"']).get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
    };
    filled_lines(text).next().filter(starts_so)
}

pub(super) fn read_ends(header: &str, sheet: &mut Sheet) {
    for part in header.split(';').skip(1) {
        match Vec::from_iter(numbers(part))[..] {
            [row, column] if part.contains("entrance") => sheet.entrance = Some(Cell::new(row, column)),
            [row, column] => sheet.exits.push(Cell::new(row, column)),
            _ => {}
        }
    }
    sheet.exits.extend(Vec::from_iter(sheet.cells_with(Role::Exit).filter(|_| !sheet.exits.is_empty())));
}

pub(super) fn write(maze: &Maze, mut out: impl Write) -> io::Result<()> {
    let has_letter = |cell: Cell| maze.cost(cell) == 1 && !(cell == maze.entrance() && maze.is_exit(cell));
    write!(out, "{HEADER}")?;
    let ends = [("entrance", maze.entrance())].into_iter().chain(maze.exits().iter().map(|&exit| ("exit", exit)));
    ends.filter(|&(_, cell)| !has_letter(cell)).try_for_each(|(name, cell)| write!(out, "; {name} {cell}"))?;
    writeln!(out)?;
    write_rows(out, maze.size(), None, |cell| match maze.cost(cell) {
        _ if maze.grid().is_wall(cell) => '#',
        _ if has_letter(cell) && cell == maze.entrance() => 'S',
        _ if has_letter(cell) && maze.is_exit(cell) => 'E',
        1 => '.',
        cost => char::from(b'0' + cost),
    })
}
