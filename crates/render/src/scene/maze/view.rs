//! Which part of a maze is shown, and where each cell lies on the canvas.

use std::ops::Range;

use tailchaser_grid::{Cell, Size};

use crate::scene::{PixelRect, PixelSize, Point};

/// Zooming in stops at this many pixels a cell, unless the whole maze fits at more.
const MAX_CELL_PIXELS: f32 = 96.0;
/// The width of a digit as a share of the line's height.
pub(super) const DIGIT_WIDTH: f32 = 0.54;

/// `pixels` pixels show `cells` cells. One of the two is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    pub pixels: i32,
    pub cells: i32,
}

impl Scale {
    /// The largest scale that is not above `zoom` pixels a cell.
    fn at_most(zoom: f32) -> Self {
        // The slack keeps a zoom that was made from a scale from rounding to the next one.
        match zoom * 1.0001 {
            zoom @ 1.0.. => Self { pixels: zoom as i32, cells: 1 },
            zoom => Self { pixels: 1, cells: ((1.0 / zoom).ceil() as i32).clamp(1, Size::MAX_SIDE.into()) },
        }
    }

    fn fitting(size: Size, area: PixelSize) -> Self {
        let (width, height) = (u32::from(size.width()), u32::from(size.height()));
        let (across, down) = (area.width.max(1), area.height.max(1));
        let cells = width.div_ceil(across).max(height.div_ceil(down));
        Self { pixels: (across / width).min(down / height).max(1) as i32, cells: cells as i32 }
    }

    pub fn zoom(self) -> f32 {
        self.pixels as f32 / self.cells as f32
    }

    fn extent(self, side: u16) -> i32 {
        (i32::from(side) * self.pixels + self.cells - 1) / self.cells
    }
}

/// The user's zoom and pan. The default shows the whole maze.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MazeView {
    /// Pixels a cell, before rounding, so that small turns of the wheel add up.
    zoom: Option<f32>,
    /// The point in the middle of the view, in columns and rows.
    centre: Point,
}

impl MazeView {
    /// The area that the numbers take, to the left of a maze and above it.
    pub(crate) fn margins(size: Size, number_height: u32) -> PixelSize {
        let digits = size.height().saturating_sub(1).max(1).ilog10() + 1;
        let lines = |lines: f32| (number_height as f32 * lines).ceil() as u32;
        PixelSize::new(lines(DIGIT_WIDTH * digits as f32 + 0.7), lines(1.4))
    }

    /// Places a maze in `area`. `number_height` is the line height of the row and column numbers, or 0 for none.
    pub fn layout(self, size: Size, area: PixelRect, number_height: u32) -> MazeLayout {
        let margins = Self::margins(size, number_height);
        let inside =
            PixelRect { left: area.left + margins.width as i32, top: area.top + margins.height as i32, ..area };

        let fit = Scale::fitting(size, inside.size());
        let scale = self.zoom.filter(|&zoom| zoom > fit.zoom()).map_or(fit, Scale::at_most);
        let origin = |start: i32, length: u32, side: u16, centre: f32| match length as i32 - scale.extent(side) {
            spare @ 0.. => start + spare / 2,
            short => start + ((length as f32 / 2.0 - centre * scale.zoom()).round() as i32).clamp(short, 0),
        };
        let left = origin(inside.left, inside.size().width, size.width(), self.centre.x);
        let top = origin(inside.top, inside.size().height, size.height(), self.centre.y);
        let (right, bottom) = (left + scale.extent(size.width()), top + scale.extent(size.height()));
        MazeLayout { size, area, inside, whole: PixelRect { left, top, right, bottom }, scale, fit, number_height }
    }

    /// Zooms by `factor`, keeping what lies at `anchor` in place.
    pub fn zoom_at(&mut self, layout: MazeLayout, anchor: Point, factor: f32) {
        let least = layout.fit.zoom();
        let zoom = (self.zoom.unwrap_or(least).max(least) * factor).min(MAX_CELL_PIXELS);
        self.zoom = (zoom > least).then_some(zoom);
        let new_zoom = self.zoom.map_or(layout.fit, Scale::at_most).zoom();
        self.centre = layout.coordinates_at(anchor) + (layout.inside.centre() - anchor) * (1.0 / new_zoom);
    }

    /// Drags the maze by `offset` pixels.
    pub fn pan(&mut self, layout: MazeLayout, offset: Point) {
        // Parts of a pixel add up in `centre`, but a drag past the edge must not.
        let (actual, pixel) = (layout.coordinates_at(layout.inside.centre()), 1.0 / layout.scale.zoom());
        let start = if (self.centre - actual).length() < pixel { self.centre } else { actual };
        self.centre = start - offset * pixel;
    }

    /// Brings `cell` to the middle, if it is out of sight.
    pub fn reveal(&mut self, layout: MazeLayout, cell: Cell) {
        if layout.cell_at(layout.centre(cell)).is_none() {
            self.centre = Point::new(f32::from(cell.column) + 0.5, f32::from(cell.row) + 0.5);
        }
    }
}

