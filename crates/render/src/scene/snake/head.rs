//! The head, which must be found at a glance however full the board is.

use tailchaser_grid::{Cell, Direction};
use tailchaser_snake::game::Position;

use super::{BoardLayout, RecentMeals};
use crate::scene::{Drawing, Palette, Point, Shape};

/// The beacon fades in between these shares of the board filled.
const CROWDED: [f32; 2] = [0.35, 0.45];
/// Cells of this many pixels show a head that is large enough without one.
const MIN_CELL_WITHOUT_BEACON: f32 = 34.0;
const MIN_BEACON_RADIUS: f32 = 11.0;
/// The mouth opens between these distances from a food ahead, in cells.
const MOUTH_DISTANCES: [f32; 2] = [2.6, 1.3];

pub(super) struct Head<'a> {
    pub position: &'a Position,
    pub palette: &'a Palette,
    pub layout: BoardLayout,
    pub centre: Point,
    /// How far it has come from the neck's cell.
    pub progress: f32,
    /// Set if the mouth may open.
    pub recent_meals: Option<RecentMeals>,
}

impl Head<'_> {
    pub fn draw(&self, drawing: &mut Drawing) {
        let (centre, pixels, palette) = (self.centre, self.pixels(), self.palette);
        let radius = (pixels * 0.48).max(3.0);
        drawing.add(Shape::disc(centre, radius + (pixels * 0.05).max(1.0), palette.floor[0]));
        drawing.add(Shape::disc(centre, radius, palette.head));
        if self.layout.is_detailed() {
            let opening = self.mouth_opening();
            self.draw_mouth(drawing, opening);
            self.draw_eyes(drawing, opening);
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
        if strength > 0.0 && self.pixels() < MIN_CELL_WITHOUT_BEACON {
            let reach = if is_among_numbers { 0.66 } else { 1.05 };
            let (radius, width) = ((self.pixels() * reach).max(MIN_BEACON_RADIUS), (self.pixels() * 0.1).max(1.6));
            let ring = |width, colour| Shape::ring(self.centre, radius, width, colour).faded(strength * strength);
            drawing.extend([ring(2.6 * width, self.palette.floor[0]), ring(width, self.palette.text)]);
        }
    }

    /// The direction in which the face points. It swings round early in a turn.
    fn facing(&self) -> Point {
        let now = Point::unit(self.position.crash().unwrap_or(self.position.heading()));
        let [neck, behind] = [1, 2].map(|index| self.position.snake().nth(index));
        let before =
            behind.zip(neck).and_then(|(behind, neck)| self.layout.step(behind, neck)).map_or(now, Point::unit);
        let blend = before.towards(now, (2.0 * self.progress).min(1.0));
        blend * (1.0 / blend.length())
    }

    /// How wide the mouth is open, from 0 to 1. It snaps shut at the end of the move that eats.
    fn mouth_opening(&self) -> f32 {
        let Some(recent_meals) = self.recent_meals.filter(|_| !self.position.is_over()) else { return 0.0 };
        let step = |cell: &Cell| self.position.neighbour(*cell, self.position.heading());
        let mut ahead = std::iter::successors(step(&self.position.head()), step).take(2);
        let food = ahead.position(|cell| self.position.foods().any(|food| food == cell));
        let distance = food.map_or(MOUTH_DISTANCES[0], |moves| moves as f32 + 2.0 - self.progress);
        let eating = if recent_meals.ate_at(0) { 3.0 * (1.0 - self.progress) } else { 0.0 };
        ((MOUTH_DISTANCES[0] - distance) / (MOUTH_DISTANCES[0] - MOUTH_DISTANCES[1])).max(eating).clamp(0.0, 1.0)
    }

    fn draw_mouth(&self, drawing: &mut Drawing, opening: f32) {
        if opening == 0.0 {
            return;
        }
        let (facing, pixels, palette) = (self.facing(), self.pixels(), self.palette);
        let at = |ahead: f32, aside: f32| self.centre + (facing * ahead + facing.across() * aside * opening) * pixels;
        let bar = |ahead: f32, half: f32, width: f32, colour| {
            Shape::line(at(ahead, -half), at(ahead, half), width * opening * pixels, colour)
        };
        drawing.extend([
            bar(0.27, 0.14, 0.74, palette.head),
            bar(0.32, 0.14, 0.48, palette.pupil),
            bar(0.41, 0.06, 0.24, palette.food.mix(palette.eye, 0.35)),
        ]);
        drawing.extend([-0.2, 0.2].map(|side| Shape::disc(at(0.14, side), 0.065 * opening * pixels, palette.eye)));
    }

    /// The direction of the nearest food, or straight on.
    fn gaze(&self) -> Point {
        let (size, wraps) = (self.position.size(), self.position.rules().wraps());
        let shorter = |offset: f32, cells: u16| {
            let round = f32::from(cells) * self.pixels();
            if wraps { offset - round * (offset / round).round() } else { offset }
        };
        let towards = self.position.food().map(|food| self.layout.centre(food) - self.centre);
        let towards = towards.map(|Point { x, y }| Point::new(shorter(x, size.width()), shorter(y, size.height())));
        let towards = towards.filter(|towards| towards.length() > 1.0).unwrap_or(self.facing());
        towards * (1.0 / towards.length())
    }

    fn draw_eyes(&self, drawing: &mut Drawing, opening: f32) {
        let (facing, gaze, pixels, palette) = (self.facing(), self.gaze(), self.pixels(), self.palette);
        for side in [-0.21, 0.21] {
            let eye = self.centre + (facing * (0.1 - 0.26 * opening) + facing.across() * side) * pixels;
            drawing.add(Shape::disc(eye, pixels * 0.19, palette.pupil));
            drawing.add(Shape::disc(eye, pixels * 0.16, palette.eye));
            if self.position.crash().is_some() {
                drawing.extend(Shape::cross(eye, pixels * 0.065, pixels * 0.05, palette.pupil));
            } else {
                drawing.add(Shape::disc(eye + gaze * (pixels * 0.065), pixels * 0.095, palette.pupil));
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
