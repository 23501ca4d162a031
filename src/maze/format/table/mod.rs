//! Text as a table of symbols, however it is typed: drawn, as a matrix, in a spreadsheet or in a program.
//!
//! Each way to cut the text finds its largest run of rows. The one that accounts for most of the text is taken.

mod block;
mod cut;
mod margins;

use std::{iter, ops::Range};

use self::{
    block::Block,
    cut::{Cut, symbol},
};
use super::{
    Fault, ReadError, ReadOptions, costs,
    sheet::{Role, Rows, Sheet},
    text::{is_numbers, numbers, offset, place, sample},
};
use crate::maze::ends;

/// Of a file's mazes, so many are offered.
const MOST_MAZES: usize = 100;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Vec<Sheet>, ReadError> {
    let has_costs = options.costs || costs::header(text).is_some();
    let mut cuts = Cut::ALL;
    // We draw costs with nothing between them, so `1.` is two cells. Between nothing but ends, a space is a cell.
    let has_only_ends = text.chars().all(|letter| "SsEeGg \n".contains(letter));
    cuts.rotate_right((costs::header(text).is_some() || has_only_ends).into());
    let weights = cuts.map(|cut| {
        let weight = |(mut runs, best): (Vec<Block>, _)| runs.swap_remove(best).trimmed(has_costs).weight();
        Block::runs(cut, &cut.prepare(sample(text), has_costs)).map_or(0, weight)
    });
    let most = weights.into_iter().max().unwrap_or(0);
    let mut first = None;
    for (cut, _) in
        cuts.into_iter().zip(weights).filter(|&(cut, weight)| weight == most && (most > 0 || cut == Cut::Words))
    {
        let sheets = mazes(cut, &cut.prepare(text, has_costs), has_costs);
        if sheets.iter().flatten().any(|sheet| sheet.is_known(options)) {
            return sheets;
        }
        first.get_or_insert(sheets);
    }
    first.unwrap_or(Err(Fault::NoRows.into()))
}

/// The grids of the largest run of rows, and of any other in the same symbols.
fn mazes(cut: Cut, text: &str, has_costs: bool) -> Result<Vec<Sheet>, ReadError> {
    let (runs, best) = Block::runs(cut, text)?;
    let (whole, symbols) = (grids(&runs[best], 0..text.len(), has_costs), runs[best].usual().1);
    let is_maze = |run: &Block| {
        let block = run.clone().trimmed(has_costs);
        let (width, own) = block.usual();
        let has_blank = block.rows.iter().any(|row| block.cells(row).take(width).any(|cell| cell.trim().is_empty()));
        block.rows.len().min(width) > 2 && own.len() + usize::from(has_blank) > 1 && !own.is_disjoint(&symbols)
    };
    let parts = runs.iter().filter(|run| run.rows.len() > 2).flat_map(parts).filter(is_maze);
    let parts: Vec<Block> = parts.take(MOST_MAZES + 1).collect();
    let count = |role| whole.iter().flatten().map(|sheet| sheet.cells_with(role).count()).min();
    let own_parts = parts.iter().filter(|part| runs[best].span().contains(&part.span().start)).count();
    if parts.len() < 2 || own_parts == 0 || (own_parts == parts.len() && count(Role::Entrance) == Some(1)) {
        return whole;
    }
    let (mut sheets, mut start) = (Vec::new(), 0);
    for (index, part) in parts.iter().enumerate().take(MOST_MAZES) {
        let end = if index + 1 == parts.len() { text.len() } else { part.span().end };
        sheets.extend(grids(part, start..end, has_costs)?);
        start = end;
    }
    // Ends between two mazes belong to the lower only if the first has its own above it.
    let between = sheets.iter().find_map(|sheet| sheet.stated).filter(|_| sheets[0].stated.is_none());
    sheets.iter_mut().for_each(|sheet| sheet.stated = between.map(|(line, _)| (line, [None; 2])).or(sheet.stated));
    sheets.extend(whole.into_iter().flatten().filter(|sheet| own_parts > 1 && sheet.unknown().next().is_none()));
    sheets.iter_mut().for_each(|sheet| sheet.doubts.push("it holds several mazes".into()));
    Ok(sheets)
}

/// A run, parted at each blank line and above each size.
fn parts<'a>(run: &Block<'a>) -> Vec<Block<'a>> {
    let spacing = run.rows.windows(2).map(|pair| run.lines_between(pair[0], pair[1])).min().unwrap_or(0).max(1);
    let (width, symbols) = run.usual();
    let is_size = |row| is_numbers(row) && numbers(row).count() <= 2 && width > 2 && !run.is_cells(row, &symbols);
    let stay_together = |&upper: &&'a str, &lower: &&'a str| {
        is_size(upper) || !(is_size(lower) || run.lines_between(upper, lower) > spacing)
    };
    run.rows.chunk_by(stay_together).map(|rows| run.with_rows(rows)).collect()
}

