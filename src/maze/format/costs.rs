//! Text in which each digit from 1 to 9 is the cost of entering its cell, and `#` or 0 is a wall.

use std::io::{self, Write};

use super::{
    Draft, Fault, ReadError,
    rows::{Rows, Tile},
    text::{filled_lines, has_word},
    write_rows,
};
use crate::{grid::Cell, maze::Maze};

/// A first line that says what `--costs` says. After it, `; entrance R,C` or `; exit R,C` names an end on a digit.
pub(super) const HEADER: &str = "# digits are costs";
const EXPECTED: &str = "with costs, a cell is one digit from 1 to 9, or # or 0 for a wall, or S or E";
const SEPARATORS: [char; 8] = [',', ';', '\t', '|', '[', '{', '(', '"'];
const ROW_ENDS: [char; 3] = [']', '}', ')'];

/// The number of the header's line, and what follows the header on it.
pub(super) fn header(text: &str) -> Option<(usize, &str)> {
    let (number, line) = filled_lines(text).next()?;
    let (start, rest) = line.trim_start_matches([' ', '"']).split_at_checked(HEADER.len())?;
    start.eq_ignore_ascii_case(HEADER).then_some((number, rest))
}

fn tile(letter: char) -> Option<Tile> {
    match letter {
        '#' | '█' | '0' => Some(Tile::Wall),
        '.' | ' ' => Some(Tile::Passage),
        '1'..='9' => Some(Tile::Costly(letter as u8 - b'0')),
        _ => Tile::end(letter),
    }
}

fn uncommented(line: &str) -> &str {
    line.split("//").next().unwrap_or(line).trim_end()
}

/// What stands after any `grid =`.
fn cells_on(line: &str) -> &str {
    uncommented(line).rsplit('=').next().unwrap_or(line)
}

pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let is_row = |&(_, line): &(usize, &str)| !has_word(cells_on(line));
    let last = filled_lines(text).filter(is_row).last().map_or(0, |(number, _)| number);
    let lines = filled_lines(text).skip_while(|line| !is_row(line)).take_while(|&(number, _)| number <= last);
    let any = |holds: &dyn Fn(&str) -> bool| lines.clone().any(|(_, line)| holds(cells_on(line).trim_start()));
    // Spaces are passages only in a drawing, where cells also stand side by side.
    let is_drawn = any(&|row| row.contains("##") || row.contains("██"));
    let is_separated = any(&|row| row.contains(SEPARATORS) || (!is_drawn && row.contains(' ')));
    let indent = lines.clone().map(|(_, line)| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);

    let mut rows = Rows::default();
    for (number, line) in lines {
        let line = uncommented(line);
        let start = (line.len() - cells_on(line).len()).max(indent);
        let mut follows_a_cell = false;
        for (at, letter) in line.char_indices().skip_while(|&(at, _)| at < start) {
            let is_between = is_separated && (letter == ' ' || SEPARATORS.contains(&letter));
            match tile(letter).filter(|_| !(is_separated && follows_a_cell)) {
                _ if is_between => {}
                Some(tile) => rows.push(tile, number)?,
                None if ROW_ENDS.contains(&letter) => rows.end_row(number)?,
                None => return Err(Fault::stray(&line[..at], &letter.to_string(), EXPECTED).on(number)),
            }
            follows_a_cell = !is_between;
        }
        rows.end_row(number)?;
    }
    let mut draft = rows.finish()?;
    header(text).map_or(Ok(()), |(number, ends)| add_ends(&mut draft, ends).map_err(|fault| fault.on(number)))?;
    Ok(draft)
}

fn add_ends(draft: &mut Draft, ends: &str) -> Result<(), Fault> {
    for end in ends.split(';').map(|end| end.trim_matches([' ', ',', '\t', '"'])).filter(|end| !end.is_empty()) {
        match end.split_once(' ').map(|(name, cell)| (name, cell.parse())) {
            Some(("entrance", Ok(cell))) => draft.entrance = Some(cell),
            Some(("exit", Ok(cell))) => draft.exits.push(cell),
            _ => return Err(Fault::Malformed(format!("{end:.20} is neither `entrance R,C` nor `exit R,C`"))),
        }
    }
    Ok(())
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
