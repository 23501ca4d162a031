//! Shapes in the order in which they are laid down.

use super::{Colour, Digits, Outline, Paint, PixelRect, Point, Shape};

/// It keeps its memory from one picture to the next.
#[derive(Default)]
pub struct Drawing {
    shapes: Vec<Shape>,
    /// Shapes that lie wholly outside this are left out.
    visible: PixelRect,
    digits: Digits,
}

impl Drawing {
    pub fn reset(&mut self, visible: PixelRect) {
        self.shapes.clear();
        self.visible = visible;
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// What each [`Outline::Digit`] looks like.
    pub fn digits(&self) -> &Digits {
        &self.digits
    }

    /// A plain rectangle that continues the last is merged with it, so a large board needs far fewer than its cells.
    pub(super) fn add(&mut self, shape: Shape) {
        if shape.bounds.intersection(self.visible).is_empty() {
            return;
        }
        let is_plain = |shape: &Shape| matches!((shape.outline, shape.paint), (Outline::Fill, Paint::Solid(_)));
        match self.shapes.last_mut().filter(|last| is_plain(last) && is_plain(&shape) && last.paint == shape.paint) {
            Some(last) if make_one_rectangle(last.bounds, shape.bounds) => {
                last.bounds = last.bounds.union(shape.bounds)
            }
            _ => self.shapes.push(shape),
        }
    }

    /// Writes a number on a patch, which keeps lines off it. All numbers of a drawing have one height.
    pub(super) fn number(&mut self, number: u32, centre: Point, height: u32, [colour, patch]: [Colour; 2]) {
        if self.digits.line_height() != height {
            self.digits = Digits::new(height);
        }
        let (size, count) = (self.digits.size(), number.checked_ilog10().unwrap_or(0) + 1);
        let reach = Point::new((count * size.width) as f32, size.height as f32) * 0.5;
        let radius = height as f32 * 0.42;
        let arm = Point::new((reach.x - 0.6 * radius).max(0.0), 0.0);
        self.add(Shape::line(centre - arm, centre + arm, 2.0 * radius, patch));
        let (left, top) = ((centre.x - reach.x).round() as i32, (centre.y - reach.y).round() as i32);
        for index in 0..count {
            let digit = (number / 10_u32.pow(count - 1 - index) % 10) as u8;
            let bounds = PixelRect::at(left + (index * size.width) as i32, top, size);
            self.add(Shape { bounds, outline: Outline::Digit(digit), paint: Paint::Solid(colour) });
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