/// Each way to tell a run's rows from the numbers and the empty cells round them.
fn grids(run: &Block<'_>, region: Range<usize>, has_costs: bool) -> Result<Vec<Sheet>, ReadError> {
    let block = run.clone().trimmed(has_costs);
    let read = |block: &Block, crops| {
        let mut sheet = sheet_of(block, crops, has_costs)?;
        margins::check(block, region.clone(), &mut sheet).map(|is_accounted| (sheet, is_accounted))
    };
    let (rows, whole) = (&block.rows[..], read(&block, true));
    let mut sheets = Vec::from_iter(whole.iter().map(|(sheet, _)| sheet.clone()));
    let is_numbers = |row: &&&str| is_numbers(row);
    let [above, below] =
        [rows.iter().take(5).take_while(is_numbers).count(), rows.iter().rev().take(3).take_while(is_numbers).count()];
    for (top, bottom) in (0..=above).flat_map(|top| (0..=below).map(move |bottom| (top, bottom))).skip(1) {
        let Some(inner) = rows.get(top..rows.len() - bottom).filter(|inner| inner.len() > 1) else { continue };
        let inner = block.with_rows(inner);
        let (mut outer, symbols) = (rows[..top].iter().chain(&rows[rows.len() - bottom..]), inner.usual().1);
        if whole.is_err() || outer.any(|row| !inner.is_cells(row, &symbols)) {
            sheets.extend(read(&inner, true).ok().filter(|&(_, is_accounted)| is_accounted).map(|(sheet, _)| sheet));
        }
    }
    let fewest = sheets.iter().map(|sheet| sheet.unknown().count()).min();
    sheets.retain(|sheet| Some(sheet.unknown().count()) == fewest);
    // Empty cells round a table are a margin, unless it has no outer wall for them to lie outside.
    if let [sheet] = &sheets[..]
        && block.cut == Cut::Sheet
        && ends::edge(sheet.size).filter(|&cell| sheet.is(" ", Role::Passage) && sheet.is_open(cell)).count() > 2
    {
        let is_kept = |row: &&str| block.width(row) == 0 || block.span().contains(&offset(block.text, row));
        let wide = read(&block.with_rows(&Vec::from_iter(run.rows.iter().copied().filter(is_kept))), false);
        sheets.extend(wide.ok().map(|(wide, _)| wide).filter(|wide| wide.size != sheet.size));
    }
    if sheets.is_empty() { whole.map(|_| sheets) } else { Ok(sheets) }
}

fn sheet_of(block: &Block<'_>, crops: bool, has_costs: bool) -> Result<Sheet, ReadError> {
    let mut rows = Rows::new(block.text);
    if block.cut.is_drawn() || block.cut == Cut::Sheet {
        add_aligned(block, crops, &mut rows)?;
    } else {
        block.rows.iter().try_for_each(|&row| rows.add(row, block.cells(row).map(|cell| (symbol(cell), cell))))?;
    }
    let mut sheet = rows.finish(if block.cut.is_drawn() { "a drawing" } else { "a matrix" })?;
    sheet.assign_usual(has_costs);
    sheet.notes.push(format!("the grid begins on line {}", place(block.text, block.rows[0]).0));
    Ok(sheet)
}

/// For rows in which a blank is a cell, and so may be an indent, or may have been stripped from the end.
fn add_aligned<'a>(block: &Block<'a>, crops: bool, rows: &mut Rows<'a>) -> Result<(), ReadError> {
    let is_blank = |cell: &&str| cell.trim().is_empty();
    let filled: Vec<(&str, usize, usize)> = block
        .rows
        .iter()
        .map(|&row| match crops {
            true => (row, block.cells(row).take_while(is_blank).count(), block.width(row)),
            false => (row, 0, block.cells(row).count()),
        })
        .filter(|&(.., width)| width > 0)
        .collect();
    let indent = filled.iter().map(|&(_, indent, _)| indent).min().unwrap_or(0);
    let width = filled.iter().map(|&(.., width)| width).max().unwrap_or(0);
    let is_spaced = block.cut.is_drawn()
        && filled.len() > 1
        && filled.iter().all(|&(row, ..)| block.cells(row).skip(indent + 1).step_by(2).all(|cell| is_blank(&cell)));
    let pitch = 1 + usize::from(is_spaced);
    let cells = |row| block.cells(row).take(width).skip(indent).step_by(pitch);
    let has = |symbols: &str| filled.iter().any(|&(row, ..)| row.contains(|letter| symbols.contains(letter)));
    let wall = filled.first().and_then(|&(row, ..)| cells(row).find(|cell| !is_blank(cell))).unwrap_or_default();
    let uses_blanks = !has(if wall == "0" { ".1" } else { ".0" });
    let has_outer_wall =
        filled.iter().filter(|&&(row, ..)| cells(row).next() == Some(wall)).count() + 2 >= filled.len().max(4);

    let gap = filled.windows(2).find(|pair| {
        block.cut == Cut::Letters && uses_blanks && !has_outer_wall && block.lines_between(pair[0].0, pair[1].0) > 1
    });
    if let Some(pair) = gap {
        let fault = "this blank line may be a row of passages; write such a row with dots, or remove the line";
        return Err(Fault::Malformed(fault.into()).on(place(block.text, pair[0].0).0 + 1));
    }
    // A gap in an outer wall is there to be an end, or to lie beside one. Any other short row is a slip.
    let short: Vec<&str> = filled.iter().map(|&(row, ..)| row).filter(|row| block.cells(row).count() < width).collect();
    let is_gap = |row: &&'a str| {
        let is_all_wall = cells(row).count() > 3 && cells(row).all(|cell| cell == wall);
        let needs_no_gap = has("Ss") && has("EeGg") && cells(row).last() == Some(wall);
        !is_all_wall && !needs_no_gap
    };
    let are_gaps = short.len() <= 2 && 2 * short.len() < filled.len() && short.iter().all(is_gap);
    let may_pad = uses_blanks && (block.cut == Cut::Sheet || !has_outer_wall || are_gaps);

    for &row in block.rows.iter().filter(|row| uses_blanks || block.width(row) > 0) {
        let padding = iter::repeat_n(&row[row.len()..], if may_pad { width } else { 0 });
        let padded = cells(row).chain(padding).take((width - indent).div_ceil(pitch));
        rows.add(row, padded.map(|cell| (symbol(cell).map(|letter| if letter == '\t' { ' ' } else { letter }), cell)))?;
    }
    Ok(())
}
