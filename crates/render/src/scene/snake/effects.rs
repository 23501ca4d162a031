//! What plays over the board for a moment after a meal, a record, a crash or a win.

use std::f32::consts::TAU;

use tailchaser_grid::{Cell, Direction};

use super::BoardLayout;
use crate::scene::{Colour, Drawing, Palette, Point, Shape};

/// An effect is laid out in cells, but in none smaller than this many pixels.
const MIN_UNIT: f32 = 14.0;
const CONFETTI: u16 = 140;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Meal,
    Record,
    /// With the direction that the head was going in.
    Crash(Direction),
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub kind: EffectKind,
    /// Where the head was.
    pub cell: Cell,
    /// Below 0 it has yet to begin.
    pub seconds: f32,
}

/// Numbers from 0 to 1 that look random and spread evenly, in one of four series.
fn scatter(index: u16, series: usize) -> f32 {
    (f32::from(index + 1) * [0.618_034, 0.414_214, 0.732_051, 0.236_068][series]).fract()
}

fn along(turns: f32) -> Point {
    Point::new((turns * TAU).cos(), (turns * TAU).sin())
}

impl Effect {
    /// How far it has come, from 0 to 1.
    fn share(self) -> f32 {
        let duration = match self.kind {
            EffectKind::Meal => 0.45,
            EffectKind::Record => 0.9,
            EffectKind::Crash(_) => 0.6,
            EffectKind::Win => 3.0,
        };
        self.seconds / duration
    }

    pub fn is_over(self) -> bool {
        self.share() >= 1.0
    }

    /// How far it shifts the whole board, in pixels.
    pub fn shake(self, layout: BoardLayout) -> Point {
        let EffectKind::Crash(direction) = self.kind else { return Point::default() };
        let left = 1.0 - self.share().clamp(0.0, 1.0);
        Point::unit(direction) * (layout.edge_pixels() as f32 * left.powi(3) * (3.5 * self.share() * TAU).cos()).round()
    }

    pub(super) fn draw(self, drawing: &mut Drawing, layout: BoardLayout, palette: &Palette) {
        let (share, unit) = (self.share(), (layout.cell_pixels() as f32).max(MIN_UNIT));
        if !(0.0..1.0).contains(&share) {
            return;
        }
        let burst = Burst { centre: layout.centre(self.cell), unit, share };
        match self.kind {
            EffectKind::Meal => {
                drawing.add(burst.ring(1.0, palette.food));
                drawing.extend(burst.sparks(9, 1.35, 0.0, [palette.food, palette.food, palette.leaf]));
            }
            EffectKind::Record => {
                drawing.extend([1.7, 2.8].map(|reach| burst.ring(reach, palette.route)));
                drawing.extend(burst.sparks(16, 3.0, 0.3, [palette.route, palette.text, palette.route]));
            }
            EffectKind::Crash(direction) => {
                let burst = Burst { centre: burst.centre + layout.move_offset(direction) * 0.5, ..burst };
                drawing.add(burst.ring(2.0, palette.danger));
                drawing.extend(burst.sparks(14, 2.3, 0.22, [palette.danger, palette.route, palette.danger]));
            }
            EffectKind::Win => drawing.extend((0..CONFETTI).map(|index| confetti_piece(index, share, layout, palette))),
        }
    }
}

/// Something that flies out from a point, quickly at first, and fades.
#[derive(Clone, Copy)]
struct Burst {
    centre: Point,
    unit: f32,
    share: f32,
}

impl Burst {
    fn distance(self, reach: f32) -> f32 {
        self.unit * (0.35 + (reach - 0.35) * (1.0 - (1.0 - self.share).powi(3)))
    }

    fn ring(self, reach: f32, colour: Colour) -> Shape {
        let left = 1.0 - self.share;
        Shape::ring(self.centre, self.distance(reach), self.unit * (0.02 + 0.09 * left), colour).faded(left.powi(3))
    }

    /// Crumbs, or with a `trail` streaks.
    fn sparks(self, count: u16, reach: f32, trail: f32, colours: [Colour; 3]) -> impl Iterator<Item = Shape> {
        (0..count).map(move |index| {
            let direction = along((f32::from(index) + 0.6 * scatter(index, 0)) / f32::from(count));
            let (distance, left) = (self.distance(reach * (0.7 + 0.3 * scatter(index, 1))), 1.0 - self.share);
            let [front, back] = [1.0, 1.0 - trail * left].map(|share| self.centre + direction * (distance * share));
            let width = self.unit * (0.2 - 0.3 * trail) * left.sqrt();
            Shape::line(front, back, width, colours[usize::from(index) % colours.len()]).faded((3.0 * left).min(1.0))
        })
    }
}

/// One piece of paper, which flutters down through the whole picture.
fn confetti_piece(index: u16, share: f32, layout: BoardLayout, palette: &Palette) -> Shape {
    let (width, height) = (layout.extent().width as f32, layout.extent().height as f32);
    let (delay, size) = (0.45 * scatter(index, 1), width.max(height) * (0.005 + 0.004 * scatter(index, 2)));
    let fall = (share - delay) / (0.4 + 0.15 * scatter(index, 3));
    let swing = along(scatter(index, 2) + 2.0 * fall);
    let centre =
        Point::new(width * scatter(index, 0) + 3.0 * size * swing.x, (height + 6.0 * size) * fall - 3.0 * size);
    Shape::line(centre - swing * size, centre + swing * size, 1.3 * size, palette.series(index.into()))
}
