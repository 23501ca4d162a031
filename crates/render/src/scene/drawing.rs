//! Shapes in the order in which they are laid down.

use super::{Colour, Digits, Outline, Paint, PixelRect, Point, Shape};

/// It keeps its memory from one picture to the next.
#[derive(Default)]
pub struct Drawing {
    shapes: Vec<Shape>,
    /// Shapes that lie wholly outside this are left out.
    sight: PixelRect,
    digits: Digits,
}

impl Drawing {
    pub fn reset(&mut self, sight: PixelRect) {
        self.shapes.clear();
        self.sight = sight;
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// What each [`Outline::Digit`] looks like.
    pub fn digits(&self) -> &Digits {
        &self.digits
    }

    /// A plain rectangle that carries the last one on is joined to it, so a large board needs far fewer than it has cells.
    pub(super) fn add(&mut self, shape: Shape) {
        if shape.bounds.intersection(self.sight).is_empty() {
            return;
        }
        let is_plain = |shape: &Shape| matches!((shape.form, shape.ink), (Outline::Fill, Paint::Solid(_)));
        match self.shapes.last_mut().filter(|last| is_plain(last) && is_plain(&shape) && last.ink == shape.ink) {
            Some(last) if make_one_rectangle(last.bounds, shape.bounds) => {
                last.bounds = last.bounds.union(shape.bounds)
            }
            _ => self.shapes.push(shape),
        }
    }

    /// Writes a number on a patch, which keeps lines off it. All numbers of a drawing have one height.
    pub(super) fn number(&mut self, number: u32, centre: Point, height: u32, [ink, patch]: [Colour; 2]) {
        if self.digits.line_height() != height {
            self.digits = Digits::new(height);
        }
        let (size, count) = (self.digits.size(), number.checked_ilog10().unwrap_or(0) + 1);
        let reach = Point::new((count * size.width) as f32, size.height as f32) * 0.5;
        let radius = height as f32 * 0.42;
        let arm = Point::new((reach.x - 0.6 * radius).max(0.0), 0.0);
        self.add(Shape::line(centre - arm, centre + arm, 2.0 * radius, patch));
        let (left, top) = ((centre.x - reach.x).round() as i32, (centre.y - reach.y).round() as i32);
        for place in 0..count {
            let digit = (number / 10_u32.pow(count - 1 - place) % 10) as u8;
            let bounds = PixelRect::at(left + (place * size.width) as i32, top, size);
            self.add(Shape { bounds, form: Outline::Digit(digit), ink: Paint::Solid(ink) });
        }
    }
}

impl Extend<Shape> for Drawing {
    fn extend<Shapes: IntoIterator<Item = Shape>>(&mut self, shapes: Shapes) {
        shapes.into_iter().for_each(|shape| self.add(shape));
    }
}

fn make_one_rectangle(one: PixelRect, other: PixelRect) -> bool {
    let in_a_row =
        (one.top, one.bottom) == (other.top, other.bottom) && one.left <= other.right && other.left <= one.right;
    let in_a_column =
        (one.left, one.right) == (other.left, other.right) && one.top <= other.bottom && other.top <= one.bottom;
    in_a_row || in_a_column
}
