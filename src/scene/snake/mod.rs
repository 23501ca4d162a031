//! A game of Snake as a picture.

mod layout;
mod overlays;
mod tube;
mod walls;

pub(crate) use layout::BoardLayout;
pub(crate) use overlays::{OverlayChoice, Overlays, Wavefront};

use self::tube::{Ink, Tube};
use super::{Canvas, Palette, PixelRect, Point};
use crate::{
    game::Position,
    grid::{Cell, Direction},
};

/// Below this many pixels a cell, eyes, leaves and a chequered floor are only noise.
const MIN_DETAILED_CELL: u32 = 7;

/// A moment part of the way through the move that led to a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glide {
    /// From 0, the position before, to 1.
    pub progress: f32,
    /// The tail before the move. If it is the tail still, the move ate.
    pub old_tail: Cell,
}

pub(crate) struct SnakeScene<'a> {
    pub position: &'a Position,
    pub glide: Option<Glide>,
    pub overlays: &'a Overlays,
    pub palette: &'a Palette,
    pub layout: BoardLayout,
}

impl SnakeScene<'_> {
    /// Paints the board at the top left of `canvas`, over the layout's extent.
    pub fn paint(&self, canvas: &mut Canvas) {
        let Self { position, overlays, palette, layout, .. } = *self;
        let glide = self.glide.filter(|_| position.crash().is_none());
        let progress = glide.map_or(1.0, |glide| glide.progress);
        let vacated = glide.map(|glide| glide.old_tail).filter(|&old| old.distance(position.tail()) == 1);
        let eating = glide.is_some() && vacated.is_none();
        let cells: Vec<Cell> = position.snake().chain(vacated).collect();
        let tube =
            Tube { layout, cells: &cells, head_lag: 1.0 - progress, tail_lead: vacated.map_or(0.0, |_| progress) };

        self.paint_ground(canvas);
        overlays.paint_below(canvas, layout, palette);
        if eating {
            self.paint_food(canvas, position.head(), 1.0 - progress * progress);
        }
        tube.paint(canvas, Ink::Solid(palette.snake));
        overlays.paint_above(canvas, layout, palette, position.head(), tube.joint(0));
        if let Some(food) = position.food() {
            self.paint_food(canvas, food, if eating { progress } else { 1.0 });
        }
        self.paint_head(canvas, tube.joint(0), self.facing(&cells, progress));
        if let Some(direction) = position.crash() {
            self.paint_crash(canvas, direction);
        }
    }

    fn pixels(&self) -> f32 {
        self.layout.cell_pixels() as f32
    }

    fn is_detailed(&self) -> bool {
        self.layout.cell_pixels() >= MIN_DETAILED_CELL
    }

    fn paint_ground(&self, canvas: &mut Canvas) {
        let (board, edge) = (PixelRect::at(0, 0, self.layout.extent()), self.layout.edge_pixels() as i32);
        canvas.rounded(board, edge, self.palette.edge);
        if self.is_detailed() {
            walls::paint_edge_rim(canvas, self.layout, self.palette, self.position.grid());
        }
        canvas.fill(board.shrunk(edge), self.palette.floor[0]);
        for cell in self.position.size().cells() {
            match (self.position.grid().is_wall(cell), self.is_detailed()) {
                (true, true) => walls::paint(canvas, self.layout, self.palette, self.position.grid(), cell),
                (true, false) => canvas.fill(self.layout.rect(cell), self.palette.wall),
                (false, true) if (cell.row + cell.column) % 2 == 1 => {
                    canvas.fill(self.layout.rect(cell), self.palette.floor[1])
                }
                (false, _) => {}
            }
        }
    }

    fn paint_food(&self, canvas: &mut Canvas, cell: Cell, scale: f32) {
        let centre = self.layout.centre(cell);
        if !self.is_detailed() {
            // Larger than its cell if need be: on a huge board it would be lost otherwise.
            return canvas.disc(centre, (self.pixels() * 0.6).max(2.5), self.palette.food);
        }
        let radius = self.pixels() * 0.36 * scale;
        let at = |x: f32, y: f32| centre + Point::new(x, y) * radius;
        canvas.disc(at(0.0, 0.08), radius, self.palette.food);
        canvas.disc(at(-0.36, -0.26), radius * 0.22, self.palette.food.mix(self.palette.eye, 0.6));
        canvas.line(at(0.1, -0.92), at(0.46, -1.12), radius * 0.3, self.palette.leaf);
    }

    /// The way the eyes look. They swing round early in a turn.
    fn facing(&self, cells: &[Cell], progress: f32) -> Point {
        let now = Point::unit(self.position.crash().unwrap_or(self.position.heading()));
        let before = cells.get(2).and_then(|cell| cell.direction_to(cells[1])).map_or(now, Point::unit);
        let blend = before.towards(now, (2.0 * progress).min(1.0));
        blend * (1.0 / blend.length())
    }

    fn paint_head(&self, canvas: &mut Canvas, centre: Point, facing: Point) {
        let (pixels, palette) = (self.pixels(), self.palette);
        if !self.is_detailed() {
            return canvas.disc(centre, (pixels * 0.6).max(2.0), palette.snake[0].mix(palette.text, 0.6));
        }
        canvas.disc(centre, pixels * 0.45, palette.snake[0]);
        for side in [-0.21, 0.21] {
            let eye = centre + (facing * 0.1 + facing.across() * side) * pixels;
            canvas.disc(eye, pixels * 0.155, palette.eye);
            if self.position.crash().is_some() {
                canvas.cross(eye, pixels * 0.065, pixels * 0.05, palette.pupil);
            } else {
                canvas.disc(eye + facing * (pixels * 0.05), pixels * 0.085, palette.pupil);
            }
        }
    }

    /// A burst on the border that the head hit.
    fn paint_crash(&self, canvas: &mut Canvas, direction: Direction) {
        let radius = (self.pixels() * 0.24).max(4.0);
        let centre = self.layout.centre(self.position.head()) + Point::unit(direction) * (self.pixels() * 0.52);
        canvas.disc(centre, radius, self.palette.danger);
        canvas.cross(centre, radius * 0.38, radius * 0.3, self.palette.eye);
    }
}
