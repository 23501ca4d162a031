//! The lines just above and below a drawing, where a row with a slip in it would pass as a title or a note.

use super::{Layout, Row, WALLS, is_foreign, rows_on, stray};
use crate::maze::format::{Fault, ReadError, text::has_word};

/// Refuses a line that may be the drawing's first or last row.
pub(super) fn check(text: &str, drawing: &[Row<'_>], layout: Layout, width: usize) -> Result<(), ReadError> {
    let (Some(&(first, _)), Some(&(last, _))) = (drawing.first(), drawing.last()) else { return Ok(()) };
    // Rows may have a blank line between them.
    let pitch = drawing.get(1).map_or(1, |&(second, _)| (second - first).clamp(1, 2));
    let is_margin = |number: usize| !(first..=last).contains(&number) && number + pitch >= first;
    let mut previous = "";
    for (number, line) in (1..=last + pitch).zip(text.lines()) {
        let above = std::mem::replace(&mut previous, line);
        if !is_margin(number) {
            continue;
        }
        if is_walled(line, width) {
            return Err(stray((number, line)));
        }
        let is_explained = has_word(line)
            || ["```", "\"\"\"", "'''"].iter().any(|fence| line.contains(fence))
            || underlines(line, above)
            || numbers_columns(line)
            || states_size(line, width, drawing.len());
        if !is_explained
            && let Some(letter) = line.chars().find(|&letter| is_foreign(letter))
            && fills_a_row(line, layout, width)
        {
            let fault = format!(
                "this line is as wide as the drawing, but {:?} is not a cell: \
                 write # for a wall, or remove the line if it is not a row",
                letter.to_string()
            );
            return Err(Fault::Malformed(fault).on(number));
        }
    }
    Ok(())
}

fn is_walled(line: &str, width: usize) -> bool {
    let line = line.trim_start();
    line.starts_with(WALLS) && line.chars().nth(width.max(2) - 1).is_some_and(|end| WALLS.contains(&end))
}

/// Whether the line would be a row of the drawing if its foreign characters were walls.
fn fills_a_row(line: &str, layout: Layout, width: usize) -> bool {
    let mended = line.replace(is_foreign, "#");
    let fits = |row: &str| [row.trim().chars().count(), layout.cells(row.trim_end()).count()].contains(&width);
    rows_on(&mended).is_some_and(|rows| rows.iter().any(|row| fits(row)))
}

fn underlines(line: &str, title: &str) -> bool {
    let (line, title) = (line.trim(), title.trim());
    line.trim_matches(['=', '-', '~']).is_empty() && has_word(title) && title.chars().count() == line.chars().count()
}

/// Whether the line counts up, as `0123456789012` does.
fn numbers_columns(line: &str) -> bool {
    let digits = line.chars().filter(|&letter| is_foreign(letter)).map(|letter| letter.to_digit(10));
    let counts_from = |first: u32| digits.clone().zip(first..).all(|(digit, number)| digit == Some(number % 10));
    digits.clone().nth(2).is_some() && (counts_from(0) || counts_from(1))
}

fn states_size(line: &str, width: usize, height: usize) -> bool {
    let sides = line.split([' ', ',', 'x', 'X', '×']).filter(|side| !side.is_empty()).map(|side| side.parse().ok());
    [[width, height], [height, width]].iter().any(|size| sides.clone().eq(size.map(Some)))
}