/// Where a maze lies on a canvas, at whole pixels a cell or whole cells a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MazeLayout {
    size: Size,
    pub(super) area: PixelRect,
    /// The area without the margins that hold the numbers.
    inside: PixelRect,
    /// The whole maze, which may reach past `inside`.
    pub(super) whole: PixelRect,
    pub(super) scale: Scale,
    fit: Scale,
    pub(super) number_height: u32,
}

impl MazeLayout {
    /// The pixels that show cells.
    pub fn board(self) -> PixelRect {
        self.whole.intersection(self.inside)
    }

    /// Pixels a cell: a whole number, or one over a whole number.
    pub fn zoom(self) -> f32 {
        self.scale.zoom()
    }

    /// The cell shown at `point`.
    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let (board, x, y) = (self.board(), point.x.floor() as i32, point.y.floor() as i32);
        ((board.left..board.right).contains(&x) && (board.top..board.bottom).contains(&y))
            .then(|| self.nearest_cell(point))
    }

    /// The cell shown nearest to `point`, for a drag that leaves the board.
    pub fn nearest_cell(self, point: Point) -> Cell {
        let board = self.board();
        let within = |at: f32, start: i32, end: i32| (at.floor() as i32).min(end - 1).max(start);
        let (x, y) = (within(point.x, board.left, board.right), within(point.y, board.top, board.bottom));
        Cell::new(self.row_at(y), self.column_at(x))
    }

    pub(super) fn row_at(self, y: i32) -> u16 {
        self.cell_along(y - self.whole.top, self.size.height())
    }

    pub(super) fn column_at(self, x: i32) -> u16 {
        self.cell_along(x - self.whole.left, self.size.width())
    }

    fn cell_along(self, pixels: i32, side: u16) -> u16 {
        (pixels * self.scale.cells / self.scale.pixels).clamp(0, i32::from(side) - 1) as u16
    }

    /// The rows and the columns that can be seen.
    pub(super) fn visible(self) -> (Range<u16>, Range<u16>) {
        let board = self.board();
        let past = |last: u16, side: u16| (last + self.scale.cells as u16).min(side);
        (
            self.row_at(board.top)..past(self.row_at(board.bottom - 1), self.size.height()),
            self.column_at(board.left)..past(self.column_at(board.right - 1), self.size.width()),
        )
    }

    /// The pixels that show `cell`.
    pub fn rect(self, cell: Cell) -> PixelRect {
        let along = |at: u16| i32::from(at) * self.scale.pixels / self.scale.cells;
        let side = self.scale.pixels as u32;
        let (left, top) = (self.whole.left + along(cell.column), self.whole.top + along(cell.row));
        PixelRect::at(left, top, PixelSize::new(side, side))
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.rect(cell).centre()
    }

    /// What lies at `point`, in columns and rows.
    fn coordinates_at(self, point: Point) -> Point {
        (point - self.whole.corners()[0]) * (1.0 / self.zoom())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: PixelRect = PixelRect::at(10, 20, PixelSize::new(640, 480));

    #[test]
    fn every_maze_fits_its_area_and_each_pixel_finds_its_cell() {
        for (width, height) in [(1, 1), (6, 6), (41, 9), (601, 461), (1001, 1001), (8192, 3)] {
            let size = Size::new(width, height).unwrap();
            let layout = MazeView::default().layout(size, ROOM, 14);
            assert_eq!(layout.whole.intersection(ROOM), layout.whole, "{size}");
            for cell in size.cells().step_by(97) {
                let found = layout.cell_at(layout.centre(cell)).unwrap();
                assert_eq!(layout.rect(found), layout.rect(cell), "{size}");
            }
            assert_eq!(layout.cell_at(Point::new(10.0, 20.0)), None);
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_ends_at_the_whole_maze() {
        let (size, pointer) = (Size::new(201, 201).unwrap(), Point::new(300.5, 200.5));
        let mut view = MazeView::default();
        let cell = view.layout(size, ROOM, 14).cell_at(pointer);
        view.zoom_at(view.layout(size, ROOM, 14), pointer, 8.0);
        let zoomed = view.layout(size, ROOM, 14);
        assert_eq!((zoomed.zoom(), zoomed.cell_at(pointer)), (16.0, cell));
        view.zoom_at(zoomed, pointer, 0.01);
        assert_eq!(view.layout(size, ROOM, 14), MazeView::default().layout(size, ROOM, 14));
    }

    #[test]
    fn panning_stops_at_the_edge_and_comes_straight_back() {
        let size = Size::new(201, 201).unwrap();
        let layout = |view: MazeView| view.layout(size, ROOM, 0);
        let mut view = MazeView::default();
        view.zoom_at(layout(view), ROOM.centre(), 5.0);
        view.pan(layout(view), Point::new(1e5, 1e5));
        assert_eq!(layout(view).visible(), (0..48, 0..64));
        view.pan(layout(view), Point::new(-30.0, 0.0));
        assert_eq!(layout(view).visible(), (0..48, 3..67));
        view.reveal(layout(view), Cell::new(200, 200));
        assert_eq!(layout(view).visible(), (153..201, 137..201));
    }
}
