//! A maze and the marks of a search as a picture. The cost depends on the pixels shown, not on the maze.

mod symbol;
mod view;

pub(crate) use symbol::Symbol;
pub(crate) use view::{MazeLayout, MazeView};

use super::{Align, Canvas, Colour, Palette, PixelRect, Point, TextStyle};
use crate::{
    grid::Cell,
    maze::{Mark, Maze, Playback},
};

/// Below this many pixels a cell, the path fills its cells and has no line of its own.
const MIN_LINED_CELL: i32 = 6;
/// Below this, crosses, rings and the lines between cells are only noise.
const MIN_DETAILED_CELL: i32 = 11;
/// The ends and the current cell are never drawn smaller, or a large maze would hide them.
const MIN_MARKER: f32 = 13.0;

pub(crate) struct MazeScene<'a> {
    pub maze: &'a Maze,
    /// A search of that same maze.
    pub search: Option<&'a Playback>,
    pub palette: &'a Palette,
    pub layout: MazeLayout,
}

impl MazeScene<'_> {
    /// Paints the whole of the layout's room, and nothing outside it.
    pub fn paint(&self, canvas: &mut Canvas) {
        let (room, board) = (self.layout.room, self.layout.board());
        canvas.clipped(room, |canvas| {
            canvas.fill(room, self.palette.background);
            if board.size().width == 0 || board.size().height == 0 {
                return;
            }
            if self.layout.scale.cells > 1 {
                self.paint_blended(canvas);
            } else {
                canvas.clipped(board, |canvas| self.paint_cells(canvas));
            }
            // A marker on the rim of a large maze may overhang it.
            let overhang = if self.layout.zoom() < MIN_MARKER { MIN_MARKER as i32 / 2 } else { 0 };
            canvas.clipped(board.shrunk(-overhang), |canvas| self.paint_markers(canvas));
            self.paint_numbers(canvas);
        });
    }

    fn mark(&self, cell: Cell) -> Mark {
        match self.search {
            Some(search) => search.mark(cell),
            None if self.maze.grid().is_wall(cell) => Mark::Wall,
            None => Mark::Passage,
        }
    }

    /// The colour of each [`Mark`], by its number. A table is much faster than a branch that cannot be predicted.
    fn colours(&self) -> [Colour; 6] {
        let mut colours = [self.palette.path; 6];
        for mark in [Mark::Wall, Mark::Passage, Mark::Frontier, Mark::Visited, Mark::DeadEnd] {
            colours[mark as usize] = Symbol::Cell(mark).colour(self.palette);
        }
        if self.layout.scale.pixels < MIN_LINED_CELL {
            colours[Mark::Path as usize] = self.palette.thin_path;
        }
        colours
    }

    fn paint_cells(&self, canvas: &mut Canvas) {
        let (layout, colours) = (self.layout, self.colours());
        let (board, pixels) = (layout.board(), layout.scale.pixels);
        let (rows, columns) = layout.shown();
        let first = layout.rect(Cell::new(0, columns.start)).left;
        let mut strip = vec![[0; 4]; columns.len() * pixels as usize];
        for row in rows {
            for (span, column) in strip.chunks_exact_mut(pixels as usize).zip(columns.clone()) {
                span.fill(colours[self.mark(Cell::new(row, column)) as usize].rgba());
            }
            let band = PixelRect { left: board.left, right: board.right, ..layout.rect(Cell::new(row, 0)) };
            for (left, _, line) in canvas.rows(band) {
                line.copy_from_slice(&strip[(left - first) as usize..][..line.len()]);
            }
            if pixels >= MIN_LINED_CELL {
                columns.clone().for_each(|column| self.paint_detail(canvas, Cell::new(row, column)));
            }
        }
    }

    fn paint_detail(&self, canvas: &mut Canvas, cell: Cell) {
        let (mark, rect, pixels) = (self.mark(cell), self.layout.rect(cell), self.layout.scale.pixels);
        if pixels >= MIN_DETAILED_CELL {
            let seam = Symbol::Cell(mark).colour(self.palette).mix(self.palette.pupil, 0.13);
            canvas.fill(PixelRect { left: rect.right - 1, ..rect }, seam);
            canvas.fill(PixelRect { top: rect.bottom - 1, ..rect }, seam);
            Symbol::Cell(mark).paint_shape(canvas, rect.centre(), pixels as f32, self.palette);
        }
        if let Some(search) = self.search.filter(|_| mark == Mark::Path) {
            symbol::paint_path(canvas, rect, self.palette, |direction| search.path_leads(cell, direction));
        }
    }

    /// Several cells to a pixel. Each pixel blends a square of four, which holds a fair share of wall
    /// wherever it lies, and the path is laid over that so that it stays unbroken.
    fn paint_blended(&self, canvas: &mut Canvas) {
        let (layout, size) = (self.layout, self.maze.size());
        let (board, cells) = (layout.board(), layout.scale.cells as u16);
        // Red, green and blue with room between them to add four up.
        let wide =
            self.colours().map(|Colour([red, green, blue])| u64::from_le_bytes([red, 0, green, 0, blue, 0, 0, 0]));
        for (left, y, line) in canvas.rows(board) {
            let (row, mut column) = (layout.row_at(y), layout.column_at(left));
            let below = (row + 1).min(size.height() - 1);
            for pixel in line {
                let beside = (column + 1).min(size.width() - 1);
                let at = |row, column| wide[self.mark(Cell::new(row, column)) as usize];
                let sum = at(row, column) + at(row, beside) + at(below, column) + at(below, beside);
                let [red, _, green, _, blue, ..] = (sum >> 2).to_le_bytes();
                *pixel = [red, green, blue, u8::MAX];
                column += cells;
            }
        }
        let path = self.search.map_or(&[][..], Playback::path);
        let area = board.size().width as usize * board.size().height as usize;
        for &cell in path.iter().step_by(usize::from(cells).max(path.len() / area)) {
            canvas.fill(layout.rect(cell).intersection(board), self.palette.thin_path);
        }
    }

    fn paint_markers(&self, canvas: &mut Canvas) {
        let (rows, columns) = self.layout.shown();
        let side = self.layout.zoom().max(MIN_MARKER);
        let mut paint = |symbol: Symbol, cell: Cell| {
            if rows.contains(&cell.row) && columns.contains(&cell.column) {
                symbol.paint_shape(canvas, self.layout.centre(cell), side, self.palette);
            }
        };
        let exits = self.maze.exits();
        let exits = &exits[exits.partition_point(|exit| exit.row < rows.start)..];
        let exits = &exits[..exits.partition_point(|exit| exit.row < rows.end)];
        // Where markers are larger than cells, more of them than would cover the board add nothing.
        let board = self.layout.board().size();
        let room = (board.width as f32 * board.height as f32 / (side * side)) as usize;
        let step = if self.layout.zoom() < MIN_MARKER { exits.len() / room.max(64) + 1 } else { 1 };
        exits.iter().step_by(step).for_each(|&exit| paint(Symbol::Exit, exit));
        paint(Symbol::Entrance, self.maze.entrance());
        if let Some(cell) = self.search.and_then(Playback::current) {
            paint(Symbol::Current, cell);
        }
    }

    fn paint_numbers(&self, canvas: &mut Canvas) {
        let (layout, height) = (self.layout, self.layout.number_height);
        if height == 0 {
            return;
        }
        let (board, (rows, columns)) = (layout.board(), layout.shown());
        let current = self.search.and_then(Playback::current).filter(|_| layout.zoom() >= height as f32);
        let style = |align, is_current: bool| {
            let colour = if is_current { self.palette.text } else { self.palette.faint_text };
            TextStyle { height, align, colour }
        };
        let gap = height as f32 * 0.45;
        let widest = canvas.text_width(&(columns.end - 1).to_string(), style(Align::Centre, false));
        let (across, down) = (round_step((widest + 2.0 * gap) / layout.zoom()), round_step(3.0 * gap / layout.zoom()));
        for column in columns.filter(|column| column % across == 0) {
            let x = layout.centre(Cell::new(0, column)).x;
            if x >= board.left as f32 && x <= (board.right as f32).min(layout.room.right as f32 - widest / 2.0) {
                let style = style(Align::Centre, current.is_some_and(|cell| cell.column == column));
                canvas.text(&column.to_string(), Point::new(x, board.top as f32 - 0.75 * height as f32), style);
            }
        }
        for row in rows.filter(|row| row % down == 0) {
            let y = layout.centre(Cell::new(row, 0)).y;
            if y >= board.top as f32 && y <= (board.bottom as f32).min(layout.room.bottom as f32 - gap) {
                let style = style(Align::Right, current.is_some_and(|cell| cell.row == row));
                canvas.text(&row.to_string(), Point::new(board.left as f32 - gap, y), style);
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that is not below `least`.
fn round_step(least: f32) -> u16 {
    let steps = [1, 10, 100, 1000].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
    steps.into_iter().find(|&step| f32::from(step) >= least).unwrap_or(10_000)
}

#[cfg(test)]
mod tests;
