//! Text as a table of symbols, however it is typed: drawn, as a matrix, in a spreadsheet or in a program.
//!
//! Each way to cut the text finds its largest run of rows. The one that accounts for most of the text is taken.

mod block;
mod cut;
mod margins;

use std::iter;

use self::{
    block::Block,
    cut::{Cut, symbol},
};
use super::{
    Fault, ReadError, ReadOptions, costs,
    sheet::{Rows, Sheet},
    text::{place, sample},
};

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Sheet, ReadError> {
    let has_costs = options.costs || costs::header(text).is_some();
    let mut cuts = Cut::ALL;
    // We draw costs with nothing between them, so `1.` is two cells. Between nothing but ends, a space is a cell.
    let has_only_ends = text.chars().all(|letter| "SsEeGg \n".contains(letter));
    cuts.rotate_right((costs::header(text).is_some() || has_only_ends).into());
    let weights = cuts.map(|cut| {
        Block::find(cut, &cut.prepare(sample(text), has_costs), has_costs).map_or(0, |block| block.weight())
    });
    let most = weights.into_iter().max().unwrap_or(0);
    let mut first = None;
    for (cut, _) in
        cuts.into_iter().zip(weights).filter(|&(cut, weight)| weight == most && (most > 0 || cut == Cut::Words))
    {
        let sheet = Block::find(cut, &cut.prepare(text, has_costs), has_costs)
            .and_then(|block| sheet_of(&block, options, has_costs));
        if sheet.as_ref().is_ok_and(|sheet| sheet.symbols.iter().all(|symbol| symbol.role.is_some())) {
            return sheet;
        }
        first.get_or_insert(sheet);
    }
    first.unwrap_or(Err(Fault::NoRows.into()))
}

fn sheet_of(block: &Block<'_>, options: &ReadOptions, has_costs: bool) -> Result<Sheet, ReadError> {
    let mut rows = Rows::new(block.text);
    if block.cut.is_drawn() || block.cut == Cut::Sheet {
        add_aligned(block, &mut rows)?;
    } else {
        block.rows.iter().try_for_each(|&row| rows.add(row, block.cells(row).map(|cell| (symbol(cell), cell))))?;
    }
    let mut sheet = rows.finish(if block.cut.is_drawn() { "a drawing" } else { "a matrix" })?;
    sheet.assign_usual(has_costs);
    sheet.assign_named(options);
    let text_weight = || block::weight(block.text) - costs::header(block.text).map_or(0, block::weight);
    let is_thin = sheet.size.width().min(sheet.size.height()) == 1 && sheet.cells.len() * 2 < text_weight();
    sheet
        .doubts
        .extend(is_thin.then(|| "it was read as one row or column, and most of its text was passed over".into()));
    margins::check(block, &mut sheet).map(|()| sheet)
}

/// For rows in which a blank is a cell, and so may be an indent, or may have been stripped from the end.
fn add_aligned<'a>(block: &Block<'a>, rows: &mut Rows<'a>) -> Result<(), ReadError> {
    let is_blank = |cell: &&str| cell.trim().is_empty();
    let filled: Vec<(&str, usize, usize)> = block
        .rows
        .iter()
        .map(|&row| (row, block.cells(row).take_while(is_blank).count(), block.width(row)))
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
