//! One continuous rounded body along a chain of cells.

use std::ops::Range;

use tailchaser_grid::{Cell, Direction};

use super::{BoardLayout, RecentMeals};
use crate::scene::{Colour, Drawing, Outline, Paint, Palette, PixelRect, Point, Shape, Stroke};

/// The share of a cell that a body covers. The rest is the gap that keeps neighbouring runs apart.
const BODY_WIDTH: f32 = 0.76;
/// The tail narrows over this many cells, to this share of the body's width.
const TAPER_CELLS: f32 = 3.0;
const TIP_WIDTH: f32 = 0.55;
/// Below this many pixels a cell, a narrower tail would only blur.
const MIN_TAPERED_CELL: u32 = 8;
/// The head's colour fades into the body's over at most this many cells, which points the eye at it.
const NECK_CELLS: f32 = 7.0;
/// From this length, one move shifts the body's colours too little for a glide to show it.
const LONG_SNAKE: usize = 120;
/// The most cells in one straight piece. Its colours are right only at its ends.
const MAX_RUN_CELLS: usize = 12;

/// The cells of a snake of this length that look the same throughout a glide.
pub(super) fn middle(length: usize) -> Range<usize> {
    if length < LONG_SNAKE { 0..0 } else { NECK_CELLS as usize + 2..length - TAPER_CELLS as usize - 2 }
}

/// Where a body's centre line crosses `cell`.
pub(super) fn centre(layout: BoardLayout, cell: Cell) -> Point {
    layout.centre_for(cell, layout.width(BODY_WIDTH))
}

#[derive(Clone, Copy)]
pub(super) enum BodyStyle<'a> {
    /// Shaded from the head to the tail.
    Solid(&'a Palette),
    /// A faint body with a bright rim.
    Ghost(&'a Palette),
}

pub(super) struct Body<'a> {
    pub layout: BoardLayout,
    /// At least two, head first.
    pub cells: &'a [Cell],
    pub style: BodyStyle<'a>,
    /// How far short of its cell the head is, in cells.
    pub head_lag: f32,
    /// How far the tail has left its cell.
    pub tail_lead: f32,
    pub recent_meals: RecentMeals,
}

impl<'a> Body<'a> {
    pub fn at_rest(layout: BoardLayout, cells: &'a [Cell], style: BodyStyle<'a>) -> Self {
        Self { layout, cells, style, head_lag: 0.0, tail_lead: 0.0, recent_meals: RecentMeals::default() }
    }

    /// Draws the pieces in these cells, counted from the head. Each keeps to its own cells.
    pub fn draw(&self, drawing: &mut Drawing, indices: Range<usize>) {
        let mergeable = middle(self.cells.len());
        let mut index = indices.start;
        while index < indices.end {
            let most = if mergeable.contains(&index) { MAX_RUN_CELLS } else { 1 };
            let goes_on = |&next: &usize| {
                self.is_plain_and_straight(next)
                    && (next == index || self.cells[next].distance(self.cells[next - 1]) == 1)
            };
            let run = (index..indices.end).take(most).take_while(goes_on).count();
            drawing.extend(self.bulge(index));
            drawing.add(if run > 0 { self.run(index, index + run - 1) } else { self.piece(index) });
            index += run.max(1);
        }
    }

    /// The points of the centre line that belong to cell number `index` and its neighbours, as they lie seen from it.
    fn joints(&self, index: usize) -> [Point; 3] {
        let (own, last) = (centre(self.layout, self.cells[index]), self.cells.len() - 1);
        let [ahead, behind] = self.sides(index).map(|side| own + self.layout.move_offset(side));
        let own_moved = own.towards(behind, if index == 0 { self.head_lag } else { 0.0 });
        let own_moved = own_moved.towards(ahead, if index == last { self.tail_lead } else { 0.0 });
        let ahead = ahead.towards(own, if index == 1 { self.head_lag } else { 0.0 });
        let behind = behind.towards(own, if index + 1 == last { self.tail_lead } else { 0.0 });
        [if index == 0 { own_moved } else { ahead }, own_moved, if index == last { own_moved } else { behind }]
    }

