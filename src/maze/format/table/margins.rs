//! What was passed over round a table must hold no row of it, and no size that says that rows are missing.

use std::ops::Range;

use super::{
    block::{self, Block},
    cut::{Cut, symbol},
};
use crate::maze::format::{
    Fault, ReadError, beside, costs,
    sheet::Sheet,
    text::{end, has_word, is_numbers, numbers, offset, place},
};

/// So many pieces above a table, and below it, are looked at.
const NEAR: usize = 100;

/// Says whether every line of numbers in the region is accounted for.
pub(super) fn check<'a>(block: &Block<'a>, region: Range<usize>, sheet: &mut Sheet) -> Result<bool, ReadError> {
    let (text, span, (width, symbols)) = (block.text, block.span(), block.usual());
    let refuse = |at: &str, fault: &str| Err(Fault::Malformed(fault.into()).on(place(text, at).0));
    let header = costs::header(text).filter(|&header| end(text, header) <= span.start).unwrap_or(&text[..0]);
    let sides = [&text[region.start.max(end(text, header))..span.start], &text[span.end..region.end]];
    let near = |lines: &mut dyn Iterator<Item = &'a str>| {
        // In a program, only the lines next to the grid are about it.
        let is_near = |line: &&str| !matches!(block.cut, Cut::Lists | Cut::Strings) || is_numbers(line);
        let lines = lines.filter(|line| line.contains(char::is_alphanumeric)).take_while(is_near);
        Vec::from_iter(lines.filter(|line| is_numbers(line) && !block.is_heading(line)))
    };
    let lines = near(&mut sides[0].lines().rev()).into_iter().rev().chain(near(&mut sides[1].lines()));
    let told = beside::read(text, sides, lines.collect(), sheet);
    costs::read_ends(header, sheet);
    // A row that is too short must not pass for ends or a count.
    let is_accounted =
        told.are_accounted && (told.has_size || !told.lines.iter().all(|line| block.is_cells(line, &symbols)));
    let (columns, rows) = (sheet.size.width(), sheet.size.height());
    let is_misfit = |line: &&&str| numbers(line).count() == 2 && numbers(line).any(|side| side == columns);
    if let Some(size) = told.lines.first().filter(is_misfit).filter(|_| !told.has_size && !told.are_accounted) {
        return refuse(size, &format!("this size does not fit the {rows} rows of {columns} cells below it"));
    }
    let above = Vec::from_iter(block.cut.pieces(sides[0])).into_iter().rev().map(|piece| (piece, block.rows[0]));
    let below = block.cut.pieces(sides[1]).map(|piece| (piece, block.rows[block.rows.len() - 1]));
    for (steps, (piece, neighbour)) in (0..NEAR).zip(above).chain((0..NEAR).zip(below)) {
        let is_told =
            |line: &&str| is_accounted && (offset(text, line)..end(text, line)).contains(&offset(text, piece));
        let filled = |row| block.cells(row).map(str::trim).filter(|cell| !cell.is_empty()).take(2 * width + 1);
        let cells: Vec<&str> = filled(piece).collect();
        if cells.len() < 2 || told.lines.iter().any(is_told) || block.is_heading(piece) {
            continue;
        }
        let is_known = |cell: &&&str| symbol(cell).is_some_and(|letter| sheet.count(&letter.to_string()) > 0);
        let known = cells.iter().filter(is_known).count();
        let (is_like_cells, is_as_wide) = (2 * known >= cells.len(), block.width(piece) == block.width(neighbour));
        let has_one_slip = width > 3 && (width - 1..=width).contains(&known) && cells.len() <= width + 1;
        let is_framed = filled(neighbour).next() == cells.first().copied() && cells.first() == cells.last();
        let is_typed = cells.iter().all(|&cell| cell == cells[0]) || (is_like_cells && is_known(&&cells[0]));
        let is_lost =
            (is_as_wide && is_framed) || (!block.cut.is_drawn() && ((is_as_wide && is_typed) || has_one_slip));
        if is_as_wide && is_like_cells && block.cut.is_row(piece) && !has_word(piece) {
            return refuse(piece, "a second maze begins here, or a note parts two rows; keep only the maze");
        } else if is_lost && steps == 0 && block.lines_between(piece, neighbour) <= 2 {
            return refuse(piece, "this is as wide as the rows beside it, but is not a row of cells");
        }
    }
    // What `maze solve` prints has its figures under the maze.
    let is_thin = columns.min(rows) == 1 && !sides[1].contains("; cells visited ");
    if is_thin && sheet.cells.len() < sides.map(block::weight).into_iter().sum() {
        sheet.doubts.push("only one row or column of cells was found, and most of the text is something else".into());
    }
    unclosed_bracket(text, span.end)
        .map_or(Ok(is_accounted), |at| refuse(at, "the bracket that opens here is never closed"))
}

/// A file that is cut off must not pass as a smaller maze.
fn unclosed_bracket(text: &str, end_of_rows: usize) -> Option<&str> {
    let mut open = Vec::new();
    for bracket in text.matches(['[', ']', '{', '}']) {
        if matches!(bracket, "[" | "{") { open.push(bracket) } else { _ = open.pop() }
    }
    open.into_iter().find(|bracket| offset(text, bracket) < end_of_rows)
}
