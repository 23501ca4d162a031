//! Shapes painted on the CPU. They are blended in linear light, as a GPU blends them.

use std::sync::LazyLock;

use tailchaser_grid::Direction;

use super::{Canvas, Colour, Digits, Drawing, Outline, Paint, Point, Shape};

impl Canvas {
    pub(crate) fn draw_all(&mut self, drawing: &Drawing) {
        drawing.shapes().iter().for_each(|shape| self.draw_with(shape, drawing.digits()));
    }

    pub(crate) fn draw(&mut self, shape: Shape) {
        self.draw_with(&shape, &Digits::default());
    }

    fn draw_with(&mut self, shape: &Shape, digits: &Digits) {
        let bounds = shape.bounds;
        match shape.outline {
            Outline::Fill => self.fill_with_paint(shape),
            Outline::Chequer { side, other } => {
                let (side, colours) = (side.max(1) as i32, [shape.colour_at(bounds.centre()), other]);
                self.repeat_rows(shape, side, |x, y| {
                    colours[(((x - bounds.left) / side + (y - bounds.top) / side) % 2) as usize]
                });
            }
            Outline::Hatch { period, opacity } => {
                let on_stripe = |point: Point| (point.x + point.y) as u32 % period < period.div_ceil(3);
                self.blend(shape, |point| opacity[usize::from(!on_stripe(point))]);
            }
            Outline::Stroke(stroke) => self.blend(shape, |point| stroke.opacity_at(point)),
            Outline::Digit(digit) => self.blend(shape, |point| {
                digits.opacity(digit, (point.x - bounds.left as f32) as u32, (point.y - bounds.top as f32) as u32)
            }),
        }
    }

    /// Most of a long snake, so it works each colour out only once.
    fn fill_with_paint(&mut self, shape: &Shape) {
        let colour_at = |x, y| shape.colour_at(middle(x, y));
        match shape.paint {
            Paint::Solid(colour) => self.fill(shape.bounds, colour),
            Paint::Fade([(Direction::Up, _), (Direction::Down, _)] | [(Direction::Down, _), (Direction::Up, _)]) => {
                self.rows(shape.bounds).for_each(|(x, y, row)| row.fill(colour_at(x, y).rgba()));
            }
            Paint::Fade([(one, _), (other, _)]) if one == other.opposite() => {
                self.repeat_rows(shape, i32::MAX, colour_at)
            }
            Paint::Fade(_) => self.blend(shape, |_| 1.0),
        }
    }

    /// Paints bands of `height` rows, in each of which all rows are alike.
    fn repeat_rows(&mut self, shape: &Shape, height: i32, colour_at: impl Fn(i32, i32) -> Colour) {
        let mut pattern: Option<&[[u8; 4]]> = None;
        for (left, y, row) in self.rows(shape.bounds) {
            match pattern.filter(|_| (y - shape.bounds.top) % height != 0) {
                Some(pattern) => row.copy_from_slice(pattern),
                None => row.iter_mut().zip(left..).for_each(|(pixel, x)| *pixel = colour_at(x, y).rgba()),
            }
            pattern = Some(row);
        }
    }

    fn blend(&mut self, shape: &Shape, opacity_at: impl Fn(Point) -> f32) {
        let light = &*LIGHT;
        for (left, y, row) in self.rows(shape.bounds) {
            for (pixel, x) in row.iter_mut().zip(left..) {
                let opacity = opacity_at(middle(x, y));
                if opacity >= 1.0 {
                    *pixel = shape.colour_at(middle(x, y)).rgba();
                } else if opacity > 0.0 {
                    let Colour(over) = shape.colour_at(middle(x, y));
                    pixel.iter_mut().zip(over).for_each(|(under, over)| *under = light.mix(*under, over, opacity));
                }
            }
        }
    }
}

fn middle(x: i32, y: i32) -> Point {
    Point::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// Enough that every sRGB level has one of its own.
const LIGHT_LEVELS: usize = 4096;

/// The sRGB curve, both ways.
struct Light {
    of_channel: [f32; 256],
    to_channel: [u8; LIGHT_LEVELS],
}

static LIGHT: LazyLock<Light> = LazyLock::new(|| {
    let top = (LIGHT_LEVELS - 1) as f32;
    let decode = |level: f32| if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) };
    let encode = |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    Light {
        of_channel: std::array::from_fn(|level| decode(level as f32 / 255.0) * top),
        to_channel: std::array::from_fn(|light| (encode(light as f32 / top) * 255.0).round() as u8),
    }
});

impl Light {
    fn mix(&self, under: u8, over: u8, opacity: f32) -> u8 {
        let [under, over] = [under, over].map(|channel| self.of_channel[usize::from(channel)]);
        self.to_channel[((under + (over - under) * opacity + 0.5) as usize).min(LIGHT_LEVELS - 1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_keeps_a_colour_on_itself_and_halves_light_not_levels() {
        assert!((0..=255).all(|level| LIGHT.mix(level, level, 0.3) == level));
        assert_eq!(LIGHT.mix(0, 255, 0.5), 188);
    }
}
