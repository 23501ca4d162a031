//! The head, which must be found at a glance however full the board is.

use super::BoardLayout;
use crate::{
    game::Position,
    grid::Direction,
    scene::{Drawing, Palette, Point, Shape},
};

/// The beacon fades in between these shares of the board filled.
const CROWDED: [f32; 2] = [0.35, 0.45];
/// Cells of this many pixels show a head that is large enough without one.
const PLAIN_CELL: f32 = 34.0;
const LEAST_BEACON_RADIUS: f32 = 11.0;

pub(super) struct Head<'a> {
    pub position: &'a Position,
    pub palette: &'a Palette,
    pub layout: BoardLayout,
    pub centre: Point,
    /// How far it has come from the neck's cell.
    pub progress: f32,
}

impl Head<'_> {
    pub fn draw(&self, drawing: &mut Drawing) {
        let (centre, pixels, palette) = (self.centre, self.pixels(), self.palette);
        let radius = (pixels * 0.48).max(3.0);
        drawing.add(Shape::disc(centre, radius + (pixels * 0.05).max(1.0), palette.floor[0]));
        drawing.add(Shape::disc(centre, radius, palette.head));
        if self.layout.is_detailed() {
            self.draw_eyes(drawing);
        }
        if let Some(direction) = self.position.crash() {
            self.draw_crash(drawing, direction);
        }
    }

    fn pixels(&self) -> f32 {
        self.layout.cell_pixels() as f32
    }

    /// A ring, since nothing else on a full board is round. It keeps off the next cells' numbers, if they have any.
    pub fn draw_beacon(&self, drawing: &mut Drawing, is_among_numbers: bool) {
        let full = self.position.length() as f32 / self.position.floor_cells() as f32;
        let crowded = ((full - CROWDED[0]) / (CROWDED[1] - CROWDED[0])).min(1.0);
        let strength = if self.layout.is_detailed() { crowded } else { 1.0 };
        if strength > 0.0 && self.pixels() < PLAIN_CELL {
            let reach = if is_among_numbers { 0.66 } else { 1.05 };
            let (radius, width) = ((self.pixels() * reach).max(LEAST_BEACON_RADIUS), (self.pixels() * 0.1).max(1.6));
            let ring = |width, colour| Shape::faint_ring(self.centre, radius, width, colour, strength * strength);
            drawing.extend([ring(2.6 * width, self.palette.floor[0]), ring(width, self.palette.text)]);
        }
    }

    /// The way the eyes look. They swing round early in a turn.
    fn facing(&self) -> Point {
        let now = Point::unit(self.position.crash().unwrap_or(self.position.heading()));
        let [neck, behind] = [1, 2].map(|index| self.position.snake().nth(index));
        let before = behind.zip(neck).and_then(|(behind, neck)| behind.direction_to(neck)).map_or(now, Point::unit);
        let blend = before.towards(now, (2.0 * self.progress).min(1.0));
        blend * (1.0 / blend.length())
    }

    fn draw_eyes(&self, drawing: &mut Drawing) {
        let (facing, pixels, palette) = (self.facing(), self.pixels(), self.palette);
        for side in [-0.21, 0.21] {
            let eye = self.centre + (facing * 0.1 + facing.across() * side) * pixels;
            drawing.add(Shape::disc(eye, pixels * 0.19, palette.pupil));
            drawing.add(Shape::disc(eye, pixels * 0.16, palette.eye));
            if self.position.crash().is_some() {
                drawing.extend(Shape::cross(eye, pixels * 0.065, pixels * 0.05, palette.pupil));
            } else {
                drawing.add(Shape::disc(eye + facing * (pixels * 0.05), pixels * 0.105, palette.pupil));
            }
        }
    }

    /// A burst on the border that the head hit.
    fn draw_crash(&self, drawing: &mut Drawing, direction: Direction) {
        let radius = (self.pixels() * 0.24).max(4.0);
        let centre = self.layout.centre(self.position.head()) + Point::unit(direction) * (self.pixels() * 0.52);
        drawing.add(Shape::disc(centre, radius, self.palette.danger));
        drawing.extend(Shape::cross(centre, radius * 0.38, radius * 0.3, self.palette.eye));
    }
}
