//! One continuous rounded body along a chain of cells.

use super::BoardLayout;
use crate::{
    grid::Cell,
    scene::{Canvas, Colour, PixelRect, Point, canvas::coverage},
};

/// The share of a cell that a body covers. The rest is the gap that keeps neighbouring runs apart.
const BODY_WIDTH: f32 = 0.76;
/// The tail narrows over this many cells, to this share of the body's width.
const TAPER_CELLS: f32 = 3.0;
const TIP_WIDTH: f32 = 0.55;
/// Below this many pixels a cell, a narrower tail would only blur.
const MIN_TAPERED_CELL: u32 = 8;

#[derive(Clone, Copy)]
pub(super) enum Ink {
    /// Shaded from the head to the tail.
    Solid([Colour; 3]),
    /// A faint body with a bright rim.
    Ghost(Colour),
}

pub(super) struct Tube<'a> {
    pub layout: BoardLayout,
    /// At least two, head first.
    pub cells: &'a [Cell],
    /// How far short of its cell the head is, in cells.
    pub head_lag: f32,
    /// How far the tail has left its cell.
    pub tail_lead: f32,
}

impl Tube<'_> {
    /// The point of the centre line that belongs to cell number `index`.
    pub fn joint(&self, index: usize) -> Point {
        let width = self.layout.width(BODY_WIDTH);
        let centre = |index: usize| self.layout.centre_for(self.cells[index], width);
        match index {
            0 => centre(0).towards(centre(1), self.head_lag),
            last if last == self.cells.len() - 1 => centre(last).towards(centre(last - 1), self.tail_lead),
            _ => centre(index),
        }
    }

    pub fn paint(&self, canvas: &mut Canvas, ink: Ink) {
        for index in (0..self.cells.len()).rev() {
            match ink {
                Ink::Solid(colours) if self.is_plain(index) && self.is_straight(index) => {
                    self.paint_run(canvas, index, &colours)
                }
                Ink::Solid(colours) if self.is_plain(index) => self.paint_bend(canvas, index, &colours),
                _ => self.paint_any(canvas, index, ink),
            }
        }
    }

    /// The place of the tail's tip, in cells from the head's cell.
    fn end(&self) -> f32 {
        (self.cells.len() - 1) as f32 - self.tail_lead
    }

    fn colour(&self, colours: &[Colour; 3], place: f32) -> Colour {
        Colour::along(colours, (place - self.head_lag) / (self.end() - self.head_lag))
    }

    /// Whether a piece has its full width and is clear of the moving ends.
    fn is_plain(&self, index: usize) -> bool {
        index > 1 && (index as f32) < self.end() - TAPER_CELLS - 1.0
    }

    fn is_straight(&self, index: usize) -> bool {
        let (ahead, behind) = (self.cells[index - 1], self.cells[index + 1]);
        ahead.row == behind.row || ahead.column == behind.column
    }

    /// Most of a long snake: a straight piece of full width, which needs no distances.
    fn paint_run(&self, canvas: &mut Canvas, index: usize, colours: &[Colour; 3]) {
        let cell = self.layout.rect(self.cells[index]);
        let centre = self.joint(index);
        let band = PixelRect::around(centre, self.joint(index + 1), self.layout.width(BODY_WIDTH) as f32 / 2.0);
        let pixels = self.layout.cell_pixels() as f32;
        let backwards = (self.joint(index + 1) - centre) * (1.0 / (pixels * pixels));
        let colour_at = |x: i32, y: i32| {
            let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - cell.centre();
            self.colour(colours, index as f32 + offset.dot(backwards))
        };
        if backwards.x == 0.0 {
            for (x, y, row) in canvas.rows(PixelRect { left: band.left, right: band.right, ..cell }) {
                row.fill(colour_at(x, y).rgba());
            }
        } else {
            let mut rows = canvas.rows(PixelRect { top: band.top, bottom: band.bottom, ..cell });
            let Some((left, y, first)) = rows.next() else { return };
            first.iter_mut().zip(left..).for_each(|(pixel, x)| *pixel = colour_at(x, y).rgba());
            rows.for_each(|(.., row)| row.copy_from_slice(first));
        }
    }

    /// A right angle of full width, in which only the outer corner needs a square root.
    fn paint_bend(&self, canvas: &mut Canvas, index: usize, colours: &[Colour; 3]) {
        let (centre, pixels) = (self.joint(index), self.layout.cell_pixels() as f32);
        let [forwards, backwards] = [index - 1, index + 1].map(|other| (self.joint(other) - centre) * (1.0 / pixels));
        let [front, back] = [-0.5, 0.5].map(|side| self.colour(colours, index as f32 + side));
        let radius = self.layout.width(BODY_WIDTH) as f32 / 2.0;
        canvas.shade(self.layout.rect(self.cells[index]), |point| {
            let (ahead, behind) = ((point - centre).dot(forwards), (point - centre).dot(backwards));
            let outer = ahead < 0.0 && behind < 0.0;
            let distance = if outer { Point::new(ahead, behind).length() } else { ahead.min(behind).abs() };
            let colour =
                if front == back { front } else { front.mix(back, (pixels / 2.0 - ahead) / (pixels - ahead - behind)) };
            (colour, coverage(distance - radius))
        });
    }

    /// Any piece, from each pixel's distance to the centre line.
    fn paint_any(&self, canvas: &mut Canvas, index: usize, ink: Ink) {
        let last = self.cells.len() - 1;
        let (ahead, behind) = (index.saturating_sub(1), (index + 1).min(last));
        let [front, middle, back] = [ahead, index, behind].map(|index| self.joint(index));
        let cell = self.layout.rect(self.cells[index]);
        let pixels = self.layout.cell_pixels() as f32;
        let towards = |other: usize| (self.layout.centre(self.cells[other]) - cell.centre()) * (1.0 / pixels);
        let forwards = if index == 0 { towards(behind) * -1.0 } else { towards(ahead) };
        let backwards = if index == last { forwards * -1.0 } else { towards(behind) };
        let full_radius = self.layout.width(BODY_WIDTH) as f32 / 2.0;
        let tapered = self.layout.cell_pixels() >= MIN_TAPERED_CELL;
        let taper_cells = TAPER_CELLS.min(self.end() - self.head_lag);
        let places = [ahead, index, behind].map(|index| (index as f32).clamp(self.head_lag, self.end()));
        // Each leg narrows along its own length, or a bend in the tail would show a kink.
        let outside_leg = |point: Point, end: Point, end_place: f32| {
            let share = point.share_along(middle, end);
            let place = places[1] + (end_place - places[1]) * share;
            let thinness = if tapered { (1.0 - (self.end() - place) / taper_cells).clamp(0.0, 1.0) } else { 0.0 };
            (point - middle.towards(end, share)).length()
                - full_radius * (1.0 - (1.0 - TIP_WIDTH) * thinness * thinness)
        };

        canvas.shade(cell, |point| {
            // The ratio of the distances to the two open sides fans out evenly round a bend.
            let offset = point - cell.centre();
            let (from_front, from_back) = (pixels / 2.0 - offset.dot(forwards), pixels / 2.0 - offset.dot(backwards));
            let place = index as f32 - 0.5 + from_front / (from_front + from_back);
            let outside = outside_leg(point, front, places[0]).min(outside_leg(point, back, places[2]));
            let inside = coverage(outside);
            match ink {
                Ink::Solid(colours) => (self.colour(&colours, place), inside),
                Ink::Ghost(colour) => {
                    let core = coverage(outside + (pixels / 18.0).max(1.0));
                    (colour, 0.9 * inside - 0.76 * core)
                }
            }
        });
    }
}
