//! Text as a table of symbols, however it is typed: drawn, as a matrix, in a spreadsheet or in a program.
//!
//! Each syntax finds its largest run of rows. The one that accounts for most of the text is taken.

mod extract;
mod runs;
mod syntax;

use std::ops::Range;

use itertools::Itertools;

use self::runs::{Piece, Table};
pub(super) use self::syntax::{Syntax, symbol};
use super::{ReadError, ReadOptions, Role, SymbolGrid, no_maze, surroundings, text};

/// Of a file's mazes, so many are offered.
const MAX_MAZES: usize = 100;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Vec<SymbolGrid>, ReadError> {
    let has_header = surroundings::costs_header(text).is_some();
    let (has_costs, mut syntaxes) = (options.costs || has_header, Syntax::ALL);
    // We draw costs with nothing between them, so `1.` is two cells. Between nothing but ends, a space is a cell.
    let has_only_ends = text.chars().all(|letter| "SsEeGg \n".contains(letter));
    syntaxes.rotate_right((has_header || has_only_ends).into());
    let weight = |syntax: &Syntax| {
        let sample = syntax.prepare(text::sample(text), has_costs);
        Table::new(*syntax, &sample, has_costs).map_or((*syntax == Syntax::Words).into(), |table| 2 * table.weight())
    };
    let read = |syntax: Syntax| Table::new(syntax, &syntax.prepare(text, has_costs), has_costs)?.mazes();
    let all = syntaxes.into_iter().max_set_by_key(weight).into_iter().map(read);
    all.find_or_first(|grids| grids.iter().flatten().any(|one| one.is_known(options))).ok_or_else(no_maze)?
}

impl Table<'_> {
    /// The grids of the largest run, or of each maze if there are several in the same symbols.
    fn mazes(&self) -> Result<Vec<SymbolGrid>, ReadError> {
        // A file that is cut off must not pass as a smaller maze.
        let (mut open, last) = (Vec::new(), text::offset(self.text, self.pieces[self.largest.end - 1].text));
        for (at, bracket) in self.text.match_indices(['[', ']', '{', '}']) {
            if matches!(bracket, "[" | "{") { open.push(at) } else { _ = open.pop() }
        }
        if let Some(&at) = open.first().filter(|&&at| at <= last) {
            return text::malformed(self.text, &self.text[at..], tr!("the bracket that opens here is never closed"));
        }
        let (whole, symbols) = (self.grids(&self.largest, 0..self.text.len()), self.usual(&self.largest).1);
        let is_maze = |part: &Range<usize>| {
            let (rows, (width, own)) = (self.trimmed(part), self.usual(part));
            let is_varied = !self.pieces[rows.clone()].iter().flat_map(|row| row.cells.chars()).all_equal();
            rows.len().min(width) > 2 && is_varied && own.contains(|symbol| symbols.contains(symbol))
        };
        let parts = self.parts().filter(is_maze).take(MAX_MAZES).collect_vec();
        let has_one_entrance = whole.iter().flatten().any(|grid| grid.cells_with(Role::Entrance).count() == 1);
        if parts.len() < 2 || (has_one_entrance && parts.iter().all(|part| self.largest.contains(&part.start))) {
            return whole;
        }
        let ends = parts[..parts.len() - 1].iter().map(|part| text::end(self.text, self.pieces[part.end - 1].text));
        let regions = [0].into_iter().chain(ends).chain([self.text.len()]).tuple_windows();
        let grids = parts.iter().zip(regions).map(|(part, (start, end))| self.grids(part, start..end));
        let mut grids: Vec<SymbolGrid> = grids.flatten_ok().try_collect()?;
        // Ends between two mazes belong to the lower only if the first has its own.
        let misplaced = grids.iter().find_map(|grid| grid.stated).filter(|_| grids[0].stated.is_none());
        let is_split = !parts.contains(&self.largest);
        grids.extend(whole.into_iter().flatten().filter(|grid| is_split && grid.unknown().next().is_none()));
        for grid in &mut grids {
            grid.stated = misplaced.map(|(line, _)| (line, [None; 2])).or(grid.stated);
            grid.doubts.push(tr!("it holds several mazes").into());
        }
        Ok(grids)
    }

    /// The runs, parted at each blank line and above each size.
    fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        let (pieces, largest) = (&self.pieces, &self.pieces[self.largest.clone()]);
        let spacing = largest.windows(2).map(|pair| pair[1].line - pair[0].line).min().unwrap_or(0).max(1);
        let is_size = move |index: usize| {
            let is_odd = |other| pieces.get(other).is_none_or(|other: &Piece| other.width != pieces[index].width);
            let count = text::numbers(pieces[index].text).take(3).count();
            let is_lone = count == 1 && is_odd(index.wrapping_sub(1)) && is_odd(index + 1);
            pieces[index].is_numbers() && (count == 2 || is_lone)
        };
        let starts = (1..pieces.len()).filter(move |&index| {
            let is_parted = is_size(index) || pieces[index].line - pieces[index - 1].line > spacing;
            pieces[index].run != pieces[index - 1].run || (is_parted && !is_size(index - 1))
        });
        let parts = [0].into_iter().chain(starts).chain([pieces.len()]).tuple_windows();
        parts.map(|(start, end)| start..end).filter(|part| part.len() > 2 && pieces[part.start].run.is_some())
    }

    /// Each way to tell a run's rows from the numbers and the empty cells round them.
    fn grids(&self, run: &Range<usize>, region: Range<usize>) -> Result<Vec<SymbolGrid>, ReadError> {
        let rows = self.trimmed(run);
        let whole = self.grid(&rows, &region, true).map(|(grid, _)| grid);
        let is_numbers = |&index: &usize| self.pieces[index].is_numbers();
        let above = rows.clone().take(5).take_while(is_numbers).count();
        let below = rows.clone().rev().take(3).take_while(is_numbers).count();
        let mut grids = whole.iter().cloned().collect_vec();
        for (top, bottom) in (0..=above).cartesian_product(0..=below).skip(1) {
            let inner = rows.start + top..rows.end - bottom;
            let outer = (rows.start..inner.start).chain(inner.end..rows.end).map(|index| self.pieces[index].text);
            // Beside one column a number is one more row, and so is a pair under two.
            let may_be_stated = self.usual(&rows).0 > if top > 0 { 1 } else { 2 };
            if inner.len() > 1
                && (whole.is_err() || (may_be_stated && !self.are_cells(&String::from_iter(outer), &inner)))
            {
                grids.extend(self.grid(&inner, &region, true).ok().and_then(|(grid, fits)| fits.then_some(grid)));
            }
        }
        let mut grids = grids.into_iter().min_set_by_key(|grid| grid.unknown().count());
        // Empty cells round a spreadsheet's table are a margin, unless it has no outer wall for them to lie outside.
        if let ([grid], Syntax::Spreadsheet) = (&grids[..], self.syntax)
            && grid.is(" ", Role::Passage)
            && grid.gaps().len() > 2
        {
            let is_empty = |&index: &usize| self.pieces[index].width == 0;
            let start = (run.start..rows.start).rev().take_while(is_empty).last().unwrap_or(rows.start);
            let wide = self.grid(&(start..rows.end + (rows.end..run.end).take_while(is_empty).count()), &region, false);
            grids.extend(wide.ok().map(|(wide, _)| wide).filter(|wide| wide.size != grid.size));
        }
        if grids.is_empty() { whole.map(|_| grids) } else { Ok(grids) }
    }
}
