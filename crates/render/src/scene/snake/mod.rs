//! A game of Snake as layers of shapes.

mod background;
mod body;
mod effects;
mod head;
mod layout;
mod legend;
mod overlay_choice;
mod overlay_painter;
mod overlays;
mod recent_meals;

pub use effects::{Effect, EffectKind};
pub use layout::BoardLayout;
pub use legend::LegendEntry;
pub use overlay_choice::{OVERLAYS, Overlay, OverlayChoice, OverlayInfo};
pub use overlays::{Overlays, Wavefront};
pub use recent_meals::RecentMeals;

use tailchaser_grid::Cell;
use tailchaser_snake::game::Position;

use self::{
    body::{Body, BodyStyle},
    head::Head,
    overlay_painter::OverlayPainter,
};
use super::{Canvas, Drawing, Palette, PixelRect, Point, Shape};

/// A moment part of the way through the move that led to a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glide {
    /// From 0, the position before, to 1.
    pub progress: f32,
    /// The tail before the move. If it is the tail still, the move ate.
    pub old_tail: Cell,
}

/// A board is split into layers by what changes each, so that a window redraws only what it must.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The floor and the walls.
    Background,
    /// The overlays on the floor, and the middle of a long snake.
    Lower,
    /// The rest of the body.
    Ends,
    /// The overlays over the body.
    Upper,
    /// With the food.
    Head,
    Effects,
}

impl Layer {
    /// From the bottom up.
    pub const ALL: [Self; 6] = [Self::Background, Self::Lower, Self::Ends, Self::Upper, Self::Head, Self::Effects];

    /// Whether it depends on more of the position than its walls and rules, or on the overlays.
    pub fn changes_with_moves(self) -> bool {
        !matches!(self, Self::Background | Self::Effects)
    }

    pub fn changes_with_glide(self) -> bool {
        matches!(self, Self::Ends | Self::Head)
    }
}

/// Where the head is in the layout's picture.
pub fn head_centre(position: &Position, glide: Option<Glide>, layout: BoardLayout) -> Point {
    body::centre(layout, position.head()) - layout.move_offset(position.heading()) * (1.0 - progress(position, glide))
}

/// A fatal move goes nowhere.
fn progress(position: &Position, glide: Option<Glide>) -> f32 {
    glide.filter(|_| position.crash().is_none()).map_or(1.0, |glide| glide.progress)
}

pub struct SnakeScene<'a> {
    pub position: &'a Position,
    pub glide: Option<Glide>,
    /// `None` where the game goes too fast for a mouth or a bulge to be more than a flicker.
    pub recent_meals: Option<RecentMeals>,
    pub effects: &'a [Effect],
    pub overlays: &'a Overlays,
    pub palette: &'a Palette,
    pub layout: BoardLayout,
}

impl SnakeScene<'_> {
    /// Paints the board at the top left of `canvas`, over the layout's extent.
    pub fn paint(&self, canvas: &mut Canvas, drawing: &mut Drawing) {
        drawing.reset(PixelRect::at(0, 0, self.layout.extent()));
        Layer::ALL.into_iter().for_each(|layer| self.draw(layer, drawing));
        canvas.draw_all(drawing);
    }

    pub fn draw(&self, layer: Layer, drawing: &mut Drawing) {
        let Self { position, overlays, palette, layout, .. } = *self;
        match layer {
            Layer::Background => background::draw(drawing, layout, palette, position),
            Layer::Lower => {
                overlays.draw_below(&mut OverlayPainter { drawing, layout, palette });
                let cells: Vec<Cell> = position.snake().collect();
                Body::at_rest(layout, &cells, BodyStyle::Solid(palette)).draw(drawing, body::middle(cells.len()));
            }
            Layer::Ends => self.draw_ends(drawing),
            Layer::Upper => overlays.draw_above(&mut OverlayPainter { drawing, layout, palette }, position.head()),
            Layer::Head => self.draw_head(drawing),
            Layer::Effects => self.effects.iter().for_each(|effect| effect.draw(drawing, layout, palette)),
        }
    }

    fn draw_head(&self, drawing: &mut Drawing) {
        let Self { position, overlays, palette, layout, recent_meals, glide, .. } = *self;
        let (centre, progress) = (head_centre(position, glide, layout), progress(position, glide));
        let head = Head { position, palette, layout, centre, progress, recent_meals };
        if !overlays.route.is_empty() {
            OverlayPainter { drawing, layout, palette }.route_from_head(centre, position.head());
        }
        head.draw_beacon(drawing, overlays.distances.is_some());
        let is_newest_growing = self.is_eating() && position.foods().len() == position.rules().foods().get();
        for (age, food) in position.foods().rev().enumerate() {
            self.draw_food(drawing, food, if age == 0 && is_newest_growing { progress } else { 1.0 });
        }
        head.draw(drawing);
        // Part of a head that crosses an edge is still at the other.
        let neck = position.snake().nth(1).filter(|neck| neck.distance(position.head()) > 1 && progress < 1.0);
        if let Some(neck) = neck {
            Head { centre: body::centre(layout, neck) + layout.move_offset(position.heading()) * progress, ..head }
                .draw(drawing);
        }
        // Not even the head or the food may hide this sign.
        if let Some(wrong_way) = &overlays.marks.wrong_way {
            OverlayPainter { drawing, layout, palette }.no_entry(wrong_way.from, wrong_way.to);
        }
    }

    fn glide(&self) -> Option<Glide> {
        self.glide.filter(|_| self.position.crash().is_none())
    }

    /// The cell that the tail is leaving.
    fn vacated(&self) -> Option<Cell> {
        self.glide()
            .map(|glide| glide.old_tail)
            .filter(|old| self.position.direction_between(*old, self.position.tail()).is_some())
    }

    fn is_eating(&self) -> bool {
        self.glide().is_some() && self.vacated().is_none()
    }

    fn draw_ends(&self, drawing: &mut Drawing) {
        let (progress, vacated) = (progress(self.position, self.glide), self.vacated());
        if self.is_eating() {
            self.draw_food(drawing, self.position.head(), 1.0 - progress * progress);
        }
        let cells: Vec<Cell> = self.position.snake().chain(vacated).collect();
        let body = Body {
            head_lag: 1.0 - progress,
            recent_meals: self.recent_meals.unwrap_or_default(),
            tail_lead: vacated.map_or(0.0, |_| progress),
            ..Body::at_rest(self.layout, &cells, BodyStyle::Solid(self.palette))
        };
        let middle = body::middle(self.position.length());
        body.draw(drawing, 0..middle.start);
        body.draw(drawing, middle.end..cells.len());
    }

    fn draw_food(&self, drawing: &mut Drawing, cell: Cell, scale: f32) {
        let (centre, pixels, palette) = (self.layout.centre(cell), self.layout.cell_pixels() as f32, self.palette);
        if !self.layout.is_detailed() {
            // Larger than its cell if need be: on a huge board it would be lost otherwise.
            return drawing.add(Shape::disc(centre, (pixels * 0.6).max(2.5), palette.food));
        }
        let radius = pixels * 0.36 * scale;
        let at = |x: f32, y: f32| centre + Point::new(x, y) * radius;
        drawing.extend([
            Shape::disc(at(0.0, 0.08), radius, palette.food),
            Shape::disc(at(-0.36, -0.26), radius * 0.22, palette.food.mix(palette.eye, 0.6)),
            Shape::line(at(0.1, -0.92), at(0.46, -1.12), radius * 0.3, palette.leaf),
        ]);
    }
}

#[cfg(test)]
mod tests;
