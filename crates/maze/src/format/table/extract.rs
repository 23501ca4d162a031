//! Some rows of a table as a symbol grid, if what lies round them holds no lost row and no size that they do not fit.

use std::{borrow::Cow, ops::Range};

use itertools::Itertools;

use super::runs::{Piece, Table, weight};
use super::syntax::{Syntax, is_filler, symbol};
use crate::format::symbol_grid::from_rows;
use crate::format::text::{end, is_numbers, malformed, numbers, offset};
use crate::format::{ReadError, SymbolGrid, surroundings};

impl Table<'_> {
    /// With whether every line of numbers in this region of the text is accounted for.
    pub fn grid(
        &self,
        rows: &Range<usize>,
        region: &Range<usize>,
        crops: bool,
    ) -> Result<(SymbolGrid, bool), ReadError> {
        let (text, first, last) = (self.text, &self.pieces[rows.start], &self.pieces[rows.end - 1]);
        let mut grid = self.rows(rows, crops)?;
        grid.assign_usual(self.has_costs);
        grid.notes.push(tr!("the grid begins on line {line}", line = first.line));

        let header = surroundings::costs_header(&text[..offset(text, first.text)]).unwrap_or(&text[..0]);
        let above = &text[region.start.max(end(text, header))..offset(text, first.text)];
        let sides = [above, &text[end(text, last.text)..region.end]];
        let is_program = matches!(self.syntax, Syntax::Lists | Syntax::Strings);
        let is_code = |line: &str| is_program && line.trim_end().ends_with([',', ';', ']']);
        let is_stated = |line: &&str| is_numbers(line) && !is_code(line) && !self.is_heading(line, rows);
        let lines = sides.into_iter().flat_map(str::lines).filter(is_stated).take(9).collect_vec();
        let (has_size, are_accounted) = surroundings::read(text, sides, &lines, &mut grid);
        surroundings::read_header(header, &mut grid);

        let (width, height) = (grid.size.width(), grid.size.height());
        let is_size = |line: &&&str| numbers(line).count() == 2 && numbers(line).contains(&width);
        if let Some(size) = lines.first().filter(is_size).filter(|_| !has_size && !are_accounted) {
            let fault = tr!("this size does not fit the {height} rows of {width} cells below it");
            return malformed(text, size, fault);
        }
        // A row that is too short must not pass for ends or a count.
        let fits = are_accounted && (has_size || !self.are_cells(&lines.concat(), rows));
        for (index, piece) in self.pieces.iter().enumerate() {
            let is_aside = !rows.contains(&index) && region.contains(&offset(text, piece.text));
            if is_aside && !(fits && is_numbers(piece.text)) && !self.is_heading(piece.text, rows) {
                self.check_aside(index, rows, &grid)?;
            }
        }
        let is_thin = width.min(height) == 1 && !sides[1].contains(surroundings::RESULT_WORDS);
        if is_thin && grid.cells.len() < weight(&sides.concat()) {
            grid.doubts
                .push(tr!("one row or column of cells was found, and most of the text is something else").into());
        }
        let empty = self.pieces[rows.clone()].iter().find(|row| row.width == 0 && grid.count(" ") > 0 && crops);
        grid.doubts.extend(empty.map(|row| tr!("empty line {line} may be a row of passages or none", line = row.line)));
        Ok((grid, fits))
    }

    /// Whether some text has only such cells as these rows have.
    pub fn are_cells(&self, text: &str, rows: &Range<usize>) -> bool {
        let symbols = self.usual(rows).1;
        text.chars().all(|letter| is_filler(letter) || symbols.contains(letter))
    }

    /// Refuses a piece outside these rows that looks like one more of them.
    fn check_aside(&self, index: usize, rows: &Range<usize>, grid: &SymbolGrid) -> Result<(), ReadError> {
        let nearest = index.clamp(rows.start, rows.end - 1);
        let (piece, row) = (&self.pieces[index], &self.pieces[nearest]);
        let (cells, width) = (piece.filled().collect_vec(), usize::from(grid.size.width()));
        let [first, .., last] = cells[..] else { return Ok(()) };
        let is_known = |cell: &&char| grid.count(&cell.to_string()) > 0;
        let (known, is_as_wide) = (cells.iter().filter(is_known).count(), piece.width == row.width);
        let has_one_slip = width > 3 && (width - 1..=width).contains(&known) && cells.len() <= width + 1;
        let is_repeated = self.syntax.cells(piece.text, 0).filter(|cell| !cell.is_empty()).all_equal();
        let is_typed = is_as_wide && (is_repeated || (2 * known >= cells.len() && is_known(&&first)));
        let is_framed = is_as_wide && row.filled().next() == Some(first) && first == last;
        let is_lost = is_framed || (!self.syntax.is_drawn() && (is_typed || has_one_slip));
        if piece.run.is_some() && is_as_wide && 2 * known >= cells.len() {
            let note = self.pieces[index.min(nearest)..index.max(nearest)].iter().rfind(|one| one.run.is_none());
            let cause = tr!("a second maze begins here, or a note parts two rows; keep only the maze");
            malformed(self.text, note.unwrap_or(piece).text, cause)
        } else if is_lost && index.abs_diff(nearest) == 1 && piece.line.abs_diff(row.line) <= 2 {
            malformed(self.text, piece.text, tr!("this is as wide as the rows beside it, but is not a row of cells"))
        } else {
            Ok(())
        }
    }

    fn rows(&self, range: &Range<usize>, crops: bool) -> Result<SymbolGrid, ReadError> {
        let (pieces, [left, right]) = (&self.pieces[range.clone()], self.numbering(range));
        let unnumbered = |row: &Piece| Cow::from_iter(self.syntax.cells(row.text, 1).map(symbol));
        let mut cells = pieces.iter().map(|row| if left { unnumbered(row) } else { (&row.cells).into() }).collect_vec();
        cells.iter_mut().filter(|_| right).for_each(|row| _ = row.to_mut().pop());
        let cells = cells.iter().map(|row| &**row);
        if matches!(self.syntax, Syntax::Lists | Syntax::Words) {
            let rows = pieces.iter().zip(cells).map(|(row, own)| Ok((row.text, own.into())));
            return from_rows(self.text, self.syntax, rows);
        }

        // Here a blank is a cell, and so may be an indent, or may have been stripped from the end.
        let filled = cells.clone().filter(|row| !crops || !row.trim().is_empty()).collect_vec();
        let indent = filled.iter().map(|row| row.len() - row.trim_start().len()).min().filter(|_| crops).unwrap_or(0);
        let length = |row: &&str| if crops { row.trim_end().chars().count() } else { row.chars().count() };
        let width = filled.iter().map(length).max().unwrap_or(0);
        let is_spaced = |row: &&str| row.chars().skip(indent + 1).step_by(2).all(|cell| cell == ' ');
        let pitch = 1 + usize::from(self.syntax.is_drawn() && filled.len() > 1 && filled.iter().all(is_spaced));
        let own = |row: &str| row.chars().take(width).skip(indent).step_by(pitch).collect::<String>();
        let has = |symbols: &str| symbols.chars().any(|symbol| filled.iter().any(|row| row.contains(symbol)));
        let wall = filled.first().and_then(|row| row.trim_start().chars().next()).unwrap_or_default();
        let uses_blanks = !has(if wall == '0' { ".1" } else { ".0" });
        let walled_rows = filled.iter().filter(|row| row[indent..].starts_with(wall)).count();
        let has_outer_wall = walled_rows + 2 >= filled.len().max(4);
        let parted = pieces.windows(2).find(|pair| pair[1].line > pair[0].line + 1);
        if let Some(pair) = parted.filter(|_| self.syntax == Syntax::Characters && uses_blanks && !has_outer_wall) {
            let fault = tr!("this blank line may be a row of passages; write such a row with dots, or remove the line");
            return malformed(self.text, &self.text[end(self.text, pair[0].text) + 1..], fault);
        }
        // A gap in an outer wall is there to be an end, or to lie beside one. Any other short row is a slip.
        let short = filled.iter().filter(|row| row.chars().count() < width).map(|row| own(row)).collect_vec();
        let needs_no_gap = !short.is_empty() && has("Ss") && has("EeGg");
        let is_slip =
            |row: &String| row.ends_with(wall) && (needs_no_gap || (row.len() > 3 && row.chars().all_equal()));
        let are_gaps = short.len() <= 2 && 2 * short.len() < filled.len() && !short.iter().any(is_slip);
        let may_pad = uses_blanks && (self.syntax == Syntax::Spreadsheet || !has_outer_wall || are_gaps);
        let least = if may_pad { (width - indent).div_ceil(pitch) } else { 0 };
        let rows = pieces.iter().zip(cells).filter(|(_, cells)| uses_blanks || !cells.trim().is_empty());
        from_rows(self.text, self.syntax, rows.map(|(row, cells)| Ok((row.text, format!("{:least$}", own(cells))))))
    }
}