    /// A food stays in its cell, and shrinks as the body slides over it.
    fn bulge(&self, index: usize) -> Option<Shape> {
        let (distance, bounds) = (index as f32 - self.head_lag, self.layout.rect(self.cells[index]));
        let is_there = self.recent_meals.ate_at(index) && index > 0 && self.layout.is_detailed();
        let strength = (1.0 - (distance / (RecentMeals::CELLS - 1) as f32).powi(3)).min(self.end() - index as f32);
        (is_there && strength > 0.0).then(|| {
            let normal = self.radius(index);
            let radius = normal + (self.layout.cell_pixels() as f32 / 2.0 - normal) * strength;
            let outline = Outline::Stroke(Stroke::solid([self.joints(index)[1]; 3], [radius; 3]));
            Shape { bounds, outline, paint: self.paint(index, index) }
        })
    }

    /// How far the tail's tip is from the head's cell, in cells.
    fn end(&self) -> f32 {
        (self.cells.len() - 1) as f32 - self.tail_lead
    }

    fn full_radius(&self) -> f32 {
        self.layout.width(BODY_WIDTH) as f32 / 2.0
    }

    fn radius(&self, index: usize) -> f32 {
        let (distance, taper_cells) = ((index as f32).max(self.head_lag), TAPER_CELLS.min(self.end() - self.head_lag));
        let tapered = self.layout.cell_pixels() >= MIN_TAPERED_CELL;
        let thinness = if tapered { (1.0 - (self.end() - distance) / taper_cells).clamp(0.0, 1.0) } else { 0.0 };
        self.full_radius() * (1.0 - (1.0 - TIP_WIDTH) * thinness * thinness)
    }

    /// The sides of a cell that lead towards the head and towards the tail.
    fn sides(&self, index: usize) -> [Direction; 2] {
        let towards = |other: Option<usize>| self.layout.step(self.cells[index], *self.cells.get(other?)?);
        let (ahead, behind) = (towards(index.checked_sub(1)), towards(Some(index + 1)));
        let ahead = ahead.or(behind.map(Direction::opposite)).unwrap_or(Direction::Right);
        [ahead, behind.unwrap_or(ahead.opposite())]
    }

    /// The paint from the front of cell `first` to the back of cell `last`.
    fn paint(&self, first: usize, last: usize) -> Paint {
        let palette = match self.style {
            BodyStyle::Ghost(palette) => return Paint::Solid(palette.virtual_snake),
            BodyStyle::Solid(palette) => palette,
        };
        let length = self.end() - self.head_lag;
        let colour = |distance: f32| {
            let from_head = distance - self.head_lag;
            let body = Colour::along(&palette.snake, from_head / length);
            palette.head.mix(body, from_head / NECK_CELLS.min(length / 2.0))
        };
        let [ahead, behind] = self.sides(first);
        Paint::Fade([(ahead, colour(first as f32 - 0.5)), (behind, colour(last as f32 + 0.5))])
    }

    fn is_plain_and_straight(&self, index: usize) -> bool {
        let is_plain = index > 1 && (index as f32) < self.end() - TAPER_CELLS - 1.0;
        is_plain
            && matches!((self.style, self.sides(index)), (BodyStyle::Solid(_), [one, other]) if one == other.opposite())
    }

    /// Straight cells of full width.
    fn run(&self, first: usize, last: usize) -> Shape {
        let band = PixelRect::around(self.joints(first)[0], self.joints(last)[2], self.full_radius());
        let cells = self.layout.rect(self.cells[first]).union(self.layout.rect(self.cells[last]));
        Shape { bounds: band.intersection(cells), outline: Outline::Fill, paint: self.paint(first, last) }
    }

    /// Any one cell. Each segment narrows along its own length, or a bend in the tail would show a kink.
    fn piece(&self, index: usize) -> Shape {
        let indices = [index.saturating_sub(1), index, (index + 1).min(self.cells.len() - 1)];
        let mut stroke = Stroke::solid(self.joints(index), indices.map(|index| self.radius(index)));
        if let BodyStyle::Ghost(palette) = self.style {
            stroke.rim_width = (self.layout.cell_pixels() as f32 / 18.0).max(1.0);
            stroke.opacity = [0.85, palette.tint_opacity[1]];
        }
        let bounds = self.layout.rect(self.cells[index]);
        Shape { bounds, outline: Outline::Stroke(stroke), paint: self.paint(index, index) }
    }
}
