use tailchaser_grid::{Cell, Direction, Size, Topology};

use crate::scene::{PixelRect, PixelSize, Point};

/// Where a board's cells lie on a canvas. A cell is a whole number of pixels, so nothing shimmers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardLayout {
    size: Size,
    cell_pixels: u32,
}

impl BoardLayout {
    /// Past this a small board only gets coarser to look at and slower to paint.
    pub(crate) const MAX_CELL_PIXELS: u32 = 256;

    pub fn new(size: Size, cell_pixels: u32) -> Self {
        Self { size, cell_pixels: cell_pixels.clamp(1, Self::MAX_CELL_PIXELS) }
    }

    /// The largest cells with which the board fits `area`, or one pixel a cell if none does.
    pub fn fit(size: Size, area: PixelSize) -> Self {
        let most = (area.width / u32::from(size.width())).min(area.height / u32::from(size.height()));
        let mut layout = Self::new(size, most);
        while layout.cell_pixels > 1 && (layout.extent().width > area.width || layout.extent().height > area.height) {
            layout.cell_pixels -= 1;
        }
        layout
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn cell_pixels(self) -> u32 {
        self.cell_pixels
    }

    /// Whether cells are large enough for eyes, leaves and a chequered floor to be more than noise.
    pub(crate) fn is_detailed(self) -> bool {
        self.cell_pixels >= 7
    }

    /// The width of the solid edge, which also holds the mark of a crash into it.
    pub(crate) fn edge_pixels(self) -> u32 {
        (self.cell_pixels / 4).max(2)
    }

    /// The whole picture, edge included.
    pub fn extent(self) -> PixelSize {
        let span = |cells: u16| u32::from(cells) * self.cell_pixels + 2 * self.edge_pixels();
        PixelSize::new(span(self.size.width()), span(self.size.height()))
    }

    pub fn rect(self, cell: Cell) -> PixelRect {
        let start = |index: u16| (u32::from(index) * self.cell_pixels + self.edge_pixels()) as i32;
        PixelRect::at(start(cell.column), start(cell.row), PixelSize::new(self.cell_pixels, self.cell_pixels))
    }

    /// The middle of `cell`, nudged so that a line of this width through it has sharp edges.
    pub(crate) fn centre_for(self, cell: Cell, width: u32) -> Point {
        let rect = self.rect(cell);
        let inset = (self.cell_pixels.saturating_sub(width) / 2) as f32 + width as f32 / 2.0;
        Point::new(rect.left as f32 + inset, rect.top as f32 + inset)
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.rect(cell).centre()
    }

    /// The move from one cell to the next, which may cross an edge.
    pub(crate) fn step(self, from: Cell, to: Cell) -> Option<Direction> {
        Topology { size: self.size, wraps: true }.direction_between(from, to)
    }

    /// One move, in pixels.
    pub(crate) fn move_offset(self, direction: Direction) -> Point {
        Point::unit(direction) * self.cell_pixels as f32
    }

    /// The ends of a move between two points of these cells. One that crosses an edge has two pairs, each with an end
    /// outside the picture, and cells that are not neighbours have none.
    pub(crate) fn segments(self, from: Cell, to: Cell, at: impl Fn(Cell) -> Point) -> impl Iterator<Item = [Point; 2]> {
        let (start, end) = (at(from), at(to));
        let segments = match self.step(from, to).map(|direction| self.move_offset(direction)) {
            Some(_) if from.distance(to) == 1 => [Some([start, end]), None],
            Some(offset) => [Some([start, start + offset]), Some([end - offset, end])],
            None => [None; 2],
        };
        segments.into_iter().flatten()
    }

    /// A width of about this share of a cell that can be centred on whole pixels.
    pub(crate) fn width(self, share: f32) -> u32 {
        let margin = ((1.0 - share) * self.cell_pixels as f32 / 2.0).round() as u32;
        // Small cells cannot afford a margin on both sides, but still need a gap between runs.
        let gap = if self.cell_pixels < 8 { (2 * margin).saturating_sub(1).max(1) } else { 2 * margin };
        self.cell_pixels.saturating_sub(gap).max(1)
    }

    /// The cell under a point of the picture.
    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let index = |pixel: f32| {
            let inside = pixel - self.edge_pixels() as f32;
            (inside >= 0.0).then(|| (inside / self.cell_pixels as f32) as u16)
        };
        Some(Cell::new(index(point.y)?, index(point.x)?)).filter(|&cell| self.size.contains(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_takes_the_largest_cells_that_fit() {
        let size = Size::new(18, 8).unwrap();
        for width in (30..2000).step_by(7) {
            let area = PixelSize::new(width, 700);
            let fits = |layout: BoardLayout| layout.extent().width <= width && layout.extent().height <= 700;
            let layout = BoardLayout::fit(size, area);
            assert!(fits(layout) && !fits(BoardLayout::new(size, layout.cell_pixels() + 1)), "{width}");
            assert!(size.cells().all(|cell| layout.cell_at(layout.centre(cell)) == Some(cell)));
        }
    }
}
